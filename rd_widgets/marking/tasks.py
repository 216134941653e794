"""The columns of the marks: the course's exercises, and puzzles."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from rd_widgets.course.crossings import Cards
from rd_widgets.course.exercise import Exercise
from rd_widgets.course.predictions import Prediction
from rd_widgets.course.registry import lessons
from rd_widgets.errors import RiverError
from rd_widgets.files import PathLike, bundled_folder
from rd_widgets.marking.hand_ins import HandIn
from rd_widgets.phrases import quoted
from rd_widgets.puzzle.catalogue import chapters, is_folder, load_puzzle
from rd_widgets.puzzle.model import Puzzle
from rd_widgets.rules.notation import whole_number

Kind = Literal["core", "stretch", "prediction", "puzzle"]


class Task(NamedTuple):
    """One thing that is marked."""

    section: str  # its lesson or chapter
    kind: Kind
    exercise: Exercise

    @property
    def name(self) -> str:
        return self.exercise.name

    @property
    def title(self) -> str:
        return self.exercise.title

    @property
    def fingerprint(self) -> str | None:
        """What a progress file keeps it under, if its answer is clicked rather than typed."""
        return self.exercise.river().fingerprint if isinstance(self.exercise, Cards) else None


def set_tasks(lesson: object, puzzles: PathLike | None) -> list[Task]:
    """A lesson, a teacher's puzzles, or both."""
    tasks = []
    if lesson is not None:
        number = whole_number(lesson)
        tasks += [task for task in course_tasks() if task.exercise.lesson == number]
        if not tasks:
            raise RiverError(
                f"The lessons are 1 to {len(lessons())}. There is no {quoted(lesson)}."
            )
    return tasks + (puzzle_tasks(puzzles) if puzzles is not None else [])


def tried_tasks(hand_ins: Sequence[HandIn]) -> list[Task]:
    """Every lesson that anybody has begun, and every bundled puzzle that anybody has tried."""
    tried = {
        key for f in hand_ins for key in (*f.answers, *f.progress.exercises, *f.progress.puzzles)
    }
    begun = {task.section for task in course_tasks() if (task.fingerprint or task.name) in tried}
    return [task for task in course_tasks() if task.section in begun] + [
        task for task in puzzle_tasks(bundled_folder("puzzles")) if task.fingerprint in tried
    ]


def course_tasks() -> Iterator[Task]:
    """Every exercise, in course order."""
    for number, title, exercises in lessons():
        for exercise in exercises:
            kind: Kind = "stretch" if exercise.is_stretch else "core"
            kind = "prediction" if isinstance(exercise, Prediction) else kind
            yield Task(f"Lesson {number}: {title}", kind, exercise)


def puzzle_tasks(source: PathLike) -> list[Task]:
    """The puzzles of a folder, or the one that `source` names."""
    if not is_folder(source):
        return [_puzzle_task("Puzzles", load_puzzle(source))]
    found = chapters(source)
    return [_puzzle_task(each.title, load_puzzle(path)) for each in found for path in each.paths]


def _puzzle_task(section: str, puzzle: Puzzle) -> Task:
    return Task(section, "puzzle", Cards(puzzle.name or puzzle.title, puzzle.title, puzzle=puzzle))
