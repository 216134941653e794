"""One choice on one card: its options, why others are refused, and what taking one does."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rd_widgets.rules import options, refusals
from rd_widgets.rules.cards import Choice, ChoiceKind
from rd_widgets.rules.events import (
    Event,
    Fell,
    Moved,
    PlankLaid,
    PlankRemoved,
    StonePlaced,
    StoneRemoved,
    Wasted,
)
from rd_widgets.rules.frozen import make_tuple, removed
from rd_widgets.rules.position import Plank, Position
from rd_widgets.rules.refusals import Refusal, Rule


class Decision(NamedTuple):
    """A choice that a colour must make now."""

    colour: str
    card: str
    kind: ChoiceKind
    place: int  # which of the card's choices this is, from 0
    options: Sequence[Choice]
    number: int = 0  # for a span: the plank that was picked up


def legal_options(position: Position, colour: str, card: str, kind: ChoiceKind) -> Sequence[Choice]:
    """The options for a choice that does not depend on an earlier one, so for any but a span."""
    if kind == "number":
        return position.reserves[colour]
    if kind == "space":
        return tuple(options.moves(position, colour, card))
    if kind == "island":
        return options.stone_places(position)
    if kind == "piece":
        return options.removable_pieces(position, colour)
    raise AssertionError(f"A {kind} has no options of its own.")


def refusal(position: Position, decision: Decision, choice: Choice) -> Refusal | None:
    """Why a choice does not answer a decision, if it does not."""
    match decision.kind:
        case "island":
            return refusals.refuse_stone(position, choice)
        case "number":
            return refusals.refuse_number(position, decision.colour, choice)
        case "span":
            return refusals.refuse_plank(position, decision.number, str(choice))
        case "space":
            return refusals.refuse_move(position, decision.colour, decision.card, str(choice))
        case "piece":
            return refusals.refuse_removal(position, decision.colour, str(choice))
    raise AssertionError(f"A {decision.kind} is never decided on the board.")


def carry_out(position: Position, decision: Decision, choice: Any) -> Event:
    """Take a legal option. Picking a plank's number changes nothing, so it has no place here."""
    colour, card, kind, _, _, number = decision
    if kind == "span":
        after = position.with_plank(choice, make_tuple(Plank, (colour, number)))
        return make_tuple(PlankLaid, (after, colour, number, choice))
    if kind == "space":
        path = options.moves(position, colour, card)[choice]
        return make_tuple(Moved, (position.with_pawn(colour, choice), colour, card, path))
    if kind == "island":
        return make_tuple(
            StonePlaced, (position.with_stone(choice), colour, position.stone_name(choice))
        )
    if kind != "piece":
        raise AssertionError(f"Choosing a {kind} moves no piece.")
    if choice in position.planks:
        keeper = colour if position.rules.removed_plank == "remover" else None
        after = position.without_plank(choice, keeper)
        return make_tuple(PlankRemoved, (after, colour, choice, position.planks[choice]))
    return make_tuple(StoneRemoved, (position.without_stone(choice), colour, choice))


def fail(position: Position, colour: str, card: str, kind: ChoiceKind, why: Refusal) -> Event:
    """What becomes of a choice that cannot be made: a move is a fall, all else is wasted."""
    if kind == "space":
        start, home = position.pawns[colour], position.seats[colour].home
        after = position if start == home else position.with_pawn(colour, home)
        return make_tuple(Fell, (after, colour, card, start, why))
    return make_tuple(Wasted, (position, colour, card, why))


def waste_misfit(position: Position, decision: Decision, number: int) -> Wasted:
    """What becomes of a plank that was picked up and fits nowhere."""
    colour, rule = decision.colour, Rule.FITS_NOWHERE
    if position.rules.misfit_plank == "lost":
        position = position.with_reserve(colour, removed(position.reserves[colour], number))
        rule = Rule.MISFIT_LOST
    return Wasted(position, colour, decision.card, Refusal(rule, number=number))


def lack_of_options(position: Position, colour: str, card: str, kind: ChoiceKind) -> Refusal:
    """Why `legal_options` found none."""
    if kind == "island":
        return _ISLANDS_FULL if position.supply else _SUPPLY_EMPTY
    if card == "jump":
        occupied = position.pawns.values()
        for step in options.adjacent(position, position.pawns[colour]):
            if step in occupied:
                return Refusal(Rule.NO_LANDING, pieces=(step,))
        return _NOBODY_TO_JUMP
    if card == "move2" and options.moves(position, colour, "move"):
        return Refusal(Rule.NO_SECOND_STEP)
    if kind == "piece" and not all(map(position.pawns_on, position.planks)):
        return Refusal(Rule.NO_NEW_NUMBER)
    return _NONE_OF_KIND[kind]


_ISLANDS_FULL = Refusal(Rule.ISLANDS_FULL)
_SUPPLY_EMPTY = Refusal(Rule.SUPPLY_EMPTY)
_NOBODY_TO_JUMP = Refusal(Rule.NOBODY_TO_JUMP)
_NONE_OF_KIND = {
    "number": Refusal(Rule.RESERVE_EMPTY),
    "space": Refusal(Rule.NOWHERE_TO_GO),
    "piece": Refusal(Rule.NOTHING_TO_REMOVE),
}
