"""Running a written program: it answers your decisions, and the scripts answer the rivals'."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, cast

from rd_widgets.common.text import Message, sentences
from rd_widgets.drawing.inspectable import InspectablePosition
from rd_widgets.drawing.pictured import HasPicture
from rd_widgets.puzzles.definition import PuzzleDefinition
from rd_widgets.rules.cards import SLOTS, WAIT, Card, Program, round_and_slot, slot_number
from rd_widgets.rules.events import Cancelled, Event
from rd_widgets.rules.names import in_order
from rd_widgets.rules.refusals import Refusal
from rd_widgets.rules.state import State

Outcome = Literal["solved", "lost", "out_of_rounds", "illegal", "unfinished"]

_LEFT_OUT_IDS = {
    "island": "run.island_left_out",
    "number": "run.number_left_out",
    "span": "run.span_left_out",
    "space": "run.space_left_out",
    "piece": "run.piece_left_out",
}


class Played(NamedTuple):
    """How far a slot got. If `state.decision` is set, your card did not answer that decision."""

    state: State
    events: list[Event]
    refusal: Refusal | None = None  # None when the choice was left out

    @property
    def problem(self) -> Message | None:
        """What is wrong with the card and what would have been legal, if it could not be played."""
        if not (decision := self.state.decision):
            return None
        cause = self.refusal.message() if self.refusal else Message(_LEFT_OUT_IDS[decision.kind])
        advice = Message(
            "run.legal_planks" if decision.kind == "number" else "run.legal_options",
            options=in_order(map(str, decision.options)),
        )
        return sentences(cause, advice)


@dataclass(frozen=True, repr=False)
class Result(HasPicture):
    """How a run ended, where it stopped, and every event on the way."""

    outcome: Outcome
    round: int
    slot: int
    reason: Message
    state: State
    events: tuple[Event, ...]
    refusal: Refusal | None = None

    @property
    def message(self) -> str:
        """How the run ended, in words."""
        return str(self.reason)

    @property
    def position(self) -> InspectablePosition:
        """The position when the run stopped."""
        return cast(InspectablePosition, self.state.position)

    @property
    def solved(self) -> bool:
        """Whether you reached your goal."""
        return self.outcome == "solved"

    @property
    def slots(self) -> int:
        """Where the run stopped, counted as par is."""
        return slot_number(self.round, self.slot)

    @property
    def faults(self) -> tuple[str, ...]:
        """The pieces that stood in the way of a refused choice."""
        return self.refusal.pieces if self.refusal else ()

    def to_dict(self) -> dict[str, Any]:
        """The result as plain data, ready for JSON.

        >>> data = rd.load_puzzle("first-steps").run("move A-west; move2 east").to_dict()
        >>> data["outcome"], data["pawns"]
        ('solved', {'red': 'east'})
        """
        ending = {"outcome": self.outcome, "round": self.round, "slot": self.slot}
        return ending | {"message": self.message} | self.position.to_dict()

    def __repr__(self) -> str:
        return f"<Result {self.outcome}: {self.message}>"

    def _svg(self, animated: bool) -> str:
        from rd_widgets.drawing.animated_svg import animated_svg
        from rd_widgets.drawing.svg import position_svg

        if animated and self.events:
            return animated_svg(self.events[0].after, self.events, self.reason)
        return position_svg(self.position, caption=self.message, faults=self.faults)


def play_slot(
    puzzle: PuzzleDefinition, state: State, card: Card, *, cancelled: bool = False
) -> Played:
    """Play the next slot with your card in it, or with that card `cancelled` by a stray dragon."""
    cancelled = cancelled and card.name not in ("dragon", "wait")
    cards = {**rivals_cards(puzzle, state), puzzle.you: WAIT if cancelled else card}
    before = state.position
    state, events = state.reveal(cards)
    if cancelled:
        events.insert(1, Cancelled(before, puzzle.you, card.name, by=None))
    state, more, refusal = answer_decisions(state, cards, puzzle.you)
    return Played(state, events + more, refusal)


def rivals_cards(puzzle: PuzzleDefinition, state: State) -> dict[str, Card]:
    """What the scripts play in the next slot."""
    round, slot, _ = state.next_slot()
    return {rival: puzzle.scripted(rival, round, slot) for rival in puzzle.rivals}


def answer_decisions(state: State, cards: Mapping[str, Card], you: str) -> Played:
    """Play on by what is written on the cards. A colour that has no card here stops the play."""
    events: list[Event] = []
    while (decision := state.decision) and decision.colour in cards:
        written = cards[decision.colour].choices[decision.place : decision.place + 1]
        if not written and len(decision.options) > 1:
            break
        choice = (written or decision.options)[0]
        if choice not in decision.options and (refusal := state.refusal(choice)):
            if decision.colour == you:
                return Played(state, events, refusal)
            state, more = state.fail_decision(refusal)
        else:
            state, more = state.choose(choice)
        events += more
    return Played(state, events)


def run(puzzle: PuzzleDefinition, program: Program, *, cancelled_slot: int | None = None) -> Result:
    """Play a program that `Puzzle.read` has checked. A stray dragon may cancel one slot's card."""
    state = puzzle.engine_state()
    events: list[Event] = []
    cards = iter(program.cards)

    def result(outcome: Outcome, reason: Message, refusal: Refusal | None = None) -> Result:
        return Result(outcome, round, slot, reason, state, tuple(events), refusal)

    for number in range(1, puzzle.rounds * SLOTS + 1):
        round, slot = round_and_slot(number)
        card = next(cards, None) if slot <= puzzle.hand.per_round else WAIT
        if card is None:
            return result("unfinished", Message("run.unfinished", round=round, slot=slot))
        played = play_slot(puzzle, state, card, cancelled=number == cancelled_slot)
        state = played.state
        events += played.events
        if state.decision:
            reason = Message("run.illegal", round=round, slot=slot, card=card, why=played.problem)
            return result("illegal", reason, played.refusal)
        if state.winner == puzzle.you:
            return result("solved", Message("run.solved", goal=puzzle.goal, round=round, slot=slot))
        if state.winner:
            return result("lost", Message("run.lost", winner=state.winner, round=round, slot=slot))
    at = state.position.pawns[puzzle.you]
    reason = Message("run.out_of_rounds", rounds=puzzle.rounds, at=at, goal=puzzle.goal)
    return result("out_of_rounds", reason)
