"""The mistakes that come with a first function and a first variable are named by their cause."""

import pytest

import rd_widgets as rd
from rd_widgets.missions.goals import MissionGoal
from tests.missions.rivers import answers, run


def told(text, expected=""):
    goal = MissionGoal(arrive=not expected, prints=bool(expected))
    error = goal.judged(run("H=o=G", text), text, expected).error
    return error.reason.id, error.lines[-1].number


@pytest.mark.parametrize(
    ("text", "id", "line"),
    [
        ("def go():\n    move()", "goal.never_called", 1),
        ("def go():\n    move()\n    go()", "goal.never_called", 1),
        ("def step():\n    move()\ndef go():\n    step()", "goal.never_called", 3),
        ("def spare():\n    move()\nmove()", "goal.stopped_too_soon", 3),
    ],
)
def test_a_function_that_is_never_called_is_blamed_only_if_nothing_was_done(text, id, line):
    assert told(text) == (id, line)


@pytest.mark.parametrize(
    ("printed", "id"),
    [
        ('"Steps: {n}"', "goal.output_needs_f"),
        ('f"Steps: {n + 1}"', "goal.output_differs"),
        ('"Steps:", {n}', "goal.output_differs"),
    ],
)
def test_a_name_in_curly_brackets_that_is_printed_as_it_is_needs_an_f(printed, id):
    assert told(f"n = 3\nprint({printed})", "Steps: 3") == (id, 2)


def test_a_count_with_no_start_is_no_misspelt_command_but_may_be_a_misspelt_variable():
    assert told("steps = steps + 1") == ("python.never_set", 1)
    assert told("steps = 0\nstpes = stpes + 1") == ("python.misspelt_name", 2)


def test_after_turning_round_in_a_village_the_plank_is_ahead_and_not_behind():
    text = "move()\nturn_around()\nmove()\nmove()\nplank_behind()\nturn_around()\nplank_behind()"
    assert answers(run("H=o=G", text)) == [True, False]


def test_a_variable_is_taken_for_a_sensor_only_if_it_is_very_like_one():
    assert told("n = total + 1") == ("python.never_set", 1)
    assert told("while not atgoal:\n    move()") == ("mission.misspelt", 1)


@pytest.mark.parametrize(
    ("text", "id", "line"),
    [
        ("way = []\nway.append(left)", "python.text_or_name", 2),
        ("word = 'a'\nif word == step:\n    move()", "python.text_or_name", 2),
        ("found = Ture", "python.misspelt_name", 1),
        ("while not at_goal():\n    if water_ahead():\n        plank()\nelse:\n    move()",
            "mission.else_under_loop", 4),
    ],
)  # fmt: skip
def test_a_slip_that_python_allows_or_misnames_is_told_by_its_cause(text, id, line):
    assert told(text) == (id, line)


@pytest.mark.parametrize(
    ("mission", "text", "concept"),
    [
        ("first_steps", "move()\n" * 9, "order_of_steps"),
        ("first_steps", "for i in range(9):\n    move()", "loops"),
        ("first_steps", "for i in range(1):\n    move()", "loops"),
        ("first_steps", "def go():\n    move()", "functions"),
        ("mind_the_gaps", "while not at_goal():\n    move()", "conditions"),
        ("mind_the_gaps", "plank(9)", "river_rules"),
    ],
)
def test_a_failure_is_named_by_the_concept_behind_it(mission, text, concept):
    verdict = rd.load_course("first-python").exercise(mission).mark(text)
    assert verdict.error.mistake.concept == concept
