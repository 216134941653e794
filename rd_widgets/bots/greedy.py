"""The bot `greedy`: it builds along its cheapest route, and does not ask what rivals will play."""

from rd_widgets.bots.building import greedy_choice, useful_cards
from rd_widgets.bots.open_board import on_islands
from rd_widgets.bots.protocol import GameView
from rd_widgets.bots.routes import cheapest_route
from rd_widgets.rules.cards import Card, Choice


def program(view: GameView) -> list[Card]:
    """The five cards that do most for the route, with a dragon now and then.

    >>> view = rd.bots.Match(2, seed=1).view("pink")
    >>> rd.bots.greedy.program(view)
    [stone2(), plank2(), move2(), stone(), plank()]
    """
    return useful_cards(on_islands(view.state, view.colour), view.colour, view.random)


def choose(view: GameView) -> Choice:
    """The option that does most for the route.

    >>> bot = rd.bots.Bot(rd.bots.planner.program, rd.bots.greedy.choose)
    >>> rd.bots.Match([bot, "random"], seed=1).play().winner
    'pink'
    """
    return greedy_choice(view.state, view.colour)


def leading_rival(view: GameView) -> str:
    """The rival with the least work left, of those who have not forfeited."""
    return min(
        playing_rivals(view),
        key=lambda rival: cheapest_route(on_islands(view.state, rival).position, rival).cost,
    )


def playing_rivals(view: GameView) -> tuple[str, ...]:
    """The rivals who turned a card up in the last slot, and so had not forfeited by then."""
    playing = (rival for rival in view.rivals if not view.history or rival in view.history[-1])
    return tuple(playing) or view.rivals
