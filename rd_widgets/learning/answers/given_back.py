"""An answer as one cell to give back to its pupil: as typed, with whatever else it needs to run."""

import re
import textwrap
from collections.abc import Sequence

from rd_widgets.common.text import say
from rd_widgets.learning.answers.cells import as_python
from rd_widgets.learning.answers.scripts import as_script
from rd_widgets.learning.answers.statements import Statement, StatementKind, read_cell

_CELL_MAGIC = re.compile(r"(?:\s*%%.*\n)*")
# IPython's earlier results, and what reads from outside the notebook.
_UNREPEATABLE = re.compile(r"_{1,3}|_\d+|_oh|Out|input|open")


def with_statements_first(cell: str, statements: Sequence[Statement]) -> str:
    """A cell that begins with some more statements, below any `%%time` or the like."""
    if not statements:
        return cell
    body = _CELL_MAGIC.sub("", cell, count=1)
    typed = f"{cell.removesuffix(body)}{as_script(statements)}\n\n{body}"
    return typed if read_cell(typed) else f"{as_script(statements)}\n\n{as_python(cell) or cell}"


def with_values(cell: str, name: str, values: Sequence[Statement]) -> str:
    """A cell that checks an exercise with these assignments in force.

    One takes the place of a line that would not give its value again, which stays as a comment.
    Others go just above the check.
    """
    statements = read_cell(cell) or ()
    typed = {each.text for each in statements}
    waiting = [value for value in values if value.text not in typed]
    note = f"# {say('tries.values_that_passed')}"
    for each in statements:
        own = [value for value in waiting if value.sets <= each.sets]
        if own and each.kind is StatementKind.OTHER and _is_unrepeatable(each):
            lines = f"{textwrap.indent(each.text, '# ')}\n{note}\n{as_script(own)}"
            if (changed := _replaced(cell, each, lines)) != cell:
                cell = changed
                if not any(each.sets & other.changes for other in statements):
                    waiting = [value for value in waiting if value not in own]
    if not waiting:
        return cell
    lines = f"{note}\n{as_script(waiting)}"
    for check in (each for each in statements if name in each.checks):
        if (changed := _replaced(cell, check, f"{lines}\n{check.text}")) != cell:
            return changed
    return with_statements_first(cell, waiting)


def _is_unrepeatable(statement: Statement) -> bool:
    return any(map(_UNREPEATABLE.fullmatch, statement.uses))


def _replaced(cell: str, statement: Statement, text: str) -> str:
    """Only a statement that has its lines to itself is replaced."""
    whole_lines = rf"(?m)^{re.escape(statement.text)}(?=;?[ \t]*(?:#.*)?$)"
    return re.sub(whole_lines, lambda _: text, cell, count=1)
