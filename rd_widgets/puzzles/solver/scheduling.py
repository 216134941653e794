"""An order of cards that does a job in time, if any card may also be left unplayed.

Each card does all that it can, since more is never worse here.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain
from typing import NamedTuple

from rd_widgets.puzzles.solver.jobs import Job
from rd_widgets.puzzles.solver.survey import Survey
from rd_widgets.puzzles.solver.timetable import (
    JUMP,
    MOVE,
    MOVE2,
    PLANK,
    PLANK2,
    REMOVE,
    STONE,
    STONE2,
    Timetable,
    WorkLeft,
    card_name,
)
from rd_widgets.rules.cards import SLOTS


class Booking(NamedTuple):
    """A card in a slot, and the leg that it takes the pawn on to, if it does."""

    slot: int
    card: str
    leg: int | None


class _Headway(NamedTuple):
    at: int = 0
    built: int = 0  # the last leg that has its plank
    stoned: int = 0  # the last leg that has had its stones
    planks: int = 0
    stones: int = 0
    removals: int = 0
    removed_at: int = 0  # where the pawn was at the last removal


class JobStage(NamedTuple):
    """The headway after a slot, and the cards that its round has `used`."""

    slot: int
    used: int
    headway: _Headway


class Scheduler:
    """Fits jobs into one timetable."""

    def __init__(self, survey: Survey, timetable: Timetable) -> None:
        self._done, self._timetable = survey.done, timetable
        self._live = set(timetable.slots)
        self._rivals_stones = set(chain(*survey.rivals_stones.values()))
        self._rivals_planks = set(chain(*survey.rivals_planks.values()))
        self._can_jump_to_goal = survey.can_jump_to_goal
        self.schedule = cache(self._schedule)

    def _schedule(self, job: Job, until: int) -> list[Booking] | None:
        goal, tried = len(job.ways) - 1, set()
        options = self.options(job, until)

        def way_on(stage: JobStage) -> list[Booking] | None:
            if stage.headway.at == goal:
                return []
            if stage in tried:
                return None
            tried.add(stage)
            for card, following in options(stage):
                if (rest := way_on(following)) is not None:
                    slot, _, then = following
                    leg = then.at if then.at > stage.headway.at else None
                    return [Booking(slot, card_name(card), leg), *rest] if card else rest
            return None

        if max(row[-1] for row in job.to_build) > self._timetable.most_removals(until):
            return None
        return way_on(self.start(job))

    def start(self, job: Job) -> JobStage:
        """Before any card."""
        headway = _built(job, _stoned(job, _Headway()), self._done)
        return JobStage(self._done, self._timetable.used, headway)

    def options(
        self, job: Job, until: int, *, with_short_moves: bool = False
    ) -> Callable[[JobStage], Iterator[tuple[int, JobStage]]]:
        """Gives the cards for a stage's next slot and what each leads to, while there is hope."""
        goal, timetable = len(job.ways) - 1, self._timetable
        removals = max(row[-1] for row in job.to_build)
        for_stones = max(row[-1] for row in job.to_put_stones)

        def options(stage: JobStage) -> Iterator[tuple[int, JobStage]]:
            after, used, now = stage
            helped = now.removals + sum(after < each.slot <= until for each in job.helps)
            work = WorkLeft(
                job.steps[goal] - job.steps[now.at],
                job.planks[goal] - now.planks,
                job.stones[goal] - now.stones,
                max(0, removals - helped),
                max(0, for_stones - helped),
            )
            if not timetable.suffices(after, used, until, work):
                return
            slot = after + 1
            now = self._after_rivals(job, now, slot, before_you=True)
            owes_jump = slot in timetable.last_chances and not used & JUMP
            plays = [*self._plays(job, now, used, slot)]
            if with_short_moves:
                one_on = now._replace(at=now.at + 1)
                plays += [(card, one_on) for card, then in plays if then.at > one_on.at]
            for card, then in plays:
                if not owes_jump or card == JUMP or then.at == goal:
                    spent = used | card if slot % SLOTS else 0
                    headway = self._after_rivals(job, then, slot, before_you=False)
                    yield card, JobStage(slot, spent, headway)

        return options

    def _after_rivals(self, job: Job, now: _Headway, slot: int, *, before_you: bool) -> _Headway:
        for each in job.helps:
            if each.slot == slot and each.is_before_you == before_you and each.leg <= now.at:
                now = _removed(job, now)
        if slot in self._rivals_stones:
            now = _stoned(job, now)
        return _built(job, now, slot) if slot in self._rivals_planks else now

    def _plays(
        self, job: Job, now: _Headway, used: int, slot: int
    ) -> Iterator[tuple[int, _Headway]]:
        """Each card that would do something, with what it leads to, and last of all no card."""
        cards = self._timetable.hand & ~used if slot in self._live else 0
        if not job.can_move2[now.at]:
            cards &= ~MOVE2
        for card, count in ((MOVE2, 2), (JUMP, 0), (MOVE, 1)):
            if cards & card:
                at = _walked(job, now, count) if count else self._jumped(job, now, slot)
                if at > now.at:
                    yield card, _Headway(at, *now[1:])
        if cards & JUMP and self._timetable.must_fall:
            if now.at + 2 == len(job.ways) and job.jumpable[-1] <= slot:
                yield JUMP, now  # over a rival in your goal, to another plank there
            else:
                yield JUMP, now._replace(at=job.restart)
        if cards & REMOVE and (then := _removed(job, now)) != now:
            yield REMOVE, then
        for card, count in ((PLANK2, 2), (PLANK, 1)):
            if cards & card and (then := _laid(job, now, count, slot)) != now:
                yield card, then
        for card, count in ((STONE2, 2), (STONE, 1)):
            if cards & card and (then := _put(job, now, count)) != now:
                yield card, then
        yield 0, now

    def _jumped(self, job: Job, now: _Headway, slot: int) -> int:
        """With its loops cut out, a walk may have only the first or the second half of a jump."""
        at = now.at
        if job.ways[at + 1] == "fall":
            return at + 1
        if job.ways[at + 1] == "jump":
            return min(at + 1, now.built)
        if at + 2 == len(job.ways):
            return _walked(job, now, self._can_jump_to_goal)
        return _walked(job, now, 2 if job.jumpable[at + 1] <= slot else job.jumpable[at] <= slot)


def _walked(job: Job, now: _Headway, steps: int) -> int:
    at = now.at
    if job.ways[at + 1] == "fall":
        return at + 1
    while at < min(now.at + steps, now.built) and job.ways[at + 1] == "step":
        at += 1
    return at


def _removed(job: Job, now: _Headway) -> _Headway:
    at = now.at
    removals = max(now.removals, min(now.removals + 1, job.removable[at]))
    return _Headway(*now[:5], removals, max(at, now.removed_at)) if removals else now


def _put(job: Job, now: _Headway, count: int) -> _Headway:
    at, built, stoned, planks, stones, removals, removed_at = now
    most = min(stones + count, job.stones[-1])
    while stones < most and job.to_have_stones[stones + 1][removed_at] <= removals:
        stones += 1
    return _stoned(job, _Headway(at, built, stoned, planks, stones, removals, removed_at))


def _laid(job: Job, now: _Headway, count: int, slot: int) -> _Headway:
    at, built, stoned, planks, stones, removals, removed_at = now
    planks = min(planks + count, job.planks_on_stones[stones], job.planks_in_reserve + removals)
    return _built(job, _Headway(at, built, stoned, planks, stones, removals, removed_at), slot)


def _stoned(job: Job, now: _Headway) -> _Headway:
    at, built, stoned, planks, stones, removals, removed_at = now
    while (
        (leg := stoned + 1) < len(job.ways)
        and job.stones[leg] <= stones
        and job.to_put_stones[leg][removed_at] <= removals
    ):
        stoned = leg
    return _Headway(at, built, stoned, planks, stones, removals, removed_at)


def _built(job: Job, now: _Headway, slot: int) -> _Headway:
    at, built, stoned, planks, stones, removals, removed_at = now
    while (
        (leg := built + 1) <= stoned
        and job.planks[leg] <= planks
        and job.ready[leg] <= slot
        and job.to_build[leg][removed_at] <= removals
    ):
        built = leg
    return _Headway(at, built, stoned, planks, stones, removals, removed_at)
