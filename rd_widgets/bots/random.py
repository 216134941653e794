"""The bot `random`: any five cards, and any legal choice."""

from rd_widgets.bots.protocol import GameView
from rd_widgets.rules.cards import SLOTS, Card, Choice, repeated_card


def program(view: GameView) -> list[Card]:
    """Each legal program is as likely as any other.

    >>> view = rd.bots.Match(2).view("pink")
    >>> len(rd.bots.random.program(view))
    5
    """
    while repeated_card(cards := view.random.sample(view.hand, SLOTS)):
        pass
    return cards


def choose(view: GameView) -> Choice:
    """Each legal option is as likely as any other.

    >>> bot = rd.bots.Bot(rd.bots.greedy.program, rd.bots.random.choose)
    >>> rd.bots.Match([bot, "greedy"], seed=1).play().winner
    'black'
    """
    return view.random.choice(view.options)
