"""A notebook's cells stay with the pupil who typed them."""

from dataclasses import replace

import nbformat
import pytest

from rd_widgets.common.text import Message
from rd_widgets.learning.courses.bundled import default_course
from rd_widgets.learning.work.earlier import cells_in, read_stamped_notebook
from rd_widgets.learning.work.owners import stamp_of, stamped_owner
from rd_widgets.learning.work.record import Progress
from rd_widgets.learning.work.store import ChangedHandsError, Store
from rd_widgets.teaching.marking.notebooks import notebook_answers
from rd_widgets.widgets.work.checked_answer import CheckedAnswer
from rd_widgets.widgets.work.exercise_cells import checks_in, starter_of
from rd_widgets.widgets.work.notebook_keeper import NotebookKeeper, OpenNotebook
from rd_widgets.widgets.work.sign_in import SignIn

COURSE = default_course()

STARTER = starter_of(COURSE, "long_walk")
CHECK = 'rd.check("long_walk")'
ANSWER = f"def long_walk(view):\n    return 1\n{CHECK}"
STRANGER = Progress("Pupil Three", ids=frozenset("x"))


class Page:
    """Does the browser's part, whenever the keeper asks."""

    def __init__(self, store, *sources, path="lessons/loops.ipynb", owner=None):
        self._requests = [{}]
        self.keeper = NotebookKeeper(store, self._requests.append)
        self.notebook = OpenNotebook(path, [], owner)
        self.type(*sources)

    def type(self, *sources):
        cells = [{"id": str(n), "cell_type": "code", "source": s} for n, s in enumerate(sources)]
        self.notebook = replace(self.notebook, cells=cells)

    def sources(self):
        while self._requests:
            before = self.notebook
            self.notebook = self.keeper.revised(before, self._requests.pop(0))
            if self.notebook != before:
                self._requests.append({})
        return [cell["source"] for cell in self.notebook.cells]


@pytest.fixture
def store(progress_file):
    (store := Store(progress_file)).save_name("Pupil One")
    return store


def check(keeper, cell=ANSWER, code="script"):
    answer = CheckedAnswer(keeper, COURSE, "long_walk", cell=cell, code=code, passed=True)
    answer.save()
    return answer


@pytest.mark.parametrize("lesson", COURSE.lessons[1:], ids=lambda lesson: lesson.title)
def test_a_lesson_goes_back_to_how_it_was_handed_out_and_returns_with_its_pupil(store, lesson):
    handed_out = list(COURSE.handed_out[lesson.number - 1])
    page = Page(store, *handed_out)
    page.sources()
    assert any(map(checks_in, handed_out))
    page.type(*(typed := [*(f"mine = 1\n{cell}" for cell in handed_out), "def helper(): ..."]))
    store.hand_over(Progress("Pupil Two"))
    assert (page.sources(), page.notebook.owner.name) == (handed_out, "Pupil Two")
    (kept,) = store.path.parent.glob("*.earlier-*.ipynb")
    nbformat.validate(nbformat.read(kept, 4))
    store.hand_over(Progress("Pupil One"))
    assert page.sources() == typed


def test_answers_that_were_there_before_the_stamp_go_too(store):
    page = Page(store, "x = 1", ANSWER, "def long_walk(view): ...", f"{CHECK}  # again")
    page.sources()
    store.hand_over(Progress("Pupil Two"))
    assert page.sources() == ["x = 1", STARTER]


def test_a_newcomer_gets_their_own_saved_cell(store, tmp_path):
    (home := Store(tmp_path / "home.json")).save_name("Pupil Two")
    home.save_answer(COURSE, "long_walk", "long_walk = 2", passed=False)
    page = Page(store, ANSWER, owner=store.progress)
    store.hand_over(home.progress)
    assert page.sources() == [f"long_walk = 2\n\n\n{CHECK}"]


@pytest.mark.parametrize(("path", "cell"), [("teacher/loops.ipynb", ANSWER), ("bot.ipynb", "x")])
def test_other_kinds_of_notebook_are_left_alone(store, path, cell):
    page = Page(store, cell, path=path, owner=store.progress)
    store.hand_over(Progress("Pupil Two"))
    assert page.sources() == [cell]


def test_clearing_leaves_no_code_in_the_notebook_or_beside_it(store):
    page = Page(store, ANSWER)
    page.sources()
    store.clear()
    assert page.sources() == [STARTER]
    assert "return 1" not in repr(page.notebook)
    assert not list(store.path.parent.glob("*.earlier-*"))


@pytest.mark.parametrize(("reply", "cell"), [("mine", ANSWER), ("fresh_cells", STARTER)])
def test_a_notebook_from_elsewhere_asks_whose_it_is(store, reply, cell):
    page = Page(store, ANSWER, owner=STRANGER)
    assert (page.sources(), page.notebook.owner) == ([ANSWER], STRANGER)
    answer = check(page.keeper)
    assert answer.is_held
    page.keeper.question.answers[Message(f"my_work.{reply}")]()
    assert (page.sources(), page.notebook.owner.name) == ([cell], "Pupil One")
    answer.save_if_cleared_up()
    assert store.progress.has_work == (reply == "mine")


def test_a_lesson_that_a_teacher_tried_out_asks_nothing(store):
    page = Page(store, STARTER, "added = 1", owner=STRANGER)
    assert (page.sources(), page.notebook.owner.name) == ([STARTER, "added = 1"], "Pupil One")


@pytest.mark.parametrize(("cell", "code"), [(ANSWER, "other"), (CHECK, "script")])
@pytest.mark.parametrize("reply", ["own", "not_own"])
def test_without_a_browser_an_earlier_pupils_code_needs_a_yes(store, cell, code, reply):
    keeper = NotebookKeeper(store, lambda _: None)
    assert not check(keeper).question
    store.hand_over(Progress("Pupil Two"))
    answer = check(keeper, cell, code)
    assert "Pupil One" in str(answer.question.text)
    assert not store.progress.has_work
    answer.question.answers[Message(f"saved_code.{reply}")]()
    assert store.progress.has_work == (reply == "own")
    assert check(keeper, cell, code).is_held == (reply == "not_own")


def test_a_yes_cannot_save_for_the_pupil_after(store):
    check(keeper := NotebookKeeper(store, lambda _: None))
    store.hand_over(Progress("Pupil Two"))
    question = check(keeper).question
    store.hand_over(Progress("Pupil Three"))
    with pytest.raises(ChangedHandsError):
        question.answers[Message("saved_code.own")]()


def test_the_same_answer_typed_in_ones_own_notebook_needs_no_question(store):
    store.save_answer(COURSE, "long_walk", "script", passed=True, cell=ANSWER)
    store.hand_over(Progress("Pupil Two"))
    page = Page(store, STARTER)
    page.sources()
    assert not check(page.keeper).is_held


@pytest.mark.parametrize(("cell", "kept"), [(STARTER, 0), (f"# my idea\n{STARTER}", 1)])
def test_using_saved_code_keeps_whatever_was_typed_in_the_cell(store, cell, kept):
    page = Page(store, cell)
    page.keeper.use_code("long_walk", ANSWER, None)
    first, *below = page.sources()
    assert (first, [each.endswith(cell) for each in below]) == (ANSWER, [True] * kept)


@pytest.mark.parametrize(
    "junk", [None, 3, "x", [3], {"owner": 3}, {"owner": {"name": 1, "ids": []}}]
)
def test_metadata_may_hold_anything(junk, tmp_path):
    (path := tmp_path / "junk.ipynb").write_text(repr(junk))
    assert (stamped_owner(junk), cells_in(junk), read_stamped_notebook(path)) == (None, [], None)


def answers_marked(page):
    """What marking finds in the notebook, saved with no outputs."""
    stamp = stamp_of(page.notebook.owner, page.notebook.passed)
    saved = {"cells": page.notebook.cells, "metadata": {"rd_widgets": stamp}}
    return notebook_answers(COURSE, saved).get("long_walk", ())


def test_the_stamp_keeps_its_owners_passes_and_nobody_elses(store):
    page = Page(store, STARTER)
    page.sources()
    check(page.keeper)
    store.save_answer(COURSE, "plank_length", "of another lesson", passed=True)
    for name, scripts in [("Pupil Two", ()), ("Pupil One", ("script",))]:
        page.sources()
        store.hand_over(Progress(name))
        page.sources()
        assert answers_marked(page)[:1] == tuple(page.notebook.passed.values()) == scripts


def test_a_new_computer_leaves_the_passes_in_the_stamp(store):
    page = Page(store, ANSWER, owner=Progress("Pupil One", ids=frozenset("x")))
    page.notebook = replace(page.notebook, passed={COURSE.progress_key("long_walk"): "script"})
    page.sources()
    assert answers_marked(page)[0] == "script"


@pytest.mark.parametrize("own", ["", f"long_walk = 2\n{CHECK}"])
def test_code_that_is_not_ones_own_leaves_the_notebook(store, own):
    page = Page(store, ANSWER)
    page.sources()
    store.hand_over(Progress("Pupil Two"))
    page.sources()
    if own:
        store.save_answer(COURSE, "long_walk", own, passed=False, cell=own)
    page.type(ANSWER)
    check(page.keeper).question.answers[Message("saved_code.not_own")]()
    assert (page.sources(), page.notebook.passed) == ([own or STARTER], {})
    assert check(page.keeper, CHECK).is_held  # Python still has the function


@pytest.mark.parametrize("touched", ["1", "01", ""])
def test_what_is_typed_in_a_lesson_that_was_closed_counts_for_nobody_and_is_kept(store, touched):
    owner, typed = store.progress, ANSWER.replace("1", "2")
    other = 'thrifty = 1\nrd.check("thrifty")'
    store.save_answer(COURSE, "long_walk", "", passed=False, cell=ANSWER)
    store.save_answer(COURSE, "thrifty", "", passed=False, cell=other)
    store.hand_over(Progress("Pupil Two"))
    page = Page(store, other, typed, owner=owner)
    page.notebook = replace(page.notebook, touched=frozenset(touched))
    _, answer, *kept = page.sources()
    assert (answer, answers_marked(page)) == (STARTER, ())
    assert [each.endswith(typed) for each in kept] == [True] * bool(touched)
    assert ("It is kept below" in str(page.keeper.advice)) == bool(touched)
    store.hand_over(Progress("Pupil One"))
    assert page.sources()[:2] == [other, ANSWER if touched else typed]
    assert ["return 2" in script for script in answers_marked(page)] == [not touched]


def test_a_cell_goes_with_the_work_that_was_saved_before_the_answer(store):
    page = Page(store, STARTER)
    page.sources()
    (sign_in := SignIn(store)).type_name("Pupil Two")
    page.type(ANSWER)
    check(page.keeper)
    page.sources()
    sign_in.question.answers[Message("my_work.i_am", name="Pupil Two")]()
    sign_in.question.answers[Message("my_work.did_it")]()
    assert (page.sources(), answers_marked(page)[0]) == ([ANSWER], "script")
    store.hand_over(Progress("Pupil One"))
    assert (page.sources(), answers_marked(page)) == ([STARTER], ())
