"""An answer as it stands in a running notebook, from the cells that really ran."""

import ast
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from rd_widgets.common.text import Message
from rd_widgets.common.text.user_text import nearest
from rd_widgets.execution.sources import is_pupils_file, nodes_of
from rd_widgets.execution.values import is_plain
from rd_widgets.learning.answers.given_back import with_statements_first, with_values
from rd_widgets.learning.answers.scripts import (
    always_there,
    as_script,
    connected_to,
    needed_for,
    variables_of,
)
from rd_widgets.learning.answers.statements import Cell, Statement, StatementKind, read_cell
from rd_widgets.learning.courses.model import Course

_IN_THE_SANDBOX = sys.stdlib_module_names | {"networkx", "rd_widgets"}


class CellRun(NamedTuple):
    """One run of a cell, and the statements that it got to."""

    source: str
    statements: Cell
    id: str | None = None  # the same for each run of one cell, if the front end tells


class TypedAnswer(NamedTuple):
    """`scripts` are guesses at Python that gives the same answer by itself, the plainest first."""

    scripts: Mapping[str, str]  # each with the cell to give back to the pupil if it is saved
    cell: str  # as it was typed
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
    scripts: dict[str, str] = {}
    for guess in filter(None, guesses):
        scripts.setdefault(as_script(guess), _cell_to_give_back(course, name, guess, runs))
    values = list(_present_values(name, needed, namespace))
    if pinned := needed_for(name, [*histories[0], *values]):
        used = [each for each in values if each in pinned]
        cell = _cell_to_give_back(course, name, [s for s in pinned if s not in used], runs, used)
        scripts.setdefault(as_script(pinned), cell)
    return TypedAnswer(scripts, current.source, _misspelling(course, name, needed, runs))


def missing_module_in(script: str) -> Message | None:
    """Why marking could not import one of a script's modules, if it could not."""
    for node in nodes_of(script):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for name in (str(getattr(node, "module", alias.name)) for alias in node.names):
                file = getattr(sys.modules.get(name), "__file__", None)
                if file and is_pupils_file(file):
                    return Message("check.own_module", module=name)
                if file and name.partition(".")[0] not in _IN_THE_SANDBOX:
                    return Message("check.other_library", module=name)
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
    course: Course,
    name: str,
    needed: Sequence[Statement],
    runs: Sequence[CellRun],
    values: Sequence[Statement] = (),
) -> str:
    """The pupil's cell, after whatever it takes from cells that would not come back themselves."""
    *earlier, current = runs
    homes = {each: run for run in earlier for each in run.statements}
    other_exercises = course.exercises.keys() - {name}
    last_runs = {other: run for run in earlier for s in run.statements for other in s.checks}
    in_other_answers = {
        each.text
        for other in last_runs.keys() & other_exercises
        for each in last_runs[other].statements
        if each.kind not in (StatementKind.IMPORT, StatementKind.IMPORT_FOR_ALL)
    }
    added = [
        each
        for each in needed
        if each in homes
        and each not in current.statements
        and each.text not in in_other_answers
        and not each.sets & other_exercises
        and not course.is_starter(homes[each].source)
    ]
    # A value that the cell reads from another one must be there before the cell's first line.
    own = {name for each in current.statements for name in each.sets | each.changes}
    added += [each for each in values if not each.sets & own]
    cell = with_values(current.source, name, [each for each in values if each.sets & own])
    return with_statements_first(cell, added)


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
