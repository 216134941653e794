"""A pupil's file may have the name of any library."""

import subprocess
import sys

import pytest
from jupyter_client.manager import KernelManager

from rd_widgets.cli.lab_kernels import LibrariesFirstKernels

USE = "import mine, rd_widgets as rd; assert rd.sandbox().walk_graph and mine.MINE"


@pytest.fixture
def folder(tmp_path):
    for name in ("random", "string", "typing", "pathlib", "json", "networkx", "typer", "zmq"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('This is a pupil.')")
    (tmp_path / "mine.py").write_text("MINE = True")
    return tmp_path


def python(folder, *arguments):
    done = subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_lab_names_those_files_and_starts_its_server(folder):
    printed = python(folder, "-m", "rd_widgets", "lab", ".", "--version")
    assert "networkx.py has the name of a Python library" in printed
    assert "mine.py" not in printed
    assert printed.splitlines()[-1][0].isdigit()


def test_importing_the_package_puts_libraries_first_but_only_if_it_must(folder):
    python(folder, "-c", USE)
    (folder / "clean").mkdir()
    (folder / "clean" / "mine.py").touch()
    python(folder / "clean", "-c", "import sys, rd_widgets; assert sys.path[0] == ''")


def test_a_kernel_starts_and_finds_the_libraries_and_then_the_pupils_files(folder, monkeypatch):
    (folder / "rd_widgets.py").write_text("raise SystemExit")
    monkeypatch.setenv("IPYTHONDIR", str(folder / "ipython"))
    kernel = KernelManager(kernel_spec_manager=LibrariesFirstKernels())
    kernel.start_kernel(cwd=folder)
    client = kernel.blocking_client()
    try:
        client.start_channels()
        client.wait_for_ready(90)
        reply = client.execute(f"import networkx; {USE}", reply=True, timeout=90)
        assert reply["content"]["status"] == "ok", reply["content"]
    finally:
        client.stop_channels()
        kernel.shutdown_kernel(now=True)
