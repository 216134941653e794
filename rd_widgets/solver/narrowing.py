"""Closing in on par: a bound from below, a few islands' search from above, then all in between."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from rd_widgets.rules.cards import Card
from rd_widgets.solver import encoding
from rd_widgets.solver.bounds import Bounds
from rd_widgets.solver.limits import Limit
from rd_widgets.solver.search import Search
from rd_widgets.solver.survey import Survey, supports_of

_FEW_ISLANDS_CONFLICTS = 3000
_SPARE_ISLANDS = 1


class Query(NamedTuple):
    """The quickest way on from a survey's position, when this round has `used` some cards."""

    survey: Survey
    used: Sequence[Card]
    written: Mapping[int, Card]  # cards to keep, by slot
    without: Sequence[str]  # see `encoding.ban`
    latest: int
    natural: bool


class WayOn(NamedTuple):
    """Cards that arrive in a slot."""

    slot: int
    cards: list[Card]


def quickest_way(query: Query, limit: Limit) -> WayOn | None:
    """The answer to a query, or None when it is proven that there is no way."""
    survey = query.survey
    bounds = Bounds(survey, query.used, query.latest)
    outlines = bounds.outlines(limit)
    if not (first := next(outlines, None)):
        return None
    facts = [*_facts(query)]

    def search(islands: Collection[str], slots: list[int], conflicts: int | None) -> WayOn | None:
        search = Search(survey, bounds.timetable, islands, facts, query.written)
        slot = search.earliest_arrival(slots, limit, natural=query.natural, conflicts=conflicts)
        return WayOn(slot, search.cards()) if slot else None

    slots = [slot for slot in bounds.timetable.slots if first.slot <= slot <= query.latest]
    best = None
    if first.islands is not None:
        islands = _few_islands(query, first.islands)
        if len(islands) < len(survey.board.islands):
            best = search(islands, slots, _FEW_ISLANDS_CONFLICTS)
    if best:
        slots = [slot for slot in slots if slot < best.slot]
    return (slots and search(survey.board.islands, slots, None)) or best


def _few_islands(query: Query, walked: Collection[str]) -> set[str]:
    survey = query.survey
    choices = (str(choice) for card in query.written.values() for choice in card.choices)
    named = {support for choice in choices for support in supports_of(choice)}
    islands = {*walked, *survey.position.stones, *survey.rivals_stones, *named}
    islands &= survey.board.islands.keys()
    spare = [name for name in survey.board.islands if name not in islands]
    return islands | set(spare[:_SPARE_ISLANDS])


def _facts(query: Query) -> Iterator[str]:
    yield from (f"used({card.name},{query.survey.done})." for card in query.used)
    yield from map(encoding.ban, query.without)
    for number, card in query.written.items():
        yield from encoding.written_facts(card, number)
