"""The names that a mission's program can call."""

from rd_widgets.common.text import Message

TURNS = {"turn_left": -1, "turn_right": 1, "turn_around": 2}  # in quarter turns to the right
COMMANDS = ("move", "jump", "stone", "plank", "remove", "wait", *TURNS)
SENSORS = (
    *("at_goal", "water_ahead", "needs_stone", "rival_ahead", "gap", "reserve", "plank_behind"),
    *("way_ahead", "way_left", "way_right"),
)
VOCABULARY = (*COMMANDS, *SENSORS)


def meaning(name: str) -> Message:
    """What a command does or a sensor gives, in one sentence for a pupil."""
    return Message(f"vocabulary.{name}")
