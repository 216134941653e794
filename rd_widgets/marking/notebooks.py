"""Finding the answers in a notebook, wherever its cells have got to.

A notebook is never run from top to bottom. Each answer becomes a script of just the statements that
it depends on, so that a pupil's experiments, however they end, cannot cost an exercise.
"""

import builtins
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate, chain

from rd_widgets.course.model import Course
from rd_widgets.errors import RiverError
from rd_widgets.files import is_too_big, too_big
from rd_widgets.marking.statements import Cell, Statement, read_cell
from rd_widgets.text import Message

Answers = dict[str, tuple[str, ...]]  # by exercise: each version as a script, the last one first

_MOST_VERSIONS = 4
_MOST_STATEMENTS = 2000
_DEFINED = re.compile(r"^[ \t]*+(?:def +(\w+)|(\w+) *=)", re.MULTILINE)


def answers_in(course: Course, sources: Sequence[str]) -> Answers:
    """What a pupil has written for each exercise. Code that was handed out is no answer."""
    sources = [source.encode(errors="replace").decode() for source in sources]
    if is_too_big("".join(sources)):
        raise RiverError(too_big(Message("hand_in.notebook_code")))
    read = [(source, read_cell(source)) for source in sources]
    cells = [cell for _, cell in read if cell]
    if sum(map(len, cells)) > _MOST_STATEMENTS:
        raise RiverError(Message("hand_in.too_many_statements", most=_MOST_STATEMENTS))
    names = _touched(cells) & course.exercises.keys()
    ordered = _in_working_order([*_deleted(course, cells, names), *cells])
    versions = {name: list(_versions(name, ordered)) for name in names}
    for source in (
        source for source, cell in read if cell is None and not course.is_starter(source)
    ):
        for name in set(map("".join, _DEFINED.findall(source))) & course.exercises.keys():
            versions.setdefault(name, []).append(source)
    own = {
        name: [
            script for script in dict.fromkeys(scripts) if (name, script) not in _starters(course)
        ]
        for name, scripts in sorted(versions.items())
    }
    return {name: tuple(scripts[:_MOST_VERSIONS]) for name, scripts in own.items() if scripts}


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
    functions = _functions(chain.from_iterable(cells))
    known, begun = set(vars(builtins)), set()
    ordered: dict[int, Cell] = {}
    pending = list(reversed(range(len(cells))))
    while pending:
        begun.add(at := pending[-1])
        needed = _needed_to_run(cells[at], functions) - known
        if missing := {homes[name] for name in needed & homes.keys()} - begun:
            pending.append(min(missing))
        else:
            ordered.setdefault(pending.pop(), cells[at])
            known |= _touched([cells[at]])
    return list(ordered.values())


def _needed_to_run(cell: Cell, functions: Mapping[str, Statement]) -> set[str]:
    needed: set[str] = set()
    new = {name for statement in cell if not statement.is_definition for name in statement.uses}
    while new:
        needed |= new
        new = {
            name for called in new & functions.keys() for name in functions[called].uses
        } - needed
    return needed


def _functions(statements: Iterable[Statement]) -> dict[str, Statement]:
    return {name: each for each in statements if each.is_definition for name in each.sets}


def _versions(name: str, cells: Sequence[Cell]) -> Iterator[str]:
    """The answer as the whole notebook leaves it, and then as each cell that works on it does."""
    statements = _with_side_effects([statement for cell in cells for statement in cell])
    ends = zip(accumulate(map(len, cells)), cells, strict=True)
    stops = [end for end, cell in ends if name in _touched([cell])][-_MOST_VERSIONS:]
    for stop in [len(statements), *reversed(stops)]:
        yield _script(name, statements[:stop])


def _with_side_effects(statements: list[Statement]) -> list[Statement]:
    """Calling a pupil's own function changes whatever that function changes."""
    functions = _functions(statements)

    def changes(statement: Statement) -> Iterator[str]:
        yield from statement.changes
        for name in statement.uses & functions.keys():
            yield from functions[name].changes
            if functions[name].changes_arguments:
                yield from statement.uses - functions.keys()

    return [
        each._replace(changes=frozenset(() if each.is_definition else changes(each)))
        for each in statements
    ]


def _script(name: str, statements: Sequence[Statement]) -> str:
    """The statements on which a name's last value depends."""
    needed = {at for at, statement in enumerate(statements) if statement.imports_all}
    wanted = [(name, len(statements))]
    while wanted:
        name, before = wanted.pop()
        for at in reversed(range(before)):
            statement = statements[at]
            if at not in needed and (name in statement.sets or name in statement.changes):
                needed.add(at)
                looked_up = len(statements) if statement.is_definition else at
                wanted += [(used, looked_up) for used in statement.uses]
            if name in statement.sets:
                break
    return "\n".join(statements[at].text for at in sorted(needed))


def _touched(cells: Iterable[Cell]) -> set[str]:
    return {name for cell in cells for each in cell for name in each.sets | each.changes}


@cache
def _handed_out(course: Course) -> list[list[Cell]]:
    """The cells of each lesson, as pupils get it."""
    return [list(filter(None, map(read_cell, cells))) for cells in course.handed_out]


@cache
def _starters(course: Course) -> set[tuple[str, str]]:
    return {
        (name, script)
        for cells in _handed_out(course)
        for name in _touched(cells) & course.exercises.keys()
        for script in _versions(name, _in_working_order(cells))
    }
