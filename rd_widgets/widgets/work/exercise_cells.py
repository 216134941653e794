"""The cells of a notebook in which exercises are answered, and putting other code in them."""

import ast
import re
import secrets
from collections.abc import Callable, Iterable, Sequence

from rd_widgets.common.text import say
from rd_widgets.execution.sources import nodes_of
from rd_widgets.learning.courses.check_calls import call_text, checks_in
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.work.earlier import CellData
from rd_widgets.learning.work.record import ExerciseWork

_FOLLOWS_PUPIL = re.compile(r"\.(my_work|play|exercise)\(")


def checks_of(cell: CellData) -> dict[str, str]:
    return checks_in(cell["source"]) if cell["cell_type"] == "code" else {}


def starter_of(course: Course, name: str) -> str | None:
    """An exercise's cell as its lesson hands it out."""
    cells = (cell for lesson in course.handed_out for cell in lesson)
    return next((cell for cell in cells if name in checks_in(cell)), None)


def latest_cell(work: ExerciseWork, name: str, replaced: str = "") -> str:
    """`replaced` is the cell that it would take the place of."""
    return work.cell or _as_cell(work.code, name, replaced)


def passed_cell(work: ExerciseWork, name: str, replaced: str = "") -> str:
    return work.passed_cell or _as_cell(work.passed_code, name, replaced)


def is_same_code(one: str, other: str) -> bool:
    """Whether two cells differ only in blank lines and spaces at the ends of lines."""
    return _lines(one) == _lines(other)


def is_part_of(typed: str, saved: str) -> bool:
    """Whether a saved cell has each line that was typed, if only as a comment."""
    kept = _lines(saved)
    return bool(kept) and all(line in kept or f"# {line}" in kept for line in _lines(typed))


def without_answers(
    cells: Iterable[CellData],
    replacement: Callable[[str, CellData], str],
    is_handed_out: Callable[[str], bool],
) -> list[CellData]:
    """Cells with a `replacement` for each exercise, and no other cell that answers one."""
    cells = list(cells)
    names = {name for cell in cells for name in checks_of(cell)}
    waiting, kept = set(names), []
    for cell in cells:
        if checks := checks_of(cell):
            if first := [name for name in checks if name in waiting]:
                source = "\n\n".join(dict.fromkeys(replacement(name, cell) for name in first))
                kept.append(cell | {"source": source})
                waiting -= checks.keys()
        elif (
            cell["cell_type"] != "code"
            or not names & _defined_names(cell["source"])
            or is_handed_out(cell["source"])
        ):
            kept.append(cell)
    return kept


def with_source(cells: Sequence[CellData], at: int, source: str, *, keep: bool) -> list[CellData]:
    """Cells with new text in one. To `keep` its old text, a cell that never runs is put below."""
    old = f"# {say('saved_code.from_before')}\n{cells[at]['source']}"
    below = [{"id": secrets.token_hex(8), "cell_type": "raw", "source": old}] if keep else []
    return [*cells[:at], cells[at] | {"source": source}, *below, *cells[at + 1 :]]


def outdated_outputs(before: Sequence[CellData], after: Sequence[CellData]) -> list[str]:
    """The ids of the cells to clear for a new pupil. Widgets that follow the pupil stay."""
    return [
        cell["id"]
        for cell in after
        if cell not in before or checks_of(cell) or not _FOLLOWS_PUPIL.search(cell["source"])
    ]


def _as_cell(script: str, name: str, replaced: str) -> str:
    """Older files, and answers that were typed in a widget, have only the stand-alone script."""
    if not script or name in checks_in(script):
        return script
    check = checks_in(replaced).get(name, call_text("check", name))
    return f"{script.rstrip()}\n\n\n{check}"


def _lines(source: str) -> list[str]:
    return [line.rstrip() for line in source.splitlines() if line.strip()]


def _defined_names(source: str) -> set[str]:
    names = set()
    for node in nodes_of(source):
        match node:
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Name(name, ast.Store()):
                names.add(name)
    return names
