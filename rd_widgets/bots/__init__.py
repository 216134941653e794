"""Write a bot, and let it play the whole game.

A bot is a function. It gets a view of the game, and returns five cards for the round.

Your own bot
    rd.bots.View      what a bot can see
    rd.bots.Bot       a bot with a name, or with a second function that makes its choices

One game
    rd.bots.Match     a game of people and bots, without a widget

Bots to play against
    rd.bots.random    plays any cards
    rd.bots.greedy    builds the cheapest way to its goal
    rd.bots.planner   guesses its rivals' cards, and thinks ahead
    rd.bots.expert    learns what its rivals often play, and uses that against them

>>> def my_bot(view):
...     return ["stone2", "stone", "plank2", "move2", "move"]
>>> rd.bots.Match([my_bot, "random"], seed=1).play().is_over
True

For many games, see help(rd.tournament). The other modules, which Python lists below, may change.
"""

from rd_widgets.bots import expert as expert
from rd_widgets.bots import greedy as greedy
from rd_widgets.bots import planner as planner
from rd_widgets.bots import random as random
from rd_widgets.bots.match import Match
from rd_widgets.bots.protocol import Bot
from rd_widgets.bots.protocol import GameView as View

# Without the built-in bots, or `import *` would hide Python's own `random`.
__all__ = ["Bot", "Match", "View"]
