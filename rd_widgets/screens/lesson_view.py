"""A lesson's text, beside the one of its examples that is being tried. Nothing in it is saved."""

from functools import partial

from markupsafe import Markup

from rd_widgets.common.templates import Macros
from rd_widgets.common.text import Message
from rd_widgets.learning.course_files.briefs import markdown_html
from rd_widgets.learning.courses.examples import Example
from rd_widgets.learning.courses.model import Course, Lesson
from rd_widgets.screens import views
from rd_widgets.screens.example_view import ExampleView

_MACROS = Macros(__name__, run_button=views.run_button)


class LessonView(ExampleView):
    """`onwards` is what the button that closes it says."""

    def __init__(self, course: Course, lesson: Lesson, examples: list[Example]) -> None:
        super().__init__(course, lesson, examples[0], lesson_key(lesson))
        self._examples = examples
        self.onwards = Message("screen.start")
        self._draw_text = partial(markdown_html, lesson.intro, course.folder)
        self._lesson_text = self._text_with_buttons()

    def change_language(self) -> None:
        super().change_language()
        self._lesson_text = self._text_with_buttons()

    def _text_with_buttons(self) -> Markup:
        examples = enumerate(self._examples)
        return self._draw_text({each.block: _MACROS.try_button(at) for at, each in examples})

    def regions(self) -> views.Regions:
        return super().regions() | {
            "task": _MACROS.text(self._lesson_text, self.onwards),
            "actions": _MACROS.actions(self.onwards),
        }

    def handlers(self) -> views.Handlers:
        return {**super().handlers(), "example": lambda at: self._try(int(at))}

    def _try(self, at: int) -> None:
        self._open(self._examples[at])
        self._run("play")


def lesson_key(lesson: Lesson) -> str:
    return f"lesson {lesson.number}"  # not ours
