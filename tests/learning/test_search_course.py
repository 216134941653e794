import pytest

import rd_widgets as rd
from rd_widgets.common.notebook_files import notebook_text
from rd_widgets.execution.sandbox.scope import sandboxed
from rd_widgets.learning.work.places import current_store
from rd_widgets.teaching.marking.checking import TriedScript
from rd_widgets.widgets.checks.checks import CheckPanel

COURSE = rd.load_course("search-and-ai")
BREADTH_FIRST, A_STAR = COURSE.exercise("breadth_first"), COURSE.exercise("a_star")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("breadth_first", "there is a way that takes"),
        ("a_star", "It may open"),
        ("look_ahead", "view.imagine"),
    ],
)
def test_a_starter_is_told_what_it_lacks(name, words):
    exercise = COURSE.exercise(name)
    assert words in exercise.mark_text(exercise.starter).message


@pytest.mark.parametrize(
    ("search", "words"),
    [
        (lambda start: start, "must return a list"),
        (lambda start: [], "not in its goal"),
        (lambda start: ["move A-west", "move east"], "Action 2"),
    ],
)
def test_a_wrong_result_is_explained(search, words):
    assert words in BREADTH_FIRST.mark(search).message


def test_an_answer_that_is_written_out_is_no_search():
    way = rd.solve(BREADTH_FIRST.river()).program.cards
    assert "own search" in BREADTH_FIRST.mark(lambda start: way).message


def test_the_sandbox_marks_a_search_as_the_notebook_does():
    here = A_STAR.mark_text(A_STAR.answer, [7, 8])
    with sandboxed(10):
        inside = A_STAR.mark_text(A_STAR.answer, [7, 8])
    assert here.passed
    assert (inside.message, inside.state_searches[0].opened) == (
        here.message,
        here.state_searches[0].opened,
    )


def test_the_board_steps_through_the_states_that_were_opened():
    verdict = A_STAR.mark_text(A_STAR.answer)
    view = CheckPanel(A_STAR, verdict, TriedScript(""), current_store(), None)._search
    opened = verdict.state_searches[0].opened
    assert [way for way, _ in view._opened] == list(opened)
    assert opened[-1] in view._caption.value


@pytest.mark.parametrize("cost", ["state.slots + W", "state.slots + 3 * W", "W / 2"])
def test_a_guess_that_is_too_high_misses_par(cost):
    work = "rd.graphs.work_left(state.position, state.you)"
    answer = A_STAR.answer.replace(f"state.slots + {work} / 2", cost.replace("W", work))
    assert "there is a way that takes 5" in A_STAR.mark_text(answer).message


def test_a_bot_that_makes_no_guess_does_not_pass_as_monte_carlo():
    exercise = COURSE.exercise("monte_carlo")
    answer = exercise.starter.replace("...", "return lead(view.imagine(cards))")
    assert "too many" in exercise.mark_text(answer).message


def test_marking_does_not_doubt_what_the_lesson_asks_for(tmp_path):
    cells = [("code", "import rd_widgets as rd"), ("code", A_STAR.answer)]
    cells.append(("code", 'rd.check("a_star", course="search-and-ai")'))
    (tmp_path / "Ada.ipynb").write_text(notebook_text(cells))
    book = rd.grade(tmp_path, course=COURSE, trust=True, progress=False)
    book.save_csv(marks := tmp_path / "marks.csv")
    assert book.mark("Ada", "a_star").passed
    assert "work_left" not in marks.read_text(encoding="utf-8")
