"""Short ways to make a river and run a program on it."""

from rd_widgets.learning.missions.pictures import RiverSetup, build_river, read_picture
from rd_widgets.learning.missions.session import MissionSession
from rd_widgets.learning.missions.trace import SensorRead

CROSS = """
while not at_goal():
    while needs_stone():
        stone()
    while water_ahead():
        plank()
    if rival_ahead():
        jump()
    else:
        move()
"""


def river(picture, **setup):
    return build_river(read_picture(picture), RiverSetup(**setup))


def run(picture, text, **setup):
    return MissionSession(river(picture, **setup)).run(text)


def place(trace):
    return trace.end.position.pawns[trace.river.puzzle.you]


def answers(trace):
    return [step.action.answer for step in trace.steps if isinstance(step.action, SensorRead)]
