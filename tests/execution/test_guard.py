import builtins
import sys
import time
from dataclasses import replace

import pytest

from rd_widgets.execution import guard
from rd_widgets.execution.guard import ANSWER_LIMITS, run_guarded
from rd_widgets.execution.mistakes import Mistake
from tests.pupil_code import plan_of, written

ENDLESS = {
    "one line": "while True: pass",
    "two lines": "while True:\n    pass",
    "bare except": "while True:\n    try:\n        while True: pass\n    except:\n        pass",
    "nested excepts": "while True:\n try:\n  try:\n   while 1: pass\n  except: pass\n except: pass",
    "finally continues": "while True:\n try:\n  while 1: pass\n finally:\n  continue",
    "suppressed": "import contextlib\nwhile True:\n"
    "    with contextlib.suppress(BaseException):\n        while True: pass",
    "growing list": "items = [1]\nfor item in items:\n    items.append(item)",
    "comprehension": "import itertools\nreturn [0 for _ in itertools.count()]",
    "doubling": "text = 'a'\nwhile True:\n    text = text + text",
}


@pytest.mark.parametrize("body", ENDLESS.values(), ids=ENDLESS)
def test_an_endless_loop_is_stopped_and_its_line_is_named(body):
    error = run_guarded(plan_of(body), None).error
    assert error.mistake is Mistake.ENDLESS_LOOP
    assert error.lines[-1].text.strip() in body
    assert str(error.message).startswith(f"Line {error.lines[-1].number}: ")


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("for n in range(99): pass\nwhile True:\n    for n in range(9):\n        x = n", 3),
        ("for n in range(9):\n    while n < 5:\n        x = n\n        y = x", 3),
        ("def helper():\n    for n in range(9): x = n\nwhile True:\n    helper()", 4),
    ],
)
def test_the_line_named_is_that_of_the_loop_which_never_ends(body, line):
    assert run_guarded(plan_of(body), None).error.lines[-1].number == line


def test_code_that_swallows_the_stop_and_returns_still_fails():
    body = "try:\n    while True: pass\nexcept BaseException: return []"
    assert run_guarded(plan_of(body), None).error.mistake is Mistake.ENDLESS_LOOP


@pytest.mark.parametrize(
    "body",
    [
        "import time\nwhile True: time.sleep(0.01)",
        "import networkx as nx\nreturn list(nx.all_simple_paths(nx.complete_graph(30), 0, 1))",
    ],
)
def test_slow_lines_and_library_loops_are_stopped_by_the_clock(body):
    limits = replace(ANSWER_LIMITS, work_seconds=0.1, wait_seconds=0.3)
    error = run_guarded(plan_of(body), None, limits=limits).error
    assert error.mistake is Mistake.ENDLESS_LOOP
    assert [line.text.strip() in body for line in error.lines] == [True]


def test_time_spent_waiting_for_a_busy_machine_is_not_held_against_an_answer():
    limits = replace(ANSWER_LIMITS, work_seconds=0.1)
    assert (
        run_guarded(plan_of("import time\ntime.sleep(0.2)\nreturn 1"), None, limits=limits).value
        == 1
    )


def test_waiting_for_a_core_does_not_count_as_sleeping(monkeypatch):
    limits = replace(ANSWER_LIMITS, wait_seconds=0.1)
    answer = plan_of("import time\nfor _ in range(4): time.sleep(0.05)\nreturn 1")
    monkeypatch.setattr("rd_widgets.common.host.seconds_waiting_for_a_core", lambda: 0)
    assert run_guarded(answer, None, limits=limits).error.mistake is Mistake.ENDLESS_LOOP
    monkeypatch.setattr("rd_widgets.common.host.seconds_waiting_for_a_core", time.monotonic)
    assert run_guarded(answer, None, limits=limits).value == 1


def test_one_long_pause_is_refused_before_it_begins():
    error = run_guarded(plan_of("import time\ntime.sleep(9999)"), None).error
    assert (error.reason.id, error.lines[-1].number) == ("python.long_pause", 3)


def test_endless_recursion_names_its_line_once():
    error = run_guarded(plan_of("return plan(view)"), None).error
    assert error.mistake is Mistake.ENDLESS_RECURSION
    assert [line.number for line in error.lines] == [2]


@pytest.mark.parametrize(
    "body", ["while True: print('hello')", "while True:\n try: print(1)\n except: pass"]
)
def test_endless_printing_is_stopped_and_reaches_no_screen(body, capsys):
    made = run_guarded(plan_of(body), None)
    assert made.error.mistake is Mistake.ENDLESS_PRINTING
    assert "print" in made.error.lines[-1].text
    assert 0 < len(made.printed) <= ANSWER_LIMITS.printed
    assert capsys.readouterr().out == ""


def test_honest_work_is_not_stopped():
    made = run_guarded(written("def plan(n):\n    return n + plan(n - 1) if n else 0"), 100)
    assert (made.value, made.error) == (5050, None)
    assert run_guarded(plan_of("return sum(n for n in range(20000))"), None).value == 199990000


def test_python_is_left_as_it_was_found():
    before = sys.gettrace(), sys.stdout, builtins.input
    assert run_guarded(plan_of(ENDLESS["bare except"]), None).error
    assert (sys.gettrace(), sys.stdout, builtins.input) == before


def test_the_stop_button_still_interrupts():
    with pytest.raises(KeyboardInterrupt):
        run_guarded(plan_of("raise KeyboardInterrupt"), None)


def test_each_print_keeps_its_line_and_the_variables_of_its_moment():
    made = run_guarded(
        plan_of("total = 0\nfor n in [4, 5]:\n    print('n is', n)\n    total += n"), None
    )
    prints = [moment for moment in made.moments if moment.printed]
    assert [(m.line.number, m.printed) for m in prints] == [(4, "n is 4\n"), (4, "n is 5\n")]
    assert [dict(moment.variables)["total"] for moment in prints] == ["0", "4"]


def test_prints_are_kept_after_other_lines_no_longer_are():
    made = run_guarded(plan_of("for n in range(1000): pass\nprint('end')"), None)
    assert made.printed == "end\n"
    assert len(made.moments) == guard.MOST_MOMENTS + 1
