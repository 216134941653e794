"""The widgets in the older Jupyters that installing leaves as they are."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.browser.lab import FIRST_BRIDGE, Server

CHECKOUT = Path(__file__).parents[2]
PINS = {
    "every lower bound": [],
    "callbacks on a second thread": ["jupyterlab==4.4.9", "ipykernel==7.0.1"],
}


@pytest.fixture(params=PINS)
def old_server(request, browser, tmp_path):
    if not os.environ.get("RD_TEST_OLD_JUPYTER"):
        pytest.skip("Set RD_TEST_OLD_JUPYTER=1 to let uv download older versions of Jupyter.")
    uv, environment = shutil.which("uv"), tmp_path / "environment"
    subprocess.run([uv, "venv", "--quiet", environment], check=True)
    install = [uv, "pip", "install", "--quiet", "--python", environment]
    packages = ["--editable", CHECKOUT, *PINS[request.param]]
    subprocess.run([*install, "--resolution", "lowest-direct", *packages], check=True)
    # Constraints that reached uv, through its variables or settings, would give the newest.
    frozen = subprocess.check_output([uv, "pip", "freeze", "--python", environment], text=True)
    [oldest] = re.findall(r'"ipywidgets>=([\d.]+)', (CHECKOUT / "pyproject.toml").read_text())
    assert f"ipywidgets=={oldest}" in frozen.split()
    programs = environment / "bin"
    server = Server(
        tmp_path,
        command=[programs / "rd-widgets", "lab", tmp_path / "work"],
        environment={"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"},
    )
    yield server
    server.kill()


def test_clicks_wait_for_a_running_cell_and_are_saved(old_server, open_notebook):
    notebook = open_notebook(
        "puzzle = rd.play('first-bridge')\n"
        "import threading\n"
        "threads, refresh = set(), puzzle.refresh\n"
        "puzzle.refresh = lambda: (threads.add(threading.current_thread().name), refresh())\n"
        "puzzle",
        "rd.free_play('H=o=G')",
        on=old_server,
    )
    assert str(old_server.home) in notebook.evaluate("__import__('sys').prefix")
    puzzle = notebook.panel()
    puzzle.wait_for_pixels(bool)
    notebook.start("import os, time\nwhile not os.path.exists('go'): time.sleep(0.05)")
    puzzle.press(FIRST_BRIDGE[0])
    (old_server.root / notebook.path).with_name("go").touch()
    puzzle.press(*FIRST_BRIDGE[1:], "▶ Run")
    puzzle.says("Solved!")
    assert notebook.evaluate("threads") == "{'MainThread'}"
    assert "plank2" in next(old_server.root.rglob("river-dragons-progress.json")).read_text()

    free_play = notebook.panel(1)
    free_play.press("move()", "move()", "move()", "▶ Run")
    free_play.root.get_by_text("You are in the goal").wait_for()
