"""Choosing, from statements in the order in which they run, those that one name depends on.

Reading code cannot settle that for certain, so there are two guesses. Whoever uses a script runs
it to find out.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache

from rd_widgets.learning.answers.statements import Cell, Statement, StatementKind, read_cell
from rd_widgets.rules.cards import FULL_HAND

_ALWAYS_THERE = f"""
import rd_widgets as rd
from rd_widgets import {", ".join(sorted(FULL_HAND))}
from unittest.mock import MagicMock as get_ipython
def display(*values, **options): pass
"""


@cache
def always_there() -> Cell:
    """What every lesson imports, and stand-ins for what IPython gives every notebook."""
    return read_cell(_ALWAYS_THERE) or ()


def as_script(statements: Iterable[Statement]) -> str:
    return "\n".join(statement.text for statement in statements)


def needed_for(name: str, statements: Sequence[Statement]) -> list[Statement]:
    """The statements from which a name plainly gets its last value."""
    writers = _writers(statements)
    needed = {at for at, each in enumerate(statements) if each.kind is StatementKind.IMPORT_FOR_ALL}
    end = len(statements)
    seen = {(name, end), *((used, at) for at in needed for used in statements[at].uses)}
    pending = list(seen)
    while pending:
        name, before = pending.pop()
        for at in (at for at in reversed(writers[name]) if at < before):
            statement = statements[at]
            wanted = {(used, when) for used in statement.uses_when_called for when in (before, end)}
            if at not in needed:
                wanted |= {(used, at) for used in statement.uses}
            needed.add(at)
            pending += wanted - seen
            seen |= wanted
            if name in statement.sets:
                break
    return [statements[at] for at in sorted(needed)]


def connected_to(name: str, statements: Sequence[Statement]) -> list[Statement]:
    """`needed_for`, and all else that touches its variables, such as by a second name."""
    needed = needed_for(name, statements)
    variables = variables_of(statements)
    if not variables & variables_of(needed):
        return needed
    functions = functions_of(statements)
    touching = defaultdict(list)
    for at, each in enumerate(statements):
        if each.kind is not StatementKind.SHOWING:
            for touched in each.sets | (each.changes | names_reached(each, functions)) & variables:
                touching[touched].append(at)
    chosen = {at for at, each in enumerate(statements) if each.kind is StatementKind.IMPORT_FOR_ALL}
    pending = [name, *(used for at in chosen for used in statements[at].uses)]
    while pending:
        for at in set(touching.pop(pending.pop(), ())) - chosen:
            chosen.add(at)
            each = statements[at]
            pending += each.sets | each.changes | each.uses | each.uses_when_called
    connected = [statements[at] for at in sorted(chosen)]
    more = (each for each in set(connected) - set(needed) if each.kind is StatementKind.OTHER)
    return connected if any(each.changes or not each.sets for each in more) else needed


def variables_of(statements: Sequence[Statement]) -> set[str]:
    """The names that are given a value, other than by `def`, `class` or `import`."""
    others = (each for each in statements if each.kind is StatementKind.OTHER)
    return {name for each in others for name in each.sets | each.changes} - _imported(statements)


def functions_of(statements: Iterable[Statement]) -> dict[str, Statement]:
    return {name: each for each in statements if each.uses_when_called for name in each.sets}


def names_reached(statement: Statement, functions: Mapping[str, Statement]) -> set[str]:
    """The names that running a statement may look up, in the functions that it calls too."""
    reached: set[str] = set()
    new = set(statement.uses)
    while new:
        reached |= new
        called = (functions[name] for name in new & functions.keys())
        new = {name for function in called for name in function.uses_when_called} - reached
    return reached


def _writers(statements: Sequence[Statement]) -> dict[str, list[int]]:
    """Where each name is set or changed. Using a module, as in `time.sleep(1)`, is no change."""
    imported = _imported(statements)
    definitions: dict[str, Statement] = {}
    writers = defaultdict(list)
    for at, statement in enumerate(statements):
        changed: set[str] = set()
        if statement.kind is StatementKind.DEFINITION:
            definitions |= dict.fromkeys(statement.sets, statement)
        elif statement.kind is StatementKind.OTHER:
            changed = set(_changed_by_running(statement, definitions))
        for name in statement.sets | changed - imported:
            writers[name].append(at)
    return writers


def _changed_by_running(
    statement: Statement, definitions: Mapping[str, Statement]
) -> Iterator[str]:
    yield from statement.changes
    for name in names_reached(statement, definitions) & definitions.keys():
        yield from definitions[name].changes
        if definitions[name].changes_arguments:
            yield from statement.uses - definitions.keys()


def _imported(statements: Iterable[Statement]) -> set[str]:
    """Names that are imported, and never given another value."""
    imported, others = set[str](), set[str]()
    for each in statements:
        (imported if each.kind is StatementKind.IMPORT else others).update(each.sets)
    return imported - others
