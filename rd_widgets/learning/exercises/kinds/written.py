"""A written answer, which only a teacher can judge."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from rd_widgets.common.text import Message, Wording
from rd_widgets.execution.code_errors import CodeError
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.learning.course_files.briefs import markdown_html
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

    def on_paper(self, heading: Wording) -> Markup:
        parts = paper.parts
        starter = parts.text(self.starter) if self.is_text else None
        brief = parts.task(self._brief_on_paper())
        return parts.section(heading, brief, starter, parts.ruled(_LINES_ON_PAPER))

    def in_key(self, heading: Wording, limit: Limit) -> KeyEntry:
        parts = paper.parts
        if self.answer is None:
            return KeyEntry(parts.section(heading, parts.text(Message("worksheet.no_model"))))
        return KeyEntry(parts.section(heading, parts.task(markdown_html(self.answer, self.folder))))
