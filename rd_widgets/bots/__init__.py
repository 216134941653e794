"""The whole game, and the bots that play it.

The built-in bots are the modules `random`, `greedy` and `planner`. Each loads when imported:
`from rd_widgets.bots import greedy`.
"""

from rd_widgets.bots.match import Match
from rd_widgets.bots.protocol import Bot, View

__all__ = ["Bot", "Match", "View"]
