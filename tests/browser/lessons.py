"""A lesson's notebook in a course folder of its own, and its cells."""

import shutil
import uuid

import nbformat
from playwright.sync_api import expect

from rd_widgets.common.files import bundled_folder
from rd_widgets.learning.courses.bundled import default_course
from tests.browser.lab import Panel

COURSE = default_course()
KEY = COURSE.progress_key("long_walk")
FIRST_CELL = COURSE.handed_out[3][0]
STARTER = COURSE.starter_cell("long_walk", "")
RIGHT = """def long_walk(view):
    return [[move(space)] for space in view.ahead + [view.goal]]


rd.check("long_walk")"""
WRONG = RIGHT.replace(" + [view.goal]", "")
NOTEBOOK = "jupyterapp.shell.currentWidget.model.sharedModel"


def write_lesson(server, *cells, folder=None, name="Lesson.ipynb"):
    """Returns its path. A cell that begins with `<` is Markdown."""
    folder = server.root / (folder or uuid.uuid4().hex[:8])
    folder.mkdir(exist_ok=True)
    shutil.copy(bundled_folder("notebooks") / "Welcome.ipynb", folder)
    new = {True: nbformat.v4.new_markdown_cell, False: nbformat.v4.new_code_cell}
    notebook = nbformat.v4.new_notebook(cells=[new[c[0] == "<"](c) for c in (FIRST_CELL, *cells)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, folder / name)
    return f"{folder.name}/{name}"


def wait_for_cell(notebook, source, at=1):
    holds = f"([at, text]) => {NOTEBOOK}.cells[at].getSource() === text"
    notebook.page.wait_for_function(holds, arg=[at, source])


def type_in_cell(notebook, source, at=1):
    notebook.page.locator(f'[data-windowed-list-index="{at}"] .cm-content').click()
    notebook.page.keyboard.press("ControlOrMeta+a")
    notebook.page.keyboard.insert_text(source)


def run_cell(notebook, at=1):
    notebook.page.evaluate("at => jupyterapp.shell.currentWidget.content.activeCellIndex = at", at)
    notebook.command("notebook:run-cell")
    return Panel(notebook.page.locator(f'[data-windowed-list-index="{at}"] .rd-panel'))


def check(notebook, source, at=1):
    type_in_cell(notebook, source, at)
    return run_cell(notebook, at)


def sign_in(notebook, name):
    notebook.panel().type("Your name", name)
    expect(notebook.panel(1).root.locator(".rd-owner")).to_have_text(f"My work: {name}")
