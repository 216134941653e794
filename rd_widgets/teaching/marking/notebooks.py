"""Finding the answers in a notebook, wherever its cells have got to.

A notebook is never run from top to bottom. Each answer becomes a script of just the statements that
it depends on, so that a pupil's experiments, however they end, cannot cost an exercise.
"""

import builtins
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate, chain

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import encodable, is_too_big, too_big
from rd_widgets.common.notebook_files import cells_of
from rd_widgets.common.text import Message
from rd_widgets.learning.answers.scripts import (
    always_there,
    as_script,
    connected_to,
    functions_of,
    names_reached,
    needed_for,
)
from rd_widgets.learning.answers.statements import Cell, Statement, read_cell
from rd_widgets.learning.courses.bundled import default_course
from rd_widgets.learning.courses.model import Course
from rd_widgets.teaching.marking.saved_notebooks import passed_scripts, unclaimed_cells

Answers = dict[str, tuple[str, ...]]  # by exercise: each version as a script, the last one first

_MOST_VERSIONS = 12
_MOST_STATEMENTS = 2000
_DEFINED = re.compile(r"^[ \t]*+(?:def +(\w+)|(\w+) *=)", re.MULTILINE)
_CODE_IN_PROSE = re.compile(r"^(?:def +(\w+)|(\w+) *=).*(?:\n+[ \t\])].*)*", re.MULTILINE)
_FENCE = re.compile(r"^```.*", re.MULTILINE)


def notebook_answers(course: Course, notebook: object) -> Answers:
    """The answers in a notebook's cells of any kind, after those that its stamps kept."""
    cells, kept = cells_of(notebook), passed_scripts(notebook)
    unclaimed = unclaimed_cells(notebook)
    cells = [cell for at, cell in enumerate(cells) if at not in unclaimed]
    sources = [text if kind == "code" else answer_in_prose(course, text) for kind, text in cells]
    answers = answers_in(course, sources)
    for name in course.exercises:
        if script := kept.get(course.progress_key(name)):
            answers[name] = (script, *answers.get(name, ()))
    return answers


def answers_in(course: Course, sources: Sequence[str]) -> Answers:
    """What a pupil has written for each exercise. Code that was handed out is no answer."""
    sources = list(map(encodable, sources))
    if is_too_big("".join(sources)):
        raise RiverError(too_big(Message("hand_in.notebook_code")))
    read = [(source, read_cell(source)) for source in sources]
    cells = [cell for _, cell in read if cell]
    if sum(map(len, cells)) > _MOST_STATEMENTS:
        raise RiverError(Message("hand_in.too_many_statements", most=_MOST_STATEMENTS))
    names = _touched(cells) & course.exercises.keys()
    ordered = _in_working_order([always_there(), *_deleted(course, cells, names), *cells])
    versions = {name: list(_own_versions(course, name, ordered)) for name in names}
    for source, cell in read:
        if cell is None and not course.is_starter(source):
            for name in set(map("".join, _DEFINED.findall(source))) & course.exercises.keys():
                versions.setdefault(name, []).append(source)
    return {
        name: tuple(dict.fromkeys(scripts))[:_MOST_VERSIONS]
        for name, scripts in sorted(versions.items())
        if scripts and not course.exercises[name].is_text
    }


def answer_in_prose(course: Course, text: str) -> str:
    """The code in a Markdown or raw cell, if it answers an exercise."""
    text = _FENCE.sub("", text)
    found = [m[0] for m in _CODE_IN_PROSE.finditer(text) if (m[1] or m[2]) in course.exercises]
    return text if found and read_cell(text) else "\n".join(found)


def _own_versions(course: Course, name: str, cells: Sequence[Cell]) -> Iterator[str]:
    is_first = True
    for statements in _stages(name, cells):
        script = as_script(needed_for(name, statements))
        if script and not _is_starter(course, name, script):
            yield script
            if is_first:
                yield as_script(connected_to(name, statements))
            is_first = False


def _is_starter(course: Course, name: str, script: str) -> bool:
    """Every lab folder has Second Python's lessons, whose names another course may use too."""
    courses = (each for each in (course, default_course()) if name in each.exercises)
    return any((name, script) in _starters(each) for each in courses)


def _stages(name: str, cells: Sequence[Cell]) -> Iterator[list[Statement]]:
    """The notebook up to each check of an answer, to its end, and to each cell that works on it."""
    statements = list(chain.from_iterable(cells))
    checks = [at + 1 for at, each in enumerate(statements) if name in each.checks]
    ends = zip(accumulate(map(len, cells)), cells, strict=True)
    edits = [end for end, cell in ends if name in _touched([cell])]
    stops = dict.fromkeys([*reversed(checks), len(statements), *reversed(edits)])
    return (statements[:stop] for stop in list(stops)[: 2 * _MOST_VERSIONS])


def _deleted(course: Course, cells: Sequence[Cell], names: set[str]) -> Iterator[Cell]:
    """The imports and values of the lessons with these exercises that a notebook no longer has."""
    present = _touched(cells) | course.exercises.keys()
    for lesson in _handed_out(course):
        for statement in chain.from_iterable(lesson if names & _touched(lesson) else ()):
            if statement.sets - present and not statement.sets & course.exercises.keys():
                yield (statement,)


def _in_working_order(cells: Sequence[Cell]) -> list[Cell]:
    """The cells, each after those that first set the names that it needs in order to run."""
    homes = {name: at for at in reversed(range(len(cells))) for s in cells[at] for name in s.sets}
    functions = functions_of(chain.from_iterable(cells))
    known, begun = set(vars(builtins)), set()
    ordered: dict[int, Cell] = {}
    pending = list(reversed(range(len(cells))))
    while pending:
        begun.add(at := pending[-1])
        needed = {name for each in cells[at] for name in names_reached(each, functions)} - known
        if missing := {homes[name] for name in needed & homes.keys()} - begun:
            pending.append(min(missing))
        else:
            ordered.setdefault(pending.pop(), cells[at])
            known |= _touched([cells[at]])
    return list(ordered.values())


def _touched(cells: Iterable[Cell]) -> set[str]:
    return {name for cell in cells for each in cell for name in each.sets | each.changes}


@cache
def _handed_out(course: Course) -> list[list[Cell]]:
    """The cells of each lesson, as pupils get it."""
    return [list(filter(None, map(read_cell, cells))) for cells in course.handed_out]


@cache
def _starters(course: Course) -> set[tuple[str, str]]:
    return {
        (name, as_script(needed_for(name, statements)))
        for cells in _handed_out(course)
        for name in _touched(cells) & course.exercises.keys()
        for statements in _stages(name, _in_working_order([always_there(), *cells]))
    }
