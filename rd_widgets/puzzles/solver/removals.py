"""The fewest pieces that must be removed before a walk can be built so far."""

from functools import cache
from itertools import pairwise
from operator import sub

from rd_widgets.puzzles.solver.survey import NEVER, Survey
from rd_widgets.puzzles.solver.walks import Walk
from rd_widgets.rules.geometry import PLANK_NUMBERS


class Removals:
    """Counts removals for the walks of one survey. `NEVER` or more says that no number is enough.

    The pawn is `at` a leg of the walk, and all is built `until` another. The planks and stones
    from the one to the other are on the board together, so only the rest can be removed.
    """

    def __init__(self, survey: Survey, most: int) -> None:
        self._survey, self.most = survey, most
        position = survey.position
        self._loads = {  # the planks on each stone
            survey.island_bits[stone]: survey.planks_of(position.supports[stone])
            for stone in position.stones
        }
        self._reserve = [sum(n >= least for n in survey.reserve) for least in PLANK_NUMBERS]
        self._numbers = sorted(survey.numbers.elements(), reverse=True)
        self._path_lack = survey.least(survey.islands_to_go, survey.start) - position.supply
        self._to_free = cache(self._to_free_stones)
        self.at_least_for_stones = cache(self._at_least_for_stones)

    def lack_of_planks(self, lays: tuple[int, ...]) -> int:
        """How many of these planks the reserve cannot give."""
        return max(0, *map(sub, lays, self._reserve))

    def lack_of_stones(self, islands: int) -> int:
        """How many stones for these islands the supply cannot give. Below 0, it has some over."""
        return (islands & ~self._survey.stones).bit_count() - self._survey.position.supply

    def to_build(self, walk: Walk, at: int, until: int) -> int:
        """For the planks and their stones."""
        last, standing = walk[until], walk[at : until + 1]
        needs = sorted([leg.needs for leg in standing if leg.needs], reverse=True)
        if len(needs) > len(self._numbers) or any(map(int.__gt__, needs, self._numbers)):
            return NEVER
        if any(leg.plank & last.in_the_way for leg in standing):
            return NEVER
        kept = 0
        for leg in standing:
            kept |= leg.ends
        lack, short = self.lack_of_stones(last.islands), self.lack_of_planks(last.lays)
        loads = self._loads_behind(walk, at, kept) if lack > 0 else ()
        return max(self._to_free(loads, lack, last.in_the_way, short), last.crowding)

    def to_put_stones(self, walk: Walk, at: int, until: int, lack: int) -> int:
        """For `lack` more stones than the supply has."""
        if lack <= 0:
            return 0
        kept = walk[at].ends | walk[until].islands & ~walk[at].islands
        return self._to_free(self._loads_behind(walk, at, kept), lack, 0, 0)

    def removable(self, walk: Walk, at: int) -> int:
        """The most pieces whose removal can be of use to the walk, by the time it is at a leg."""
        survey = self._survey
        planks, stones = (1 << len(survey.plank_bits)) - 1, survey.stones
        for leg, following in pairwise(walk[: at + 1]):
            planks |= leg.plank
            stones |= leg.ends & ~following.ends
        for leg in walk[at:]:
            planks &= ~leg.plank
        needs_stones = self.lack_of_stones(walk[-1].islands) > 0
        return (
            (planks & ~survey.pinned).bit_count() + survey.loot + needs_stones * stones.bit_count()
        )

    def _loads_behind(self, walk: Walk, at: int, kept: int) -> tuple[int, ...]:
        """The planks on each stone that could be removed."""
        loads = {stone: planks for stone, planks in self._loads.items() if not stone & kept}
        for leg in walk[:at]:
            stones = leg.ends & ~kept
            for stone in (stones & -stones, stones & stones - 1):
                if stone:
                    loads[stone] = loads.get(stone, 0) | leg.plank
        return tuple(sorted(loads.values()))

    def _to_free_stones(self, loads: tuple[int, ...], stones: int, planks: int, short: int) -> int:
        """To remove so many of these stones, these planks, and `short` planks that become yours."""
        foreign = planks & self._survey.foreign
        cost = foreign.bit_count() + max(short, (planks ^ foreign).bit_count())
        if planks & self._survey.pinned or cost + max(stones, 0) > self.most:
            return NEVER
        if stones <= 0:
            return cost
        if len(loads) < stones:
            return NEVER
        taking = 1 + self._to_free(loads[1:], stones - 1, planks | loads[0], short)
        is_bare = not loads[0] & ~planks
        return taking if is_bare else min(taking, self._to_free(loads[1:], stones, planks, short))

    def _at_least_for_stones(self, lack: int) -> int:
        """For any whole walk that lacks so many stones.

        A stone of the walk's own costs a plank too. Those on the direct path within the walk have
        a plank on either side, which makes one more.
        """
        loads = tuple(sorted(self._loads.values()))
        return min(
            self._to_free(loads, lack - own, 0, 0)
            + 2 * own
            + (own > max(0, lack - self._path_lack))
            for own in range(max(lack, 0) + 1)
        )
