"""A whole walk as a job: the numbers on which its timing depends, with no names left."""

from collections.abc import Callable, Iterator
from itertools import accumulate, combinations, pairwise
from typing import NamedTuple

from rd_widgets.puzzles.solver.removals import Removals
from rd_widgets.puzzles.solver.survey import Survey
from rd_widgets.puzzles.solver.walks import Walk, Way

Costs = tuple[tuple[int, ...], ...]  # removals; in each row, by the leg that the pawn is at

_MOST_STONES_TO_COMBINE = 7
_MOST_NUMBERINGS = 40


class Job(NamedTuple):
    """The first seven fields have an entry for each leg. Counts add up the walk so far."""

    ways: tuple[Way, ...]
    jumpable: tuple[bool, ...]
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
    rivals_removals: tuple[int, ...]  # the slots of those that may help
    restart: int  # the leg to go on from after a fall: home, or else the start that you return to


def job_of(walk: Walk, survey: Survey, removals: Removals) -> Job:
    """Any of your planks may go wherever it is long enough."""
    last, spaces = walk[-1], [leg.space for leg in walk]
    stones = tuple((leg.islands & ~survey.free_stones).bit_count() for leg in walk)
    pieces = {*spaces, *survey.position.planks, *survey.position.stones}

    def to_put_stones(at: int, until: int) -> int:
        lack = removals.lack_of_stones(walk[until].islands)
        return removals.to_put_stones(walk, min(at, until), until, lack)

    def to_have_stones(at: int, count: int) -> int:
        return removals.to_put_stones(walk, at, at, count - survey.position.supply)

    return Job(
        ways=tuple(leg.way for leg in walk),
        jumpable=tuple(space in survey.jumpable for space in spaces),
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
        rivals_removals=tuple(
            number
            for number, piece in survey.rivals_removals
            if piece in pieces or survey.island_bits.get(piece, 0) & last.islands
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
