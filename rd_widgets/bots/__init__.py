"""What a bot's author uses: `Bot`, `View`, `Match`, the built-in bots and tournaments.

The built-in bots are the modules `random`, `greedy` and `planner`. Each loads when imported:
`from rd_widgets.bots import greedy`.
"""

from rd_widgets.bots.match import Match
from rd_widgets.bots.protocol import Bot
from rd_widgets.bots.protocol import GameView as View

__all__ = ["Bot", "Match", "View"]
