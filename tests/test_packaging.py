"""A wheel, built from the source archive, works away from the checkout."""

import os
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import rd_widgets as rd

ROOT = Path(__file__).parents[1]


def build(target, source, into):
    command = [sys.executable, "-m", "hatchling", "build", "--target", target, "--directory", into]
    subprocess.run(command, cwd=source, check=True, capture_output=True)
    return next(into.iterdir())


def test_a_wheel_brings_its_puzzles_notebooks_and_scripts(tmp_path):
    with tarfile.open(build("sdist", ROOT, tmp_path / "sdist")) as archive:
        archive.extractall(tmp_path / "source", filter="data")
    wheel = build("wheel", next((tmp_path / "source").iterdir()), tmp_path / "wheel")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
        assert not [name for name in archive.namelist() if "checkpoint" in name or "__pyc" in name]
    script = """
import rd_widgets as rd, rd_widgets.cli
assert "site" in rd.__file__
widget = rd.play("leapfrog")
print(len(rd.puzzle_names()), rd.solve("leapfrog").par)
import jedi
script = jedi.Script('import rd_widgets as rd\\nrd.load_puzzle("x").run')
assert script.infer()[0].module_path.is_relative_to(rd.__path__[0])
rd_widgets.cli.main(["lab", "class", "--copy-only"])
"""
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    output = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=environment)
    assert output.split()[:2] == [str(len(rd.puzzle_names())).encode(), b"5"]
    assert (tmp_path / "site/rd_widgets/py.typed").exists()  # or type checkers skip the stub
    assert (tmp_path / "class/Welcome.ipynb").exists()
    assert (tmp_path / "class/WhatIf.ipynb").exists()
