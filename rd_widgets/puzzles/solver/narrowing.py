"""Closing in on par: a bound from below, a few islands' search from above, then all in between."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

from rd_widgets.puzzles.solver import encoding
from rd_widgets.puzzles.solver.bounds import Bounds, Outline
from rd_widgets.puzzles.solver.leeway import Leeway
from rd_widgets.puzzles.solver.limits import Limit
from rd_widgets.puzzles.solver.search import Aim, Search, WayOn
from rd_widgets.puzzles.solver.survey import Survey
from rd_widgets.puzzles.solver.timetable import Timetable
from rd_widgets.puzzles.solver.walks import Walk
from rd_widgets.rules.cards import Card
from rd_widgets.rules.names import supports_of

_FEW_ISLANDS_CONFLICTS = 4000
_FEW_ISLANDS_SLOTS = 6
_SPARE_ISLANDS = (1, 5, 3)  # in each try, for the stones that must be put down and are of no use
_MOST_WALKS = 300
LARGE_BOARD_SPANS = 20  # with fewer, clingo does without leeways and invariants


class Query(NamedTuple):
    """The quickest way on from a survey's position, when this round has `used` some cards."""

    survey: Survey
    used: Sequence[Card]
    written: Mapping[int, Card]  # cards to keep, by slot
    without: Sequence[str]  # see `encoding.ban`
    latest: int
    natural: bool


class Narrowing:
    """Answers one query."""

    def __init__(self, query: Query, limit: Limit) -> None:
        self._query, self._survey, self._limit = query, query.survey, limit
        self._timetable = Timetable(query.survey, query.used)
        self._bounds = Bounds(query.survey, self._timetable, query.latest)
        self._outlines: list[Outline] = []

    def quickest_way(self) -> WayOn | None:
        """None when it is proven that there is no way."""
        if not (outlines := self._first_outlines(1, self._query.latest)):
            return None
        slots = [n for n in self._timetable.slots if outlines[0].slot <= n <= self._query.latest]
        best, board = None, self._survey.board
        for tries, spare in enumerate(_SPARE_ISLANDS):
            outline = self._first_outlines(tries + 1, slots[-1])[-1]
            islands = self._few_islands(outline, spare)
            if not outline.walk or len(islands) + tries * spare >= len(board.islands):
                break
            hopeful = [slot for slot in slots if slot >= outline.slot][:_FEW_ISLANDS_SLOTS]
            aims = (self._aim(slot, [outline], _FEW_ISLANDS_CONFLICTS) for slot in hopeful)
            if way := self._search(islands, aims):
                best, slots = way, [slot for slot in slots if slot < way.slot]
            if not slots:
                return best
        aims = (self._aim(slot, self._first_outlines(_MOST_WALKS, slot), None) for slot in slots)
        return self._search(board.islands, aims) or best

    def _first_outlines(self, count: int, until: int) -> list[Outline]:
        """Up to so many of those that may arrive by a slot."""
        known = self._outlines
        if len(known) < count and all(outline.walk for outline in known):
            known += islice(self._bounds.outlines(until, self._limit), count - len(known))
        return [outline for outline in known[:count] if outline.slot <= until]

    def _aim(self, slot: int, outlines: Sequence[Outline], conflicts: int | None) -> Aim:
        """To arrive by one of these walks, unless there are others that it was too much to list."""
        are_all = len(outlines) < _MOST_WALKS and all(outline.walk for outline in outlines)
        is_large = len(self._survey.spans) >= LARGE_BOARD_SPANS
        walks: dict[Walk, Leeway | None] = {}
        for outline in outlines if are_all else ():
            self._limit.check()
            is_hard = is_large and not conflicts
            walks[outline.walk] = self._bounds.leeway(outline.walk, slot) if is_hard else None
        guide = outlines[0] if outlines[0].slot == slot else None
        return Aim(slot, walks, guide, conflicts, is_large)

    def _search(self, islands: Collection[str], aims: Iterator[Aim]) -> WayOn | None:
        query = self._query
        facts = [
            *(f"used({card.name},{self._survey.done})." for card in query.used),
            *map(encoding.ban, query.without),
            *chain(*(encoding.written_facts(card, slot) for slot, card in query.written.items())),
        ]
        search = Search(self._survey, self._timetable, islands, facts, query.written)
        return search.first_way(aims, self._limit, natural=query.natural)

    def _few_islands(self, outline: Outline, spare: int) -> set[str]:
        """Those that a walk or anything written uses, and the most out of the way of the rest."""
        survey = self._survey
        choices = (str(choice) for card in self._query.written.values() for choice in card.choices)
        places = chain(choices, (leg.space for leg in outline.walk), survey.position.supports)
        supports = {*chain(*map(supports_of, places)), *survey.rivals_stones}
        for _ in range(spare):
            if others := [name for name in survey.board.islands if name not in supports]:
                supports.add(
                    min(others, key=lambda a: sum(b in supports for _, b in survey.spans_at[a]))
                )
        return supports & survey.board.islands.keys()
