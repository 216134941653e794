"""Why a choice is not legal, as data: the rule that it breaks and the pieces at fault."""

from collections import Counter
from enum import Enum, auto
from typing import NamedTuple

from rd_widgets.common.text import Message
from rd_widgets.rules import geometry, options, water
from rd_widgets.rules.cards import Choice, choice_text
from rd_widgets.rules.geometry import Point
from rd_widgets.rules.names import ends, supports_of
from rd_widgets.rules.position import WOOD, Position
from rd_widgets.rules.switches import USUAL_RULES, Rules


class Rule(Enum):
    """A rule that can stand in the way. Its name is a key in rule.toml and in refusal.toml."""

    SUPPLY_EMPTY = auto()
    ISLANDS_FULL = auto()
    NOT_AN_ISLAND = auto()
    ISLAND_TAKEN = auto()
    OUTSIDE_RIVER = auto()
    TOO_CLOSE = auto()
    RESERVE_EMPTY = auto()
    NOT_IN_RESERVE = auto()
    FITS_NOWHERE = auto()
    MISFIT_LOST = auto()
    NOT_A_SPAN = auto()
    TWO_VILLAGES = auto()
    NO_STONE = auto()
    TOO_SHORT = auto()
    STONE_FULL = auto()
    SPAN_TAKEN = auto()
    CROSSING = auto()
    IN_THE_WAY = auto()
    NOWHERE_TO_GO = auto()
    NOT_A_SPACE = auto()
    ALREADY_THERE = auto()
    OCCUPIED = auto()
    NOT_ADJACENT = auto()
    TOO_FAR = auto()
    NOT_TWO_STEPS = auto()
    NO_SECOND_STEP = auto()
    WAY_BLOCKED = auto()
    THROUGH_GOAL = auto()
    NOBODY_TO_JUMP = auto()
    NO_LANDING = auto()
    NOT_BEYOND = auto()
    NOTHING_TO_REMOVE = auto()
    NOT_A_PIECE = auto()
    PAWN_ON_PLANK = auto()
    STONE_IN_USE = auto()
    NUMBER_HELD = auto()
    NO_NEW_NUMBER = auto()


class Refusal(NamedTuple):
    """A broken rule, with what was chosen and what stands in its way."""

    rule: Rule
    choice: Choice = ""
    pieces: tuple[str, ...] = ()  # supports and spans at fault
    number: int = 0  # the plank in hand
    gap: int = 0
    most_planks: int = USUAL_RULES.planks_per_stone

    @property
    def title(self) -> Message:
        """The rule's name on the screen."""
        return Message(f"rule.{self._key}")

    @property
    def _key(self) -> str:
        key = self.rule.name.lower()
        return f"{key}_{self.most_planks}" if self.rule is Rule.STONE_FULL else key

    def message(self, *, lengths: bool = True) -> Message:
        """Why the choice was refused. A game played by eye leaves the `lengths` out."""
        rule, choice, pieces, number, gap, _ = self
        if rule is Rule.TOO_SHORT and lengths:
            length = geometry.plank_length(number)
            if needs := geometry.shortest_plank(gap):
                return Message("gap.too_wide", number=number, length=length, gap=gap, needs=needs)
            return Message("gap.too_wide_for_any", number=number, length=length, gap=gap)
        return Message(
            f"refusal.{self._key}", choice=choice_text(choice), pieces=pieces, number=number
        )


def refuse_stone(position: Position, place: Choice) -> Refusal | None:
    """Why a stone cannot go on an island or a point, if it cannot."""
    if not position.supply:
        return Refusal(Rule.SUPPLY_EMPTY, place)
    if position.board.is_open:
        if isinstance(place, str) and place in position.board.points:
            return Refusal(Rule.TOO_CLOSE, place, (place,))
        return _refuse_point(position, place) if isinstance(place, tuple) else _outside(place)
    if place not in position.board.islands:
        return Refusal(Rule.NOT_AN_ISLAND, place)
    if place in position.supports:
        return Refusal(Rule.ISLAND_TAKEN, place, (str(place),))
    return None


def refuse_number(position: Position, colour: str, number: Choice) -> Refusal | None:
    """Why a colour cannot pick up a plank, if it cannot."""
    return None if number in position.reserves[colour] else Refusal(Rule.NOT_IN_RESERVE, number)


def refuse_plank(position: Position, number: int, span: str) -> Refusal | None:
    """Why a plank cannot be laid on a span, if it cannot."""
    board, both = position.board, ends(span)
    if both[0].casefold() >= both[1].casefold() or not all(end in board.points for end in both):
        return Refusal(Rule.NOT_A_SPAN, span)
    (a, b), most = board.segment(span), position.rules.planks_per_stone
    islands = [end for end in both if end in board.islands]
    faults = {
        Rule.TWO_VILLAGES: [] if islands else both,
        Rule.SPAN_TAKEN: [span] if span in position.planks else [],
        Rule.NO_STONE: [end for end in islands if end not in position.supports],
        Rule.TOO_SHORT: [span] if geometry.plank_length(number) < board.gap(span) else [],
        Rule.STONE_FULL: [end for end in islands if len(position.supports.get(end, ())) >= most],
        Rule.CROSSING: [
            laid for laid in position.planks if geometry.crosses(a, b, *board.segment(laid))
        ],
        Rule.IN_THE_WAY: [
            name
            for name, point in board.points.items()
            if name not in both and geometry.is_near(point, a, b)
        ],
    }
    for rule, pieces in faults.items():
        if pieces:
            return Refusal(rule, span, tuple(pieces), number, board.gap(span), most)
    return None


def refuse_standing(position: Position, colour: str, space: str) -> Refusal | None:
    """Why a pawn cannot be on a space at all, if it cannot."""
    if space not in position.planks and space not in position.board.villages:
        return Refusal(Rule.NOT_A_SPACE, space, _if_on_board(position, space))
    if not options.is_free(position, colour, space):
        return Refusal(Rule.OCCUPIED, space, (space,))
    return None


def refuse_move(position: Position, colour: str, card: str, space: str) -> Refusal | None:
    """Why `move`, `move2` or `jump` cannot end on a space, if it cannot."""
    if space in options.moves(position, colour, card):
        return None
    start = position.pawns[colour]
    if space == start:
        return Refusal(Rule.ALREADY_THERE, space, (space,))
    if refusal := refuse_standing(position, colour, space):
        return refusal
    neighbours = options.adjacent(position, start)
    if card == "jump":
        occupied = tuple(step for step in neighbours if position.pawns_on(step))
        return Refusal(Rule.NOT_BEYOND if occupied else Rule.NOBODY_TO_JUMP, space, occupied)
    if card == "move":
        return Refusal(Rule.NOT_ADJACENT, space, (start,))
    between = tuple(step for step in neighbours if space in options.adjacent(position, step))
    if position.seats[colour].goal in between:
        return Refusal(Rule.THROUGH_GOAL, space, (position.seats[colour].goal,))
    if between:
        return Refusal(Rule.WAY_BLOCKED, space, between)
    is_exact = position.rules.move2 == "exactly two"
    return Refusal(Rule.NOT_TWO_STEPS if is_exact else Rule.TOO_FAR, space, (start,))


def refuse_removal(position: Position, colour: str, piece: str) -> Refusal | None:
    """Why a colour cannot remove a plank or a stone, if it cannot."""
    if plank := position.planks.get(piece):
        if position.pawns_on(piece):
            return Refusal(Rule.PAWN_ON_PLANK, piece, (piece,))
        if piece in options.planks_held_already(position, colour):
            return Refusal(Rule.NUMBER_HELD, piece, (piece,), plank.number)
        return None
    if piece not in position.stones:
        return Refusal(Rule.NOT_A_PIECE, piece, _if_on_board(position, piece))
    if planks := position.supports[piece]:
        return Refusal(Rule.STONE_IN_USE, piece, planks)
    return None


def refuse_rules(position: Position, rules: Rules) -> Message | None:
    """Why a position could never come about under other rules, if it could not."""
    for stone in position.stones:
        if (held := len(position.supports[stone])) > (most := rules.planks_per_stone):
            return Message("switch.stone_too_full", stone=stone, planks=held, most=most)
    if rules.removed_plank == "owner":
        owned = Counter(plank for plank in position.planks.values() if plank.owner != WOOD)
        for plank, laid in owned.items():
            if laid > 1 or plank.number in position.reserves[plank.owner]:
                return Message("switch.number_twice", owner=plank.owner, number=plank.number)
    return None


def _refuse_point(position: Position, point: Point) -> Refusal | None:
    if not water.is_in_river(point):
        return _outside(point)
    pieces = water.pieces_too_close(position, point)
    return Refusal(Rule.TOO_CLOSE, point, pieces) if pieces else None


def _outside(place: Choice) -> Refusal:
    return Refusal(Rule.OUTSIDE_RIVER, place)


def _if_on_board(position: Position, place: str) -> tuple[str, ...]:
    return (place,) if all(name in position.board.points for name in supports_of(place)) else ()
