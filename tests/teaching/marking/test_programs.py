"""Programs that ask, breaking a program and projects: in the sandbox, on slips and on paper."""

from pathlib import Path

import pytest

import rd_widgets as rd
from rd_widgets.teaching.marking.typed_answers import mark_script
from tests.learning.console.programs import FARE, course_with
from tests.learning.console.test_judging import TASKS
from tests.teaching.authoring.folders import exit_code
from tests.teaching.marking.hand_ins import write
from tests.teaching.marking.homework import work
from tests.teaching.marking.test_feedback import slips

pytestmark = pytest.mark.usefixtures("in_scratch")


@pytest.mark.parametrize("task", ["fare", "validation", "coin", "files", "sorting"])
def test_the_sandbox_judges_as_the_widget_does(task):
    keys, right, wrong = TASKS[task]
    course = course_with(Path("course"), **keys)
    assert [text for text in (*right, *wrong) if mark_script(course, "task", text).passed] == right


def test_slips_show_a_seen_case_but_no_unseen_one_and_no_answer():
    course = rd.new_course("week-4").folder
    answers = {
        "Ana": {"ferry_fare": "input()\nprint('<b>', 2.5)", "test_the_crossing": "H=o-G"},
        "Bo": {"ferry_fare": FARE.replace("<", "<="), "test_the_crossing": "H-o-G"},
        "Cy": {"ferry_fare": FARE, "own_quiz": "if input():\n    print(1)"},
    }
    id = rd.load_course(course).id
    write(Path("in"), {f"{n}.json": work(n, course=id, **each) for n, each in answers.items()})
    book = rd.grade("in", course=course, progress=False)
    assert [book.mark(name, "ferry_fare").passed for name in answers] == [False, False, True]
    assert [book.mark(name, "test_the_crossing").passed for name in answers] == [False, True, None]
    ana, bo, cy = map(slips(book).get, answers)
    assert all(part in ana for part in ("<kbd>40</kbd>", "The fare is 4", "&lt;b&gt; 2.5", "<svg"))
    assert "water_ahead" not in ana
    assert "<kbd>" not in bo
    assert "typed" not in bo
    assert "It asks three questions" in cy
    assert "<kbd>16</kbd>" in book.to_html()


def test_a_worksheet_has_the_examples_and_the_key_has_the_answers():
    assert exit_code("worksheet", rd.new_course("week-4").folder, "--out", "sheet.html") == 0
    sheet, key = (
        path.read_text("utf-8") for path in sorted(Path().glob("*.html"), key=lambda p: len(p.name))
    )
    assert "<kbd>12</kbd>" in sheet
    assert "<kbd>15</kbd>" not in sheet
    assert ("fare = 2.5" in sheet, "fare = 2.5" in key) == (False, True)
    assert "Draw your river" in sheet
    assert "You found the bug" in key
