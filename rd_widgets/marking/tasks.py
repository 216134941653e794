"""The columns of the marks: a course's exercises, and puzzles."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple

from rd_widgets.course.crossings import CardPuzzle
from rd_widgets.course.exercise import Exercise
from rd_widgets.course.model import Course, Lesson
from rd_widgets.course.predictions import Prediction
from rd_widgets.errors import RiverError
from rd_widgets.files import PathLike, bundled_folder
from rd_widgets.marking.hand_ins import HandIn
from rd_widgets.puzzle.catalogue import chapters, is_folder, load_puzzle
from rd_widgets.puzzle.model import Puzzle
from rd_widgets.rules.notation import whole_number
from rd_widgets.text import Message, Wording, quoted


class TaskKind(StrEnum):
    """Each has a total of its own."""

    CORE = auto()
    SUPPORT = auto()
    STRETCH = auto()
    PREDICTION = auto()
    PUZZLE = auto()


class Task(NamedTuple):
    """One thing that is marked."""

    section: Wording  # its lesson or chapter
    kind: TaskKind
    exercise: Exercise
    key: str  # what progress keeps it under

    @property
    def name(self) -> str:
        return self.exercise.name

    @property
    def title(self) -> str:
        return self.exercise.title

    @property
    def is_typed(self) -> bool:
        """Whether its answer is Python, rather than clicks."""
        return not isinstance(self.exercise, CardPuzzle | Prediction)


def set_tasks(course: Course, lesson: object, puzzles: PathLike | None) -> list[Task]:
    """A lesson, a teacher's puzzles, or both."""
    tasks = []
    if lesson is not None:
        chosen = [each for each in course.lessons if each.number == whole_number(lesson)]
        if not chosen:
            count = len(course.lessons)
            raise RiverError(Message("marking.no_such_lesson", count=count, lesson=quoted(lesson)))
        tasks = lesson_tasks(course, chosen)
    return tasks + (puzzle_tasks(puzzles) if puzzles is not None else [])


def tried_tasks(course: Course, hand_ins: Iterable[HandIn]) -> list[Task]:
    """Every lesson that anybody has begun, and every bundled puzzle that anybody has tried."""
    tried: set[str] = set()
    for file in hand_ins:
        tried.update(map(course.progress_key, file.answers))
        tried.update(file.progress.exercises, file.progress.predictions, file.progress.puzzles)
    in_course = lesson_tasks(course, course.lessons)
    begun = {task.section for task in in_course if task.key in tried}
    return [task for task in in_course if task.section in begun] + [
        task for task in puzzle_tasks(bundled_folder("puzzles")) if task.key in tried
    ]


def lesson_tasks(course: Course, lessons: Iterable[Lesson]) -> list[Task]:
    """The exercises of some lessons, in order."""
    return [
        Task(
            Message("marking.lesson", number=lesson.number, title=lesson.title),
            _kind_of(exercise),
            exercise,
            exercise.river().fingerprint
            if isinstance(exercise, CardPuzzle)
            else course.progress_key(exercise.name),
        )
        for lesson in lessons
        for exercise in lesson.exercises
    ]


def puzzle_tasks(source: PathLike) -> list[Task]:
    """The puzzles of a folder, or the one that `source` names."""
    if not is_folder(source):
        return [_puzzle_task(Message("marking.puzzles"), load_puzzle(source))]
    found = chapters(source)
    return [_puzzle_task(each.title, load_puzzle(path)) for each in found for path in each.paths]


def _kind_of(exercise: Exercise) -> TaskKind:
    if isinstance(exercise, Prediction):
        return TaskKind.PREDICTION
    if exercise.is_support:
        return TaskKind.SUPPORT
    return TaskKind.STRETCH if exercise.is_stretch else TaskKind.CORE


def _puzzle_task(section: Wording, puzzle: Puzzle) -> Task:
    exercise = CardPuzzle(puzzle.name or puzzle.title, puzzle.title, puzzle=puzzle)
    return Task(section, TaskKind.PUZZLE, exercise, puzzle.fingerprint)
