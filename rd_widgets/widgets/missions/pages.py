"""The mission widget's header, and its whole pages: the map, a lesson's text and the glossary."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from markupsafe import Markup

from rd_widgets.common.errors import RiverError
from rd_widgets.common.templates import Macros
from rd_widgets.common.text import Message, Wording
from rd_widgets.learning.course_files.briefs import markdown_html
from rd_widgets.learning.courses.model import Course, Lesson
from rd_widgets.learning.exercises.exercise import Exercise
from rd_widgets.learning.exercises.kinds.mission import Mission
from rd_widgets.widgets.missions.course_progress import CourseProgress, Stage
from rd_widgets.widgets.missions.film import thumbnail
from rd_widgets.widgets.missions.views import brief, next_button

_MACROS = Macros(__name__)
_COVERS = {"prediction": "?", "written": "✎", "puzzle": "▤"}


class _MapStop(NamedTuple):
    """An exercise, as the map and the header's dots show it."""

    lesson: Lesson
    number: int
    exercise: Exercise
    stage: str
    is_current: bool

    @property
    def sign(self) -> object:
        return "✓" if self.stage == Stage.DONE else self.number

    @property
    def spoken(self) -> Message:
        return Message(f"screen.stage_{self.stage}", title=self.exercise.title)

    @property
    def about(self) -> Message:
        level = _level(self.lesson, self.exercise)
        return Message("screen.about", kind=_kind(self.exercise), level=level)

    @property
    def cover(self) -> Wording:
        return _cover(self.exercise)


class CoursePages:
    """`has_glossary` says whether to offer a button for one."""

    def __init__(self, course: Course, progress: CourseProgress, has_glossary: bool) -> None:
        self._course, self._progress, self._has_glossary = course, progress, has_glossary

    def map_header(self) -> Markup:
        return _MACROS.map_header(self._course, self._progress, self._has_glossary)

    def header(self, title: Wording) -> Markup:
        """For a page of text, or free play."""
        return _MACROS.header(title, self._has_glossary)

    def exercise_header(self, exercise: Exercise) -> Markup:
        lesson = self._course.lesson_of(exercise.name)
        return _MACROS.exercise_header(lesson, self._stops(lesson, exercise), self._has_glossary)

    def heading(self, exercise: Exercise) -> Markup:
        """An exercise's title, tier and lesson."""
        lesson = self._course.lesson_of(exercise.name)
        return _MACROS.heading(exercise.title, _level(lesson, exercise), lesson_title(lesson))

    def map(self, chosen: Lesson) -> Markup:
        """Every lesson on the left, and the exercises of one of them on the right."""
        stops = self._stops(chosen, self._progress.where_stopped())
        title, welcome = lesson_title(chosen), self._welcome(chosen)
        return _MACROS.map(self._course, self._progress, chosen, title, welcome, stops)

    def reading(self, markdown: str, onwards: Wording) -> Markup:
        """A page of text, with a button that leads on."""
        return _MACROS.reading(markdown_html(markdown, self._course.folder), onwards)

    def cells_to_copy(self, exercise: Exercise, cells: Iterable[str]) -> Markup:
        """For an exercise that is answered in a notebook."""
        task = markdown_html(exercise.brief, exercise.folder)
        return _MACROS.cells_to_copy(task, cells, next_button())

    def _welcome(self, chosen: Lesson) -> Markup | None:
        """The course's introduction, for a pupil who is about to begin it."""
        course = self._course
        if not course.intro or chosen is not course.lessons[0] or self._progress.has_begun:
            return None
        return brief(markdown_html(course.intro, course.folder))

    def _stops(self, lesson: Lesson, current: Exercise | None) -> Iterator[_MapStop]:
        progress = self._progress
        for number, exercise in enumerate(lesson.exercises, 1):
            stage = "missed" if progress.is_missed(exercise) else progress.stage(exercise)
            yield _MapStop(lesson, number, exercise, stage, exercise is current)


def lesson_title(lesson: Lesson) -> Message:
    return Message("screen.lesson_title", number=lesson.number, title=lesson.title)


def _level(lesson: Lesson, exercise: Exercise) -> Message:
    is_review = any(each is exercise for each in lesson.review)
    return Message("screen.review" if is_review else f"screen.tier_{exercise.tier}")


def _kind(exercise: Exercise) -> Message:
    if exercise.kind in ("mission", "order", *_COVERS):
        return Message(f"screen.kind_{exercise.kind}")
    return Message("screen.kind_code")


def _cover(exercise: Exercise) -> Wording:
    with suppress(RiverError):  # a river that cannot be built is reported when it is opened
        if isinstance(exercise, Mission) and exercise.has_board:
            return thumbnail(exercise.rivers[0])
    return _COVERS.get(exercise.kind, "</>")
