"""What a bot is, what it is shown, and how its answers are read."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any

from rd_widgets.bots.imagining import rest_of_round
from rd_widgets.common.errors import ProgramError, RiverError
from rd_widgets.common.text import Message, quoted, say, sentences
from rd_widgets.drawing.inspectable import InspectablePosition
from rd_widgets.drawing.pictured import HasPicture
from rd_widgets.execution.explaining.failure_sites import ViewBase
from rd_widgets.rules.cards import SLOTS, Card, Choice, cards_in_hand, choice_text, repeated_card
from rd_widgets.rules.choices import read_choice, read_colour
from rd_widgets.rules.decisions import Decision
from rd_widgets.rules.frozen import FrozenDict
from rd_widgets.rules.position import Position
from rd_widgets.rules.programs import Hand
from rd_widgets.rules.state import State, rivals_of


@dataclass(frozen=True, slots=True, repr=False)
class GameView(ViewBase, HasPicture):
    """All that one player may know. Nothing in it leads to another's face-down cards.

    >>> view = rd.bots.Match(2).view("pink")
    >>> view.round, view.colour, view.rivals
    (1, 'pink', ('black',))
    """

    colour: str
    state: State  # the engine's, for looking ahead; cards enter it only as they are turned up
    cards: tuple[Card, ...]  # your own program for this round, once it is down
    history: tuple[FrozenDict[str, Card], ...]  # each slot turned up so far, by colour
    random: Random  # yours alone, and seeded from the game

    @property
    def position(self) -> InspectablePosition:
        """Where every piece is."""
        return self.state.position  # type: ignore[return-value]  # `Match` starts from one

    @property
    def rivals(self) -> tuple[str, ...]:
        """The other colours, clockwise."""
        return rivals_of(self.position, self.colour)

    @property
    def hand(self) -> tuple[Card, ...]:
        """The cards that you can program."""
        return _hand(self.colour, tuple(self.position.seats))

    @property
    def round(self) -> int:
        """The round being programmed or played, from 1."""
        return self.state.round if self.decision else self.state.next_slot().round

    @property
    def slot(self) -> int:
        """The slot being played, from 1, or 0 while you program."""
        return self.state.slot if self.decision else 0

    @property
    def order(self) -> tuple[str, ...]:
        """This round's turn order."""
        return self.state.order if self.decision else self.state.next_slot().order

    @property
    def decision(self) -> Decision | None:
        """What you must choose now, with its `card` and `kind`. None while you program."""
        return self.state.decision

    @property
    def options(self) -> Sequence[Choice]:
        """The legal answers to the decision."""
        return self.decision.options if self.decision else ()

    @property
    def winner(self) -> str | None:
        """The colour that has reached its goal. Only an imagined view can have one."""
        return self.state.winner

    def imagine(self, cards: object, rivals: Mapping[str, object] | None = None) -> "GameView":
        """The view after this round, if you play these five cards. The real game does not change.

        `rivals` has five cards for each rival, by colour. A rival that is left out does nothing.
        Every choice is made as `greedy` makes it. In `choose`, it plays the rest of the round.

        >>> view = rd.bots.Match(2).view("pink")
        >>> later = view.imagine(["stone2", "plank2", "move2", "stone", "plank"])
        >>> later.round, len(later.position.planks)
        (2, 3)
        """
        if not isinstance(rivals, Mapping | None):
            raise ProgramError(Message("bot.rivals_by_colour", rival=self.rivals[0]))
        programs = {self.colour: read_program(self.position, self.colour, cards, self.rivals[0])}
        for name, program in (rivals or {}).items():
            if (colour := read_colour(name)) not in (seats := self.position.seats):
                raise ProgramError(Message("match.not_playing", colour=colour, colours=seats))
            if colour in programs:
                raise ProgramError(Message("bot.rivals_by_colour", rival=self.rivals[0]))
            programs[colour] = read_program(self.position, colour, program, self.colour)
        state, turned_up = rest_of_round(self.state, programs)
        return GameView(self.colour, state, (), self.history + turned_up, self.random)

    def _svg(self, animated: bool) -> str:
        return self.position.to_svg()

    def __repr__(self) -> str:
        colour, round = self.colour, self.round
        if decision := self.decision:
            kind, card = decision.kind, decision.card
            return say("bot.view_to_choose", colour=colour, round=round, kind=kind, card=card)
        return say("bot.view_to_program", colour=colour, round=round)


@dataclass(frozen=True)
class Bot:
    """A bot made of two functions. Each is given a `View`.

    `program` returns five cards. `choose` returns one of `view.options` when a card is played.
    If there is no `choose`, or if it returns None, greedy chooses.

    >>> def choose(view):
    ...     return view.options[0]
    >>> bot = rd.bots.Bot(rd.bots.greedy.program, choose, name="hasty")
    >>> rd.bots.Match([bot, "greedy"], seed=1).play().winner
    'black'
    """

    program: Callable[[GameView], Any]
    choose: Callable[[GameView], Any] | None = None
    name: str = ""


def read_program(
    position: Position, colour: str, written: object, usual_target: str | None = None
) -> tuple[Card, ...]:
    """Five different cards, from cards, their names or a line of notation.

    A dragon that names no colour at the table goes to the `usual_target`, if there is one.
    """
    if isinstance(written, list | tuple) and len(written) == SLOTS:
        known = _known_cards(colour, tuple(position.seats))
        found = [known.get(each if type(each) is str else id(each)) for each in written]
        if all(found) and not repeated_card(cards := tuple(filter(None, found))):
            return cards
    hand = Hand(position.board, colour, rivals_of(position, colour), usual_target=usual_target)
    cards = hand.read_round(written)
    if len(cards) < SLOTS:
        raise ProgramError(Message("bot.short_round", count=len(cards), needed=SLOTS))
    for card in cards:
        if card.choices and card.name != "dragon":
            raise ProgramError(Message("bot.early_choice", name=card.name, card=quoted(card)))
    return cards


def read_answer(state: State, written: object) -> Choice:
    """One of the pending decision's options, however it is spelt."""
    if state.decision is None:
        raise RiverError(Message("bot.nothing_to_choose"))
    options = state.decision.options
    if (type(written) is str or type(written) is int) and written in options:
        return written
    choice = read_choice(state.position.board, state.decision.kind, written)
    if choice in options:
        return choice
    refusal = state.refusal(choice)
    cause = (
        refusal.message() if refusal else Message("bot.not_an_option", choice=choice_text(choice))
    )
    legal = Message("bot.could_choose", options=options) if isinstance(options, tuple) else None
    raise RiverError(sentences(cause, legal))


_hand = cache(cards_in_hand)


@cache
def _known_cards(colour: str, seated: tuple[str, ...]) -> dict[str | int, Card]:
    """What needs no parsing: the very cards of `view.hand`, by id, and their usual spellings."""
    hand = _hand(colour, seated)
    known: dict[str | int, Card] = {id(card): card for card in hand}
    known.update((str(card), card) for card in hand)
    if len(seated) == 2:
        known.update((card.name, card) for card in hand)
    return known
