"""The ways that a pawn could walk, leg by leg, and the pieces that each way needs.

Take any solution, keep its walk after the last fall, and cut out each loop that comes back to a
village or to a plank that lay there all the while. What is left is one of these walks.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from rd_widgets.puzzles.solver.survey import Survey
from rd_widgets.rules.geometry import PLANK_NUMBERS
from rd_widgets.rules.names import ends, is_span, supports_of

Way = Literal["step", "jump", "fall"]  # only a jump passes a rival who never moves


class Leg(NamedTuple):
    """A space on a walk. A plank that is removed and laid again is another leg."""

    space: str
    way: Way
    plank: int  # its bit: one of `Survey.plank_bits`, or a higher one if it is yet to be laid
    needs: int  # the least number of yours that it takes up; 0 if none
    numbers: int  # those that it can have, as bits
    ready: int  # the slot in which a rival lays it; 0 if none does
    ends: int
    # The rest add up the walk so far.
    steps: int
    plain_steps: int  # those that no jump can make
    lays: tuple[int, ...]  # for each number, your new planks that are at least so long
    islands: int
    in_the_way: int  # the planks that must be removed to make room for later ones
    crowding: int  # the most planks that must be taken off one stone


Walk = tuple[Leg, ...]


class Walks:
    """Makes the walks of one survey longer."""

    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        position, sets = survey.position, survey.board.span_sets
        self._most_planks = position.rules.planks_per_stone
        self._span_bits = {span: 1 << at for at, span in enumerate(survey.board.spans)}
        self._ends = {span: survey.islands_of(ends(span)) for span in survey.spans}
        self._crossed = dict.fromkeys(survey.spans, 0)  # by laid planks, the span's own among them
        for laid, bit in survey.plank_bits.items():
            for span in self._crossed.keys() & sets.names(sets[laid]):
                self._crossed[span] |= bit
        self._loads = {name: len(position.supports.get(name, ())) for name in survey.board.islands}
        self._numbers = sum(1 << number for number in survey.numbers)
        self._single_numbers = {1 << n for n, count in survey.numbers.items() if count == 1}

    def beginnings(self) -> list[Walk]:
        """Standing where you are and, if that is not at home, falling from there."""
        survey = self._survey
        nothing = Leg("", "step", 0, 0, 0, 0, 0, 0, 0, (0,) * len(PLANK_NUMBERS), 0, 0, 0)
        start = self._existing(nothing, survey.start, "fall")
        if survey.start == survey.home:
            return [(start,)]
        return [(start,), (start, self._existing(start, survey.home, "fall"))]

    def next_legs(self, walk: Walk) -> Iterator[Leg]:
        """Each leg that can come next."""
        survey, last = self._survey, walk[-1]
        if is_span(last.space) and survey.goal in ends(last.space):
            yield self._existing(last, survey.goal, "step")
            return
        visited = [leg.space for leg in walk]
        for space, way in self._neighbours(last.space):
            if not is_span(space):
                if space not in visited:
                    yield self._existing(last, space, way)
                continue
            bit = survey.plank_bits.get(space)
            if bit and space not in visited and not bit & last.in_the_way:
                yield self._existing(last, space, way)
            if not self._crossed[space] & survey.pinned:
                yield from self._new_planks(walk, space, way)

    def _neighbours(self, space: str) -> Iterator[tuple[str, Way]]:
        blocked = self._survey.blocked
        for near in supports_of(space):
            for other, far in self._past(space, near):
                if other not in blocked:
                    yield other, "step"
                else:
                    beyond = self._past(other, far)
                    yield from ((s, "jump") for s, _ in beyond if s != space and s not in blocked)

    def _past(self, space: str, support: str) -> list[tuple[str, str]]:
        """The spaces that a space meets at one of its supports, each with its own far end."""
        if space != support and support in self._survey.board.villages:
            return [(support, support)]
        return [pair for pair in self._survey.spans_at[support] if pair[0] != space]

    def _steps(self, last: Leg, space: str, way: Way) -> tuple[int, int]:
        survey = self._survey
        if space == survey.goal:
            may_jump = survey.can_jump_to_goal
        else:
            may_jump = space in survey.jumpable or last.space in survey.jumpable
        is_plain = way == "step" and not may_jump
        return last.steps + _STEPS[way], last.plain_steps + is_plain

    def _existing(self, last: Leg, space: str, way: Way) -> Leg:
        """A village, or a plank that is there already."""
        number, islands = self._survey.your_numbers.get(space, 0), self._ends.get(space, 0)
        bit, numbers = self._survey.plank_bits.get(space, 0), number and 1 << number
        steps = self._steps(last, space, way)
        totals = (last.islands | islands, last.in_the_way, last.crowding)
        return Leg(space, way, bit, number, numbers, 0, islands, *steps, last.lays, *totals)

    def _new_planks(self, walk: Walk, span: str, way: Way) -> Iterator[Leg]:
        """A plank that a rival will lay on a span, and one that you will."""
        survey, last = self._survey, walk[-1]
        bit, islands = 1 << len(survey.plank_bits) + len(walk), self._ends[span]
        ruled_out, in_the_way = survey.board.span_sets[span], last.in_the_way | self._crossed[span]
        for leg in walk:
            if ruled_out & self._span_bits.get(leg.space, 0):
                in_the_way |= leg.plank
        crowding = last.crowding
        for end in ends(span):
            if load := self._loads.get(end):
                is_shared = last.ends & survey.island_bits[end] and last.plank * 2 == bit
                crowding = max(crowding, load + 1 + bool(is_shared) - self._most_planks)
        steps, totals = self._steps(last, span, way), (last.islands | islands, in_the_way, crowding)
        if slots := survey.rivals_planks.get(span):
            used = sum(leg.space == span and leg.ready > 0 for leg in walk)
            for ready in slots[used : used + 1]:
                yield Leg(span, way, bit, 0, 0, ready, islands, *steps, last.lays, *totals)
        needs = survey.board.spans[span].needs
        numbers = self._numbers >> needs << needs
        if last.numbers in self._single_numbers:
            numbers &= ~last.numbers  # you are standing on it
        if numbers and needs <= survey.longest:
            lays = (*(count + 1 for count in last.lays[:needs]), *last.lays[needs:])
            yield Leg(span, way, bit, needs, numbers, 0, islands, *steps, lays, *totals)


_STEPS: dict[Way, int] = {"step": 1, "jump": 2, "fall": 0}
