"""A list of cards for one river, typed in Python."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from markupsafe import Markup

from rd_widgets.common.text import Message
from rd_widgets.execution.code_errors import CodeError
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.learning.course_files.exercise_file import ExerciseFile
from rd_widgets.learning.exercises import paper
from rd_widgets.learning.exercises.exercise import Exercise
from rd_widgets.learning.exercises.verdict import Verdict
from rd_widgets.learning.plans.attempts import PlanAttempt
from rd_widgets.learning.plans.trials import Trial, as_it_stands
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.rules.position import Position


@dataclass(frozen=True, eq=False, kw_only=True)
class TypedCards(Exercise):
    """An `objection` to the position at its end stands in for reaching the goal."""

    kind = "cards"
    bundled_keys = ("puzzle", "trial", "objection", "praise")

    puzzle: Puzzle
    trial: Trial = as_it_stands
    objection: Callable[[Position], str] | None = None
    praise: str = ""

    @classmethod
    def read(cls, file: ExerciseFile) -> Self:
        return cls(
            **file.shared,
            puzzle=file.puzzle(),
            trial=file.trial(),
            objection=file.optional_hook("objection"),
            praise=file.table.text("praise", ""),
        )

    def mark(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        if callable(answer):
            return Verdict.failed(
                Mistake.NOT_A_LIST, Message("exercise.not_a_list", name=self.name)
            )
        attempts = [self._judged(tried) for tried in self.trial(answer, self.puzzle)]
        return Verdict.of_attempts(attempts, self.praise or attempts[0].reason)

    def _judged(self, tried: PlanAttempt) -> PlanAttempt:
        if self.objection is None or not tried.program or tried.result.outcome == "illegal":
            return tried
        if tried.result.outcome == "unfinished":
            whole_round = Message("exercise.play_whole_round", count=tried.puzzle.hand.per_round)
            return replace(tried, error=CodeError(Mistake.TOO_FEW_CARDS, whole_round))
        return replace(tried, objection=self.objection(tried.result.position), is_judged=True)

    def _paper_parts(self) -> Iterator[Markup]:
        if self.puzzle.brief:
            yield paper.parts.text(self.puzzle.brief)
        yield paper.named_rivers([self.puzzle], [paper.facts_for_cards(self.puzzle, self.trial)])
