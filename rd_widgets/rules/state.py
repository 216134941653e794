"""A game in progress, advanced one decision at a time.

    state, events = state.reveal(cards)           # the next slot's cards, by colour
    while state.decision:
        state, events = state.choose(state.decision.options[0])

Cards enter only as they are turned up, so a state holds no secrets and anybody may read it.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message
from rd_widgets.rules import decisions
from rd_widgets.rules.cards import CHOICES, COLOURS, SLOTS, WAIT, Card, Choice, ChoiceKind
from rd_widgets.rules.decisions import Decision, fail, lack_of_options, legal_options
from rd_widgets.rules.events import Cancelled, DragonMissed, Event, Revealed, Won
from rd_widgets.rules.frozen import make_tuple
from rd_widgets.rules.options import plank_spans
from rd_widgets.rules.position import Position
from rd_widgets.rules.programs import read_slot
from rd_widgets.rules.refusals import Refusal

SlotTask = tuple[str, str, ChoiceKind, int]  # colour, card, kind of choice, its place on the card
Advance = tuple["State", list[Event]]


class IllegalChoiceError(RiverError):
    """A choice is not among a decision's options."""


class NextSlot(NamedTuple):
    """The slot that is turned up next, and the turn order in it."""

    round: int
    slot: int
    order: tuple[str, ...]


class State(NamedTuple):
    """A position, and how far the round has got."""

    position: Position
    order: tuple[str, ...]  # this round's turn order, from the first player
    round: int = 1
    slot: int = 0  # the last slot turned up; 0 before the game's first
    decision: Decision | None = None
    tasks: tuple[SlotTask, ...] = ()  # what this slot still holds after the decision
    winner: str | None = None

    @classmethod
    def start(cls, position: Position, first: str) -> "State":
        """The state before any card is turned up."""
        colours = tuple(position.seats)
        at = colours.index(first)
        return cls(position, colours[at:] + colours[:at])

    def next_slot(self) -> NextSlot:
        """The slot that `reveal` will begin."""
        return make_tuple(NextSlot, _following_slot(self.round, self.slot, self.order))

    def reveal(self, cards: Mapping[str, Any]) -> Advance:
        """Turn up the next slot's cards and play on to the first decision.

        It returns a new state, and what happened. This state stays as it is.
        A card may be given by its name. A colour that has no card waits.

        >>> state = rd.bots.Match(2).state
        >>> state, events = state.reveal({"pink": rd.stone(), "black": "move"})
        >>> state.decision.colour, state.decision.kind
        ('pink', 'island')
        """
        position, order, round, slot, decision, _, winner = self
        if decision or winner:
            raise RiverError(Message("choice.slot_cannot_begin"))
        round, slot, order = _following_slot(round, slot, order)
        try:
            tasks, events = _turn_up(position, round, slot, order, cards)
        except (AttributeError, LookupError, TypeError):  # the engine's own cards need no reading
            cards = read_slot(position.board, order, cards)
            tasks, events = _turn_up(position, round, slot, order, cards)
        return _play_on(position, order, round, slot, tasks, events)

    def choose(self, choice: Any) -> Advance:
        """Take one of the pending decision's options and play on to the next decision.

        It returns a new state, and what happened. This state stays as it is.

        >>> state = rd.bots.Match(2).state
        >>> state, events = state.reveal({"pink": rd.stone(), "black": rd.move()})
        >>> state, events = state.choose("C1")
        >>> state.position.stones
        ('C1',)
        """
        position, order, round, slot, decision, tasks, _ = self
        if decision is None:
            raise IllegalChoiceError(Message("choice.nothing_to_choose"))
        colour, card, kind, place, options, _ = decision
        if choice not in options:
            why = self.refusal(choice) if isinstance(choice, str | int | tuple) else None
            raise IllegalChoiceError(
                why.message() if why else Message("choice.not_an_option", choice=repr(choice))
            )
        if kind == "number":
            if spans := plank_spans(position, choice):
                decision = make_tuple(
                    Decision, (colour, card, "span", place + 1, spans, int(choice))
                )
                return make_tuple(State, (position, order, round, slot, decision, tasks, None)), []
            event: Event = decisions.waste_misfit(position, decision, int(choice))
        else:
            event = decisions.carry_out(position, decision, choice)
        if kind == "space" and choice == position.seats[colour].goal:
            won = State(event.after, order, round, slot, winner=colour)
            return won, [event, Won(event.after, colour)]
        return _play_on(event.after, order, round, slot, tasks, [event])

    def fail_decision(self, why: Refusal) -> Advance:
        """Let the pending decision fail, as a rival's does when its written choice is not legal."""
        position, order, round, slot, decision, tasks, _ = self
        if decision is None:
            raise IllegalChoiceError(Message("choice.nothing_to_choose"))
        event = fail(position, decision.colour, decision.card, decision.kind, why)
        return _play_on(event.after, order, round, slot, tasks, [event])

    def without(self, colour: str) -> Advance:
        """Drop whatever a colour still has to do in this slot, as when it forfeits the game."""
        position, order, round, slot, decision, tasks, _ = self
        tasks = tuple(task for task in tasks if task[0] != colour)
        if decision and decision.colour == colour:
            return _play_on(position, order, round, slot, tasks, [])
        return self._replace(tasks=tasks), []

    def refusal(self, choice: Choice) -> Refusal | None:
        """Why a choice would be refused, if it would."""
        return decisions.refusal(self.position, self.decision, choice) if self.decision else None


def _following_slot(
    round: int, slot: int, order: tuple[str, ...]
) -> tuple[int, int, tuple[str, ...]]:
    return (round, slot + 1, order) if slot < SLOTS else (round + 1, 1, order[1:] + order[:1])


def _turn_up(
    position: Position, round: int, slot: int, order: tuple[str, ...], cards: Mapping[str, Card]
) -> tuple[tuple[SlotTask, ...], list[Event]]:
    """Let the dragons act, and list the choices that are left.

    Raises `LookupError` for a colour that is not seated, or a card that does not exist.
    """
    events: list[Event] = [make_tuple(Revealed, (position, round, slot, order, cards))]
    tasks: tuple[SlotTask, ...] = ()
    cancelled = []
    if not cards.keys() <= position.seats.keys():
        raise LookupError
    for colour in order:
        name = cards.get(colour, WAIT).name
        tasks += _TASKS[colour][name]
        if name == "dragon":
            target: Any = cards[colour].choices[0]
            if target not in order:
                raise LookupError
            if (name := cards.get(target, WAIT).name) in ("dragon", "wait"):
                events.append(make_tuple(DragonMissed, (position, colour, target, name)))
            else:
                events.append(make_tuple(Cancelled, (position, target, name, colour)))
                cancelled.append(target)
    if cancelled:
        tasks = tuple([task for task in tasks if task[0] not in cancelled])
    return tasks, events


def _tasks(colour: str, card: str) -> tuple[SlotTask, ...]:
    """A card's choices. A span is not among them: it is asked for once a plank is picked up."""
    kinds = enumerate(CHOICES[card])
    return tuple((colour, card, kind, at) for at, kind in kinds if kind not in ("span", "colour"))


_TASKS = {colour: {card: _tasks(colour, card) for card in CHOICES} for colour in COLOURS}


def _play_on(
    position: Position,
    order: tuple[str, ...],
    round: int,
    slot: int,
    tasks: tuple[SlotTask, ...],
    events: list[Event],
) -> Advance:
    """Work through the tasks until one has an option to choose, or the slot is over."""
    for done, (colour, card, kind, place) in enumerate(tasks, 1):
        if options := legal_options(position, colour, card, kind):
            decision = make_tuple(Decision, (colour, card, kind, place, options, 0))
            return make_tuple(
                State, (position, order, round, slot, decision, tasks[done:], None)
            ), events
        event = fail(position, colour, card, kind, lack_of_options(position, colour, card, kind))
        events.append(event)
        position = event.after
    return make_tuple(State, (position, order, round, slot, None, (), None)), events


def rivals_of(position: Position, colour: str) -> tuple[str, ...]:
    """The other colours, clockwise from this one."""
    return State.start(position, colour).order[1:]
