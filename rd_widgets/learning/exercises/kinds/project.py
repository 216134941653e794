"""A program of the pupil's own design, which a teacher reads against a rubric."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Self

from markupsafe import Markup

from rd_widgets.common.markup import html, tag
from rd_widgets.common.text import Message, Wording, sentences
from rd_widgets.common.text.spaces import with_plain_spaces
from rd_widgets.execution.code_errors import CodeError
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.execution.sources import code_lines, nodes_of
from rd_widgets.learning.console.cases import ConsoleCase
from rd_widgets.learning.course_files.briefs import markdown_html
from rd_widgets.learning.course_files.case_keys import read_case
from rd_widgets.learning.course_files.exercise_file import ExerciseFile
from rd_widgets.learning.course_files.picture_key import ProgramPicture, read_picture_key
from rd_widgets.learning.exercises import console_paper, paper
from rd_widgets.learning.exercises.exercise import KeyEntry
from rd_widgets.learning.exercises.lone_runs import error_in_run
from rd_widgets.learning.exercises.verdict import Verdict
from rd_widgets.learning.exercises.whole_program import WholeProgram, read_style
from rd_widgets.learning.missions.constructs import construct_name, places_at_work
from rd_widgets.puzzles.solver.limits import Limit

MOST_CRITERIA = 12


@dataclass(frozen=True, eq=False, kw_only=True)
class Project(WholeProgram):
    """A pass says only that it runs as far as its first question, and has what is asked for."""

    kind = "project"
    public_keys = ("rubric", "files", "must_use", "picture")
    unjudged_keys = ("answer", "rubric", "picture")

    rubric: tuple[str, ...] = ()  # in Markdown
    case: ConsoleCase
    picture: ProgramPicture = field(default_factory=dict)

    @classmethod
    def read(cls, file: ExerciseFile) -> Self:
        table = file.table
        table.check_counts(rubric=MOST_CRITERIA)
        rubric = table.codes("rubric")
        return cls(
            **file.shared,
            rubric=tuple(map(file.folder.authored, rubric)),
            case=read_case(table),
            goal=read_style(table),
            picture=read_picture_key(table),
        )

    def lines_to_order(self) -> tuple[str, ...]:
        return ()

    def mark(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        if not isinstance(answer, str) or code_lines(answer) in ((), code_lines(self.starter)):
            return Verdict.of_error(CodeError(Mistake.NOT_FINISHED, Message("project.not_begun")))
        if error := error_in_run(answer, self.case):
            return Verdict.of_error(error)
        used = places_at_work(list(nodes_of(with_plain_spaces(answer))), printing_counts=True)
        if missing := [construct_name(each) for each in self.goal.must_use if each not in used]:
            reason = Message("project.must_use", constructs=missing)
            return Verdict.of_error(CodeError(Mistake.NOT_AS_ASKED, reason))
        return Verdict(True, Message("project.handed_in"))

    def _answers_fault(self, seeds: Sequence[int]) -> Wording | None:
        return None if self.answer is None else super()._answers_fault(seeds)

    def markdown(self) -> list[str]:
        return [*super().markdown(), *self.rubric]

    def rubric_html(self) -> Markup:
        points = (tag("li", markdown_html(each, self.folder)) for each in self.rubric)
        return tag("ul", *points, css="rd-rubric") if self.rubric else html()

    def _paper_parts(self) -> Iterator[Markup]:
        yield paper.parts.demands(sentences(*self.goal.demands()))
        yield console_paper.given(self.case)
        yield self.rubric_html()

    def in_key(self, heading: Wording, limit: Limit) -> KeyEntry:
        parts = paper.parts
        example = parts.code(self.answer) if self.answer else html()
        return KeyEntry(parts.section(heading, self.rubric_html(), example))
