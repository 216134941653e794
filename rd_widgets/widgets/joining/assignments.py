"""What a pupil has been set: how far they have come in each thing, and the widget that opens it."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, Wording, say
from rd_widgets.hosting.exchange import PUZZLES, SetWork
from rd_widgets.hosting.joining.membership import Membership
from rd_widgets.hosting.joining.verdicts import class_mark, objection, remarks
from rd_widgets.learning.courses.bundled import FIRST_COURSE, load_course
from rd_widgets.learning.work.exercise_work import key_of
from rd_widgets.learning.work.store import Store
from rd_widgets.puzzles.catalogue import chapter_of, chapters
from rd_widgets.widgets.base.panel import Panel
from rd_widgets.widgets.joining.paper_panel import PaperPanel
from rd_widgets.widgets.missions.course_panel import MissionPanel
from rd_widgets.widgets.missions.course_progress import CourseProgress, Tally


class ExerciseRemark(NamedTuple):
    name: str
    title: str
    words: Message


class Overview(NamedTuple):
    """One `SetWork`, as the pupil's list shows it. With a `fault` it cannot be opened."""

    set_work: SetWork
    tally: Tally
    has_begun: bool = False
    remarks: tuple[ExerciseRemark, ...] = ()
    notebooks: tuple[tuple[str, str], ...] = ()  # the title and path of each lesson that has one
    next_notebook: str | None = None  # that of the first exercise that is not done
    fault: Wording | None = None

    @property
    def is_done(self) -> bool:
        return 0 < self.tally.total <= self.tally.done

    @property
    def due(self) -> Message | None:
        if self.set_work.is_paper:
            left = self.set_work.minutes_left
            return Message("tests.minutes_left", count=left) if left else Message("tests.is_open")
        with suppress(ValueError):
            day = date.fromisoformat(self.set_work.due)
            is_late = day < date.today() and not self.is_done
            weekday = Message(f"daily.weekday_{day.weekday()}")
            month = Message(f"access.month_{day.month}")
            words = Message("access.date", weekday=weekday, day=day.day, month=month)
            return Message("joining.was_due" if is_late else "joining.due", day=words)
        return None


def overviews(membership: Membership) -> list[Overview]:
    """With nothing set, what any pupil can do."""
    return [_overview(membership, each) for each in membership.set_work or _free_choice()]


def opened(membership: Membership, set_work: SetWork, name: str | None) -> Panel:
    """At the exercise of this name, or else where the pupil stopped. Raises `RiverError`."""
    store = membership.store
    if set_work.course == PUZZLES:
        from rd_widgets.widgets.puzzles.picker import PickerPanel  # ipycanvas is slow to load

        pairs = zip(set_work.names, set_work.keys, strict=False)
        name = name or next((each for each, key in pairs if not _is_solved(store, key)), None)
        chosen = [chapter_of(set_work.title, set_work.names)] if set_work.names else chapters()
        return PickerPanel(chosen, store, name)
    course = membership.courses.course_of(set_work)
    if set_work.is_paper:
        return PaperPanel(course, store, name)
    exercise = course.exercises.get(name or "")
    return MissionPanel(course, store, exercise=exercise, goes_on=exercise is None)


def contents_of(membership: Membership, set_work: SetWork) -> object:
    """What a correction changes. A course's edition also changes when more of it is set."""
    with suppress(RiverError):
        return [
            (
                lesson.intro,
                each.name,
                each.version,
                each.title,
                each.brief,
                each.hints,
                each.starter,
            )
            for lesson in membership.courses.course_of(set_work).lessons
            for each in lesson.exercises
        ]
    return set_work.names


def _overview(membership: Membership, set_work: SetWork) -> Overview:
    store = membership.store
    has_begun = any(store.progress.at(key).attempts for key in set_work.keys)
    overview = Overview(
        set_work, Tally(len(set_work.names)), has_begun, tuple(_remarks(store, set_work))
    )
    if set_work.course == PUZZLES:
        solved = sum(_is_solved(store, key) for key in set_work.keys)
        return overview._replace(tally=overview.tally._replace(right=solved))
    try:
        course = membership.courses.course_of(set_work)
    except RiverError as error:
        return overview._replace(fault=error.reason)
    if set_work.is_paper:
        answered = sum(bool(store.progress.at(key).attempts) for key in set_work.keys)
        return overview._replace(tally=overview.tally._replace(written=answered))
    progress = CourseProgress(store, course)
    unfinished = (one for one in course.lessons if progress.to_do(one.required))
    lesson = next(unfinished, course.lessons[0]) if course.lessons else None
    return overview._replace(
        tally=progress.tally(),
        next_notebook=lesson.page_notebook if lesson else None,
        notebooks=tuple((one.title, path) for one in course.lessons if (path := one.page_notebook)),
    )


def _remarks(store: Store, set_work: SetWork) -> Iterator[ExerciseRemark]:
    for name, title, key in zip(set_work.names, set_work.titles, set_work.keys, strict=False):
        for words in filter(None, [objection(store, key), *remarks(store, key)]):
            yield ExerciseRemark(name, title, words)


def _is_solved(store: Store, key: str) -> bool:
    mark, puzzle = class_mark(store, key), store.progress.at(key).puzzle
    return bool(puzzle and puzzle.solution) if mark is None else mark


def _free_choice() -> tuple[SetWork, ...]:
    course = load_course(FIRST_COURSE)
    exercises = course.exercises.values()
    titles, keys = (tuple(e.title for e in exercises), tuple(key_of(course, e) for e in exercises))
    return (
        SetWork(FIRST_COURSE, course.title, FIRST_COURSE, tuple(course.exercises), titles, keys),
        SetWork(PUZZLES, say("joining.puzzles"), PUZZLES, (), (), ()),
    )
