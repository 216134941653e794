"""What a bot's author uses: `Bot`, `View`, `Match`, the built-in bots and tournaments.

The built-in bots are the modules `random`, `greedy` and `planner`. Each loads when imported:
`from rd_widgets.bots import greedy`.
"""

from rd_widgets.players.protocol import Bot
from rd_widgets.players.protocol import GameView as View
from rd_widgets.whole_game.match import Match

__all__ = ["Bot", "Match", "View"]
