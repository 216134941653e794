"""A puzzle whose cards are clicked."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from markupsafe import Markup

from rd_widgets.common.text import Message, Wording
from rd_widgets.learning.course_files.exercise_file import ExerciseFile
from rd_widgets.learning.course_files.pupils_rivers import PupilsRivers
from rd_widgets.learning.exercises.exercise import Exercise, KeyEntry
from rd_widgets.learning.exercises.verdict import Verdict
from rd_widgets.learning.plans.attempts import attempt
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.puzzles.paper import puzzle_answer, puzzle_page
from rd_widgets.puzzles.solver import NotKnownError, solve
from rd_widgets.puzzles.solver.limits import Limit
from rd_widgets.puzzles.solver.solving import shortest
from rd_widgets.rules.cards import Program

_SOLVER_SECONDS = 10


@dataclass(frozen=True, eq=False, kw_only=True)
class CardPuzzle(Exercise):
    """Its answer is saved under the puzzle's fingerprint, not in a cell."""

    kind = "puzzle"
    secret_keys = ("puzzle",)
    is_clicked = True

    puzzle: Puzzle

    @classmethod
    def read(cls, file: ExerciseFile) -> Self:
        return cls(**file.shared, puzzle=file.puzzle())

    @classmethod
    def of(cls, puzzle: Puzzle) -> Self:
        """A puzzle that has no exercise's file."""
        name, hints, concepts = puzzle.name or puzzle.title, puzzle.hints, puzzle.concepts
        return cls(name, puzzle.title, puzzle=puzzle, hints=hints, concepts=concepts)

    @property
    def has_own_view(self) -> bool:
        """It has the puzzle widget, with the solver's hints."""
        return False

    def mark(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        tried = attempt(answer, self.puzzle)
        return Verdict.of_attempts([tried], tried.reason)

    def _answers_fault(self, seeds: Sequence[int]) -> Wording | None:
        if self.answer is not None:
            return super()._answers_fault(seeds)
        return Message("handout.no_solution") if self._has_solution is False else None

    def doubts(self) -> Iterator[Wording]:
        if self.answer is None and isinstance(self._has_solution, NotKnownError):
            yield self._has_solution.reason

    @cached_property
    def _has_solution(self) -> bool | NotKnownError:
        try:
            return solve(self.puzzle, time_limit=_SOLVER_SECONDS) is not None
        except NotKnownError as unknown:
            return unknown

    def constructs_used(self) -> set[str]:
        return set()

    def for_pupils(self, written: Mapping[str, Any], rivers: PupilsRivers) -> dict[str, Any]:
        return {"puzzle": rivers.card_puzzle(written["puzzle"])}

    def on_paper(self, heading: Wording) -> Markup:
        return puzzle_page(heading, self.puzzle, self._brief_on_paper(), self.starter)

    def in_key(self, heading: Wording, limit: Limit) -> KeyEntry:
        """Its own answer comes first: the solver's need not be a repair of its starter."""
        if self.answer is None:
            return self._solved_in_key(heading, limit)
        if not self.mark(self.answer):
            return super().in_key(heading, limit)
        program = self.puzzle.read(self.answer)
        slots = self.puzzle.run(program).slots
        label = Message("worksheet.own_answer", slots=slots)
        if slots == self.puzzle.par:
            label = Message("worksheet.answer", par=slots)
        return KeyEntry(puzzle_answer(heading, self.puzzle, label, program))

    def _solved_in_key(self, heading: Wording, limit: Limit) -> KeyEntry:
        try:
            solution = shortest(self.puzzle, limit=limit)
        except NotKnownError as unknown:
            fault = unknown.reason
        else:
            if solution:
                par = Message("worksheet.answer", par=solution.par)
                return KeyEntry(puzzle_answer(heading, self.puzzle, par, solution.program))
            fault = Message("worksheet.no_answer")
        return KeyEntry(puzzle_answer(heading, self.puzzle, fault, Program()), fault)
