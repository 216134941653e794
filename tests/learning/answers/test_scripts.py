"""Finding a notebook's answers, and what each depends on."""

import pytest

from rd_widgets.common.notebook_files import read_cells
from rd_widgets.execution.sources import run_source
from rd_widgets.learning.answers.borrowing import borrowed_names
from rd_widgets.learning.courses.bundled import default_course
from rd_widgets.teaching.marking.notebooks import answer_in_prose, answers_in
from tests.learning.courses.answers import NOTEBOOKS
from tests.teaching.marking.hand_ins import lesson_cells

COURSE = default_course()


def values(*cells):
    scripts = answers_in(COURSE, cells)["total_width"]
    return [run_source(script)["total_width"] for script in scripts]


def plainest_value(*cells):
    return run_source(answers_in(COURSE, cells)["total_width"][0])["total_width"]


@pytest.mark.parametrize(
    "cells",
    [
        pytest.param(["a = 1", "b = a; a = 2", "total_width = a + b"], id="in order"),
        pytest.param(
            ["total_width = f(a)", "def f(n): return n + b", "b = a * 2", "a = 1"], id="moved"
        ),
        pytest.param(
            ["a = 3", "input()\n1 / 0\ntotal_width = a\nwhile True: pass"], id="accidents"
        ),
        pytest.param(["a = 3", "a = = 4", "total_width = a"], id="a broken cell"),
        pytest.param(["%time x\n!ls\nlen?\ntotal_width = 7 % 4"], id="IPython"),
        pytest.param(
            ["a = []", "for n in [1, 2]:\n  a.append(n)", "total_width = sum(a)"], id="append"
        ),
        pytest.param(["a = [[0]]\na[0][0] = 3\ntotal_width = a[0][0]"], id="item"),
        pytest.param(["a = 1\nif a: a += 2\ntotal_width = a"], id="+="),
        pytest.param(["def f(x): x.append(3)", "a = []\nf(a)\ntotal_width = a[0]"], id="argument"),
        pytest.param(["def f():\n  global a\n  a = 3", "a = 0\nf()\ntotal_width = a"], id="global"),
        pytest.param(["def f(): return a\na = 3\ntotal_width = f()"], id="late binding"),
        pytest.param(["a = 1 / 0", "total_width = sum(a for a in [1, 2])"], id="a local name"),
        pytest.param(["total_width = sum([3])", "sum = 0"], id="a built-in set later"),
        pytest.param(["from math import *", "é = 'é'; total_width = isqrt(9)"], id="import *"),
        pytest.param(
            ["import functools\n@functools.cache\ndef f(): return 3\ntotal_width = f()"], id="@"
        ),
    ],
)
def test_an_answer_takes_what_it_needs_and_nothing_else(cells):
    assert plainest_value(*cells) == 3


def test_a_second_guess_follows_a_list_through_another_name():
    assert values("a = []", "b = a", "b.append(3)", "total_width = sum(a)") == [0, 3]


def test_a_call_takes_the_values_of_its_own_time():
    assert plainest_value("k = 3", "def f(): return k", "a = f()", "k = 9", "total_width = a") == 3


@pytest.mark.parametrize(
    "text",
    [
        "def plank_length(n):\n    return 30 + 10 * n",
        "My answer:\n\n```python\ndef plank_length(n):\n\n    return 30 + 10 * n\n```\nDone!",
        "TEN = 10\ndef plank_length(n):\n    return 30 + TEN * n\nrd.check('plank_length')",
    ],
)
def test_an_answer_is_found_among_words(text):
    assert run_source(answer_in_prose(COURSE, text).partition("rd.")[0])["plank_length"](2) == 50


def test_the_lessons_own_words_hold_no_answer():
    paths = (NOTEBOOKS / "lessons").glob("*.ipynb")
    texts = [text for path in paths for kind, text in read_cells(path) if kind != "code"]
    assert len(texts) > 50
    assert [text for text in texts if answer_in_prose(COURSE, text)] == []


@pytest.mark.parametrize(
    ("script", "names"),
    [
        ("from rd_widgets.bots import planner\nbot = planner.program", ["bots.planner.program"]),
        ("from rd_widgets.bots.greedy import program as bot", ["bots.greedy.program"]),
        ("def bot(v):\n  import rd_widgets.bots as b\n  return b.greedy(v)", ["bots.greedy"]),
        ("import rd_widgets as rd\nbot = rd.bots.planner.program", ["bots.planner.program"]),
        ("import rd_widgets\nbot = rd_widgets.bots.planner.program", ["bots.planner.program"]),
        ("from rd_widgets import bots\nbot = bots.planner.program", ["bots.planner.program"]),
        ("import rd_widgets as rd\nb = rd.bots\nbot = b.planner.program", ["bots"]),
        ("import rd_widgets as rd\nbot = rd.graphs.cheapest_way", ["graphs.cheapest_way"]),
        ("import rd_widgets as rd\ndef bot(view: rd.bots.View): pass", []),
        ("from rd_widgets import *\ndef bot(v): return solve(v)", ["solve"]),
        ("from rd_widgets import move, solve\nimport rd_widgets as rd\nbot = move, rd.look", []),
    ],
)
def test_work_that_is_left_to_the_package_is_noticed(script, names):
    assert borrowed_names("bot", script) == [f"rd_widgets.{name}" for name in names]


def test_every_version_of_an_answer_is_kept_with_the_last_first():
    assert values("total_width = 1", "total_width = 2", "total_width += 1") == [3, 2, 1]


def test_a_deleted_cell_is_taken_from_the_lesson():
    assert plainest_value('total_width = view.gap("west-A")') == 47


def test_a_cell_that_is_not_python_is_still_the_answer_that_it_names():
    cell = "def long_walk(view)\n    return []"
    assert answers_in(COURSE, [cell]) == {"long_walk": (cell,)}


@pytest.mark.parametrize("lesson", [lesson.number for lesson in COURSE.lessons])
def test_an_untouched_lesson_has_no_answers(lesson):
    assert answers_in(COURSE, lesson_cells(lesson, solved=False)) == {}
