"""A course: lessons of exercises. Checking, progress and marking are each given one."""

import ast
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from rd_widgets.common.errors import RiverError
from rd_widgets.common.notebook_files import read_code_cells
from rd_widgets.common.text import Message, did_you_mean, quoted, say, suggestion
from rd_widgets.common.text.user_text import whole_number
from rd_widgets.execution.sources import nodes_of
from rd_widgets.learning.courses.answer_cells import followed_by
from rd_widgets.learning.courses.check_calls import checks_in
from rd_widgets.learning.exercises.exercise import Exercise
from rd_widgets.puzzles.catalogue import PuzzleSource, load_puzzle
from rd_widgets.puzzles.model import Puzzle


class Lesson(NamedTuple):
    number: int
    title: str
    exercises: tuple[Exercise, ...]
    notebook: Path | None = None  # its teacher's own
    intro: str = ""  # in Markdown
    review: tuple[Exercise, ...] = ()  # those of `exercises` that open it, on earlier lessons
    teaches: tuple[str, ...] = ()  # the constructs and commands that are new in it
    starters: tuple[str, ...] = ()  # the code cells that are made for it
    is_test: bool = False  # a pupil who has passed is not shown the model answer
    page: Path | None = None  # see lesson_pages.py
    is_picked: bool = False  # a teacher has set some of its exercises, and left others out

    @property
    def required(self) -> tuple[Exercise, ...]:
        """Its core. If it has none, or a teacher has picked them, all of its exercises."""
        core = tuple(each for each in self.exercises if each.tier == "core")
        return core if core and not self.is_picked else self.exercises

    @property
    def pupils_title(self) -> str:
        """A test whose answers are on the pupil's computer is only practice."""
        is_practice = self.is_test and any(each.answer for each in self.exercises)
        return say("screen.practice", title=self.title) if is_practice else self.title

    @property
    def extras(self) -> tuple[Exercise, ...]:
        required = self.required
        return tuple(each for each in self.exercises if each not in required)

    def label_of(self, exercise: Exercise) -> Message | None:
        """What pupils read. Support and stretch look alike, since a neighbour reads it too."""
        if exercise in self.review:
            return Message("screen.review")
        return None if exercise in self.required else Message("screen.extra")

    @property
    def page_notebook(self) -> str | None:
        """Where the notebook of its page is, among those that come with the package."""
        return f"lessons/{self.page.stem}.ipynb" if self.page else None


@dataclass(frozen=True, eq=False, repr=False)
class Course:
    """Progress is kept under its `id`, so two courses may each have an exercise of one name."""

    id: str
    title: str
    lessons: tuple[Lesson, ...]
    intro: str = ""  # in Markdown
    groups: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # the exercises set to each
    folder: Path | None = None  # if it was read from one
    old_names: Mapping[str, str] = field(default_factory=dict)  # of renamed exercises, by their new

    @cached_property
    def exercises(self) -> dict[str, Exercise]:
        """The exercises by name, in course order."""
        return {each.name: each for lesson in self.lessons for each in lesson.exercises}

    @property
    def route(self) -> tuple[Lesson, ...]:
        """The lessons that a pupil is led through. A test is taken when the teacher says."""
        return tuple(each for each in self.lessons if not each.is_test) or self.lessons

    @cached_property
    def handed_out(self) -> tuple[tuple[str, ...], ...]:
        """The code cells of each lesson's notebook, and of any others that pupils may hold."""
        paths = filter(None, (lesson.notebook for lesson in self.lessons))
        made = filter(None, (lesson.starters for lesson in self.lessons))
        return (*map(read_code_cells, paths), *made)

    def exercise(self, name: object) -> Exercise:
        """The exercise with this name. Raises `RiverError`."""
        if not isinstance(name, str):
            raise RiverError(Message("exercise.needs_quotes"))
        if name not in self.exercises:
            advice = did_you_mean(name, self.exercises) or Message("exercise.use_lessons_name")
            raise RiverError(Message("exercise.unknown", name=quoted(name), advice=advice))
        return self.exercises[name]

    def chosen(self, names: Iterable[object]) -> list[Exercise]:
        """The exercises of these names and lesson numbers, or else all. Raises `RiverError`."""
        lessons = {lesson.number: lesson.exercises for lesson in self.lessons}
        found: list[Exercise] = []
        for name in names:
            number = whole_number(name)
            if isinstance(name, str) and (name in self.exercises or number is None):
                found.append(self.exercise(name))
            elif number in lessons:
                found += lessons[number]
            else:
                wanted, title = quoted(name), self.title
                raise RiverError(
                    Message("exercise.no_lesson", course=title, lesson=wanted, numbers=lessons)
                )
        return list(({each.name: each for each in found} or self.exercises).values())

    def lesson_of(self, name: str) -> Lesson:
        """The lesson that an exercise is in. Raises `RiverError`."""
        exercise = self.exercise(name)
        return next(each for each in self.lessons if any(e is exercise for e in each.exercises))

    def taught_by(self, lesson: Lesson) -> set[str]:
        """All that this lesson and those before it teach."""
        so_far = (each for each in self.lessons if each.number <= lesson.number)
        return {name for each in so_far for name in each.teaches}

    def for_group(self, group: object) -> "Course":
        """Just what a group was set. Lessons keep their numbers. Raises `RiverError`."""
        by_folded = {name.casefold(): names for name, names in self.groups.items()}
        names = by_folded.get(str(group).strip().casefold())
        if not names:
            advice = suggestion(group, [name for name, each in self.groups.items() if each])
            raise RiverError(Message("course_file.no_group", group=quoted(group), advice=advice))
        return self.only(names)

    def only(self, names: Collection[str]) -> "Course":
        """Just the exercises of these names, in lessons that keep their numbers."""
        lessons = []
        for lesson in self.lessons:
            if exercises := tuple(each for each in lesson.exercises if each.name in names):
                taught = tuple(sorted(self.taught_by(lesson)))  # by lessons that are left out, too
                is_picked = lesson.is_picked or exercises != lesson.exercises
                lessons.append(
                    lesson._replace(exercises=exercises, teaches=taught, is_picked=is_picked)
                )
        return replace(self, lessons=tuple(lessons), groups={})

    def river(self, source: PuzzleSource, number: int = 1) -> Puzzle:
        """One of an exercise's rivers, or any puzzle that `load_puzzle` can find."""
        if isinstance(source, str) and source in self.exercises:
            return self.exercises[source].river(number)
        return load_puzzle(source)

    def first_name(self, name: str) -> str:
        """What one of its exercises was called before any renaming."""
        return self.old_names.get(name, name)

    def progress_key(self, name: str) -> str:
        """What the work on one of its exercises is saved under. A new name does not change it."""
        return f"{self.id}/{self.first_name(name)}"

    def __repr__(self) -> str:
        lessons, exercises = len(self.lessons), len(self.exercises)
        return say("course_file.repr", title=self.title, lessons=lessons, exercises=exercises)

    def is_starter(self, cell: str) -> bool:
        """Whether a cell is still as a lesson handed it out, comments and spacing aside."""
        return _meaning(cell) in self._starters

    def starter_cell(self, name: str, call: str) -> str:
        """An exercise's cell as it is handed out, or else its starter with this check."""
        cells = (cell for lesson in self.handed_out for cell in lesson if name in checks_in(cell))
        return next(cells, None) or followed_by(self.exercises[name].starter, call)

    @cached_property
    def _starters(self) -> set[str]:
        return {_meaning(cell) for cells in self.handed_out for cell in cells}


def _meaning(cell: str) -> str:
    tree = next(nodes_of(cell), None)
    return ast.dump(tree) if tree else cell.strip()
