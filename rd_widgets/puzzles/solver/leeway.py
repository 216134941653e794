"""What all the orders of cards that do a job in time have in common.

clingo is slow to count cards, so telling it this spares it much of a proof.
"""

from functools import cache
from itertools import accumulate
from typing import NamedTuple

from rd_widgets.puzzles.solver.jobs import Job
from rd_widgets.puzzles.solver.scheduling import JobStage, Scheduler
from rd_widgets.puzzles.solver.timetable import card_name

# Effort is counted in stages rather than seconds, so that every machine gives the same answer.
_MOST_STAGES_OF_A_JOB = 10_000
_MOST_STAGES = 60_000


class Leeway(NamedTuple):
    """For arriving in just one slot."""

    deadlines: tuple[int, ...]  # for each leg, the last slot in which the pawn can come to it
    cards: tuple[tuple[int, str], ...]  # for each slot that cannot be spared, those that will do


class Leeways:
    """Goes through every order of cards, until that has taken too long."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler, self._effort = scheduler, _MOST_STAGES
        self.of = cache(self._of)

    def _of(self, job: Job, until: int) -> Leeway | None:
        goal, start = len(job.ways) - 1, self._scheduler.start(job)
        options = self._scheduler.options(job, until, with_short_moves=True)
        most = min(self._effort, _MOST_STAGES_OF_A_JOB)
        last_seen = [start.slot] * goal  # at each leg
        plays: set[tuple[int, int]] = set()
        known: dict[JobStage, bool] = {}

        def can_arrive(stage: JobStage) -> bool:
            now = stage.headway
            if now.at == goal:
                return stage.slot == until
            if stage not in known and len(known) < most:
                known[stage] = False
                for card, following in options(stage):
                    if can_arrive(following):
                        known[stage] = True
                        last_seen[now.at] = max(last_seen[now.at], stage.slot)
                        plays.add((following.slot, card))
            return known.get(stage, False)

        can_arrive(start)
        self._effort -= len(known)
        if len(known) == most:
            return None
        return Leeway(
            (start.slot, *(slot + 1 for slot in accumulate(last_seen, max))),
            tuple(
                (slot, card_name(card)) for slot, card in sorted(plays) if (slot, 0) not in plays
            ),
        )
