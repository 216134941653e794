"""The networkx graphs drawn on the board, each with a sentence that says the same in words."""

from collections.abc import Callable
from itertools import cycle
from typing import NamedTuple

from rd_widgets import graphs
from rd_widgets.drawing.highlights import Highlight, fault_highlights
from rd_widgets.drawing.theme import COLOUR_STYLES, GUIDE, WHITE
from rd_widgets.phrases import counted, listed
from rd_widgets.rules.names import in_order
from rd_widgets.rules.position import Position

_PART_COLOURS = ("#ff7b00", "#8d35d6", "#00a86b", "#e0167e", "#1440d8", "#ffffff")


class Overlay(NamedTuple):
    highlights: tuple[Highlight, ...]
    caption: str


def connection(position: Position, colour: str) -> Overlay:
    """No highlights: only whether the goal is connected, and in how many steps."""
    way, goal = graphs.shortest_way(position, colour), position.seats[colour].goal
    if way is None:
        return Overlay((), f"No bridge joins {colour.title()} to {goal} yet.")
    if len(way) == 1:
        return Overlay((), f"{colour.title()} is in {goal}.")
    return Overlay((), f"{colour.title()} is {counted(len(way) - 1, 'step')} from {goal}.")


def gaps(position: Position, _: str = "", paint: str = GUIDE) -> Overlay:
    """The build graph: each span that is still open, with the plank it needs."""
    edges = graphs.build_graph(position).edges(data=True)
    highlights = (
        Highlight(e["span"], paint, str(e["needs"]), "dash") for _, _, e in edges if not e["laid"]
    )
    return Overlay(
        tuple(highlights), "Each number is the shortest plank that reaches across that gap."
    )


def reach(position: Position, colour: str) -> Overlay:
    """Everywhere that a pawn could walk to."""
    spaces = in_order(graphs.reachable(position, colour) - {position.pawns[colour]})
    where = f"can walk to {listed(spaces)}" if spaces else "has nowhere to walk to"
    return Overlay(tuple(Highlight(space, WHITE) for space in spaces), f"{colour.title()} {where}.")


def shortest_ways(position: Position, _: str) -> Overlay:
    """Each pawn's shortest walk to its goal, with the steps counted."""
    highlights = (
        Highlight(space, COLOUR_STYLES[colour].paint, str(step))
        for colour in position.pawns
        for step, space in enumerate((graphs.shortest_way(position, colour) or [])[1:], 1)
    )
    return Overlay(
        tuple(highlights), " ".join(connection(position, c).caption for c in position.pawns)
    )


def weak_planks(position: Position, colour: str) -> Overlay:
    """The planks whose loss would cut a pawn off."""
    weak = graphs.weak_planks(position, colour)
    steps = connection(position, colour).caption
    cut = f"Losing {listed(weak, 'or')} would cut the way." if weak else "No one plank can cut it."
    is_joined = graphs.shortest_way(position, colour) is not None
    return Overlay(fault_highlights(weak), f"{steps} {cut}" if is_joined else steps)


def cheapest_way(position: Position, colour: str) -> Overlay:
    """The way that takes the fewest new pieces, with the plank that each gap needs."""
    way = graphs.cheapest_way(position, colour)
    if way is None and position.board.is_open:
        return Overlay((), f"The stones so far give {colour.title()} no way to build. Lay more.")
    if way is None:
        return Overlay((), f"{colour.title()}'s planks cannot bridge any way to the goal.")
    spans, paint = position.board.spans, COLOUR_STYLES[colour].paint
    missing = [span for span in way if span not in position.planks]
    highlights = (
        Highlight(span, paint, str(spans[span].needs) if span in missing else "") for span in way
    )
    to_build = f"needs planks on {listed(missing)}" if missing else "is already built"
    return Overlay(tuple(highlights), f"{colour.title()}'s cheapest way {to_build}.")


def parts(position: Position, _: str) -> Overlay:
    """The connected parts of the walk graph, each with its own colour and letter."""
    found = graphs.connected_parts(position)
    highlights = (
        Highlight(space, paint, chr(ord("a") + number % 26))
        for number, (part, paint) in enumerate(zip(found, cycle(_PART_COLOURS)))
        for space in part
    )
    return Overlay(tuple(highlights), f"The bridges make {counted(len(found), 'connected part')}.")


OVERLAYS: dict[str, Callable[[Position, str], Overlay]] = {
    "Just the board": connection,
    "Gaps": gaps,
    "Where I can walk": reach,
    "Weak planks": weak_planks,
    "Shortest ways": shortest_ways,
    "Cheapest way to build": cheapest_way,
    "Connected parts": parts,
}
