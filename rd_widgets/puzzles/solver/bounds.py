"""A lower bound on par: the first slot in which any walk could be built and walked.

It counts only the pieces that the walk uses, and lets any card go unplayed. That errs in the
pawn's favour, so nothing that it rules out could have been a solution.
"""

import heapq
from collections.abc import Iterator
from itertools import count
from operator import add
from typing import NamedTuple

from rd_widgets.puzzles.solver.jobs import job_of, numbered_jobs
from rd_widgets.puzzles.solver.leeway import Leeway, Leeways
from rd_widgets.puzzles.solver.limits import Limit
from rd_widgets.puzzles.solver.removals import Removals
from rd_widgets.puzzles.solver.rivals_help import RivalsHelp
from rd_widgets.puzzles.solver.scheduling import Booking, Scheduler
from rd_widgets.puzzles.solver.survey import NEVER, Survey, nearest
from rd_widgets.puzzles.solver.timetable import Timetable, WorkLeft
from rd_widgets.puzzles.solver.walks import Leg, Walk, Walks
from rd_widgets.rules.names import supports_of

# Effort is counted in legs rather than seconds, so that every machine gives the same answer.
# A small board gets little, because clingo soon settles it.
_LEAST_EFFORT = 500
_EFFORT_PER_PAIR_OF_SPANS = 10
_MOST_EFFORT = 150_000
_EFFORT_OF_A_JOB = 20


class Outline(NamedTuple):
    """A walk that may arrive in a slot, and cards for it. With no walk, any walk may."""

    slot: int
    walk: Walk = ()
    bookings: tuple[Booking, ...] = ()


class _Candidate(NamedTuple):
    """The first four fields say which is looked at first."""

    slot: int
    size: int
    shortness: int
    number: int
    walk: Walk
    islands_to_go: int
    stones_to_go: int


class Bounds:
    """What can be told without clingo about arriving by the `latest` slot."""

    def __init__(self, survey: Survey, timetable: Timetable, latest: int) -> None:
        self._survey, self._timetable, self._latest = survey, timetable, latest
        self._scheduler = Scheduler(survey, timetable)
        self._leeways = Leeways(self._scheduler)
        self._walks = Walks(survey)
        self._removals = Removals(survey, timetable.most_removals(latest))
        self._rivals = RivalsHelp(survey, timetable)
        self._planks_in_all = survey.numbers.total()
        distances = (survey.spans_to_go, survey.plain_steps_to_go, *survey.planks_to_go)
        self._to_go = {
            space: [nearest(each, space) for each in distances]
            for space in (*survey.spans, *survey.board.villages)
        }
        self._waiting: list[_Candidate] = []
        self._numbers = count()
        pairs = len(survey.spans) ** 2
        self._effort = min(_MOST_EFFORT, _LEAST_EFFORT + _EFFORT_PER_PAIR_OF_SPANS * pairs)
        for walk in self._walks.beginnings():
            self._consider(walk, 0, NEVER, NEVER)

    def outlines(self, until: int, limit: Limit) -> Iterator[Outline]:
        """The walks not yet given that may arrive by a slot, soonest first.

        If they are too many to look at, the last outline has no walk.
        """
        waiting = self._waiting
        while waiting and waiting[0].slot <= until:
            limit.check()
            if self._effort < 0:
                yield Outline(waiting[0].slot)
                return
            slot, _, _, _, walk, islands, stones = candidate = heapq.heappop(waiting)
            if walk[-1].space != self._survey.goal:
                for leg in self._walks.next_legs(walk):
                    self._effort -= 1
                    self._consider((*walk, leg), slot, islands, stones)
            elif bookings := self._schedule(walk, slot):
                yield Outline(slot, walk, tuple(bookings))
            elif later := [n for n in self._timetable.slots if slot < n <= self._latest]:
                heapq.heappush(waiting, candidate._replace(slot=later[0]))

    def leeway(self, walk: Walk, slot: int) -> Leeway | None:
        """What it takes to arrive by a walk in a slot, unless there are too many ways to tell."""
        return self._leeways.of(job_of(walk, self._survey, self._removals, self._rivals), slot)

    def _consider(self, walk: Walk, not_before: int, islands: int, stones: int) -> None:
        """The rest of a walk may set out from any support that it has been to."""
        for support in supports_of(walk[-1].space):
            islands = min(islands, self._survey.islands_to_go[support])
            stones = min(stones, self._survey.stones_to_go[support])
        if not (estimate := self._work(walk, islands, stones)):
            return
        work, plain_steps, lacks_stones = estimate
        timetable, helps = self._timetable, self._rivals.all_slots
        slot = timetable.earliest(work, plain_steps, helps) or NEVER
        if helps and work.removals and not lacks_stones and slot <= self._latest:
            slot = timetable.earliest(work, plain_steps, self._rivals.slots(walk)) or NEVER
        for leg in walk:
            if leg.ready:
                slot = max(slot, self._after_waiting(leg, work))
        if slot <= self._latest:
            size = 2 * work.removals + work.steps + work.planks + work.stones
            rank = (max(slot, not_before), size, -len(walk), next(self._numbers))
            heapq.heappush(self._waiting, _Candidate(*rank, walk, islands, stones))

    def _after_waiting(self, leg: Leg, work: WorkLeft) -> int:
        """The rest of a walk waits for a rival's plank, but some planks can be laid ahead."""
        planks = max(0, work.planks - leg.lays[0] - self._planks_in_all)
        rest = WorkLeft(work.steps - leg.steps + 1, planks, 0, 0, 0)
        return self._timetable.earliest_from(leg.ready, rest)

    def _work(
        self, walk: Walk, islands_to_go: int, stones_to_go: int
    ) -> tuple[WorkLeft, int, bool] | None:
        """The least work for a walk that begins so, its plain steps, and if it lacks stones."""
        last, removals = walk[-1], self._removals
        spans, plain, *planks = self._to_go[last.space]
        if spans >= NEVER:
            return None
        lays = tuple(map(add, last.lays, planks))
        lack = max(0, removals.lack_of_stones(last.islands) + islands_to_go)
        if (needed := removals.lack_of_planks(lays) + lack) > removals.most:
            return None
        for_stones = lack and removals.at_least_for_stones(lack)
        so_far = removals.to_build(walk, max(0, len(walk) - 2), len(walk) - 1)
        if (needed := max(needed, for_stones, so_far)) > removals.most:
            return None
        steps, plain = last.steps + spans, last.plain_steps + plain
        if last.space != self._survey.goal:
            steps, plain = steps + 1, plain + (not self._survey.can_jump_to_goal)
        stones = (last.islands & ~self._survey.free_stones).bit_count() + stones_to_go
        return WorkLeft(steps, lays[0], stones, needed, for_stones), plain, lack > 0

    def _schedule(self, walk: Walk, slot: int) -> list[Booking] | None:
        self._effort -= _EFFORT_OF_A_JOB
        job = job_of(walk, self._survey, self._removals, self._rivals)
        if self._scheduler.schedule(job, slot):
            for numbered in numbered_jobs(job, walk, self._survey, self._removals):
                self._effort -= _EFFORT_OF_A_JOB
                if bookings := self._scheduler.schedule(numbered, slot):
                    return bookings
        return None
