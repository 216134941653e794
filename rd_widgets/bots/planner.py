"""The public name of the bot `planner`."""

from rd_widgets.players.planner import choose, program

__all__ = ["choose", "program"]
