"""Two pupils at one computer, and a pupil's own code coming back."""

import json
import shutil
import uuid

import nbformat
import pytest
from playwright.sync_api import expect

from rd_widgets.common.files import bundled_folder
from rd_widgets.learning.courses.bundled import default_course
from rd_widgets.learning.work.formats import read_progress
from rd_widgets.learning.work.owners import stamp_of
from rd_widgets.learning.work.record import Progress
from rd_widgets.learning.work.store import FILE_NAME, Store
from rd_widgets.widgets.work.exercise_cells import starter_of
from tests.browser.lab import LAPTOP, Notebook, Panel

COURSE = default_course()

FIRST_CELL = COURSE.handed_out[3][0]
STARTER = starter_of(COURSE, "long_walk")
RIGHT = """def long_walk(view):
    return [[move(space)] for space in view.ahead + [view.goal]]


rd.check("long_walk")"""
WRONG = RIGHT.replace(" + [view.goal]", "")
NOTEBOOK = "jupyterapp.shell.currentWidget.model.sharedModel"


@pytest.fixture
def folder(server):
    """A course folder of the test's own."""
    path = server.root / uuid.uuid4().hex[:8]
    path.mkdir()
    shutil.copy(bundled_folder("notebooks") / "Welcome.ipynb", path)
    return path


def write_lesson(folder, name, *cells, **metadata):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
    notebook.metadata.update(metadata, kernelspec={"name": "python3", "display_name": "Python 3"})
    nbformat.write(notebook, folder / name)
    return f"{folder.name}/{name}"


def sources(notebook):
    return notebook.page.evaluate(f"{NOTEBOOK}.cells.map(cell => cell.getSource())")


def wait_for_cells(notebook, *cells):
    notebook.page.wait_for_function(
        f"wanted => JSON.stringify({NOTEBOOK}.cells.map(c => c.getSource())) === wanted",
        arg=json.dumps(cells, separators=(",", ":"), ensure_ascii=False),
    )


def wait_for_stamp(notebook, name):
    notebook.page.wait_for_function(
        f"name => {NOTEBOOK}.getMetadata('rd_widgets')?.owner.name === name", arg=name
    )


def type_in_cell(notebook, at, source):
    notebook.page.evaluate(f"([at, text]) => {NOTEBOOK}.cells[at].setSource(text)", [at, source])


def run_cell(notebook, at):
    notebook.page.evaluate("at => jupyterapp.shell.currentWidget.content.activeCellIndex = at", at)
    notebook.command("notebook:run-cell")
    return Panel(notebook.page.locator(f'[data-windowed-list-index="{at}"] .rd-panel'))


def sign_in(panel, name, *answers):
    panel.type("Your name", name)
    panel.press(*answers)
    expect(panel.root.locator(".rd-owner").first).to_have_text(f"Saving as {name}")


def downloaded(notebook, panel):
    with notebook.page.expect_download() as download:
        panel.press("Download my work")
    return read_progress(download.value.path().read_text())


def test_each_pupil_has_their_own_cells_variables_and_marks(open_notebook, folder):
    path = write_lesson(folder, "Lesson.ipynb", FIRST_CELL, STARTER)
    notebook = open_notebook(path=path)
    work = notebook.panel()
    sign_in(work, "Pupil One")
    wait_for_stamp(notebook, "Pupil One")
    type_in_cell(notebook, 1, RIGHT)
    notebook.page.evaluate(f"void {NOTEBOOK}.addCell({{cell_type: 'code', source: 'mine = 1'}})")
    run_cell(notebook, 2)
    check = run_cell(notebook, 1)
    check.says("Passed")
    expect(check.root).to_contain_text("Saving as Pupil One")

    work.type("Your name", "Pupil Two")
    expect(check.root).to_contain_text("Still saving as Pupil One")
    expect(work.root.get_by_label("Your name")).to_have_value("Pupil One")
    work.press("No, I am Pupil Two")
    wait_for_cells(notebook, FIRST_CELL, STARTER)
    wait_for_stamp(notebook, "Pupil Two")
    expect(notebook.page.locator(".rd-panel")).to_have_count(1)
    assert notebook.evaluate("{'long_walk', 'mine', 'move'} & set(globals())") == "{'move'}"
    expect(work.root).to_contain_text("Run them from the top")
    notebook.page.locator('[data-windowed-list-index="1"] .cm-content').click()
    notebook.page.keyboard.press("ControlOrMeta+z")
    assert sources(notebook) == [FIRST_CELL, STARTER]
    run_cell(notebook, 1).says("Not yet")
    assert not downloaded(notebook, work).has_work

    type_in_cell(notebook, 1, WRONG)
    notebook.page.evaluate("localStorage.clear()")
    sign_in(work, "Pupil One", "No, I am Pupil One")
    wait_for_cells(notebook, FIRST_CELL, RIGHT, "mine = 1")
    key = COURSE.progress_key("long_walk")
    script = downloaded(notebook, work).exercises[key].passed_code
    assert notebook.page.evaluate(f"{NOTEBOOK}.getMetadata('rd_widgets').passed") == {key: script}
    sign_in(work, "Pupil Two", "No, I am Pupil Two")
    wait_for_cells(notebook, FIRST_CELL, WRONG)


def test_other_notebooks_follow_whether_they_are_open_or_opened_later(open_notebook, folder):
    (store := Store(folder / FILE_NAME)).save_name("Pupil One")
    stamp = {"owner": {"name": "Pupil One", "ids": list(store.progress.ids)}}
    now, later = (
        write_lesson(folder, name, FIRST_CELL, RIGHT, rd_widgets=stamp)
        for name in ("Now.ipynb", "Later.ipynb")
    )
    notebook = open_notebook(path=now)
    notebook.panel(1).says("Passed")
    Store(store.path).hand_over(Progress("Pupil Two"))  # as another notebook does
    wait_for_cells(notebook, FIRST_CELL, STARTER)
    expect(notebook.panel().root).to_contain_text("Saving as Pupil Two")
    assert downloaded(notebook, notebook.panel()).name == "Pupil Two"

    notebook = open_notebook(path=later, context=notebook.page.context)  # and runs every cell
    wait_for_cells(notebook, FIRST_CELL, STARTER)
    wait_for_stamp(notebook, "Pupil Two")
    assert notebook.evaluate("'long_walk' in globals()") == "False"
    assert not Store(store.path).progress.has_work


def test_code_typed_in_the_last_pupils_closed_lesson_is_kept(browser, server, folder):
    (store := Store(folder / FILE_NAME)).save_name("Pupil One")
    path = write_lesson(folder, "L.ipynb", FIRST_CELL, RIGHT, rd_widgets=stamp_of(store.progress))
    store.hand_over(Progress("Pupil Two"))
    with browser.new_context(viewport=LAPTOP) as context:
        notebook = Notebook(context, server, path)
        type_in_cell(notebook, 1, WRONG)
        expect(run_cell(notebook, 0).root).to_contain_text("It is kept below its place")
        notebook.page.wait_for_function(f"{NOTEBOOK}.cells.length === 3")
        _, answer, kept = sources(notebook)
    server.end_kernels()
    assert (answer, kept.endswith(WRONG)) == (STARTER, True)
    assert store.earlier.cells_of(Progress("Pupil One"), path)[1]["source"] == RIGHT


def test_restored_code_is_offered_at_its_exercise(open_notebook, folder, tmp_path):
    (elsewhere := Store(tmp_path / FILE_NAME)).save_name("Pupil One")
    broken = WRONG.replace("(view):", "(view)")
    elsewhere.save_answer(COURSE, "long_walk", "script", passed=True, cell=RIGHT)
    elsewhere.save_answer(COURSE, "long_walk", broken, passed=False, cell=broken)
    path = write_lesson(folder, "Lesson.ipynb", FIRST_CELL, STARTER)
    notebook = open_notebook(path=path)
    notebook.panel(1).says("Not yet")
    work = notebook.panel()
    with notebook.page.expect_file_chooser() as chooser:
        work.root.get_by_role("button", name="Restore from a file").click()
    chooser.value.set_files(elsewhere.path)
    expect(notebook.panel(1).button("Use my latest code")).to_be_visible()
    work.press("Put my code in the cells")
    wait_for_cells(notebook, FIRST_CELL, broken)

    run_cell(notebook, 1).press("Use my code that passed")  # offered under Python's error
    notebook.page.wait_for_function(f"{NOTEBOOK}.cells.length === 3")
    _, answer, from_before = sources(notebook)
    assert answer == RIGHT
    assert from_before.endswith(broken)
    run_cell(notebook, 1).says("Passed")
