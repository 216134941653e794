"""The public name of the bot `greedy`."""

from rd_widgets.players.greedy import choose, program

__all__ = ["choose", "program"]
