"""A written answer, which only a teacher can judge."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from rd_widgets.common.text import Message, Wording
from rd_widgets.execution.code_errors import CodeError
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.learning.exercises import paper
from rd_widgets.learning.exercises.exercise import Exercise, KeyEntry
from rd_widgets.learning.exercises.verdict import Verdict
from rd_widgets.puzzles.solver.limits import Limit

_LINES_ON_PAPER = 4


@dataclass(frozen=True, eq=False, kw_only=True)
class WrittenAnswer(Exercise):
    """A pass says no more than that something was written."""

    kind = "written"
    unjudged_keys = ("answer",)

    @property
    def is_text(self) -> bool:
        """In a lesson's page it is the value of a variable."""
        return not self.in_page

    def mark(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        if not isinstance(answer, str) or answer.strip() in ("", "...", self.starter.strip()):
            reason = Message("exercise.nothing_written")
            return Verdict.of_error(CodeError(Mistake.NOT_FINISHED, reason))
        return Verdict(True, Message("exercise.written"))

    def faults(self, seeds: Sequence[int]) -> Iterator[Wording]:
        return iter(())

    def constructs_used(self) -> set[str]:
        return set()

    def _paper_parts(self) -> Iterator[Markup]:
        if self.is_text:
            yield paper.parts.text(self.starter)
        yield paper.parts.ruled(_LINES_ON_PAPER)

    def in_key(self, heading: str, limit: Limit) -> KeyEntry:
        answer = self.answer or Message("worksheet.no_model")
        return KeyEntry(paper.parts.section(heading, paper.parts.text(answer)))
