"""The legal options for each kind of choice. `refusals` explains the ones that are left out."""

from collections.abc import Sequence

from rd_widgets.rules.geometry import Point
from rd_widgets.rules.names import ends
from rd_widgets.rules.position import Position
from rd_widgets.rules.water import OpenWater

PLANKS_PER_STONE = 3

Path = tuple[str, ...]  # the spaces of a move, from its start to its end


def stone_places(position: Position) -> Sequence[str] | Sequence[Point]:
    """The empty islands or, on the open side, the free points, while the supply lasts."""
    if not position.supply:
        return ()
    if position.board.is_open:
        return OpenWater(position)
    supports = position.supports
    return tuple([island for island in position.board.islands if island not in supports])


def plank_spans(position: Position, number: int) -> tuple[str, ...]:
    """The spans on which a plank of this number may be laid."""
    sets, supports = position.board.span_sets, position.supports
    closed = 0
    for span in position.planks:
        closed |= sets[span]
    for island in position.board.islands:
        if island not in supports or len(supports[island]) >= PLANKS_PER_STONE:
            closed |= sets.touching[island]
    return sets.names(sets.within_reach[number] & ~closed)


def removable_pieces(position: Position) -> tuple[str, ...]:
    """The planks that no pawn is on, and the stones that hold no plank."""
    occupied, islands = position.pawns.values(), position.board.islands
    return tuple(
        [span for span in position.planks if span not in occupied]
        + [name for name, planks in position.supports.items() if not planks and name in islands]
    )


def adjacent(position: Position, space: str) -> tuple[str, ...]:
    """The spaces one step from this one, free or not."""
    villages = position.board.villages
    if space in villages:
        return position.supports[space]
    a, b = ends(space)
    return _past_end(position, space, a) + _past_end(position, space, b)


def beyond(position: Position, start: str, over: str) -> tuple[str, ...]:
    """The spaces on the far side of an adjacent one, free or not."""
    if over in position.board.villages:
        return tuple(plank for plank in position.supports[over] if plank != start)
    a, b = ends(over)
    return _past_end(position, over, b if a == start or a in ends(start) else a)


def is_free(position: Position, colour: str, space: str) -> bool:
    """Whether a pawn may step onto a space. Its own home and goal are always free for it."""
    pawns = position.pawns
    return space not in pawns.values() or space in position.seats[colour] or space == pawns[colour]


def moves(position: Position, colour: str, card: str) -> dict[str, Path]:
    """Where `move`, `move2` or `jump` can take a pawn, and by which spaces."""
    start = position.pawns[colour]
    neighbours = adjacent(position, start)
    if not neighbours:
        return {}
    if card == "jump":
        return {
            end: (start, over, end)
            for over in neighbours
            if over in position.pawns.values()
            for end in beyond(position, start, over)
            if is_free(position, colour, end)
        }
    paths: dict[str, Path] = {
        step: (start, step) for step in neighbours if is_free(position, colour, step)
    }
    if card == "move2":
        for step in [step for step in paths if step != position.seats[colour].goal]:
            for end in adjacent(position, step):
                if end != start and end not in paths and is_free(position, colour, end):
                    paths[end] = (start, step, end)
    return paths


def _past_end(position: Position, span: str, end: str) -> tuple[str, ...]:
    """What lies at one end of a plank: a village, or the other planks on that stone."""
    if end in position.board.villages:
        return (end,)
    return tuple([plank for plank in position.supports[end] if plank != span])
