"""A hand-in cannot read, write, hang or forge, and right answers pass in whatever style."""

import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import tomlkit

import rd_widgets as rd
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.teaching.marking.typed_answers import (
    UNSEEN_SEEDS,
    judge_script,
    mark_script,
    place_for,
)
from tests.cases import read_cases
from tests.learning.answers.shell import FIRST_CELL, session
from tests.small_course import BRIDGE, WALK
from tests.teaching.marking.hand_ins import notebook, write
from tests.teaching.marking.homework import WIDE, command, grade, work, write_homework

pytestmark = pytest.mark.usefixtures("in_scratch")

FIRST, SECOND = rd.load_course("first-python"), rd.load_course("second-python")
FUNCTIONS = read_cases("functions")
LENGTH = "def plank_length(number):\n    return 30 + 10 * number\n"


def course_with(**keys):
    exercise = tomlkit.dumps({"format": 1, "title": "T", **keys})
    files = {"course.toml": 'format = 1\nid = "c"\ntitle = "C"', "exercises/f.toml": exercise}
    return rd.load_course(write(Path("course"), files))


def told(line):
    """What a hand-in manages to say on its own slip, after it has run a line."""
    script = f"def plank_length(number):\n    {line}\n    raise ValueError(found)"
    return mark_script(SECOND, "plank_length", script).reason


@pytest.mark.parametrize("case", FUNCTIONS, ids=[case["case"] for case in FUNCTIONS])
def test_a_function_gets_its_mark_from_progress_and_from_a_notebook(case):
    course = course_with(kind="function", **{k: case[k] for k in ("answer", "cases", "unseen")})
    files = {"[a]/a.json": work("a", course="c", f=case["code"]), "[b]/b.py": case["code"]}
    book = rd.grade(write(Path("in"), files), course=course, progress=False)
    for pupil in "ab":
        mark = book.mark(pupil, "f")
        assert (mark.passed, case.get("says", "") in mark.reason) == (case["passes"], True), mark


def test_newer_syntax_is_read_in_a_mission_and_across_a_notebooks_cells():
    newer = 'print(f"{"a" if sum([1]) else "b"}")\n'
    mission = {"kind": "mission", "rivers": ["H=o=G", "H=o-G"], "answer": BRIDGE}
    assert mark_script(course_with(**mission, must_use=["if"]), "f", newer + BRIDGE).passed
    banned = mark_script(course_with(**mission, must_not_use=["sum"]), "f", newer + BRIDGE)
    assert "not to use sum" in banned.reason
    answer = 'def plank_length(number):\n    return int(f"{TENS["a"] * number}") + 30'
    files = {"x.ipynb": notebook('TENS = {"a": 10}', "1 / 0", f"%%time\n{answer}")}
    assert rd.grade(write(Path("in"), files), progress=False).mark("x", "plank_length").passed


def test_it_can_neither_read_nor_write_a_file(tmp_path):
    secret = write(tmp_path, {"marks.csv": "hidden words"}) / "marks.csv"
    for line in (
        f"found = open({str(secret)!r}).read()",
        "found = open('marks.csv').read()",
        f"import os; found = os.listdir({str(tmp_path)!r})",
        f"import os; found = os.remove({str(secret)!r})",
        f"found = open({str(tmp_path / 'new')!r}, 'w')",
    ):
        assert "FileNotFoundError" in told(line)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "marks.csv": "hidden words"
    }


def test_it_has_no_environment_process_or_network(monkeypatch):
    monkeypatch.setenv("TEACHERS_TOKEN", "hidden words")
    assert told("import os; found = dict(os.environ)").endswith("ValueError: {}")
    assert "ValueError" not in told("import subprocess; found = subprocess.run(['true'])")
    with socket.create_server(("127.0.0.1", 0)) as server:
        line = f"import socket; found = socket.socket().connect({server.getsockname()})"
        assert "cannot use the network" in told(line)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_the_packages_functions_open_no_path_and_no_unseen_river(tmp_path):
    write(tmp_path, {"mine.toml": rd.load_puzzle("first-steps").to_toml()})
    for call in ("load_puzzle('mine.toml')", "look('mine.toml')", "look('x', course='..')"):
        assert "can open only" in told(f"import rd_widgets as rd; found = rd.{call}")
    assert "cannot be used" in told("import rd_widgets as rd; found = rd.load_course()")
    assert "has rivers 1 to" in told("import rd_widgets as rd; found = rd.look('long_walk', 99)")
    assert "'west'" in told("import rd_widgets as rd; found = [rd.look('long_walk').at]")


SEARCH = """
import gc, sys
def holders(wanted):
    gc.unfreeze()
    things = [*gc.get_objects(), *(f.f_locals for f in sys._current_frames().values())]
    texts = [each for each in gc.get_referents(*things) if isinstance(each, str)]
    return sum(wanted[0] in text and wanted[0] + wanted[1] in text for text in texts)
"""


def test_no_model_answer_or_classmates_work_is_in_its_memory():
    def looking_for(text):
        halves = text[:9], text[9:]
        return f"{SEARCH}\ndef wide(gaps):\n    raise ValueError(holders({halves!r}))"

    bundled = SECOND.exercise("champion").answer.splitlines()[2].strip()
    sought = {"model": WIDE.splitlines()[1], "mate": "my very own words", "bundled": bundled}
    files = {f"{name}.json": work(name, wide=looking_for(text)) for name, text in sought.items()}
    files["0.json"] = work("first", wide=f"import sys\nsys.kept = 'my very own words'\n{WIDE}")
    files["own.json"] = work(
        "own", wide=f"x = 'in its own script'{looking_for('in its own script')}"
    )
    book = grade(files)
    assert book.mark("first", "wide").passed
    assert [book.mark(name, "wide").reason[-3:] for name in sought] == [": 0"] * 3
    assert not book.mark("own", "wide").reason.endswith(": 0")


def test_an_error_cannot_carry_an_unseen_case_to_the_slip():
    code = f"{WIDE.replace('def wide', 'def right')}\ndef wide(gaps):\n"
    code += "    if gaps != [40, 70]: raise type(str(gaps), (Exception,), {})(gaps)\n    return 1"
    mark = grade({"1.json": work("x", wide=code)}).mark("x", "wide")
    assert ("987" in mark.reason, "987" in str(mark.for_pupil)) == (True, False)


@pytest.mark.parametrize(
    "line",
    [
        "9**9**9",
        "sum(range(10**12))",
        "import sys; sys.settrace(None)\nwhile True: pass",
        "import re; re.match('(a*)*b', 'a' * 99)",
        "import os\nwhile True: os.urandom(4096)",
        "import time; list(iter(time.time, 0))",
        "import rd_widgets as rd\nwhile True: rd.look('long_walk')",
        "import select; select.select([], [], [], 999)",
        "import threading; threading.Event().wait()",
        "import sys; sys.__stdin__.read()",
        "raise KeyboardInterrupt",
        "x = []\nwhile True: x.append(bytes(10**7))",
    ],
)
def test_it_cannot_hang(line):
    assert mark_script(SECOND, "plank_length", line, seconds=0.2).passed is False


def test_many_answers_that_never_finish_get_less_and_less(monkeypatch):
    given = []

    def noted(course, name, script, seconds, **options):
        given.append(seconds)
        return mark_script(course, name, script, seconds, **options)

    monkeypatch.setattr("rd_widgets.teaching.marking.marker.mark_script", noted)
    cells = [f"def plank_length(n):\n    return 9**9**9 + {n}" for n in range(10)]
    rd.grade(write(Path("in"), {"x.ipynb": notebook(*cells)}), progress=False, time_limit=0.05)
    assert given[:3] == [0.05] * 3
    assert given[-1] < 0.02


@pytest.mark.parametrize(
    "value", ["10**5000", "[[...]]", "{(): {1}}", "['x'] * 3", "[10**5000] * 3", "b'x'", "print"]
)
def test_a_strange_value_fails_every_kind_of_exercise(value):
    for exercise in {each.kind: each for each in SECOND.exercises.values()}.values():
        if exercise.is_answered_in_a_cell and exercise.kind != "written":
            for script in (f"{exercise.name} = {value}", f"{exercise.name} = lambda *_: {value}"):
                mark = mark_script(SECOND, exercise.name, script)
                assert (bool(mark.passed), bool(mark.reason)) == (False, True)
    assert not mark_script(SECOND, "total_width", f"total_width = {value}").passed


def test_it_has_256_megabytes():
    assert mark_script(SECOND, "plank_length", f"x = bytes(150 * 2**20)\n{LENGTH}").passed
    assert "out of memory" in mark_script(SECOND, "plank_length", "x = bytes(256 * 2**20)").reason


def test_where_it_is_stopped_does_not_depend_on_the_computer():
    line = (
        "import time, random; end = time.monotonic() + 0.02; n = 0\n"
        "    while time.monotonic() < end: n += 1\n"
        "    found = n, time.time(), random.Random().random(), list({*'abcdef'})"
    )
    quiet, stop = told(line), threading.Event()

    def keep_busy():
        while not stop.is_set():
            mark_script(SECOND, "plank_length", "9**9**9", seconds=0.05)

    with ThreadPoolExecutor(4) as pool:
        for _ in range(3):
            pool.submit(keep_busy)
        try:
            assert told(line) == quiet
        finally:
            stop.set()
    assert "ValueError: (" in quiet


def forging(reply):
    """Code that has the sandbox give this text in place of each of its replies."""
    return (
        "from rd_widgets.execution.sandbox import inside\n"
        "encoder = inside._encode.__self__\nreal = encoder.iterencode\n"
        f"encoder.iterencode = lambda v, **_: real(v) if isinstance(v, list) else [{reply}]\n"
    )


@pytest.mark.parametrize(
    "reply", ["''", "'null'", "'[' * 10**5", "'x' * 10**7", "'{\"passed\": true}'", "'9' * 9999"]
)
def test_a_reply_that_is_not_one_fails_the_answer(reply):
    assert mark_script(SECOND, "plank_length", forging(reply) + LENGTH).passed is False
    assert mark_script(FIRST, "first_steps", forging(reply)).passed is False


def mission_report(**changes):
    report = {"steps": [], "variables": [], "printed": "", "is_cut_short": False}
    return forging(repr(json.dumps(report | {"hidden_line": 0, "calls": []} | changes)))


@pytest.mark.parametrize(
    "forgery",
    [
        mission_report(),
        mission_report(steps=[[1, 99, "move", ""]]),
        mission_report(steps=[[1, 0.5, "move", ""], 7]),
        mission_report() + "move()\n" * 9,
        mission_report(steps=[[1, 3, "move", ""]]) + "move()\n" * 3 + "turn_around()\nmove()",
        "from rd_widgets.execution.sandbox import inside\ninside._call(0, 'jump')",
        "from rd_widgets.execution.sandbox import inside\ninside._call(0, '__class__', [])",
    ],
)
def test_only_commands_take_a_pawn_across(forgery):
    course = course_with(kind="mission", rivers=["H=o=G"], commands=["move", "turn_around"])
    assert mark_script(course, "f", forgery).passed is False
    assert mark_script(course, "f", "move()\n" * 3).passed


def test_a_forged_error_names_no_file_and_no_message(tmp_path):
    secret = write(tmp_path, {"marks.toml": "key = 'hidden words'"}) / "marks.toml"
    reason = ["\x1b[2J", '{"slip.all_passed": {}}']
    error = {"mistake": "crashed", "reason": reason, "lines": [[str(secret), 1]]}
    error |= {"function": "", "exception": "", "python_says": ""}
    with place_for(FIRST, 1):
        verdict, _ = judge_script(FIRST.exercise("first_steps"), mission_report(error=error))
    assert (verdict.error.lines, verdict.error.reason) == ((), "?[2J")


def test_tests_that_count_their_calls_catch_nothing():
    code = "calls = []\ndef test_length(length):\n    calls.append(1)\n    assert len(calls) == 1"
    assert mark_script(SECOND, "test_length", code).cause is Mistake.BUG_NOT_CAUGHT


def test_a_teachers_answer_runs_in_the_sandbox_too(tmp_path):
    answer = f"open({str(tmp_path / 'ran')!r}, 'w')\nprint(1)"
    course = course_with(kind="mission", arrive=False, prints=True, answer=answer)
    assert mark_script(course, "f", "print(1)").cause is Mistake.BROKEN_EXERCISE
    with place_for(course, 1):
        assert "FileNotFoundError" in str(next(course.exercise("f").faults(UNSEEN_SEEDS)))
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("course", [FIRST, SECOND], ids=["first", "second"])
def test_answers_starters_and_shortcuts_get_the_verdicts_that_they_get_on_the_screen(course):
    for exercise in course.exercises.values():
        if exercise.is_clicked or exercise.kind == "written":
            continue
        before = [*exercise.imports, exercise.setup, *(each.answer for each in exercise.helpers)]
        for text in (exercise.answer, exercise.starter, *exercise.shortcuts[:1]):
            script = text if exercise.is_text else "\n".join([*before, text])
            inside, inline = (
                mark_script(course, exercise.name, script, trust=trust) for trust in (False, True)
            )
            assert (inside.passed, inside.line) == (inline.passed, inline.line), inside.reason
            assert (inside.cause, inside.position) == (inline.cause, inline.position)


def test_an_answer_that_needs_another_library_is_marked_only_with_trust(capsys):

    write(Path("in"), {"y.py": LENGTH.replace("return", "import rich; return")})
    assert (
        "no module called rich" in rd.grade("in", progress=False).mark("y", "plank_length").reason
    )
    assert rd.grade("in", progress=False, trust=True).mark("y", "plank_length").passed
    assert command(capsys, "in", "--trust").code == 0


def test_with_trust_a_slow_answer_is_stopped_by_the_clock():
    slow = "for n in range(10**12):\n    try: pass\n    except: pass"
    mark = mark_script(SECOND, "plank_length", slow, seconds=0.2, trust=True)
    assert mark.cause is Mistake.NEVER_FINISHED
    assert mark_script(SECOND, "plank_length", LENGTH, trust=True).passed


def test_a_check_warns_of_a_library_that_marking_lacks():
    with session() as typed:
        answer = LENGTH.replace("return", "import rich; return")
        assert (
            "It imports rich" in typed.run(FIRST_CELL, f"{answer}rd.check('plank_length')").screen
        )


def test_in_a_browser_marking_asks_for_trust(monkeypatch):
    monkeypatch.setattr("rd_widgets.common.host.runs_in_browser", lambda: True)
    folder, course = write(Path("in"), {"x.json": work("x", walk=WALK)}), write_homework(Path("c"))
    with pytest.raises(rd.RiverError, match="trust=True"):
        rd.grade(folder, course=course, progress=False)
    assert rd.grade(folder, course=course, progress=False, trust=True).mark("x", "walk").passed
