"""A player who does what looks best, and now and then tries something else.

It knows what the chapters teach first. It builds and walks along a good way, takes back what that
needs, and reads the rivals' cards in the slot that it is filling. It never looks further ahead,
so it finds a useful fall, a step back or a card that must be saved only by luck.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple, TypeVar

from rd_widgets.puzzles.definition import PuzzleDefinition
from rd_widgets.puzzles.runs import answer_decisions, rivals_cards
from rd_widgets.rules import options
from rd_widgets.rules.cards import SLOTS, WAIT, WALKING_CARDS, Card, Choice
from rd_widgets.rules.decisions import Decision
from rd_widgets.rules.names import ends, is_span
from rd_widgets.rules.position import Position
from rd_widgets.rules.work import way_of_least_work

T = TypeVar("T")
PlannedWay = tuple[str, ...]

_WEIGHTS = (0, 1, 3, 9)  # by how much a card gains


class _Wishes(NamedTuple):
    """What the way calls for now, each in the order of walking."""

    stones: list[str]
    planks: list[tuple[int, str]]  # the shortest that reaches, and where it can go
    spaces: list[str]
    removals: list[str]
    gains: dict[str, int]  # by card: how much of the way it would get done


def solves(puzzle: PuzzleDefinition, rng: Random, whims: float, plan: PlannedWay) -> bool:
    """Play one try, in which a share of the cards and choices are `whims`: any legal one.

    It keeps to the spaces of `plan` while it is on them, and else takes the way of least work.
    """
    state, you, hand = puzzle.engine_state(), puzzle.you, puzzle.hand
    for _ in range(puzzle.rounds):
        left = list(hand.blank_cards)
        for slot in range(SLOTS):
            card, rivals = WAIT, rivals_cards(puzzle, state)
            if slot < hand.per_round:
                cards = _tempting_cards(_wishes(state.position, you, plan), you, left, rivals)
                card = _pick(rng, whims, cards, left)
                left = [each for each in left if each.name != card.name]
            state, _ = state.reveal({**rivals, you: card})
            while decision := (state := answer_decisions(state, rivals, you).state).decision:
                tempting = _tempting_options(_wishes(state.position, you, plan), decision)
                state, _ = state.choose(_pick(rng, whims, tempting, decision.options))
            if state.winner:
                return state.winner == you
    return False


def _pick(rng: Random, whims: float, tempting: Sequence[T], legal: Sequence[T]) -> T:
    # Only `random()` is promised to give the same numbers in every version of Python.
    among = tempting if tempting and rng.random() >= whims else legal
    return among[int(rng.random() * len(among))]


def _tempting_cards(
    wishes: _Wishes, you: str, left: list[Card], rivals: Mapping[str, Card]
) -> list[Card]:
    """The cards that help, the best several times over. Failing those, any that cannot fall."""

    def gain(card: Card) -> int:
        if card.name != "dragon":
            return wishes.gains[card.name]
        theirs = rivals[str(card.choices[0])]
        if theirs.name in ("wait", "dragon"):
            return 0
        return 3 if any(choice in wishes.spaces for choice in theirs.choices) else 1

    if Card("dragon", (you,)) in rivals.values():
        return [card for card in left if not gain(card)]
    helping = [card for card in left for _ in range(_WEIGHTS[gain(card)])]
    return helping or [card for card in left if card.name not in WALKING_CARDS]


def _tempting_options(wishes: _Wishes, decision: Decision) -> Sequence[Choice]:
    stones, planks, spaces, removals, _ = wishes
    wanted: dict[str, Sequence[Choice]] = {
        "island": stones,
        "number": [number for number, _ in planks],
        "span": [span for _, span in planks],
        "space": spaces[::-1],
        "piece": removals,
    }
    legal = [choice for choice in wanted[decision.kind] if choice in decision.options]
    if decision.kind == "piece":
        return legal or [piece for piece in decision.options if piece not in spaces]
    return legal[:1]


@lru_cache(maxsize=4096)
def _wishes(position: Position, you: str, plan: PlannedWay) -> _Wishes:
    board, laid, at = position.board, position.planks, position.pawns[you]
    way = list(plan[plan.index(at) + 1 :] if at in plan else way_of_least_work(position, you))
    gaps = [span for span in way if span not in laid]
    supports = list(dict.fromkeys(end for span in way for end in ends(span)))
    stones = [name for name in supports if name not in position.supports]
    reserve, planks, is_short = list(position.reserves[you]), [], False
    for span in gaps:
        fitting = [number for number in reserve if number >= board.spans[span].needs]
        is_short |= not fitting
        if fitting:
            reserve.remove(fitting[0])
            if span in options.plank_spans(position, fitting[0]):
                planks.append((fitting[0], span))
    crossing = {other for span in gaps for other in board.crossings(span)}
    removals = [
        piece
        for piece in options.removable_pieces(position, you)
        if piece not in way and piece not in supports
        if piece in crossing
        or (is_short and laid[piece].owner == you if is_span(piece) else stones[position.supply :])
    ]
    stones, spaces = stones[: position.supply], [*way, position.seats[you].goal]
    gains = {"stone": min(1, len(stones)), "stone2": min(2, len(stones))}
    gains |= {"plank": min(1, len(planks)), "plank2": min(2, len(planks))}
    gains |= {"remove": min(1, len(removals))}
    for card in WALKING_CARDS:
        reached = options.moves(position, you, card)
        gains[card] = 2 if not {*spaces[1:2]}.isdisjoint(reached) else spaces[0] in reached
    return _Wishes(stones, planks, spaces, removals, gains)
