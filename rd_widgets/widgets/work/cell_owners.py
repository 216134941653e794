"""Cells that may not be the work of the pupil whose stamp their notebook bears."""

import re
import secrets
from collections.abc import Iterator, Sequence

from rd_widgets.common.text import say
from rd_widgets.learning.work.earlier import CellData
from rd_widgets.learning.work.owners import UNCLAIMED_CELL
from rd_widgets.learning.work.record import ExerciseWork, Progress
from rd_widgets.widgets.work.exercise_cells import checks_of, is_part_of, latest_cell, passed_cell


def is_saved_by(pupil: Progress, cell: CellData, *, after: float = -1) -> bool:
    """Whether a cell is in what a pupil saved, after some time, for an exercise that it names."""
    return any(
        is_part_of(cell["source"], saved)
        for name, work in _work_named_in(pupil, cell)
        if work.saved_at > after
        for saved in (latest_cell(work, name), passed_cell(work, name))
    )


def saved_in_place_of(pupil: Progress, cell: CellData) -> str:
    """What a pupil last saved for the exercise that a cell checks. It may be nothing."""
    works = _work_named_in(pupil, cell)
    return next((latest_cell(work, name) for name, work in works if name in checks_of(cell)), "")


def with_unclaimed(cells: Sequence[CellData], unclaimed: Sequence[CellData]) -> list[CellData]:
    """Cells with a copy of each of the `unclaimed` below its place. It neither runs nor counts."""
    cells = list(cells)
    for cell in unclaimed:
        places = (
            at
            for at, each in enumerate(cells)
            if each["id"] == cell["id"] or checks_of(each).keys() & checks_of(cell).keys()
        )
        copy = {
            "id": UNCLAIMED_CELL + secrets.token_hex(8),
            "cell_type": "raw",
            "source": f"# {say('saved_code.unclaimed')}\n{cell['source']}",
        }
        cells.insert(next(places, len(cells)) + 1, copy)
    return cells


def _work_named_in(pupil: Progress, cell: CellData) -> Iterator[tuple[str, ExerciseWork]]:
    words = set(re.findall(r"\w+", cell["source"]))
    for key, work in pupil.exercises.items():
        if (name := key.rpartition("/")[2]) in words:
            yield name, work
