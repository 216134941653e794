"""Programs that ask, projects and breaking a program: their side in the kernel."""

import re

import pytest

import rd_widgets as rd
from rd_widgets.learning.console.cases import ConsoleCase
from rd_widgets.learning.console.runner import trace_of
from rd_widgets.learning.work.store import Store
from rd_widgets.screens.trace_table import trace_table
from rd_widgets.teaching.authoring.handing_out import handout
from rd_widgets.widgets.missions.course_panel import MissionPanel
from tests.learning.console.programs import BREAK_FARE, BREAK_RIVER, FARE, course_with
from tests.saved_work import texts, work_on
from tests.widgets.mission_driving import Pupil

FARE_KEYS = {"answer": FARE, "cases": [["12"], ["40"]], "unseen": [["16"]]}
BY_HAND = "⌨ Type it yourself"


@pytest.fixture
def at(tmp_path):
    def at(**keys):
        pupil = Pupil(rd.exercise("task", course=(course := course_with(tmp_path / "c", **keys))))
        pupil.course = course
        return pupil

    return at


def panes(pupil):
    return re.sub(r"<[^>]*>", " ", pupil.film["console"]["panes"]).split()


def reply(pupil, *texts):
    for text in texts:
        pupil.deliver(pupil.message(action="reply", value=text))


def test_examples_show_first_and_the_failing_case_opens(at):
    pupil = at(**FARE_KEYS)
    assert "12 The fare is 2.5" in " ".join(panes(pupil))
    pupil.run(FARE.replace("< 16", "<= 16"))
    assert pupil.buttons["A new case 16: it does not work"]["aria-pressed"] == "true"
    assert pupil.film["fault"]["line"] == 2
    pupil.run("input()\nprint(7)")
    pupil.press("Case 2 40: it does not work")
    assert 'typed "40"' in pupil.reads("verdict")
    pupil.run(FARE)
    assert texts(work_on(pupil.course, "task").passes) == [FARE]


def test_a_run_by_hand_keeps_its_chance_and_its_files_and_is_not_marked(at):
    pupil = at(**FARE_KEYS, files={"log": "a"})
    pupil.type(
        "import random\nprint(random.random())\n"
        "for _ in 1, 2:\n    open('log', 'a').write(input('<b>? '))"
    )
    pupil.press(BY_HAND)
    (number,) = {word for word in panes(pupil) if word.startswith("0.")}
    assert pupil.film["console"]["asks"] == "<b>? "
    reply(pupil, "<i>", "y", "too late")
    assert {number, "a&lt;i&gt;y"} <= set(panes(pupil))
    assert pupil.film["console"]["asks"] is None
    assert not work_on(pupil.course, "task").runs


def test_an_error_in_a_run_by_hand_gets_advice(at):
    pupil = at(**FARE_KEYS)
    pupil.type("age = input()\nprint(age + 1)")
    pupil.press(BY_HAND)
    reply(pupil, "3")
    assert "Put int( ) round" in pupil.reads("verdict")


def test_a_trace_table_has_each_change_where_it_happens():
    text = "def twice(n):\n    n = n * 2\n    return n\nrow = [1]\nrow.append(twice(3))\nprint(row)"
    table = trace_table(trace_of(text, ConsoleCase()))
    assert [(row.line, row.changes, row.printed) for row in table.rows] == [
        (4, {"row": "[1]"}, ""),
        (2, {"twice: n": "6"}, ""),
        (5, {"row": "[1, 6]"}, ""),
        (6, {}, "[1, 6]"),
    ]


def test_a_long_run_keeps_its_first_steps_and_its_end():
    trace = trace_of("for n in range(5000):\n    pass\nprint(n)", ConsoleCase())
    assert trace.is_cut_short
    assert len(trace.steps) < 510
    assert (trace.steps[-1].variables, trace.steps[-1].said) == ({"n": 4999}, 1)


def test_a_project_is_run_by_hand_and_handed_in(at):
    pupil = at(kind="project", rubric=["It asks."], must_use=["if"])
    pupil.run("print(input('Name? '))")
    assert pupil.film["console"]["asks"] == "Name? "
    pupil.press("Hand it in")
    assert "still needs to use if" in pupil.reads("verdict")
    pupil.type("if input():\n    print(1)")
    pupil.press("Hand it in")
    assert "Your teacher will read" in pupil.reads("verdict")
    assert "Well done" not in pupil.reads("verdict")


def test_replies_are_chosen_to_break_a_program_in_a_pupils_copy(tmp_path):
    handout(course_with(tmp_path / "own", **BREAK_FARE).folder, tmp_path / "copy")
    pupil = Pupil(rd.exercise("task", course=(copy := rd.load_course(tmp_path / "copy"))))
    for replies, said in (("\nyes", "You cannot choose"), ("16\nno", "You found the bug")):
        pupil.deliver(pupil.message("▶ Run", text=pupil.text, value=replies))
        assert said in pupil.reads("verdict")
    assert texts(work_on(copy, "task").passes) == ["16\nno"]
    assert "Model answer" not in pupil.buttons


def test_a_drawn_river_can_always_be_built_and_is_kept(at):
    pupil = at(**BREAK_RIVER)
    pupil.press("+ Longer", "Island A: Bare", "Gap 3: Water", "Gap 1: Plank")
    assert texts(work_on(pupil.course, "task").latest) == ["H=o-o-G"]
    assert "disabled" in pupil.buttons["+ Longer"]
    assert "SECRET" not in repr(pupil.screen.get_state())
    pupil.run(pupil.text)
    assert pupil.film["fault"]["line"] == 4
    pupil.press("Model answer")
    pupil.run(pupil.text)
    assert pupil.film["fault"] is None


def test_check_takes_a_program_and_a_choice(tmp_path):
    fare, breaking = (
        course_with(tmp_path / "a", **FARE_KEYS),
        course_with(tmp_path / "b", **BREAK_FARE),
    )
    assert rd.check("task", FARE, course=fare)
    assert not rd.check("task", FARE.replace("<", "<="), course=fare)
    assert rd.check("task", [16, "no"], course=breaking)
    assert not rd.check("task", 16, course=breaking)


def test_free_play_does_nothing_twice_while_it_asks(at):
    pupil = at(**FARE_KEYS)
    pupil.press("☰ Lessons", "Free play")
    pupil.deliver(pupil.message(action="find", value="H=o=o=G"))
    pupil.run("names = []")
    pupil.run("for _ in 1, 2:\n    move()\n    names.append(input('Who? '))\nprint(names)")
    reply(pupil, "Ana", "Bo")
    assert "".join(step["printed"] for step in pupil.film["steps"]).endswith("['Ana', 'Bo']\n")
    pupil.run("move()\nmove()")
    assert "You are in the goal" in pupil.reads("verdict")


def test_a_lessons_example_can_ask(tmp_path):
    folder = course_with(tmp_path, **FARE_KEYS).folder
    with (folder / "course.toml").open("a") as file:
        intro = "```python\\nprint(input('Hi? ') * 2)\\n```"
        file.write(f'[[lessons]]\ntitle = "One"\nintro = "{intro}"\nexercises = ["task"]\n')
    pupil = Pupil(rd.exercise("task", course=rd.load_course(folder)))
    pupil.press("Lesson text", "▶ Run")
    reply(pupil, "ha")
    assert "haha" in panes(pupil)


def test_the_first_run_of_free_play_can_ask(at):
    pupil = at(**FARE_KEYS)
    pupil.press("☰ Lessons", "Free play")
    pupil.run("print(input('N? ') + input())")
    reply(pupil, "1", "2")
    assert "".join(step["printed"] for step in pupil.film["steps"]) == "N? 1\n2\n12\n"


def test_a_pass_still_leads_on_after_a_run_by_hand(at):
    pupil = at(**FARE_KEYS)
    pupil.run(FARE)
    pupil.press(BY_HAND)
    reply(pupil, "3")
    assert 'data-action="next"' in pupil.screen.verdict
    assert "Press Run" not in pupil.reads("verdict")
    pupil.type("print(1)")
    pupil.press(BY_HAND)
    assert "Press Run" in pupil.reads("verdict")


def test_a_failure_after_a_pass_says_why_the_tick_stays(at):
    pupil = at(**FARE_KEYS)
    pupil.run("print(1)")
    assert "keep your tick" not in pupil.reads("verdict")
    pupil.run(FARE)
    pupil.run("print(1)")
    assert "keep your tick" in pupil.reads("verdict")


ADDS_A_REPLY = (
    "open('log', 'a').write('+')\nopen('log', 'a').write(input())\nprint(open('log').read())"
)


def test_a_judged_exercise_starts_from_its_own_files_each_time(at):
    pupil = at(**FARE_KEYS, files={"log": "a"})
    pupil.type(ADDS_A_REPLY)
    for text in "xy":
        pupil.press(BY_HAND)
        reply(pupil, text)
    assert "a+y" in panes(pupil)


def test_a_project_keeps_its_files_until_they_are_cleared(at):
    pupil = at(kind="project", files={"log": "a"}, answer="open('log', 'w').write('model')")
    assert "Clear the files" not in pupil.buttons
    for text in "xy":
        pupil.run(ADDS_A_REPLY)
        reply(pupil, text)
    assert "a+x+y" in panes(pupil)
    pupil.press("Hand it in", "Model answer", "▶ Run")
    pupil.deliver(pupil.message(action="own"))
    assert "a+x+y" in panes(pupil)
    pupil.press("Clear the files", "▶ Run")
    reply(pupil, "z")
    assert "a+z" in panes(pupil)


def test_a_projects_files_are_there_after_a_reload(at, progress_file):
    pupil = at(kind="project", files={"log": "a"})

    def reloaded():
        project = pupil.course.exercise("task")
        return Pupil(MissionPanel(pupil.course, Store(progress_file), exercise=project))

    pupil.run(ADDS_A_REPLY)
    reply(pupil, "é")
    (later := reloaded()).run(ADDS_A_REPLY)
    reply(later, "y")
    assert "a+é+y" in panes(later)
    later.press("Clear the files")
    assert "Clear the files" not in reloaded().buttons


def test_a_project_is_handed_in_without_the_files_of_its_runs(at):
    pupil = at(kind="project")
    pupil.run("open('save.txt', 'w').write('fish')")
    pupil.run("print(open('save.txt').read() * 2)")
    assert "fishfish" in panes(pupil)
    pupil.press("Hand it in")
    assert "starts without what your runs have written" in pupil.reads("verdict")


def test_a_project_says_whether_this_version_is_handed_in(at):
    pupil = at(kind="project")
    pupil.type("print(1)")
    pupil.press("Hand it in")
    assert "Handed in." in pupil.reads("verdict")
    pupil.type("print(2)")
    assert "Hand it in again" in pupil.reads("verdict")


def test_an_example_starts_with_its_values_a_row_to_a_line(at):
    cases = [{"variables": {"chart": [[n, 2], [3, 4]]}} for n in (7, 8)]
    shown = at(answer="print(chart[0][0] * 11)", cases=cases).film["console"]["panes"]
    assert re.search(r"> \[7, 2\],</pre>.*> \[3, 4\]\]</pre>.*77", shown, re.DOTALL)
