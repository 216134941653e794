"""What the manual calls public, read from the manual itself.

A new public name goes into `rd_widgets/__init__.pyi`, the package's docstring and docs/api.md, and
needs a docstring with a `>>>` example. If it returns a widget, it needs `shown_in_scripts`.
"""

import re
from pathlib import Path

import rd_widgets as rd

DOCS = Path(__file__).parents[2] / "docs"
PUZZLE = 'rd.load_puzzle("first-steps")'

# How a user gets each object of the table in api.md.
_SOURCES = {
    "Puzzle": [PUZZLE, f"{PUZZLE}.with_rules({{}})", "rd.generate(rounds=1)[0]"],
    "Position": [
        f"{PUZZLE}.position",
        f'{PUZZLE}.run("").position',
        'rd.bots.Match().view("pink").position',
    ],
    "State": [f"{PUZZLE}.start()", f'{PUZZLE}.start().after("move")'],
    "Rules": [f"{PUZZLE}.rules"],
    "Result": [f'{PUZZLE}.run("")'],
    "Course": ['rd.load_course("first-python")'],
    "Exercise": ['rd.load_course("first-python").exercises["first_steps"]'],
    "Verdict": ['rd.check("total_width", 1)'],
    "Trial": ['rd.watch("", "first-steps")'],
    "Solution": [f"rd.solve({PUZZLE})"],
    "Hints": [f"rd.hints({PUZZLE})"],
    "Hint": [f"rd.hints({PUZZLE}).next()"],
    "Puzzle widget": [f"rd.play({PUZZLE})"],
    "Sandbox widget": ["rd.sandbox()"],
    "Game widget": ["rd.game()"],
    "Markbook": ['rd.grade("hand-ins", lesson=6, progress=False)'],
    "Standings": ['rd.tournament("greedy", "random", games=2, progress=False)'],
    "Module bots": ["rd.bots"],
    "Built-in bot": ["rd.bots.random", "rd.bots.greedy", "rd.bots.planner", "rd.bots.expert"],
    "Module graphs": ["rd.graphs"],
}


def _rows(page, after):
    """The cells of the first table that follows some text."""
    text = (DOCS / page).read_text(encoding="utf-8").partition(after)[2]
    table = re.search(r"^\|---.*\n((?:\|.*\n)+)", text, re.M)[1]
    return [row.strip("| ").split(" | ") for row in table.splitlines()]


def _names(*cells):
    return {name for cell in cells for name in re.findall(r"`(?:Match\.)?(\w+)[`(]", cell)}


def _first_column(page, after):
    return _names(*(row[0] for row in _rows(page, after)))


MEMBERS = {
    "rd": set(dir(rd)),
    **{
        source: _names(members)
        for kind, members in _rows("api.md", "| Object |")
        for source in _SOURCES[kind]
    },
    'rd.look("first-steps")': _first_column("challenges.md", "## The view"),
    'rd.bots.Match().view("pink")': _first_column("bots.md", "## The view"),
    "rd.bots.Match()": _first_column("bots.md", "## One game"),
    "rd.bots.Match().state": {"reveal", "choose"},
}
