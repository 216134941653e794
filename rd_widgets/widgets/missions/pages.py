"""The mission widget's header, and its whole pages: the map, a lesson's text and the glossary."""

from collections.abc import Iterator
from contextlib import suppress

from markupsafe import Markup

from rd_widgets.common.errors import RiverError
from rd_widgets.common.markup import html, tag
from rd_widgets.common.text import Message, Wording
from rd_widgets.learning.courses.briefs import markdown_html
from rd_widgets.learning.courses.exercise import Exercise
from rd_widgets.learning.courses.missions import Mission
from rd_widgets.learning.courses.model import Course, Lesson
from rd_widgets.widgets.missions.course_progress import CourseProgress, Stage
from rd_widgets.widgets.missions.elements import button, element, gap
from rd_widgets.widgets.missions.film import thumbnail
from rd_widgets.widgets.missions.screen import local_button
from rd_widgets.widgets.missions.views import brief

_COVERS = {"prediction": "?", "written": "✎", "puzzle": "▤"}


class CoursePages:
    """`has_glossary` says whether to offer a button for one."""

    def __init__(self, course: Course, progress: CourseProgress, has_glossary: bool) -> None:
        self._course, self._progress = course, progress
        self._glossary = button("glossary", Message("screen.glossary")) if has_glossary else None

    def map_header(self) -> Markup:
        exercises, stopped = self._course.exercises.values(), self._progress.where_stopped()
        done = self._progress.count_done(exercises)
        onwards = Message("screen.go_on" if self._progress.has_begun else "screen.begin")
        return html(
            tag("h2", self._course.title),
            tag("span", Message("screen.score", done=done, count=len(exercises)), css="rd-tier"),
            gap(),
            button("about", Message("screen.about_course")) if self._course.intro else None,
            local_button("my_work", Message("my_work.title")),
            self._glossary,
            button("free_play", Message("screen.free_play")),
            stopped and button("go_on", onwards, css="rd-main", title=stopped.title),
            _enlarge(),
        )

    def header(self, title: Wording) -> Markup:
        """For a page of text, or free play."""
        return self._bar(tag("h2", title), gap())

    def exercise_header(self, exercise: Exercise) -> Markup:
        lesson = self._course.lesson_of(exercise.name)
        dots = tag("nav", *self._dots(lesson, exercise), css="rd-dots")
        return self._bar(dots, gap(), _read_button(lesson))

    def heading(self, exercise: Exercise) -> Markup:
        """An exercise's title, tier and lesson."""
        lesson = self._course.lesson_of(exercise.name)
        tier = tag("span", _level(lesson, exercise), css="rd-tier")
        return html(tag("h2", exercise.title), tier, lesson_title(lesson))

    def map(self, chosen: Lesson) -> Markup:
        """Every lesson on the left, and the exercises of one of them on the right."""
        lessons = (self._lesson_button(each, each is chosen) for each in self._course.lessons)
        stopped = self._progress.where_stopped()
        stops = (
            self._stop(chosen, number, exercise, exercise is stopped)
            for number, exercise in enumerate(chosen.exercises, 1)
        )
        lesson = tag(
            "section",
            self._welcome(chosen),
            tag("header", tag("h3", lesson_title(chosen)), _read_button(chosen)),
            tag("div", *stops, css="rd-stops"),
            css="rd-lesson",
        )
        return tag("div", tag("nav", *lessons, css="rd-lessons"), lesson, css="rd-map")

    def reading(self, markdown: str, onwards: Wording) -> Markup:
        """A page of text, with a button that leads on."""
        text = markdown_html(markdown, self._course.folder)
        read_on = local_button("read_on", Message("screen.read_on"), css="rd-main rd-next")
        return html(
            element("article", text, css="rd-reading rd-prose", tabindex=0),
            tag("footer", read_on, button("close", onwards, css="rd-main")),
        )

    def _welcome(self, chosen: Lesson) -> Markup | None:
        """The course's introduction, for a pupil who is about to begin it."""
        course = self._course
        if not course.intro or chosen is not course.lessons[0] or self._progress.has_begun:
            return None
        return brief(markdown_html(course.intro, course.folder))

    def _state(self, exercise: Exercise) -> str:
        return "missed" if self._progress.is_missed(exercise) else self._progress.stage(exercise)

    def _bar(self, *parts: Markup | None) -> Markup:
        return html(button("map", Message("screen.lessons")), *parts, self._glossary, _enlarge())

    def _dots(self, lesson: Lesson, current: Exercise) -> Iterator[Markup]:
        for number, exercise in enumerate(lesson.exercises, 1):
            stage = self._state(exercise)
            name = _spoken(exercise, stage)
            yield button(
                "open",
                "✓" if stage == Stage.DONE else number,
                value=exercise.name,
                css=f"rd-dot rd-{stage}",
                title=name,
                aria_label=name,
                aria_current=exercise is current,
            )

    def _lesson_button(self, lesson: Lesson, is_chosen: bool) -> Markup:
        done, count = self._progress.count_done(lesson.exercises), len(lesson.exercises)
        filled = element("span", style=f"width: {100 * done // max(count, 1)}%")
        return button(
            "choose",
            tag("span", lesson.number, css="rd-number"),
            tag("span", lesson.title, css="rd-lesson-name"),
            tag("span", filled, css="rd-meter"),
            tag("small", Message("screen.lesson_score", done=done, count=count)),
            value=lesson.number,
            css="rd-done" if 0 < done == count else "",
            aria_current=is_chosen,
        )

    def _stop(self, lesson: Lesson, number: int, exercise: Exercise, is_next: bool) -> Markup:
        stage = self._state(exercise)
        about = Message("screen.about", kind=_kind(exercise), level=_level(lesson, exercise))
        look = f"rd-preview rd-for-{exercise.kind}"
        return button(
            "open",
            element("span", _cover(exercise), css=look, aria_hidden=True),
            tag("span", "✓" if stage == Stage.DONE else number, css="rd-number"),
            tag("b", exercise.title),
            tag("small", about),
            value=exercise.name,
            css=f"rd-stop rd-{stage}",
            aria_label=_spoken(exercise, stage),
            aria_current=is_next,
        )


def lesson_title(lesson: Lesson) -> Message:
    return Message("screen.lesson_title", number=lesson.number, title=lesson.title)


def _enlarge() -> Markup:
    name = Message("screen.full_screen")
    return local_button("enlarge", "⤢", title=name, aria_label=name)


def _read_button(lesson: Lesson) -> Markup | None:
    label = Message("screen.read_lesson")
    return button("read", label, value=lesson.number) if lesson.intro else None


def _spoken(exercise: Exercise, stage: str) -> Message:
    return Message(f"screen.stage_{stage}", title=exercise.title)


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
