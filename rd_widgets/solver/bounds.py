"""A lower bound on par: the first slot in which any walk could be built and walked.

It counts only the pieces that the walk uses, and lets any card go unplayed. That errs in the
pawn's favour, so nothing that it rules out could have been a solution.
"""

import heapq
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, combinations, count, pairwise
from typing import NamedTuple

from rd_widgets.rules.cards import Card
from rd_widgets.solver.limits import Limit
from rd_widgets.solver.removals import Removals
from rd_widgets.solver.survey import NEVER, Survey, supports_of
from rd_widgets.solver.timetable import Costs, Job, Timetable, Work
from rd_widgets.solver.walks import Walk, Walks

# Effort is counted in legs rather than seconds, so that every machine gives the same answer.
_LEGS_PER_PAIR_OF_SPANS = 10
_LEGS_PER_TIMETABLE = 20
_MOST_LEGS = 150_000


class Outline(NamedTuple):
    """A slot in which you might arrive by a walk over these islands; None if no walk was found."""

    slot: int
    islands: frozenset[str] | None


class Bounds:
    """What can be told about the way on from a position without clingo."""

    def __init__(self, survey: Survey, used: Iterable[Card], latest: int) -> None:
        self._survey, self._latest = survey, latest
        self.timetable = Timetable(survey, used)
        self._walks = Walks(survey)
        self._removals = Removals(survey, self.timetable.most_removals(latest))
        self._given_stones = survey.stones | survey.islands_of(survey.rivals_stones)
        self._to_go = {
            space: [
                min(distances[support] for support in supports_of(space))
                for distances in (survey.spans_to_go, *survey.planks_to_go)
            ]
            for space in (*survey.spans, *survey.board.villages)
        }

    def outlines(self, limit: Limit) -> Iterator[Outline]:
        """The walks that may arrive in time, soonest first. If they are too many, it ends early."""
        survey, order = self._survey, count()
        waiting: list[tuple[int, int, int, int, Walk, int, int]] = []
        effort = min(_MOST_LEGS, _LEGS_PER_PAIR_OF_SPANS * len(survey.spans) ** 2) + 200

        def consider(walk: Walk, not_before: int, islands: int, stones: int) -> None:
            # The rest of the walk may set out from any support that it has been to.
            for support in supports_of(walk[-1].space):
                islands = min(islands, survey.islands_to_go[support])
                stones = min(stones, survey.stones_to_go[support])
            work = self._work(walk, islands, stones)
            if work and (slot := self.timetable.earliest(work)) and slot <= self._latest:
                size = 2 * work.removals + work.steps + work.planks + work.stones
                entry = (max(slot, not_before), size, -len(walk), next(order), walk)
                heapq.heappush(waiting, (*entry, islands, stones))

        for walk in self._walks.beginnings():
            first = supports_of(walk[0].space)
            consider(
                walk,
                0,
                *(min(d[s] for s in first) for d in (survey.islands_to_go, survey.stones_to_go)),
            )
        while waiting:
            limit.check()
            slot, _, _, _, walk, islands, stones = entry = heapq.heappop(waiting)
            if effort < 0:
                yield Outline(slot, None)
                return
            if walk[-1].space != survey.goal:
                for leg in self._walks.next_legs(walk):
                    effort -= 1
                    consider((*walk, leg), slot, islands, stones)
                continue
            effort -= _LEGS_PER_TIMETABLE
            if self.timetable.fits(self._job(walk), slot):
                names = (name for name, bit in survey.island_bits.items() if bit & walk[-1].islands)
                yield Outline(slot, frozenset(names))
            elif later := [n for n in self.timetable.slots if slot < n <= self._latest]:
                heapq.heappush(waiting, (later[0], *entry[1:]))

    def _work(self, walk: Walk, islands_to_go: int, stones_to_go: int) -> Work | None:
        """The least that a walk which begins like this will take, unless it cannot be done."""
        last, removals = walk[-1], self._removals
        spans, *planks = self._to_go[last.space]
        if spans >= NEVER:
            return None
        lays = tuple(map(int.__add__, last.lays, planks))
        lack = removals.lack_of_stones(last.islands) + islands_to_go
        for_stones = removals.at_least_for_stones(lack) if lack > 0 else 0
        needed = max(for_stones, removals.lack_of_planks(lays) + max(lack, 0))
        if needed >= NEVER:
            return None
        if len(walk) > 1 and last.way != "fall":
            needed = max(needed, removals.to_build(walk, len(walk) - 2, len(walk) - 1))
        if needed >= NEVER:
            return None
        steps = last.steps + spans + (last.space != self._survey.goal)
        stones = (last.islands & ~self._given_stones).bit_count() + stones_to_go
        return Work(steps, lays[0], stones, needed, for_stones)

    def _job(self, walk: Walk) -> Job:
        survey, removals, last = self._survey, self._removals, walk[-1]
        legs = range(len(walk))
        stones = [(leg.islands & ~self._given_stones).bit_count() for leg in walk]
        spaces = [leg.space for leg in walk]

        def table(rows: range, cost: Callable[[int, int], int]) -> Costs:
            """Getting further never makes it harder."""
            return tuple(tuple(accumulate((cost(at, row) for at in legs), min)) for row in rows)

        def to_put_stones(at: int, until: int) -> int:
            lack = removals.lack_of_stones(walk[until].islands)
            return removals.to_put_stones(walk, min(at, until), until, lack)

        def to_have_stones(at: int, stones: int) -> int:
            return removals.to_put_stones(walk, at, at, stones - survey.position.supply)

        pieces = {*spaces, *survey.position.planks, *survey.position.stones}
        return Job(
            ways=tuple(leg.way for leg in walk),
            jumpable=tuple(space in survey.jumpable for space in spaces),
            ready=tuple(leg.ready for leg in walk),
            steps=tuple(leg.steps for leg in walk),
            planks=tuple(leg.lays[0] for leg in walk),
            stones=tuple(stones),
            removable=tuple(accumulate((removals.removable(walk, at) for at in legs), max)),
            to_build=table(legs, lambda at, until: removals.to_build(walk, min(at, until), until)),
            to_put_stones=table(legs, to_put_stones),
            to_have_stones=table(range(stones[-1] + 1), to_have_stones),
            planks_on_stones=self._planks_on_stones(walk),
            planks_in_reserve=last.lays[0] - removals.lack_of_planks(last.lays),
            rivals_removals=tuple(
                number
                for number, piece in survey.rivals_removals
                if piece in pieces or survey.island_bits.get(piece, 0) & last.islands
            ),
            home=next((at for at in (0, 1) if spaces[at] == survey.home), None),
        )

    def _planks_on_stones(self, walk: Walk) -> tuple[int, ...]:
        """For each number of your stones, the most of your planks that can lie on them."""
        missing = walk[-1].islands & ~self._given_stones
        stones = [bit for bit in self._survey.island_bits.values() if bit & missing]
        pairs = pairwise(walk)
        planks = [leg.ends & missing for last, leg in pairs if leg.lays != last.lays]
        if len(stones) > 7:
            return (len(planks),) * (len(stones) + 1)
        return tuple(
            max(
                sum(not ends & ~put for ends in planks) for put in map(sum, combinations(stones, n))
            )
            for n in range(len(stones) + 1)
        )
