"""The networkx graphs drawn on the board, each with a sentence that says the same in words."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from itertools import cycle, zip_longest
from typing import NamedTuple

from rd_widgets import graphs
from rd_widgets.common.text import Message, sentences
from rd_widgets.drawing.highlights import Highlight, fault_highlights
from rd_widgets.drawing.theme import COLOUR_STYLES, GUIDE
from rd_widgets.rules import options
from rd_widgets.rules.names import ends, in_order
from rd_widgets.rules.position import Position

_PART_COLOURS = ("#ff7b00", "#8d35d6", "#00a86b", "#e0167e", "#1440d8", "#ffffff")


class Overlay(NamedTuple):
    """What is drawn on the board, and the sentence under it."""

    highlights: tuple[Highlight, ...]
    caption: Message


def connection(position: Position, colour: str) -> Overlay:
    """No highlights: only whether the goal is connected, and in how many steps."""
    way, goal = _shortest_way(position, colour), position.seats[colour].goal
    if way is None:
        return Overlay((), Message("overlay.not_joined", colour=colour, goal=goal))
    if len(way) == 1:
        return Overlay((), Message("overlay.in_goal", colour=colour, goal=goal))
    steps = Message("overlay.steps_from_goal", colour=colour, steps=len(way) - 1, goal=goal)
    return Overlay((), sentences(steps, _in_the_way(position, colour, way)))


def gaps(position: Position, _: str) -> Overlay:
    """The build graph: each span that is still open, with the plank it needs."""
    edges = graphs.build_graph(position).edges(data=True)
    highlights = (
        Highlight(e["span"], GUIDE, str(e["needs"]), "dash") for _, _, e in edges if not e["laid"]
    )
    return Overlay(tuple(highlights), Message("overlay.gaps"))


def reach(position: Position, colour: str) -> Overlay:
    """Everywhere that a pawn can walk to now. What other pawns keep it from is told in words."""
    walked = graphs.walks(position, colour).keys()
    jumped = graphs.walks(position, colour, ("move", "jump")).keys()
    spaces, by_jumping = in_order(walked - {position.pawns[colour]}), in_order(jumped - walked)
    blocked = in_order(graphs.reachable(position, colour) - jumped)
    caption = sentences(
        Message("overlay.can_walk_to", colour=colour, spaces=spaces)
        if spaces
        else Message("overlay.cannot_walk", colour=colour),
        Message("overlay.can_jump_to", spaces=by_jumping) if by_jumping else None,
        Message("overlay.kept_from", spaces=blocked) if blocked else None,
    )
    paint = COLOUR_STYLES[colour].paint
    return Overlay(tuple(Highlight(space, paint) for space in spaces), caption)


def shortest_ways(position: Position, _: str) -> Overlay:
    """Each pawn's shortest walk to its goal, with the steps counted."""
    highlights = (
        Highlight(space, COLOUR_STYLES[colour].paint, str(step))
        for colour in position.pawns
        for step, space in enumerate((_shortest_way(position, colour) or [])[1:], 1)
    )
    captions = (connection(position, colour).caption for colour in position.pawns)
    return Overlay(tuple(highlights), sentences(*captions))


def weak_planks(position: Position, colour: str) -> Overlay:
    """The planks whose loss would cut a pawn off."""
    weak = graphs.weak_planks(position, colour)
    steps = connection(position, colour).caption
    cut = Message("overlay.weak_planks", planks=weak) if weak else Message("overlay.no_weak_plank")
    is_joined = graphs.shortest_way(position, colour) is not None
    return Overlay(fault_highlights(weak), sentences(steps, cut) if is_joined else steps)


def cheapest_way(position: Position, colour: str) -> Overlay:
    """The way that takes the fewest new pieces, with the plank that each gap needs."""
    way = graphs.cheapest_way(position, colour)
    if way is None:
        return Overlay((), _why_no_way(position, colour))
    spans, paint = position.board.spans, COLOUR_STYLES[colour].paint
    missing = {span: spans[span].needs for span in way if span not in position.planks}
    highlights = (Highlight(span, paint, str(missing.get(span, ""))) for span in way)
    supports = dict.fromkeys(end for span in way for end in ends(span))
    stones = [name for name in supports if name not in position.supports]
    is_enough = _can_lay_all(position.reserves[colour], missing.values())
    caption = sentences(
        Message("overlay.way_needs_planks", colour=colour, spans=list(missing))
        if missing
        else Message("overlay.way_is_built", colour=colour),
        Message("overlay.way_needs_stones", islands=stones) if stones else None,
        None if is_enough else Message("overlay.way_reuses_planks", colour=colour),
        _in_the_way(position, colour, [*way, *supports]),
    )
    return Overlay(tuple(highlights), caption)


def parts(position: Position, _: str) -> Overlay:
    """The connected parts of the walk graph, each with its own colour and letter."""
    found = graphs.connected_parts(position)
    highlights = (
        Highlight(space, paint, chr(ord("a") + number % 26))
        for number, (part, paint) in enumerate(zip(found, cycle(_PART_COLOURS)))
        for space in part
    )
    return Overlay(tuple(highlights), Message("overlay.parts", count=len(found)))


def _shortest_way(position: Position, colour: str) -> list[str] | None:
    """Of the shortest ways, one with no pawn in it if there is one."""
    way = graphs.shortest_way(position, colour)
    if way and _in_the_way(position, colour, way):
        free = graphs.walks(position, colour).get(way[-1], [])
        return free if len(free) == len(way) else way
    return way


def _in_the_way(position: Position, colour: str, places: Iterable[str]) -> Message | None:
    taken = (place for place in places if not options.is_free(position, colour, place))
    pawns = [Message(f"colour.{each}") for place in taken for each in position.pawns_on(place)]
    return Message("overlay.in_the_way", colours=pawns) if pawns else None


def _why_no_way(position: Position, colour: str) -> Message:
    if position.board.is_open and position.supply:
        return Message("overlay.needs_more_stones", colour=colour)
    stocked = position._replace(supply=len(position.board.islands))
    if position.supply < stocked.supply and graphs.cheapest_way(stocked, colour):
        return Message("overlay.too_few_stones", colour=colour, stones=position.supply)
    return Message("overlay.cannot_bridge", colour=colour)


def _can_lay_all(reserve: Iterable[int], needs: Iterable[int]) -> bool:
    pairs = zip_longest(sorted(reserve, reverse=True), sorted(needs, reverse=True), fillvalue=0)
    return all(plank >= need for plank, need in pairs)


class OverlayKind(Enum):
    """The overlays that a user can choose from, in the order in which they are offered."""

    NONE = auto()
    GAPS = auto()
    REACH = auto()
    WEAK_PLANKS = auto()
    SHORTEST_WAYS = auto()
    CHEAPEST_WAY = auto()
    PARTS = auto()

    @property
    def label(self) -> Message:
        return Message(f"overlay.name_{self.name.lower()}")


OVERLAYS: dict[OverlayKind, Callable[[Position, str], Overlay]] = {
    OverlayKind.NONE: connection,
    OverlayKind.GAPS: gaps,
    OverlayKind.REACH: reach,
    OverlayKind.WEAK_PLANKS: weak_planks,
    OverlayKind.SHORTEST_WAYS: shortest_ways,
    OverlayKind.CHEAPEST_WAY: cheapest_way,
    OverlayKind.PARTS: parts,
}
