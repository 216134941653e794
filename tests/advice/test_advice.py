"""Advice is true: doing what a message says does not lead to a refusal."""

import re
from collections import Counter

import pytest

import rd_widgets as rd
from rd_widgets.learning.missions.session import MissionSession
from rd_widgets.teaching.marking.checking import judged
from rd_widgets.teaching.marking.typed_answers import mark_script
from tests.advice.obedient_pupil import Line, best_result, finding
from tests.advice.slips import FOLDER, exercises, slips
from tests.cases import read_cases
from tests.learning.missions.rivers import river

FIRST = rd.load_course("first-python")
FARE = rd.load_course(FOLDER / "example").exercise("ferry_fare")


@pytest.fixture
def mission(tmp_path):
    def mission(keys):
        (tmp_path / "exercises").mkdir()
        (tmp_path / "course.toml").write_text('format = 1\nid = "slips"\ntitle = "Slips"')
        (tmp_path / "exercises/m.toml").write_text(
            f'format = 1\nkind = "mission"\ntitle = "M"\n{keys}'
        )
        return rd.load_course(tmp_path).exercise("m")

    return mission


def said(code, name="mind_the_gaps"):
    return FIRST.exercise(name).mark(code).message


def test_a_pupil_who_does_as_told_is_never_refused():
    quick = [each for each in exercises() if each.time_factor == 1]
    found = [(finding(exercise, code), code) for exercise, _, code in slips(200, 0, quick)]
    assert [each for each in found if each[0].result == "false"] == []
    assert Counter(each.result for each, _ in found)["mended"] > 130  # saying nothing is no way out


def test_the_oracle_can_tell_false_advice_from_true():
    mission, line = FIRST.exercise("first_steps"), Line("move 3", 1)
    assert best_result(mission, line.reads("move(3)")) == "false"
    assert best_result(mission, line.reads("move()")) == "accepted"


@pytest.mark.parametrize("case", read_cases("slips"), ids=lambda case: case["exercise"])
def test_the_listed_slips(case):
    message = said(case["code"], case["exercise"])
    assert re.search(case["says"], message)
    assert not (case["never"] and re.search(case["never"], message))


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("move 3\nmove 2", "Line 1: move needs round brackets, and takes no number"),
        ("if at_goal():\n    move 3", "takes no number"),
        ("plank 4", "plank(4)"),
        ("def go():\n    move()\ngo 3", "go needs round brackets, and takes no number"),
        ("def stair():\n    for i in range(steps):\n        move()\nstair(1)", "Line 1: Line 4"),
        ("def stair():\n    for i in range(steps):\n        move()\nstair(1)", "def stair(steps):"),
        ("def stair():\n    pass\nstair(2)", "Line 1: This def has 0 names"),
        ("def best():\n    print(6)\nmove()\nplank(best())", "Line 2: print only shows"),
        ("def best():\n    n = 6\nplank(best())", "given None"),
        ("sizes = [1, 2]\nfor i in range(sizes):\n    move()", "sizes is a list"),
        ("n = [1, 2, 3, 4, 5]\nprint(n[len(n)])", "no index 5. n has 5 items"),
        ("n = [[1, 2], [3]]\nprint(n[1][1])", "n[1] has 1 item. Counting starts at 0, so its last"),
        ("n = 'abcd'\nprint(n[4])", "4 letters"),
        ("def crss():\n    move()\ncross()\ncross()", "Line 1: This line says crss"),
        ("    move()\n    plank()\n    move()", "by the same amount, down to line 3"),
        ("while not at_gaol()\n    mvoe()", "Put a colon"),
        ("import randm", "Did you mean random?"),
    ],
)
def test_the_cause_is_named(code, words):
    assert words in said(code)


@pytest.mark.parametrize(
    ("code", "words"),
    [("plank 9", "plank(9)"), ("plank four", "plank(four)"), ("plank(east)", "east = 0")],
)
def test_less_is_said_when_the_correction_would_be_refused(code, words):
    assert words not in said(code)
    assert words not in str(MissionSession(river("H-o-G")).run(code).error.reason)


def test_the_line_that_is_out_of_place_is_named_and_not_the_one_after_it():
    code = "while not at_goal():\nif water_ahead():\n        plank()\n    move()"
    assert said(code).startswith("Line 2: Put this line four spaces further in than the while")
    code = "while not at_goal():\n    if water_ahead():\n        plank()\nmove()\n    at_goal()"
    assert said(code) == "Line 4: Make this line start straight under line 2."


def test_that_works_is_said_only_if_it_works_on_the_unseen_rivers_too(mission):
    loop = "while not at_goal():\\n    move()"
    walk = mission(
        f'rivers = ["H=o=G"]\nunseen = ["H=o=o=G"]\nmust_use = ["while"]\nanswer = "{loop}"'
    )
    assert "That works" not in judged(walk, "move()\n" * 3).message
    by_counting = "for i in range(9):\n    if not at_goal():\n        move()"
    assert "That works" in judged(walk, by_counting).message


def test_a_list_of_commands_for_river_1_is_told_of_river_2():
    mission = FIRST.exercise("mind_the_gaps")
    steps = mission.run(mission.answer, mission.rivers[0]).steps
    code = "\n".join(step.action.text for step in steps if hasattr(step.action, "events"))
    assert judged(mission, code).message.startswith("River 2")


def test_a_return_that_is_moved_out_of_an_else_takes_the_else_with_it():
    search = rd.load_course("second-python").exercise("shortest_plank")
    code = search.answer.replace("    return None", "        else:\n            return None")
    assert finding(search, code).result == "mended"


def test_a_correction_that_never_ends_is_given_up():
    code = "n = 0\nwhile n >= 0\n    n = n + 1"
    assert "Put a colon" in said(code)
    assert FIRST.exercise("mind_the_gaps").mark(FIRST.exercise("mind_the_gaps").answer)


def test_a_correction_that_could_touch_a_file_is_not_run(tmp_path):
    assert "Put a colon" in said(f"if True\n    open({str(tmp_path / 'made')!r}, 'w')")
    assert not (tmp_path / "made").exists()


def test_in_marking_a_correction_runs_in_the_sandbox(tmp_path):
    code = f"import os\nif True\n    os.makedirs({str(tmp_path / 'made')!r})"
    assert "colon" in str(mark_script(FIRST, "first_steps", code).explanation)
    assert not (tmp_path / "made").exists()
    code = "while not at_goal():\n    if water_ahead():\n        plank()\nmove()\n    at_goal()"
    assert "Line 4: Make" in str(mark_script(FIRST, "mind_the_gaps", code).explanation)


def test_a_program_that_asks_is_told_to_make_a_number_only_if_that_helps():
    uncast = re.sub(r"int\((input\(.*\))\)", r"\1", FARE.answer)
    assert finding(FARE, uncast).result == "mended"
    assert "write int(age)" in FARE.mark("age = input()\nprint(age - 1, age.upper())").message


@pytest.mark.parametrize(
    "line",
    [
        "return sum(gap > limt for gap in gaps)",
        "return len([gap for gap in gaps if gap > limt])",
        "return len(list(filter(lambda gap: gap > limt, gaps)))",
    ],
)
def test_a_misspelt_parameter_is_mended_where_it_is_used(line):
    exercise = rd.load_course(FOLDER / "example").exercise("count_wide")
    message = exercise.mark(f"def count_wide(gaps, limit):\n    {line}").message
    assert re.search(r"Line 2: .*limt.* Did you mean limit\?", message)
