"""A whole walk as a job: the numbers on which its timing depends, with no names left."""

from collections.abc import Callable, Iterator
from itertools import accumulate, combinations, pairwise
from typing import NamedTuple

from rd_widgets.puzzles.solver.removals import Removals
from rd_widgets.puzzles.solver.rivals_help import RivalsHelp
from rd_widgets.puzzles.solver.survey import NEVER, Survey
from rd_widgets.puzzles.solver.walks import Walk, Way

Costs = tuple[tuple[int, ...], ...]  # removals; in each row, by the leg that the pawn is at

_MOST_STONES_TO_COMBINE = 7
_MOST_NUMBERINGS = 40


class JobHelp(NamedTuple):
    """A rival's removal, which is of use if the pawn has got to a leg."""

    slot: int
    is_before_you: bool
    leg: int


class Job(NamedTuple):
    """The first eight fields have an entry for each leg. Counts add up the walk so far."""

    ways: tuple[Way, ...]
    jumpable: tuple[int, ...]  # from which slot on
    can_move2: tuple[bool, ...]
    ready: tuple[int, ...]
    steps: tuple[int, ...]
    planks: tuple[int, ...]
    stones: tuple[int, ...]
    removable: tuple[int, ...]
    to_build: Costs  # a row for each leg
    to_put_stones: Costs  # a row for each leg
    to_have_stones: Costs  # a row for each number of your stones
    planks_on_stones: tuple[int, ...]  # the most that can be laid, by the number of your stones
    planks_in_reserve: int
    helps: tuple[JobHelp, ...]
    restart: int  # the leg to go on from after a fall: home, or else the start that you return to


def job_of(walk: Walk, survey: Survey, removals: Removals, rivals: RivalsHelp) -> Job:
    """Any of your planks may go wherever it is long enough."""
    last, spaces = walk[-1], [leg.space for leg in walk]
    stones = tuple((leg.islands & ~survey.free_stones).bit_count() for leg in walk)
    lacks_stones = removals.lack_of_stones(last.islands) > 0

    def to_put_stones(at: int, until: int) -> int:
        lack = removals.lack_of_stones(walk[until].islands)
        return removals.to_put_stones(walk, min(at, until), until, lack)

    def to_have_stones(at: int, count: int) -> int:
        return removals.to_put_stones(walk, at, at, count - survey.position.supply)

    return Job(
        ways=tuple(leg.way for leg in walk),
        jumpable=tuple(survey.jumpable.get(space, NEVER) for space in spaces),
        can_move2=_can_move2(walk, survey),
        ready=tuple(leg.ready for leg in walk),
        steps=tuple(leg.steps for leg in walk),
        planks=tuple(leg.lays[0] for leg in walk),
        stones=stones,
        removable=tuple(accumulate((removals.removable(walk, at) for at in range(len(walk))), max)),
        to_build=_to_build(walk, removals),
        to_put_stones=_costs(walk, len(walk), to_put_stones),
        to_have_stones=_costs(walk, stones[-1] + 1, to_have_stones),
        planks_on_stones=_planks_on_stones(walk, survey),
        planks_in_reserve=last.lays[0] - removals.lack_of_planks(last.lays),
        helps=tuple(
            JobHelp(slot, is_before_you, legs[0])
            for slot, piece, is_before_you in survey.rivals_removals
            if (legs := rivals.legs(walk, piece, lacks_stones=lacks_stones))
        ),
        restart=1 if spaces[1] == survey.home else 0,
    )


def numbered_jobs(job: Job, walk: Walk, survey: Survey, removals: Removals) -> Iterator[Job]:
    """The same job for each way to number its planks, or as it is if there are too many ways.

    A number that is used again has to be removed from just the place where it was before.
    """
    if not removals.lack_of_planks(walk[-1].lays):
        yield job
        return
    singles = [number for number, count in survey.numbers.items() if count == 1]
    laid = {number: survey.plank_bits[span] for span, number in survey.your_numbers.items()}
    # For each way so far: the planks in the way of each leg, and where each number is now.
    ways: set[tuple[tuple[int, ...], tuple[int, ...]]]
    ways = {((0,), tuple(laid.get(number, 0) for number in singles))}
    for last, leg in pairwise(walk):
        before, ways = ways, set()
        for removed, places in before:
            gone = removed[-1] | leg.in_the_way
            if leg.lays == last.lays or any(
                n >= leg.needs for n in survey.numbers.keys() - singles
            ):
                ways.add(((*removed, gone), places))
                continue
            for at, (number, place) in enumerate(zip(singles, places, strict=True)):
                if number >= leg.needs and not place & last.plank:
                    moved = (*places[:at], leg.plank, *places[at + 1 :])
                    ways.add(((*removed, gone | place), moved))
        ways = {way for way in ways if way[0][-1].bit_count() <= removals.most}
        if len(ways) > _MOST_NUMBERINGS**2:
            yield job
            return
    tried: list[tuple[int, ...]] = []
    for removed in sorted({way[0] for way in ways}, key=lambda r: (sum(map(int.bit_count, r)), r)):
        if len(tried) == _MOST_NUMBERINGS:
            yield job
            return
        if all(any(a & ~b for a, b in zip(easier, removed, strict=True)) for easier in tried):
            tried.append(removed)
            legs = (leg._replace(in_the_way=gone) for leg, gone in zip(walk, removed, strict=True))
            yield job._replace(to_build=_to_build(tuple(legs), removals))


def _can_move2(walk: Walk, survey: Survey) -> tuple[bool, ...]:
    """Exactly two steps take three spaces. With only two planks, one of them is a village."""
    if survey.position.rules.move2 != "exactly two" or survey.most_planks_laid > 2:
        return (True,) * len(walk)
    ashore = [leg.ends.bit_count() < 2 for leg in walk]
    return tuple(
        ashore[at] or any(ashore[at + 1 : at + 2]) or walk[at + 1].way == "fall"
        for at in range(len(walk))
    )


def _to_build(walk: Walk, removals: Removals) -> Costs:
    return _costs(walk, len(walk), lambda at, until: removals.to_build(walk, min(at, until), until))


def _costs(walk: Walk, rows: int, cost: Callable[[int, int], int]) -> Costs:
    """Getting further is never taken to make it harder."""
    legs = range(len(walk))
    return tuple(tuple(accumulate((cost(at, row) for at in legs), min)) for row in range(rows))


def _planks_on_stones(walk: Walk, survey: Survey) -> tuple[int, ...]:
    missing = walk[-1].islands & ~survey.free_stones
    stones = [bit for bit in survey.island_bits.values() if bit & missing]
    planks = [leg.ends & missing for last, leg in pairwise(walk) if leg.lays != last.lays]
    if len(stones) > _MOST_STONES_TO_COMBINE:
        return (len(planks),) * (len(stones) + 1)
    return tuple(
        max(
            sum(not ends & ~put for ends in planks) for put in map(sum, combinations(stones, count))
        )
        for count in range(len(stones) + 1)
    )
