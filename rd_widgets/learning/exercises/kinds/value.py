"""A variable that must have the right value."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from rd_widgets.execution import code_errors
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.execution.plain_data import TooBigError, as_data
from rd_widgets.execution.values import has_blank
from rd_widgets.learning.course_files.exercise_file import ExerciseFile
from rd_widgets.learning.exercises.exercise import Exercise
from rd_widgets.learning.exercises.verdict import Verdict
from rd_widgets.puzzles.model import Puzzle


@dataclass(frozen=True, eq=False, kw_only=True)
class ValueExercise(Exercise):
    """`objection` says what is wrong with any value at all, or nothing."""

    kind = "value"
    bundled_keys = ("puzzle", "objection", "praise")

    objection: Callable[[Any, Puzzle | None], str]
    praise: str

    @classmethod
    def read(cls, file: ExerciseFile) -> Self:
        return cls(
            **file.shared,
            puzzle=file.puzzle() if "puzzle" in file.table else None,
            objection=file.hook("objection"),
            praise=file.table.text("praise"),
        )

    def mark(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        if has_blank(answer):
            return Verdict.of_error(code_errors.blank_left())
        try:
            answer = as_data(answer)
        except TooBigError as big:
            return Verdict.failed(Mistake.WRONG_VALUE, big.reason)
        if objection := self.objection(answer, self.puzzle):
            return Verdict.failed(Mistake.WRONG_VALUE, objection)
        return Verdict(True, self.praise)
