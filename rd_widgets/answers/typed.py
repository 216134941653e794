"""An answer as it stands in a running notebook, from the cells that really ran."""

import ast
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from rd_widgets.answers.cells import as_python
from rd_widgets.answers.scripts import (
    always_there,
    as_script,
    connected_to,
    needed_for,
    variables_of,
)
from rd_widgets.answers.statements import Cell, Statement, StatementKind, read_cell
from rd_widgets.course.model import Course
from rd_widgets.execution.sources import is_pupils_file, nodes_of
from rd_widgets.execution.values import is_plain
from rd_widgets.text.user_text import nearest


class CellRun(NamedTuple):
    """One run of a cell, and the statements that it got to."""

    source: str
    statements: Cell
    id: str | None = None  # the same for each run of one cell, if the front end tells


class TypedAnswer(NamedTuple):
    """`scripts` are guesses at Python that gives the same answer by itself, the plainest first."""

    scripts: tuple[str, ...]
    cell: str  # to give back to the pupil: theirs, after whatever it takes from cells they added
    misspelt_as: str | None  # what the cell defines where it should have defined the answer


def typed_answer(
    course: Course, name: str, runs: Sequence[CellRun], namespace: Mapping[str, object]
) -> TypedAnswer:
    """The answer that the last of the `runs` checks. `namespace` has the notebook's variables."""
    *earlier, current = runs
    before = [*always_there(), *(each for run in earlier for each in run.statements)]
    checks = [at for at, each in enumerate(current.statements) if name in each.checks]
    stops = [at + 1 for at in reversed(checks)] or [len(current.statements)]
    histories = [[*before, *current.statements[:stop]] for stop in stops]
    needed = needed_for(name, histories[0])
    guesses = [needed_for(name, history) for history in histories]
    guesses.append(connected_to(name, histories[0]))
    guesses.append(needed_for(name, [*histories[0], *_present_values(name, needed, namespace)]))
    return TypedAnswer(
        tuple(dict.fromkeys(filter(None, map(as_script, guesses)))),
        _cell_to_give_back(course, name, needed, runs),
        _misspelling(course, name, needed, runs),
    )


def own_module_in(script: str) -> str | None:
    """A module that a script imports from the pupil's own files, which no teacher will have."""
    for node in nodes_of(script):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for name in (getattr(node, "module", alias.name) for alias in node.names):
                file = getattr(sys.modules.get(name), "__file__", None)
                if file and is_pupils_file(file):
                    return str(name)
    return None


def _present_values(
    answer: str, needed: Sequence[Statement], namespace: Mapping[str, object]
) -> Iterator[Statement]:
    """Assignments for values that running again would not give, as from `input()` or a file."""
    yield from read_cell("from math import inf, nan") or ()
    used = {name for each in needed for name in each.uses | each.uses_when_called}
    for name in sorted((used | variables_of(needed) | {answer}) & namespace.keys()):
        if is_plain(value := namespace[name]):
            with suppress(ValueError):  # a number too long for Python to write out
                yield from read_cell(f"{name} = {value!r}") or ()


def _cell_to_give_back(
    course: Course, name: str, needed: Sequence[Statement], runs: Sequence[CellRun]
) -> str:
    *earlier, current = runs
    homes = {each: run for run in earlier for each in run.statements}
    other_exercises = course.exercises.keys() - {name}
    added = [
        each
        for each in needed
        if each in homes
        and each not in current.statements
        and not each.sets & other_exercises
        and not course.is_starter(homes[each].source)
    ]
    if not added:
        return current.source
    return f"{as_script(added)}\n\n{as_python(current.source) or current.source}"


def _misspelling(
    course: Course, name: str, needed: Sequence[Statement], runs: Sequence[CellRun]
) -> str | None:
    """Python still has the answer from before the slip, and checking that would mislead."""
    *earlier, current = runs
    if any(name in each.sets | each.changes for each in current.statements):
        return None
    unused = [s for s in current.statements if s not in needed and name not in s.uses]
    strays = {stray: each for each in unused for stray in each.sets - course.exercises.keys()}
    home = next((run for run in earlier[::-1] if any(name in s.sets for s in run.statements)), None)
    if home and current.id and home.id == current.id:
        functions = [
            stray
            for stray, each in strays.items()
            if each.kind is StatementKind.DEFINITION and name not in each.uses_when_called
        ]
        if functions:
            return functions[-1]
    return next((stray for stray in strays if nearest(stray, [name], only_close=True)), None)
