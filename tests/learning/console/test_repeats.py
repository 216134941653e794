"""A loop that comes round unchanged is stopped soon, and one that can still end never is."""

import pytest

from rd_widgets.execution.mistakes import Mistake
from rd_widgets.learning.console import running
from rd_widgets.learning.console.cases import ConsoleCase
from rd_widgets.learning.console.runner import ConsoleRunner

SEARCH = """\
keys, low, high, looks = [3, 8, 12], 0, 2, 0
while low <= high:
    middle = (low + high) // 2
    looks = looks + 1
    if keys[middle] == 12:
        break
    low = middle
"""
ENDLESS = {
    "search": (SEARCH, 2),
    "two states": ("n = 1\nwhile n != 0:\n    n = -n", 2),
    "in a function": ("def f(n):\n    while n > 1:\n        n = max(2, n - 1)\nf(9)", 2),
}
LONG = {
    "counts": "n = 0\nwhile n < 9000:\n    n += 1",
    "steered from afar": (
        "a = b = c = 0\nwhile c < 1:\n    c = b\n    b = a // 9000\n    a = a + 1"
    ),
    "breaks": "n = 0\nwhile True:\n    n = n + 1\n    if n > 9000:\n        break",
    "begins again": "for i in range(3000):\n    n = 0\n    while n < 2:\n        n += 1",
    "called again": "def f(n):\n    while n:\n        n = 0\nlist(map(f, [1] * 9000))",
    "chance": "import random\nn = 0\nwhile n != 7:\n    n = random.randint(1, 50_000)",
    "uses up": "it = iter(range(27_000))\nwhile len(str(next(it))) < 5:\n    pass",
    "own len": (
        "def len(x):\n    global n\n    n += 1\n    return n\nn = 0\nwhile len(0) < 9000:\n    pass"
    ),
    "second name": "a = b = []\nn = 0\nwhile not b:\n    n = n + 1\n    a += (1,) * (n // 2500)",
    "caught": (
        "n = 9000\ntry:\n    while True:\n        n = n - 1\n        x = 1 / n\n"
        "except ZeroDivisionError:\n    pass"
    ),
}


@pytest.mark.parametrize(("program", "line"), ENDLESS.values(), ids=ENDLESS)
def test_it_is_stopped_long_before_the_guard_s_limit(program, line):
    console = running.ConsoleProgram(program, ConsoleCase())
    error = console.run().error
    assert (error.mistake, error.lines[-1].number) == (Mistake.ENDLESS_LOOP, line)
    assert console.has_ended, "the guard's limit stopped it"


@pytest.mark.parametrize("program", LONG.values(), ids=LONG)
def test_a_long_loop_that_ends_is_left_to_end(program):
    run = ConsoleRunner(f"{program}\nprint('Done')").run(ConsoleCase())
    assert (run.error, run.printed) == (None, ["Done"])
