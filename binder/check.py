"""Build the Binder environment with micromamba, run postBuild, and solve a puzzle in it.

    uv run python -m binder.check

It builds the last commit, in a scratch folder that stands in for Binder's home.
"""

import os
import subprocess
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.browser.lab import FIRST_BRIDGE, LAPTOP, Notebook, Server, launch_chromium

CHECKOUT = Path(__file__).parents[1]


def build(scratch: Path) -> dict[str, str]:
    """Do what Binder does, and return the environment variables that its server would have."""
    home, prefix = scratch / "home", scratch / "environment"
    subprocess.run(["git", "clone", "--quiet", CHECKOUT, home], check=True)
    create = ["micromamba", "create", "--yes", "--quiet", "--prefix", prefix]
    subprocess.run([*create, "--file", home / "binder/environment.yml"], check=True)
    variables = {
        "HOME": str(home),
        "JUPYTER_CONFIG_DIR": str(home / ".jupyter"),
        "PATH": f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}",
    }
    subprocess.run([home / "binder/postBuild"], cwd=home, env=os.environ | variables, check=True)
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
        play(Path(folder), build(Path(folder)))
    print("The Binder environment opens on the welcome notebook, and its puzzle was solved.")
