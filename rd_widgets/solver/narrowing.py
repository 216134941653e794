"""Closing in on par: a bound from below, a few islands' search from above, then all in between."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from rd_widgets.rules.cards import Card
from rd_widgets.solver import encoding
from rd_widgets.solver.bounds import Bounds, Outline
from rd_widgets.solver.limits import Limit
from rd_widgets.solver.search import Search
from rd_widgets.solver.survey import Survey, supports_of

_FEW_ISLANDS_CONFLICTS = 3000
_SPARE_ISLANDS = 1
_TRIES = 3
LOG = []


class Question(NamedTuple):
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


def quickest_way(question: Question, limit: Limit) -> WayOn | None:
    """The answer to a question, or None when it is proven that there is no way."""
    survey = question.survey
    bounds = Bounds(survey, question.used, question.latest)
    outlines = bounds.outlines(limit)
    if not (first := next(outlines, None)):
        return None
    facts = [*_facts(question)]

    def search(islands: Collection[str], slots: list[int], conflicts: int | None) -> WayOn | None:
        search = Search(survey, bounds.timetable, islands, facts, question.written)
        import time; t=time.process_time()
        slot = search.earliest_arrival(slots, limit, natural=question.natural, conflicts=conflicts)
        LOG.append((len(islands), slots[0], slots[-1], slot, round(time.process_time()-t,2)))
        return WayOn(slot, search.cards()) if slot else None

    slots = [slot for slot in bounds.timetable.slots if first.slot <= slot <= question.latest]
    best = None
    if first.islands is not None:
        islands = _few_islands(question, first)
        if len(islands) < len(survey.board.islands):
            best = search(islands, slots, _FEW_ISLANDS_CONFLICTS)
    if best:
        slots = [slot for slot in slots if slot < best.slot]
    return (slots and search(survey.board.islands, slots, None)) or best


def _few_islands(question: Question, outline: Outline) -> set[str]:
    survey = question.survey
    choices = (str(choice) for card in question.written.values() for choice in card.choices)
    named = {support for choice in choices for support in supports_of(choice)}
    islands = {*outline.islands, *survey.position.stones, *survey.rivals_stones, *named}
    islands &= survey.board.islands.keys()
    spare = [name for name in survey.board.islands if name not in islands]
    return islands | set(spare[:_SPARE_ISLANDS])


def _facts(question: Question) -> Iterator[str]:
    yield from (f"used({card.name},{question.survey.done})." for card in question.used)
    yield from map(encoding.ban, question.without)
    for number, card in question.written.items():
        yield from encoding.written_facts(card, number)
