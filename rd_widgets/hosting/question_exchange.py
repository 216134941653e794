"""A question for the whole class, as a pupil's Python knows it, and the pupil's vote."""

from dataclasses import dataclass
from typing import Literal

from markupsafe import Markup

from rd_widgets.common.markup import tag, with_code
from rd_widgets.common.text.translating import typed_prose
from rd_widgets.learning.course_files.briefs import markdown_html

QuestionStage = Literal["open", "closed", "answered"]


@dataclass(frozen=True)
class AskedQuestion:
    id: str
    stage: QuestionStage
    text: str
    is_markdown: bool  # as a prediction's is. What a teacher types in a hurry is not.
    code: str
    options: tuple[str, ...]
    vote: int | None = None  # the pupil's own
    answer: int | None = None  # these two come only once the teacher has shown them
    why: str = ""
    course: str = ""  # of a prediction, which may have translations

    @property
    def html(self) -> Markup:
        return markdown_html(self.text) if self.is_markdown else tag("p", _line(self.text))

    @property
    def options_html(self) -> list[Markup]:
        return [*map(_line, self.options)]


@dataclass(frozen=True)
class Vote:
    question: str  # its id
    option: int


def _line(text: str) -> Markup:
    return with_code(typed_prose(text))
