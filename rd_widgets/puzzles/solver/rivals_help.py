"""Which of the rivals' removals can spare you one of your own, on a given walk."""

from collections.abc import Iterator
from functools import cache
from itertools import chain, count

from rd_widgets.puzzles.solver.survey import NEVER, Survey, nearest
from rd_widgets.puzzles.solver.timetable import Timetable, WorkLeft
from rd_widgets.puzzles.solver.walks import Leg, Walk
from rd_widgets.rules.names import supports_of

_Done = tuple[int, int, int]  # the steps, planks and stones of a walk so far


class RivalsHelp:
    """A removal helps if it clears the way, frees a stone, or gives back a plank of yours.

    A plank that you lay off the walk and get back gains nothing. One on the walk has to be passed.
    """

    def __init__(self, survey: Survey, timetable: Timetable) -> None:
        self._survey, self._timetable = survey, timetable
        self._slots: dict[str, list[int]] = {}
        for removal in survey.rivals_removals:
            self._slots.setdefault(removal.piece, []).append(removal.slot)
        self.all_slots = tuple(removal.slot for removal in survey.rivals_removals)
        self._gives_back = survey.position.rules.removed_plank == "owner"
        self._distances = {
            span: survey.spans_and_planks_to(span)
            for span in self._slots
            if self._gives_back and span in survey.spans and survey.goal not in supports_of(span)
        }
        self._slots_for = cache(self._slots_for_piece)

    def legs(self, walk: Walk, piece: str, *, lacks_stones: bool) -> list[int]:
        """For each time that it helps to remove a piece: the first leg that the pawn can be at."""
        survey, last = self._survey, walk[-1]
        if island := survey.island_bits.get(piece):
            return [0] if lacks_stones and island & (survey.stones | last.islands) else []

        def helps(plank: int, is_yours: bool) -> bool:
            return bool(lacks_stones or plank & last.in_the_way or (is_yours and self._gives_back))

        legs, laid = [], survey.plank_bits.get(piece, 0)
        if laid and (last.crowding or helps(laid, piece in survey.your_numbers)):
            legs.append(next((at + 1 for at, leg in enumerate(walk) if leg.plank == laid), 0))
        for at, leg in enumerate(walk):
            if leg.space == piece and leg.plank != laid and helps(leg.plank, not leg.ready):
                legs.append(at + 1)
        return legs

    def slots(self, walk: Walk) -> tuple[int, ...]:
        """For a walk that begins like this and lacks no stone: the slots from which each counts."""
        helps: list[int] = []
        spaces, done = {leg.space for leg in walk}, self._done(walk[-1])
        for piece in self._slots:
            passed: tuple[int, ...] = ()
            if piece in spaces or piece in self._survey.plank_bits:
                legs = self.legs(walk, piece, lacks_stones=False)
                passed = tuple(self._passed(walk[at - 1]) if at else 0 for at in legs)
            helps += self._slots_for(piece, passed, walk[-1].space, done)
        return tuple(helps)

    def _slots_for_piece(
        self, piece: str, passed: tuple[int, ...], space: str, done: _Done
    ) -> list[int]:
        """Each removal needs a plank of its own, which is `passed` by a slot or is still ahead."""
        chances = chain(((slot, 0) for slot in passed), self._ahead(piece, space, done))
        helps, chance = [], next(chances, None)
        for slot in self._slots[piece]:
            if chance and chance[0] <= slot:
                helps.append(max(slot, chance[1]))
                chance = next(chances, None)
        return helps

    def _ahead(self, span: str, space: str, done: _Done) -> Iterator[tuple[int, int]]:
        """For each plank that you may yet lay there: when you can be past it, and at the goal."""
        survey = self._survey
        if span not in self._distances or space == survey.goal:
            return
        spans, planks = (nearest(each, space) for each in self._distances[span])
        spans_on, planks_on = (
            nearest(d, span) for d in (survey.spans_to_go, survey.planks_to_go[0])
        )
        for again in count():
            steps, lays = spans + 2 + 2 * again, planks + 1 + again
            passed = self._earliest(done, steps, lays)
            yield passed, self._earliest(done, steps + spans_on, lays + planks_on)

    def _passed(self, leg: Leg) -> int:
        is_laid = leg.plank == self._survey.plank_bits.get(leg.space)
        return 0 if is_laid else self._earliest(self._done(leg), 1, 0)

    def _done(self, leg: Leg) -> _Done:
        return leg.steps, leg.lays[0], (leg.islands & ~self._survey.free_stones).bit_count()

    def _earliest(self, done: _Done, more_steps: int, more_planks: int) -> int:
        steps, planks, stones = done[0] + more_steps, done[1] + more_planks, done[2]
        work = WorkLeft(steps, planks, stones, max(0, planks - len(self._survey.reserve)), 0)
        return self._timetable.earliest(work, 0, self.all_slots) or NEVER
