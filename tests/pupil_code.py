"""Pupils' code for the tests, run as a notebook would run it."""

from textwrap import dedent

from rd_widgets.execution.sources import run_source
from rd_widgets.learning.plans.river_builders import line_river

BRIDGE = line_river("Bridge", [50, 55, 60], "move", wood=range(3), rounds=4)
ONE_GAP = line_river("One gap", [50, 55], "plank move move2", reserve=[3], wood=[0], rounds=2)
EVERY_CARD = line_river(
    "Every card", [50, 55], "stone stone2 plank plank2 move move2", reserve=[2, 3], rounds=2
)


def written(source, name="plan"):
    """What a cell calls `name`, after an earlier cell has imported the cards."""
    namespace = run_source("from rd_widgets import move, move2, plank, plank2, stone, stone2")
    return run_source(dedent(source).strip("\n"), namespace)[name]


def plan_of(body):
    """A function of the view. Its body starts on line 2."""
    lines = dedent(body).strip("\n").splitlines()
    return written("def plan(view):\n" + "".join(f"    {line}\n" for line in lines))
