"""Reading a course folder: its `course.toml`, and the exercises that it names."""

import os
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import get_args

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import read_text
from rd_widgets.common.text import Message, Wording, did_you_mean, quoted, say
from rd_widgets.common.text.user_text import alphabetical
from rd_widgets.learning.course_files.folder import (
    COURSE_FILE,
    EXERCISES_FOLDER,
    FolderFiles,
    exercise_name,
    name_in_lesson,
)
from rd_widgets.learning.course_files.river_keys import find_puzzle, open_puzzle
from rd_widgets.learning.course_files.tables import (
    FolderTable,
    errors_in,
    is_python_name,
    peek,
    read_data,
)
from rd_widgets.learning.courses.answer_cells import THIS_COURSE, starter_cells
from rd_widgets.learning.courses.lesson_pages import page_cells
from rd_widgets.learning.courses.model import Course, Lesson
from rd_widgets.learning.exercises.exercise import Exercise, Tier
from rd_widgets.learning.exercises.kinds.puzzle import CardPuzzle
from rd_widgets.learning.exercises.kinds.written import WrittenAnswer
from rd_widgets.learning.exercises.reading import PlaceInCourse, exercise_from
from rd_widgets.learning.missions.constructs import CONSTRUCTS
from rd_widgets.learning.missions.vocabulary import VOCABULARY
from rd_widgets.puzzles.catalogue import puzzle_names

COPY_KEY = "handed_out"  # only a pupils' copy has it
OLD_NAMES_KEY = "old_names"
MOST_EXERCISES = 1000
MOST_LESSONS = MOST_GROUPS = 100

BundledCourses = Mapping[str, Callable[[], Course]]  # by name

FILE_KEYS = (
    "format",
    "id",
    "title",
    "intro",
    "lessons",
    "groups",
    "files",
    OLD_NAMES_KEY,
    COPY_KEY,
)
LESSON_KEYS = (
    *("title", "intro", "teaches", "review", "exercises", "puzzles", "notebook", "starters"),
    "test",
)


def read_course(
    files: FolderFiles,
    bundled: BundledCourses,
    called: str = THIS_COURSE,
    unreadable: dict[str, Wording] | None = None,
    *,
    may_be_empty: bool = False,
) -> Course:
    """The course in a folder, which may borrow from `bundled` ones. Raises `RiverError`.

    `called` is how its notebooks name it. With `unreadable`, an exercise that cannot be read is
    noted there by name, and an empty question takes its place.
    """
    folder, file = files.folder, files.named(COURSE_FILE)
    if not os.path.lexists(file):
        raise RiverError(Message("course_file.no_course_file", folder=folder, file=COURSE_FILE))
    data = read_data(file)
    with errors_in(file):
        table = FolderTable(data, FILE_KEYS)
        table.check_counts(lessons=MOST_LESSONS, groups=MOST_GROUPS)
        id = table.text("id")
        title, intro = map(files.authored, (table.text("title") or id, table.code("intro")))
        if not re.fullmatch(r"[^/\n\t]{1,60}", id):
            raise table.error("id", Message("course_file.bad_id"))
        lesson_keys = (*LESSON_KEYS, "page") if files.hooks else LESSON_KEYS
        tables = [
            FolderTable(lesson, lesson_keys, ("lessons", number))
            for number, lesson in enumerate(table.items("lessons"), 1)
        ]
    reader = _LessonReader(files, bundled, called, unreadable, is_copy=COPY_KEY in data)
    lessons = [reader.lesson(number, each) for number, each in enumerate(tables, 1)]
    if unlisted := reader.unlisted():
        heading = say("course_file.more_exercises") if lessons else title
        starters = tuple(starter_cells(unlisted, called))
        lessons.append(Lesson(len(lessons) + 1, heading, unlisted, starters=starters))
    with errors_in(file):
        if not (reader.exercises or may_be_empty):
            raise RiverError(Message("course_file.empty", folder=EXERCISES_FOLDER))
        groups = _read_groups(table, lessons)
        old_names = read_old_names(table, reader.exercises)
    return Course(id, title, tuple(lessons), intro, groups, folder, old_names)


def read_old_names(table: FolderTable, names: Collection[str]) -> dict[str, str]:
    """Of the exercises that have these `names` now. No two of them may share their work."""
    old_names: dict[str, str] = {}
    for name, old in table.mapping(OLD_NAMES_KEY).items():
        if not (isinstance(old, str) and is_python_name(old)):
            cause = Message("course_file.not_an_old_name", name=quoted(old))
            raise table.error(f"{OLD_NAMES_KEY}.{name}", cause)
        if name in names and name != old:
            if old in names or old in old_names.values():
                cause = Message("course_file.old_name_taken", name=name, old=old)
                raise table.error(f"{OLD_NAMES_KEY}.{name}", cause)
            old_names[name] = old
    return old_names


def has_course(folder: Path) -> bool:
    """Whether a folder has a course's file, sound or not, and not just a puzzle of that name."""
    with suppress(RiverError):
        return peek(read_data(folder / COURSE_FILE), "you") is None
    return os.path.lexists(folder / COURSE_FILE)


def is_copy(folder: Path | None) -> bool:
    """Whether a folder was handed out."""
    with suppress(RiverError):
        return folder is not None and COPY_KEY in read_data(folder / COURSE_FILE)
    return False


def commands_on_offer(taught: Collection[str]) -> tuple[str, ...]:
    """In a mission that does not say: those that have been taught or, if none has, all."""
    return tuple(each for each in VOCABULARY if each in taught) or VOCABULARY


def exercise_files(files: FolderFiles) -> dict[str, Path]:
    """By name, in alphabetical order."""
    if len(files.exercises) > MOST_EXERCISES:
        raise RiverError(Message("course_file.too_many_exercises", most=MOST_EXERCISES))
    names = sorted(files.exercises, key=alphabetical)
    return {exercise_name(Path(name)): files.named(f"{EXERCISES_FOLDER}/{name}") for name in names}


class _LessonReader:
    """Reads lessons in order, since each builds on what those before it teach."""

    def __init__(
        self,
        folder: FolderFiles,
        bundled: BundledCourses,
        called: str,
        unreadable: dict[str, Wording] | None,
        *,
        is_copy: bool,
    ) -> None:
        self._is_copy = is_copy
        self._folder, self._bundled = folder, bundled
        self._called, self._unreadable = called, unreadable
        self._file = folder.folder / COURSE_FILE
        self._files = exercise_files(folder)
        self._taught: set[str] = set()
        self.exercises: dict[str, Exercise] = {}

    def lesson(self, number: int, table: FolderTable) -> Lesson:
        with errors_in(self._file):
            title, intro = map(self._folder.authored, (table.text("title"), table.code("intro")))
            teaches, notebook = table.some_of("teaches", CONSTRUCTS), self._notebook(table)
            as_handed_out, is_test = table.exact_texts("starters"), table.switch("test")
            page = self._folder.named(table.text("page")) if "page" in table else None
        self._taught.update(teaches)
        review, main, puzzles = (
            self._listed(table, key, in_page=page is not None)
            for key in ("review", "exercises", "puzzles")
        )
        exercises = (*review, *main, *puzzles)
        starters = (*as_handed_out, *starter_cells(exercises, self._called))
        if page:
            cells = page_cells(read_text(page), self.exercises, self._called)
            starters = tuple(cell.text for cell in cells if cell.kind == "code")
        return Lesson(
            number, title, exercises, notebook, intro, review, teaches, starters, is_test, page
        )

    def unlisted(self) -> tuple[Exercise, ...]:
        found = {name: self._own(name) for name in self._files if name not in self.exercises}
        self.exercises |= found
        return tuple(found.values())

    def _listed(self, table: FolderTable, key: str, *, in_page: bool) -> tuple[Exercise, ...]:
        with errors_in(self._file):
            names = table.texts(key)
        found = []
        for written in names:
            name = name_in_lesson(written)
            is_own = name in self._files and key != "puzzles"
            own = self._own(name, in_page=in_page) if is_own else None
            with errors_in(self._file), table.about(key):
                exercise = own or (self._puzzle if key == "puzzles" else self._borrowed)(written)
                if exercise.name in self.exercises or (not own and exercise.name in self._files):
                    raise RiverError(Message("course_file.listed_twice", name=exercise.name))
            self.exercises[exercise.name] = exercise
            found.append(exercise)
        return tuple(found)

    def _own(self, name: str, *, in_page: bool = False) -> Exercise:
        path = self._files[name]
        place = PlaceInCourse(
            commands_on_offer(self._taught), self.exercises, in_page, self._is_copy
        )
        try:
            return exercise_from(read_data(path), path, self._folder, place)
        except RiverError as error:
            if self._unreadable is None:
                raise
            self._unreadable[name] = error.reason
            return WrittenAnswer(name, name)

    def _borrowed(self, written: str) -> Exercise:
        """A bundled exercise, as `name` or `course/name`, or else a puzzle."""
        source, _, name = written.rpartition("/")
        if written.casefold().endswith(".toml") or written in puzzle_names():
            return self._puzzle(written)
        courses = [load() for each, load in self._bundled.items() if source in ("", each)]
        match [course for course in courses if name in course.exercises]:
            case [course]:
                return course.exercises[name]
            case [_, _, *_] as several:
                choices = [quoted(course.progress_key(name)) for course in several]
                raise RiverError(Message("course_file.which_course", name=name, choices=choices))
        advice = did_you_mean(name, self._files) or did_you_mean(
            name, [*(each for course in courses for each in course.exercises), *puzzle_names()]
        )
        raise RiverError(Message("course_file.no_exercise", name=quoted(written), advice=advice))

    def _puzzle(self, written: str) -> Exercise:
        return CardPuzzle.of(open_puzzle(find_puzzle(written, self._folder)))

    def _notebook(self, table: FolderTable) -> Path | None:
        if "notebook" not in table:
            return None
        with table.about("notebook"):
            path = self._folder.named(table.text("notebook"))
            if not os.path.lexists(path):
                raise RiverError(Message("file.missing", path=path))
        return path


def _read_groups(table: FolderTable, lessons: Sequence[Lesson]) -> dict[str, tuple[str, ...]]:
    """A group lists exercises, tiers and lessons. An exercise's name wins over a tier's."""
    exercises = [each for lesson in lessons for each in lesson.exercises]
    names = {tier: [e.name for e in exercises if e.tier == tier] for tier in get_args(Tier)}
    names |= {f"lesson-{each.number}": [e.name for e in each.exercises] for each in lessons}
    names |= {each.name: [each.name] for each in exercises}
    groups = {}
    for group, listed in table.mapping("groups").items():
        entry = FolderTable({"exercises": listed}, ["exercises"], ("groups", group))
        written = entry.texts("exercises")
        for name in written:
            if name not in names:
                advice = did_you_mean(name, names)
                cause = Message("course_file.no_exercise", name=quoted(name), advice=advice)
                raise table.error(f"groups.{group}", cause)
        groups[group] = tuple(dict.fromkeys(name for each in written for name in names[each]))
    return groups
