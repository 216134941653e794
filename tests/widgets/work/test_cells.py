"""Answers in a lesson's cells. A cell may be older than the pupil's work, and buries nothing."""

import re

import pytest
from markdown_it import MarkdownIt
from markupsafe import Markup

import rd_widgets as rd
from rd_widgets.common.files import bundled_folder
from rd_widgets.common.notebook_files import read_cells
from rd_widgets.learning.courses.bundled import default_course
from rd_widgets.learning.work.exercise_work import editor_of
from rd_widgets.learning.work.places import current_store
from rd_widgets.learning.work.store import Store
from rd_widgets.widgets.work.link import link_of
from tests.learning.answers.shell import FIRST_CELL, session
from tests.saved_work import texts, work_on
from tests.teaching.authoring.folders import hand_out, write_course
from tests.widgets.driving import press, text_of, use_try

COURSE = default_course()

NAME = "plank_length"
CHECK = f'rd.check("{NAME}")'
STARTER = COURSE.starter_cell(NAME, CHECK)


def code(number):
    return f"def plank_length(number):\n    return {number} + 10 * number"


def cell(number):
    """It is right with 30."""
    return f"{code(number)}\n\n\n{CHECK}"


def latest():
    return sorted(texts(work_on(COURSE, NAME).latest))


class Tab:
    """Does what `cells.js` does. Only one of its cells matters here."""

    def __init__(self, kernel, sent, source):
        self._kernel, self._sent, self._source = kernel, sent, source
        self._id, self._edits = str(id(self)), 0
        self.report()

    @property
    def source(self):
        for message in list(self._sent):
            if message.get("put_in_cell", {}).get("tab") == self._id:
                self._sent.remove(message)
                self._source = message["put_in_cell"]["text"]
        return self._source

    def report(self, is_edited=False):
        own = {"id": "a", "source": self.source, "edited_at": self._edits, "is_edited": is_edited}
        link_of(current_store()).cells.take_cells(self._id, [own], self._edits)

    def type(self, source):
        self.report()  # the click that comes before the typing
        self._source, self._edits = source, self._edits + 1
        self.report(is_edited=True)

    def run(self, source=None):
        self.type(source) if source else self.report()
        return self._kernel.run(self.source, id="a").panels[-1]


@pytest.fixture
def kernel():
    with session() as opened:
        opened.shell.parent_header = {"metadata": {"cellId": "a"}}
        yield opened.run(FIRST_CELL, "rd.my_work()")


@pytest.fixture
def open_tab(kernel, sent):
    return lambda source=STARTER: Tab(kernel, sent, source)


@pytest.fixture
def improve_at_home(tmp_path):
    def improve(number):
        (home := Store(tmp_path / "home.json")).merge(current_store().progress)
        editor = editor_of(home, COURSE, COURSE.exercise(NAME))
        editor.run(code(number), number == 30, "", cell=cell(number))
        current_store().merge(home.progress)

    return improve


def test_opening_a_lesson_and_running_it_from_the_top_saves_nothing(open_tab, progress_file):
    assert "Not yet" in text_of(open_tab().run())
    assert not progress_file.exists()


def test_typing_is_saved_before_it_is_run_and_each_run_is_an_attempt(open_tab):
    (tab := open_tab()).type(cell(1))
    assert (latest(), rd.attempts(NAME)) == ([code(1)], [])
    tab.run(cell(2))
    tab.run(cell(30))
    found = [(each.text, each.passed) for each in rd.attempts(NAME)]
    assert found == [(code(2), False), (code(30), True)]
    assert latest() == [code(30)]


def test_running_old_cells_after_a_restore_buries_nothing_and_one_click_brings_the_new_code(
    open_tab, improve_at_home
):
    (tab := open_tab()).run(cell(1))
    improve_at_home(30)
    assert "You also worked on this in another place" in text_of(tab.run())
    assert (tab.source, latest()) == (cell(1), [code(30)])
    work = rd.my_work()
    assert "You have newer code for 1 exercise" in text_of(work)
    press(work, "Put my code in the cells")
    assert tab.source == cell(30)
    assert "newer code" not in text_of(work)
    assert "another place" not in text_of(tab.run())
    assert latest() == [code(30)]


def test_an_old_cell_that_is_changed_stands_beside_the_newer_code(open_tab, improve_at_home):
    (tab := open_tab()).run(cell(1))
    improve_at_home(30)
    panel = tab.run(cell(2))
    assert latest() == [code(2), code(30)]
    assert "newer code" not in text_of(rd.my_work())
    press(panel, "Keep this one")
    assert (tab.source, latest()) == (cell(2), [code(2)])
    assert texts(work_on(COURSE, NAME).passes) == [code(30)]


def test_a_fresh_notebook_is_offered_the_restored_code(open_tab, improve_at_home):
    tab = open_tab()
    improve_at_home(30)
    tab.run()
    press(rd.my_work(), "Put my code in the cells")
    assert (tab.source, latest()) == (cell(30), [code(30)])


@pytest.mark.parametrize("has_page", [True, False])
def test_a_notebook_with_code_that_no_attempt_has_does_not_bury_the_latest(
    kernel, open_tab, improve_at_home, has_page
):
    improve_at_home(30)
    panel = open_tab(cell(5)).run() if has_page else kernel.run(cell(5), id="a").panels[-1]
    assert latest() == [code(30), code(5)]
    assert ("copy that code into your cell" in text_of(panel)) != has_page


def test_a_second_tab_on_the_same_kernel_buries_nothing(open_tab):
    (first := open_tab()).run(cell(1))
    second = open_tab(cell(1))
    first.run(cell(30))
    second.run()
    assert latest() == [code(30)]
    second.type(cell(2))
    first.type(cell(31))
    assert latest() == [code(2), code(31)]


def test_a_try_goes_into_the_cell_of_the_tab_that_asked_for_it(open_tab):
    (first := open_tab()).run(cell(1))
    panel = first.run(cell(2))
    second = open_tab(cell(1))
    press(panel, "Use this one")
    assert (first.source, second.source) == (cell(2), cell(2))


def test_a_try_that_is_brought_back_leaves_what_was_typed_among_the_tries(open_tab):
    panel = (tab := open_tab()).run(cell(30))
    tab.type(cell(7))
    press(panel, "My earlier tries")
    use_try(panel, "✓ Passed")
    tab.run()
    assert (tab.source, latest()) == (cell(30), [code(30)])
    assert code(7) in texts(work_on(COURSE, NAME).attempts)


def test_a_cell_with_a_syntax_error_is_an_attempt(open_tab):
    broken = cell(30).replace(":", "")
    assert "Not yet" in text_of(open_tab().run(broken))
    assert [(each.cell, each.passed) for each in rd.attempts(NAME)] == [(broken, False)]


def test_an_answer_that_uses_another_cell_is_not_saved_again_at_each_click(kernel, open_tab):
    kernel.run("base = 30", id="b")
    (tab := open_tab()).run(cell("base"))
    for each in (tab, open_tab(cell("base")), tab):
        assert "another place" not in text_of(each.run())
    work = work_on(COURSE, NAME)
    assert ([each.passed for each in work.attempts], work.runs) == ([True], 4)


def test_the_page_is_told_how_to_save_typing_so_that_it_follows_the_cell(open_tab, sent):
    (tab := open_tab()).run(cell(1))
    tab.report()
    [attempt], saved_as = rd.attempts(NAME), sent[-1]["cells_saved"]["saved_as"]["a"]
    assert (saved_as["key"], saved_as["call"]) == (COURSE.progress_key(NAME), CHECK)
    assert (saved_as["follows"], saved_as["number"]) == (attempt.history, attempt.number + 1)


def hints_recorded(notebook, course):
    """The help on record after each of a notebook's hints is unfolded, where it has changed."""
    cells, lesson = link_of(current_store()).cells, read_cells(notebook)
    sources = (text for kind, text in lesson if kind == "code")
    shown = [
        {"id": str(id), "source": text, "edited_at": 0, "is_edited": False}
        for id, text in enumerate(sources)
    ]
    cells.take_cells("tab", shown, 0)
    before = {}
    for _, text in lesson:
        for hint in re.findall("(?s)</summary>(.*?)</details>", text):
            cells.take_hint(Markup(MarkdownIt().render(hint)).striptags())
            now = {name: work_on(course, name).help.hints for name in course.exercises}
            yield [(name, count) for name, count in now.items() if count != before.get(name, 0)]
            before = now


@pytest.mark.parametrize("lesson", COURSE.lessons[2:], ids=lambda lesson: lesson.title)
def test_each_hint_that_is_unfolded_in_a_lesson_is_recorded_for_its_own_exercise(lesson):
    found = hints_recorded(bundled_folder("notebooks") / lesson.page_notebook, COURSE)
    typed = (each for each in lesson.exercises if each.is_answered_in_a_cell)
    wanted = [[(each.name, number + 1)] for each in typed for number in range(len(each.hints))]
    assert list(filter(None, found)) == wanted != []


def test_a_teachers_hint_is_recorded_whatever_signs_and_other_hints_are_in_it(
    tmp_path, monkeypatch
):
    task = "kind = 'function'\ncases = [[1]]\nanswer = 'def {}(n): return n'\nhints = {}"
    hints = {"one": ["Use return. Then stop.", "Is n < 3?"], "two": ["Use return."]}
    own = write_course(tmp_path / "own", **{n: task.format(n, hints[n]) for n in hints})
    monkeypatch.chdir(copy := hand_out(own).path)
    found = hints_recorded(copy / "Lesson-1.ipynb", rd.load_course(copy))
    assert list(found) == [[("one", 1)], [("one", 2)], [("two", 1)]]
    assert not any(each.attempts for each in current_store().progress.work.values())


@pytest.mark.parametrize(("is_edited", "heads"), [(True, [30]), (False, [20, 30])])
def test_a_cell_that_is_run_before_the_page_speaks_goes_on_only_if_it_was_edited(
    kernel, is_edited, heads
):
    editor_of(Store(current_store().file.path), COURSE, COURSE.exercises[NAME]).run(
        code(20), False, ""
    )
    kernel.run(cell(30), id="a")
    own = {"id": "a", "source": cell(30), "edited_at": 1, "is_edited": is_edited}
    link_of(current_store()).cells.take_cells("tab", [own], 1)
    assert latest() == [code(number) for number in heads]
