"""What passes on the screen passes in marking, from the progress file and from the notebook."""

import json
from random import Random

import pytest

import rd_widgets as rd
from rd_widgets.learning.courses.bundled import default_course
from rd_widgets.learning.work.places import LOCATION_VARIABLE, current_store
from tests.cases import read_cases
from tests.learning.answers.shell import FIRST_CELL, session
from tests.learning.answers.styles import cells_of_an_answer
from tests.saved_work import texts, work_on
from tests.teaching.marking.hand_ins import write

COURSE = default_course()

RIGHT = "def plank_length(number):\n    return 30 + 10 * number\n"
CHECK = 'rd.check("plank_length")'


@pytest.fixture
def notebook():
    with session() as opened:
        yield opened.run(FIRST_CELL, "rd.my_work()")


def saved(name="plank_length"):
    return work_on(COURSE, name)


def last_pass():
    return saved().passes[-1]


def passes_in_score():
    return current_store().progress.score["exercises"]


def lost_marks(answers, folder, monkeypatch):
    """Each answer is typed by a pupil of its own, who hands it in in three ways."""
    files, exercises = {}, {}
    for number, (exercise, cells) in enumerate(answers):
        monkeypatch.setenv(LOCATION_VARIABLE, str(folder / f"{number}.json"))
        with session() as typed:
            assert "Passed" in typed.run(*cells).screen, cells
            assert "teacher" not in typed.screen, cells
        ways = {
            "progress": current_store().file.path.read_text(),
            "notebook": typed.notebook(outputs=True),
            "cleared": typed.notebook(outputs=False),
        }
        for way, text in ways.items():
            files[f"[{way} {number}]/work"] = text
            exercises[f"{way} {number}"] = exercise, cells
    book = rd.grade(write(folder / "class", files), progress=False)
    return [
        (pupil, "\n---\n".join(cells), book.mark(pupil, exercise).reason)
        for pupil, (exercise, cells) in exercises.items()
        if not book.mark(pupil, exercise).passed
    ]


def test_every_honest_answer_gets_its_mark(tmp_path, monkeypatch):
    answers = [(case["exercise"], case["cells"]) for case in read_cases("honest-answers")]
    assert lost_marks(answers, tmp_path, monkeypatch) == []


def test_an_answer_in_any_style_gets_its_mark(tmp_path, monkeypatch):
    answers = [("shortest_plank", cells_of_an_answer(Random(seed))) for seed in range(60)]
    assert lost_marks(answers, tmp_path, monkeypatch) == []


def test_an_import_from_the_future_holds_in_later_cells(tmp_path, monkeypatch):
    annotated = RIGHT.replace("(number)", "(number: Plank)")
    cells = [FIRST_CELL, "from __future__ import annotations", annotated + CHECK]
    assert lost_marks([("plank_length", cells)], tmp_path, monkeypatch) == []


def test_a_value_that_was_read_from_a_file_is_saved_as_it_is(notebook, tmp_path):
    (tmp_path / "step").write_text("10")
    notebook.run(f"step = int(open({str(tmp_path / 'step')!r}).read())")
    (tmp_path / "step").unlink()
    notebook.run(RIGHT.replace("10", "step") + CHECK)
    assert last_pass().text.endswith("step = 10")


def test_a_notebook_keeps_its_pass_when_the_cells_are_spoilt(notebook, tmp_path):
    notebook.run(RIGHT + CHECK, id="a").run(RIGHT.replace("30", "0") + CHECK, id="a")
    files = {f"[{kept}]/a.ipynb": notebook.notebook(outputs=kept) for kept in (True, False)}
    book = rd.grade(write(tmp_path / "class", files), progress=False)
    assert [book.mark(name, "plank_length").passed for name in ("True", "False")] == [True, False]


def test_an_answer_in_a_markdown_cell_gets_its_mark(tmp_path):
    cell = {"cell_type": "markdown", "source": ["Here it is:\n", RIGHT]}
    book = rd.grade(write(tmp_path, {"x.ipynb": json.dumps({"cells": [cell]})}), progress=False)
    assert book.mark("x", "plank_length").passed


def test_an_answer_that_cannot_be_marked_is_told_so_at_once(notebook, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(write(tmp_path, {"my_planks.py": RIGHT}))
    notebook.run(f"from my_planks import plank_length\n{CHECK}")
    assert "Right, but not ready to hand in" in notebook.screen
    assert "Passed" not in notebook.screen
    assert "It imports my_planks, which is a file that your teacher" in notebook.screen
    notebook.run(f"plank_length = 0\n{CHECK}")
    assert (last_pass().text, passes_in_score()) == ("from my_planks import plank_length", 0)
    notebook.run(RIGHT + CHECK, f"from my_planks import plank_length\n{CHECK}")
    assert texts(each for each in saved().passes if not each.warned) == [RIGHT.strip()]
    assert passes_in_score() == 1


def test_the_warning_quotes_a_line_of_the_script_in_place_of_its_number(notebook):
    notebook.run("globals()['hidden'] = abs", RIGHT.replace("30", "hidden(30)") + CHECK)
    assert "return hidden(30) + 10 * number" in notebook.screen.partition("It goes wrong at")[2]
    assert "Line " not in notebook.screen


def test_a_huge_number_is_described(notebook):
    notebook.run(f"def plank_length(number):\n    return 10**5000\n{CHECK}")
    assert "gave a number with about 5001 digits" in notebook.screen


def test_an_answer_for_the_shown_cases_alone_fails_on_the_screen_too(notebook):
    exercise = COURSE.exercise("shortest_plank")
    table = {case[0]: exercise.value_in(exercise.answer)(*case) for case in exercise.cases}
    notebook.run(f"shortest_plank = lambda gap: {table}.get(gap, 9)", 'rd.check("shortest_plank")')
    assert "Not yet" in notebook.screen
    assert not saved("shortest_plank").passes


@pytest.mark.parametrize(
    ("slip", "id"), [("plank_lenght", None), ("Plank_Length", None), ("f", "a")]
)
def test_a_slip_in_the_name_does_not_check_the_old_function(notebook, slip, id):
    notebook.run(RIGHT + CHECK, id=id).run(f"def {slip}(number):\n    return 0\n{CHECK}", id=id)
    assert f"This cell makes {slip}, but the exercise needs plank_length." in notebook.screen
    assert slip in saved().attempts[-1].cell


def test_a_cell_may_use_the_answer_under_a_similar_name(notebook):
    notebook.run(RIGHT, f"plank_lengths = [plank_length(n) for n in (1, 2)]\n{CHECK}")
    assert "Passed" in notebook.screen


@pytest.mark.parametrize("slip", ["def plank_length(n)\n    return 1\n", "oops\n" + RIGHT])
def test_a_cell_that_fails_before_its_check_is_kept_beside_the_pass(notebook, slip):
    notebook.run(RIGHT + CHECK, slip + CHECK)
    assert (saved().attempts[-1].cell, last_pass().cell) == (slip + CHECK, RIGHT + CHECK)
    assert "Not yet." in notebook.screen


def test_the_cell_that_is_given_back_brings_the_pupils_own_helpers(notebook):
    answer = RIGHT.replace("10 * number", "tens(number)") + CHECK
    notebook.run("secret = 1\ndef tens(n):\n    return 10 * n", answer)
    assert last_pass().cell == f"def tens(n):\n    return 10 * n\n\n{answer}"
    assert "secret" not in last_pass().text


@pytest.mark.parametrize(
    "cells",
    [
        ["15 * 2", "TOP = _\n" + RIGHT.replace("30", "TOP") + CHECK],
        ["15 * 2", "TOP = _", RIGHT.replace("30", "TOP") + CHECK],
        ["15 * 2", "%%time\nTOP, STEP = _ + 0, 10\n" + RIGHT.replace("30", "TOP") + CHECK],
        ["15 * 2", RIGHT.replace("30", "_") + CHECK],
    ],
)
def test_the_cell_that_is_given_back_has_the_values_that_it_passed_with(cells):
    with session() as first:
        assert "Passed" in first.run(FIRST_CELL, *cells).screen
    with session() as second:
        assert "Passed" in second.run(FIRST_CELL, last_pass().cell).screen


def test_the_cell_that_is_given_back_leaves_out_other_exercises_but_not_their_imports(notebook):
    other = 'import math\nBASE = 30\nshortest_plank = abs\nrd.check("shortest_plank")'
    notebook.run(other, answer := RIGHT.replace("30", "math.floor(BASE)") + CHECK)
    assert last_pass().cell == f"import math\n\n{answer}"
    notebook.run(other.replace("BASE = 30", ""), answer)
    assert "BASE = 30" in last_pass().cell


@pytest.mark.parametrize("magic", ["", "%%time\n"])
def test_the_cell_that_is_given_back_is_as_it_was_typed(notebook, magic):
    answer = f"!echo hi\n{RIGHT.replace('30', 'base')}{CHECK}"
    notebook.run("base = 30", magic + answer)
    assert last_pass().cell == f"{magic}base = 30\n\n{answer}"


def test_what_came_after_an_error_is_left_out(notebook):
    notebook.run("base = 30\n1 / 0\nbase = 0", RIGHT.replace("30", "base") + CHECK)
    assert last_pass().text == f"base = 30\n{RIGHT.replace('30', 'base').strip()}"


def test_a_loop_that_was_interrupted_is_left_out(notebook):
    notebook.run("base = 0\nwhile True:\n    base += 0\n    raise KeyboardInterrupt")
    notebook.run(RIGHT.replace("30", "30 + base") + CHECK)
    assert "while" not in last_pass().text
    assert "base = 0" in last_pass().text


def test_the_teacher_is_told_of_an_answer_that_calls_the_engine(tmp_path):
    files = {"x.py": "from rd_widgets.rules.geometry import plank_length"}
    (row,) = rd.grade(write(tmp_path, files), progress=False).rows
    assert any("it uses rd_widgets.rules.geometry.plank_length" in note for note in row.notes)
