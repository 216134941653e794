import builtins
import sys
import threading
import time
from dataclasses import replace

import pytest

from rd_widgets.execution import guard
from rd_widgets.execution.guard import ANSWER_LIMITS, run_guarded, run_timed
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
    "sleeping": "import time\nwhile True: time.sleep(1)",
    "counting the wrong way": "n = 1\nwhile n > 0:\n    n += 1",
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


@pytest.mark.parametrize(
    "body",
    [
        "left = same = [0] * 900\nwhile left:\n    same.pop()",
        "left = [0] * 900\ndef step():\n    left.pop()\nwhile left:\n    step()",
        "n = 900\ndef step():\n    nonlocal n\n    n -= 1\nwhile n:\n    step()",
        "global n\nn = 900\ndef step():\n    global n\n    n -= 1\nwhile n:\n    step()",
        "left = [0] * 900\ndef more():\n    return left\nwhile more():\n    left.pop()",
    ],
)
def test_a_long_loop_that_is_ended_from_elsewhere_is_not_called_endless(body):
    limits = replace(ANSWER_LIMITS, stuck_lines=500)
    assert run_guarded(plan_of(body), None, limits=limits).error is None


def test_a_loop_that_nothing_could_end_is_stopped_early():
    body = "n = 1\ndef more():\n    return n\nwhile more():\n    view.append(n)"
    turns, limits = [], replace(ANSWER_LIMITS, stuck_lines=500)
    call = run_guarded(plan_of(body), turns, limits=limits)
    assert call.error.mistake is Mistake.ENDLESS_LOOP
    assert len(turns) < 2000


def test_code_that_swallows_the_stop_and_returns_still_fails():
    body = "try:\n    while True: pass\nexcept BaseException: return []"
    assert run_guarded(plan_of(body), None).error.mistake is Mistake.ENDLESS_LOOP


@pytest.mark.parametrize(
    "body",
    [
        "for n in range(10**12): pass",
        "import networkx as nx\nreturn list(nx.all_simple_paths(nx.complete_graph(30), 0, 1))",
    ],
)
def test_code_that_would_end_one_day_is_stopped_but_not_called_endless(body):
    error = run_guarded(plan_of(body), None, limits=replace(ANSWER_LIMITS, work_seconds=0.1)).error
    assert (error.mistake, error.reason.id) == (Mistake.NEVER_FINISHED, "python.too_much_work")
    assert [line.text.strip() in body for line in error.lines] == [True]


def test_a_pause_takes_no_time_by_whatever_name():
    taken = written("from time import sleep as nap\ndef plan():\n    nap(9999)\n    return 1")
    assert run_guarded(taken).value == 1
    assert taken.__globals__["nap"] is time.sleep
    assert run_guarded(plan_of("import time\ntime.sleep(9999)\nreturn 1"), None).value == 1


def test_another_thread_keeps_its_prints_and_its_pauses(capsys):
    def other():
        began = time.monotonic()
        time.sleep(0.02)
        print(time.monotonic() - began >= 0.01)

    def start_other():
        (thread := threading.Thread(target=other)).start()
        thread.join()

    assert run_guarded(start_other).printed == ""
    assert capsys.readouterr().out == "True\n"


@pytest.mark.parametrize("body", [ENDLESS[name] for name in list(ENDLESS)[:6]])
def test_a_time_limit_alone_stops_a_loop_whatever_it_catches(body):
    before = sys.gettrace()
    error = run_timed(plan_of(body), None, seconds=0.05).error
    assert (error.mistake, len(error.lines)) == (Mistake.NEVER_FINISHED, 1)
    assert sys.gettrace() is before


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


@pytest.mark.parametrize(
    "body",
    [
        "def total(n):\n    return n + total(n - 1) if n else 0\nreturn total(950)",
        "return sum(n for n in range(500_000))",
        "n = 0\nwhile n < 300_000:\n    n += 1\nreturn n",
        "n = 0\nwhile True:\n    n += 1\n    if n > 200_000: return n",
        "numbers = list(range(1_000_000))\nfor n in range(9999): pass\nreturn 1",
        "for n in range(5000): print('now at', n)\nreturn 1",
    ],
)
def test_honest_work_is_not_stopped(body):
    made = run_guarded(plan_of(body), None, limits=replace(ANSWER_LIMITS, work_seconds=60))
    assert (bool(made.value), made.error) == (True, None)


def test_python_is_left_as_it_was_found():
    before = sys.gettrace(), sys.stdout, builtins.input, sys.getrecursionlimit()
    assert run_guarded(plan_of(ENDLESS["bare except"]), None).error
    assert (sys.gettrace(), sys.stdout, builtins.input, sys.getrecursionlimit()) == before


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
