"""The bot `planner`: it guesses the rivals' cards and plays the round out before it commits.

Its effort is a count of trial rounds, never a time, so a seed gives the same game on any machine.
"""

from rd_widgets.bots.building import useful_cards
from rd_widgets.bots.open_board import on_islands
from rd_widgets.bots.protocol import GameView
from rd_widgets.bots.trials import Cards, CardsGuess, best_choice, best_program, worth_trying
from rd_widgets.rules.cards import SLOTS, Choice
from rd_widgets.rules.state import State

_GUESSES = {1: 6, 2: 4, 3: 3, 4: 2, 5: 2}  # by the number of rivals, who each slow a trial down
_GREEDY_PROGRAMS = 3
_VARIATIONS = 16
_OPTIONS_TRIED = 6


def program(view: GameView) -> Cards:
    """The best of a few greedy programs, improved one change at a time.

    >>> view = rd.bots.Match(2, seed=1).view("pink")
    >>> len(rd.bots.planner.program(view))
    5
    """
    state = on_islands(view.state, view.colour)
    guesses = _guess(view, state, _GUESSES[len(view.rivals)])
    plain = [tuple(useful_cards(state, view.colour, view.random)) for _ in range(_GREEDY_PROGRAMS)]
    return best_program(view, state, plain, guesses, _VARIATIONS)


def choose(view: GameView) -> Choice:
    """The option after which the rest of the round goes best.

    >>> bot = rd.bots.Bot(rd.bots.greedy.program, rd.bots.planner.choose)
    >>> rd.bots.Match([bot, "random"], seed=1).play().winner
    'pink'
    """
    state = on_islands(view.state, view.colour)
    tried = worth_trying(state, view.rivals)[:_OPTIONS_TRIED]
    count = _GUESSES[len(view.rivals)] // 2
    return best_choice(view, state, tried, lambda between: _guess(view, between, count))


def _guess(view: GameView, state: State, count: int) -> list[CardsGuess]:
    slots = SLOTS - view.slot
    return [
        CardsGuess({rival: useful_cards(state, rival, view.random, slots) for rival in view.rivals})
        for _ in range(count)
    ]
