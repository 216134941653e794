"""Build the Binder environment as repo2docker does, run postBuild, and solve a puzzle in it.

    uv run --group binder python -m binder.check [PACKAGE...]

It needs micromamba, and builds the last commit in a scratch folder that stands in for Binder's
home. Any PACKAGE is left out of the base environment, for a mirror that lacks it.
"""

import os
import re
import subprocess
import sys
import tempfile
from importlib.resources import files
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.browser.lab import FIRST_BRIDGE, LAPTOP, Notebook, Server, launch_chromium

CHECKOUT = Path(__file__).parents[1]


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
        "JUPYTER_CONFIG_DIR": str(home / ".jupyter"),
        "PATH": f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}",
    }
    subprocess.run([home / "binder/postBuild"], cwd=home, env=os.environ | variables, check=True)
    pip = subprocess.run([prefix / "bin/python", "-m", "pip", "check"], capture_output=True)
    needs = re.findall(r".* (?:requires|has requirement) ([\w.-]+).*", pip.stdout.decode())
    assert set(needs) <= set(left_out), pip.stdout.decode()
    return variables


def play(scratch: Path, variables: dict[str, str]) -> None:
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
            assert not notebook.errors, notebook.errors
    finally:
        server.kill()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        play(Path(folder), build(Path(folder), sys.argv[1:]))
    print("The Binder environment opens on the welcome notebook, and its puzzle was solved.")
