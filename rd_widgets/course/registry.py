"""Every exercise of the course, by name. Nothing here imports a widget."""

from dataclasses import replace
from functools import cache
from importlib import import_module
from typing import NamedTuple

from rd_widgets.course.exercise import Exercise
from rd_widgets.errors import RiverError
from rd_widgets.phrases import nearest, quoted
from rd_widgets.plans.view import PuzzleView
from rd_widgets.puzzle.catalogue import PuzzleSource, load_puzzle
from rd_widgets.puzzle.model import Puzzle

_MODULES = (
    *("sequence", "debugging", "variables", "loops", "conditionals"),
    *("functions", "graphs", "concurrency", "faults", "strategy"),
)


class Lesson(NamedTuple):
    number: int
    title: str
    exercises: tuple[Exercise, ...]


@cache
def lessons() -> tuple[Lesson, ...]:
    """The lessons, in order."""
    modules = (import_module(f"{__package__}.lessons.{name}") for name in _MODULES)
    return tuple(
        Lesson(number, each.TITLE, tuple(replace(e, lesson=number) for e in each.EXERCISES))
        for number, each in enumerate(modules, 1)
    )


@cache
def exercises() -> dict[str, Exercise]:
    """The exercises by name, in course order."""
    return {exercise.name: exercise for lesson in lessons() for exercise in lesson.exercises}


def find_exercise(name: object) -> Exercise:
    """The exercise with this name. Raises `RiverError`."""
    if not isinstance(name, str):
        raise RiverError('Put the name of the exercise in quotes, like rd.check("long_walk").')
    if name not in exercises():
        guess = nearest(name, exercises())
        advice = f'Did you mean "{guess}"?' if guess else "Use the name that the lesson gave."
        raise RiverError(f"There is no exercise called {quoted(name)}. {advice}")
    return exercises()[name]


def find_river(source: PuzzleSource, number: int = 1) -> Puzzle:
    """One of an exercise's rivers, or any puzzle that `load_puzzle` can find."""
    if isinstance(source, str) and source in exercises():
        return exercises()[source].river(number)
    return load_puzzle(source)


def look(river: PuzzleSource, number: int = 1) -> PuzzleView:
    """The view of an exercise's river, or of any puzzle, before the first card is played."""
    return PuzzleView(find_river(river, number))
