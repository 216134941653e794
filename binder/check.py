"""Build the Binder environment as repo2docker does, run postBuild, and work and mark in it.

    uv run --group binder python -m binder.check [PACKAGE...]

It needs micromamba, and builds the last commit in a scratch folder that stands in for Binder's
home. Any PACKAGE is left out of the base environment, for a mirror that lacks it.
"""

import csv
import os
import re
import shutil
import subprocess
import sys
import tempfile
from importlib.resources import files
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from rd_widgets.common.cache import CACHE_VARIABLE
from tests.browser.lab import FIRST_BRIDGE, LAPTOP, Notebook, Server, launch_chromium
from tests.browser.test_missions import Mission

CHECKOUT = Path(__file__).parents[1]
PUPIL = "Zoë"


def base_lock(environment: Path, left_out: list[str]) -> str:
    """The frozen environment that repo2docker starts from, and then updates with ours."""
    [python] = re.findall(r"python=([\d.]+)", environment.read_text(encoding="utf-8"))
    lock = files("repo2docker") / f"buildpacks/conda/environment.py-{python}-linux-64.lock"
    lines = lock.read_text(encoding="utf-8").splitlines(keepends=True)
    return "".join(line for line in lines if not any(f"/{name}-" in line for name in left_out))


def build(scratch: Path, left_out: list[str]) -> dict[str, str]:
    """Do what Binder does, and return the environment variables that its server would have."""
    home, prefix = scratch / "home", scratch / "environment"
    subprocess.run(["git", "clone", "--quiet", CHECKOUT, home], check=True)
    wanted, base = home / "binder/environment.yml", scratch / "base.lock"
    base.write_text(base_lock(wanted, left_out), encoding="utf-8")
    place = ["--yes", "--quiet", "--prefix", prefix]
    subprocess.run(["micromamba", "create", *place, "--file", base], check=True)
    subprocess.run(["micromamba", "env", "update", *place, "--file", wanted], check=True)
    variables = {
        "HOME": str(home),
        CACHE_VARIABLE: str(scratch / "cache"),  # so the sandbox is built by this Python
        "JUPYTER_CONFIG_DIR": str(home / ".jupyter"),
        "PATH": f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}",
    }
    subprocess.run([home / "binder/postBuild"], cwd=home, env=os.environ | variables, check=True)
    pip = subprocess.run([prefix / "bin/python", "-m", "pip", "check"], capture_output=True)
    needs = re.findall(r".* (?:requires|has requirement) ([\w.-]+).*", pip.stdout.decode())
    assert set(needs) <= set(left_out), pip.stdout.decode()
    return variables


def play(scratch: Path, variables: dict[str, str]) -> None:
    """Solve a puzzle and a mission, and hand in that work."""
    command = [str(scratch / "environment/bin/jupyter-lab"), "--allow-root"]
    server = Server(scratch / "server", command=command, environment=variables)
    try:
        with sync_playwright() as playwright:
            context = launch_chromium(playwright).new_context(viewport=LAPTOP)
            notebook = Notebook(context, server)
            expect(notebook.page.locator(".jp-DirListing")).to_contain_text("lessons")
            expect(notebook.page.locator(".jp-DirListing")).not_to_contain_text("teacher")
            panel = notebook.run_all().panel()
            panel.press(*FIRST_BRIDGE, "▶ Run")
            panel.says("Solved!")

            course = Notebook(context, server, "FirstPython.ipynb")
            mission = Mission(course.run_all().panel().root)
            mission.press("▶ Start", "Start ›")
            mission.write("move()\nmove()\nmove()")
            mission.press("▶ Run")
            expect(mission.verdict).to_contain_text("Your program works")
            mission.open_my_work()
            mission.type("Your name", PUPIL)
            mission.answer("Yes, it is mine")
            (scratch / "hand-ins").mkdir()
            shutil.copyfile(mission.download(), scratch / "hand-ins/work.json")
            assert not (errors := notebook.errors + course.errors), errors
    finally:
        server.kill()


def mark(scratch: Path, variables: dict[str, str]) -> None:
    command = [scratch / "environment/bin/rd-widgets", "grade", "hand-ins", "--csv", "marks.csv"]
    subprocess.run(command, cwd=scratch, env=os.environ | variables, check=True)
    [row] = csv.DictReader((scratch / "marks.csv").read_text(encoding="utf-8-sig").splitlines())
    expected = {"Pupil": PUPIL, "first_steps": "1", "first-bridge (stars)": "3"}
    assert expected.items() <= row.items(), row
    assert list((scratch / "cache").glob("sandbox-*.cwasm")), "the sandbox was not used"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        variables = build(Path(folder), sys.argv[1:])
        play(Path(folder), variables)
        mark(Path(folder), variables)
    print("In the Binder environment, a puzzle and a mission were solved, downloaded and marked.")
