"""The public name of the bot `random`."""

from rd_widgets.players.random import choose, program

__all__ = ["choose", "program"]
