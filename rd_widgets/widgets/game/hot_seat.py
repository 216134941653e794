"""The person whose turn it is at the screen, in the whole game: their cards, or their choice."""

from rd_widgets.bots.match import Match
from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message
from rd_widgets.rules.cards import SLOTS, Card, cards_in_hand, repeated_card
from rd_widgets.widgets.base.chooser import Choices, Chooser


class HotSeat:
    """Whoever a match is waiting for. Their cards stay `covered` until they say that it is them."""

    def __init__(self, match: Match) -> None:
        self._match, self._state = match, match.state
        self.colour = match.waiting_for[0]
        decision = match.state.decision
        self.chooser = Chooser(match.state.position, decision, match.by_eye) if decision else None
        self.covered = not decision and len(match.people) > 1
        self.hand = cards_in_hand(self.colour, match.playing)
        self.slots: list[Card | None] = [None] * SLOTS

    @property
    def is_ready(self) -> bool:
        return all(self.slots)

    def is_stale(self, match: Match) -> bool:
        """Whether the game has moved on from what this seat was asked."""
        waits = match.waiting_for[:1] == (self.colour,)
        return not (match is self._match and match.state is self._state and waits)

    def place(self, card: Card) -> None:
        """Put a card in the first empty slot."""
        if repeated_card([*filter(None, self.slots), card]):
            raise RiverError(Message("game_widget.card_twice", card=card.name))
        if self.is_ready:
            raise RiverError(Message("game_widget.slots_full"))
        self.slots[self.slots.index(None)] = card

    def take_back(self, index: int) -> None:
        self.slots[index] = None

    def put_down(self) -> None:
        """Make the five cards final."""
        if not self.is_ready:
            raise RiverError(Message("game_widget.slots_empty"))
        self._match.program(self.colour, self.slots)

    def answer(self, choices: Choices) -> None:
        for choice in choices:
            self._match.choose(choice)
