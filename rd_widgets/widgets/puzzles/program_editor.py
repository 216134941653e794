"""Putting a program together by clicks: a draft, a selected slot, and the choice being made."""

from collections import Counter

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message
from rd_widgets.rules.cards import Card, repeated_card
from rd_widgets.rules.events import Event
from rd_widgets.rules.names import unread_span
from rd_widgets.rules.position import Position
from rd_widgets.widgets.base.chooser import Choices, Chooser
from rd_widgets.widgets.base.clicks import Click
from rd_widgets.widgets.parts.draft import Draft, SlotPreview
from rd_widgets.widgets.parts.history import History


class ProgramEditor:
    """Edits a draft. The `cursor` is the selected slot, or None when no slot needs a card.

    What the `given` cards do, in any order, is a question for the pupil. Only a run answers it.
    """

    def __init__(self, draft: Draft, given: Draft | None = None) -> None:
        self.history = History(draft)
        self._given = Counter(filter(None, given.cards if given else ()))
        self._last_run: Draft | None = None
        self.cursor: int | None = None
        self.chooser: Chooser | None = None
        self._slot_events: list[Event] = []
        self._select_next()

    @property
    def draft(self) -> Draft:
        return self.history.now

    @property
    def card(self) -> Card | None:
        """The card in the selected slot."""
        return None if self.cursor is None else self.draft.cards[self.cursor]

    @property
    def is_previewed(self) -> bool:
        """Whether what the cards will do may be shown before they are run."""
        is_given = self._given and self._given == Counter(filter(None, self.draft.cards))
        return not is_given or self.draft == self._last_run

    @property
    def position(self) -> Position:
        """The board as it will be when the selected card is played."""
        return self.chooser.position if self.chooser else self._preview.before.position

    @property
    def events(self) -> list[Event]:
        """What leads up to `position`."""
        return self.draft.events[: self._preview.events_before] + self._slot_events

    @property
    def _preview(self) -> SlotPreview:
        index = -1 if self.cursor is None else self.cursor
        return self.draft.previews[index if self.is_previewed else 0]

    def note_run(self) -> None:
        """The draft has been run, so there is nothing left to give away."""
        was_previewed, self._last_run = self.is_previewed, self.draft
        if not was_previewed:
            self.select(self.cursor)

    def select(self, index: int | None) -> None:
        """Select a slot. If its card lacks a choice or has a wrong one, that is asked for."""
        self.cursor = index
        asked = None if index is None or not self.is_previewed else self.draft.open_decision(index)
        decision = asked.state.decision if asked else None
        self.chooser = Chooser(asked.state.position, decision) if asked and decision else None
        self._slot_events = asked.events if asked else []
        if self.chooser and decision and decision.kind == "span":
            self._reopen_plank(self.chooser)

    def place(self, card: Card) -> None:
        """Put a card from the hand in the selected slot, in place of what is there.

        If the card is in another slot of the round, the two cards change places.
        """
        if self.cursor is None:
            raise RiverError(Message("program_editor.no_slot_selected"))
        for index in self.draft.round_of(self.cursor):
            other = self.draft.cards[index]
            if other and repeated_card([other, card]) and index != self.cursor:
                if self.card is None:
                    _, slot = self.draft.puzzle.hand.where(index)
                    raise RiverError(
                        Message("program_editor.already_placed", card=card.name, slot=slot)
                    )
                swapped = self.draft.swapped(self.cursor, index)
                # A dragon comes from the hand with its target, which need not be the old one's.
                self.history.push(swapped.with_card(self.cursor, card) if card.choices else swapped)
                self.select(self.cursor)
                return
        self._write(self.cursor, card)

    def pick(self, number: int) -> None:
        """Pick a plank from the reserve."""
        self._require_chooser(Message("program_editor.no_plank_card")).pick(number)

    def click(self, click: Click) -> None:
        """Click on the board."""
        chooser = self._require_chooser(Message("program_editor.no_card"))
        self._answer(chooser.click(click))

    def waste_plank(self) -> None:
        """Play the plank in hand although it fits nowhere, which is allowed."""
        chooser = self._require_chooser(Message("program_editor.no_plank_in_hand"))
        follows = chooser.decision.card == "plank2" and chooser.decision.place == 0
        self._answer(
            (chooser.held, unread_span(chooser.position.board.points))
            if follows
            else (chooser.held,)
        )

    def delete(self) -> None:
        """Empty the selected slot or, if it is empty, the last one before it that is not."""
        end = len(self.draft.cards) if self.cursor is None else self.cursor + 1
        if filled := [index for index in range(end) if self.draft.cards[index]]:
            self.history.push(self.draft.with_card(filled[-1], None))
            self.select(filled[-1])

    def shift(self, by: int) -> None:
        """Swap the selected card with its neighbour."""
        if self.cursor is None or self.card is None:
            raise RiverError(Message("program_editor.no_card_to_move"))
        if 0 <= (other := self.cursor + by) < len(self.draft.cards):
            self.history.push(self.draft.swapped(self.cursor, other))
            self.select(other)

    def load(self, draft: Draft) -> None:
        """Replace the whole draft. This can be undone."""
        self.history.push(draft)
        self._select_next()

    def undo(self) -> None:
        self.history.undo()
        self._select_next()

    def redo(self) -> None:
        self.history.redo()
        self._select_next()

    def _require_chooser(self, otherwise: Message) -> Chooser:
        if self.chooser is None:
            raise RiverError(otherwise)
        return self.chooser

    def _answer(self, choices: Choices) -> None:
        if choices and self.chooser and self.card and self.cursor is not None:
            at, written = self.chooser.decision.place, self.card.choices
            answered = (*written[:at], *choices, *written[at + len(choices) :])
            self._write(self.cursor, Card(self.card.name, answered))

    def _write(self, index: int, card: Card) -> None:
        self.history.push(self.draft.with_card(index, card))
        self.select(index)
        if self.chooser is None:
            self._select_next(after=index)

    def _select_next(self, after: int = -1) -> None:
        """Select the next slot that is empty or broken, if there is one before the game ends."""
        draft = self.draft
        unfinished = [
            index
            for index, (card, preview) in enumerate(zip(draft.cards, draft.previews, strict=False))
            if not preview.before.winner and (card is None or preview.problem)
        ]
        if not self.is_previewed:
            unfinished = [index for index, card in enumerate(draft.cards) if card is None]
        self.select(min(unfinished, key=lambda index: index <= after, default=None))

    @staticmethod
    def _reopen_plank(chooser: Chooser) -> None:
        """Ask for the plank again as well as its span, since another plank may fit there."""
        decision = chooser.decision
        reserve = chooser.position.reserves[decision.colour]
        chooser.decision = decision._replace(
            kind="number", place=decision.place - 1, options=reserve
        )
