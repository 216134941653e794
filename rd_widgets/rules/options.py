"""The legal options for each kind of choice. `refusals` explains the ones that are left out."""

from collections.abc import Sequence
from itertools import compress, filterfalse
from operator import not_

from rd_widgets.rules.frozen import removed
from rd_widgets.rules.geometry import Point
from rd_widgets.rules.names import ends
from rd_widgets.rules.position import Position
from rd_widgets.rules.water import OpenWater

MovePath = tuple[str, ...]  # the spaces of a move, from its start to its end


def stone_places(position: Position) -> Sequence[str] | Sequence[Point]:
    """The empty islands or, on the open side, the free points, while the supply lasts."""
    if not position.supply:
        return ()
    if position.board.is_open:
        return OpenWater(position)
    return tuple(filterfalse(position.supports.__contains__, position.board.islands))


def plank_spans(position: Position, number: int) -> tuple[str, ...]:
    """The spans on which a plank of this number may be laid."""
    board, supports = position.board, position.supports
    sets, ruled_out = board.span_sets, closed_spans(position)
    if len(supports) < len(board.points):
        for island in filterfalse(supports.__contains__, board.islands):
            ruled_out |= sets.touching[island]
    return sets.names(sets.within_reach[number] & ~ruled_out)


def closed_spans(position: Position) -> int:
    """The spans that a laid plank or a full stone rules out, as bits of `Board.span_sets`."""
    board, most, closed = position.board, position.rules.planks_per_stone, 0
    sets = board.span_sets
    for span in position.planks:
        closed |= sets[span]
    for name, planks in position.supports.items():
        if planks and len(planks) >= most and name in board.islands:
            closed |= sets.touching[name]
    return closed


def removable_pieces(position: Position, colour: str) -> tuple[str, ...]:
    """The planks that no pawn is on and the colour may take, and the stones that hold no plank."""
    staying = {*position.pawns.values(), *planks_held_already(position, colour)}
    supports = position.supports
    empty = compress(supports, map(not_, supports.values()))
    bare = filter(position.board.islands.__contains__, empty)
    return (*filterfalse(staying.__contains__, position.planks), *bare)


def planks_held_already(position: Position, colour: str) -> tuple[str, ...]:
    """The laid planks that a colour cannot take, because it would keep a number that it has."""
    if position.rules.removed_plank == "owner":
        return ()
    reserve = position.reserves[colour]
    return tuple(span for span, plank in position.planks.items() if plank.number in reserve)


def adjacent(position: Position, space: str) -> tuple[str, ...]:
    """The spaces one step from this one, free or not."""
    villages, supports = position.board.villages, position.supports
    if space in villages:
        return supports[space]
    a, b = ends(space)
    past_a = (a,) if a in villages else removed(supports[a], space)
    return past_a + ((b,) if b in villages else removed(supports[b], space))


def beyond(position: Position, start: str, over: str) -> tuple[str, ...]:
    """The spaces on the far side of an adjacent one, free or not."""
    if over in position.board.villages:
        return removed(position.supports[over], start)
    a, b = ends(over)
    far = b if a == start or a in ends(start) else a
    return (far,) if far in position.board.villages else removed(position.supports[far], over)


def is_free(position: Position, colour: str, space: str) -> bool:
    """Whether a pawn may step onto a space. Its own home and goal are always free for it."""
    pawns = position.pawns
    return space not in pawns.values() or space in position.seats[colour] or space == pawns[colour]


def moves(position: Position, colour: str, card: str) -> dict[str, MovePath]:
    """Where `move`, `move2` or `jump` can take a pawn, and by which spaces."""
    start = position.pawns[colour]
    neighbours = adjacent(position, start)
    paths: dict[str, MovePath] = {}
    if card == "jump":
        occupied = position.pawns.values()
        for over in neighbours:
            if over in occupied:
                _extend(paths, position, colour, (start, over), beyond(position, start, over))
    elif neighbours:
        _extend(paths, position, colour, (start,), neighbours)
        if card == "move2":
            first_steps, goal = paths.copy(), position.seats[colour].goal
            if position.rules.move2 == "exactly two":
                paths = {step: path for step, path in first_steps.items() if step == goal}
            for step, path in first_steps.items():
                if step != goal:
                    _extend(paths, position, colour, path, removed(adjacent(position, step), start))
    return paths


def _extend(
    paths: dict[str, MovePath],
    position: Position,
    colour: str,
    path: MovePath,
    spaces: tuple[str, ...],
) -> None:
    """Carry a path on to each of the spaces that is free and has no path yet."""
    occupied = position.pawns.values()
    for space in spaces:
        if space not in paths and (space not in occupied or is_free(position, colour, space)):
            paths[space] = (*path, space)


def spans_to_build(position: Position) -> set[str]:
    """Where a plank could be laid, once every island had its stone."""
    all_stones = position
    for island in position.board.islands.keys() - position.supports.keys():
        all_stones = all_stones.with_stone(island)
    return set(plank_spans(all_stones, 6))
