"""Two pupils at one computer: each is chosen before work starts, and has their own folder."""

import pytest
from playwright.sync_api import expect

from rd_widgets.common.notebook_files import read_code_cells
from rd_widgets.learning.work.formats import read_progress
from rd_widgets.learning.work.places import FILE_NAME
from tests.browser.lab import LAPTOP, Notebook, answer, browser_copy, give_name
from tests.browser.lessons import (
    KEY,
    RIGHT,
    STARTER,
    WRONG,
    check,
    run_cell,
    sign_in,
    type_in_cell,
    wait_for_cell,
    write_lesson,
)


@pytest.fixture
def notebook(open_notebook, server):
    """Pupil One has run the lesson, and has typed their name."""
    notebook = open_notebook(path=write_lesson(server, STARTER))
    sign_in(notebook, "Pupil One")
    return notebook


def saved(notebook, *folder):
    top = (notebook.server.root / notebook.path).parent
    return read_progress(top.joinpath(*folder, FILE_NAME).read_text())


def arrive_in_own_folder(notebook, folder):
    notebook.page.wait_for_url(f"**/river-dragons-pupils/{folder}/Lesson.ipynb*")
    notebook.page.wait_for_function(
        "folder => window.jupyterapp?.shell.currentWidget?.context?.path.includes(folder)",
        arg=folder,
    )
    notebook.wait_for_kernel()


def test_the_second_pupil_gets_fresh_cells_and_may_type_the_same_answer(notebook):
    check(notebook, RIGHT).says("Passed")
    notebook.reload()
    answer(notebook.page, "I am somebody else")
    give_name(notebook.page, "Pupil Two")
    arrive_in_own_folder(notebook, "Pupil-Two")
    wait_for_cell(notebook, STARTER)
    run_cell(notebook, 0)
    check(notebook, RIGHT).says("Passed")
    download = read_progress(notebook.panel().download().read_text())
    assert (download.name, download.score["exercises"]) == ("Pupil Two", 1)
    assert not download.ids & saved(notebook).ids
    assert saved(notebook).at(KEY).runs == 1

    notebook.reload()
    answer(notebook.page, "I am somebody else", "Pupil One")
    notebook.page.wait_for_url(f"**/tree/{notebook.path}*")


def test_what_is_run_before_the_question_is_not_saved_as_the_last_pupils(notebook, browser, server):
    server.end_kernels()
    with browser.new_context(viewport=LAPTOP) as context:
        later = Notebook(context, server, notebook.path)
        type_in_cell(later, RIGHT)
        later.run_all()
        answer(later.page, "I am somebody else")
        give_name(later.page, "Pupil Two")
        answer(later.page, "Yes, I did it")
        arrive_in_own_folder(later, "Pupil-Two")
    assert not saved(notebook).has_work
    assert read_code_cells(server.root / notebook.path)[1] == STARTER
    assert saved(notebook, "river-dragons-pupils/Pupil-Two").score["exercises"] == 1


def test_a_pupil_who_types_a_name_only_at_the_end_still_hands_in_their_work(notebook):
    check(notebook, RIGHT).says("Passed")
    notebook.panel().type("Your name", "Pupil Two")
    answer(notebook.page, "No, I am Pupil Two", "Yes, I did it")
    arrive_in_own_folder(notebook, "Pupil-Two")
    work = run_cell(notebook, 0)
    work.press("Put my code in the cells")
    wait_for_cell(notebook, RIGHT)
    download = read_progress(work.download().read_text())
    assert (download.name, download.score["exercises"]) == ("Pupil Two", 1)


def test_a_page_that_is_left_open_asks_again(notebook):
    notebook.page.evaluate("const now = Date.now; Date.now = () => now() + 16 * 60_000")
    expect(notebook.page.locator(".rd-dialog")).to_contain_text("Carry on as Pupil One, or are")
    notebook.page.keyboard.press("Escape")
    notebook.page.keyboard.press("Escape")
    notebook.page.keyboard.press("Space")
    answer(notebook.page, "Carry on as Pupil One")
    check(notebook, WRONG).says("Not yet")
    assert saved(notebook).at(KEY).runs == 1


def test_clearing_leaves_no_trace_of_anybody(notebook):
    top = (notebook.server.root / notebook.path).parent
    check(notebook, RIGHT).says("Passed")
    notebook.command("docmanager:save")
    (top / ".0123456789ab.part").write_text("Pupil One")
    notebook.panel().press("Clear this computer")
    with notebook.page.expect_event("load"):
        answer(notebook.page, "Yes, clear it", "OK")
    notebook.wait_for_kernel()
    wait_for_cell(notebook, STARTER)
    texts = [browser_copy(notebook.page), *(f.read_text() for f in top.rglob("*") if f.is_file())]
    assert not [text for text in texts if "Pupil One" in text or "+ [view.goal]" in text]


def test_clearing_from_a_later_pupils_notebook_leads_back_to_the_first(notebook):
    notebook.panel().type("Your name", "Pupil Two")
    answer(notebook.page, "No, I am Pupil Two")
    arrive_in_own_folder(notebook, "Pupil-Two")
    run_cell(notebook, 0).press("Clear this computer")
    answer(notebook.page, "Yes, clear it")
    notebook.page.wait_for_url(f"**/tree/{notebook.path}*")
    notebook.wait_for_kernel()
    wait_for_cell(notebook, STARTER)
    expect(notebook.page.locator(".jp-Dialog")).to_have_count(0)
