"""The work of the pupils who used this computer before, in files beside the progress file."""

import glob
import hashlib
import json
import secrets
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, reduce
from pathlib import Path
from typing import Any

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import delete_files, newest_first, read_text, write_text
from rd_widgets.common.notebook_files import LARGEST_NOTEBOOK
from rd_widgets.learning.work.formats import PROGRESS_FILE, read_progress, to_json
from rd_widgets.learning.work.owners import STAMP, is_same_pupil, stamp_of, stamped_owner
from rd_widgets.learning.work.record import Progress

CellData = dict[str, Any]  # `id`, `cell_type`, `source` as one string, and perhaps `attachments`


def new_name_beside(path: Path, reason: str, ending: str = "") -> Path:
    """A name for a file that is set aside from the progress file."""
    stamp = f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}"
    return path.with_name(f"{path.name}.{reason}-{stamp}{ending}")


def files_beside(path: Path, reason: str, ending: str = "") -> list[Path]:
    """The files that `new_name_beside` has named, oldest first."""
    pattern = f"{glob.escape(path.name)}.{reason}-*{glob.escape(ending)}"
    with suppress(OSError):
        return newest_first(path.parent.glob(pattern))[::-1]
    return []


def cells_in(data: object) -> list[CellData]:
    """The well-formed cells in a list of a notebook's cells, without their outputs."""
    cells = []
    for cell in data if isinstance(data, list) else ():
        match cell:
            case {"cell_type": "code" | "markdown" | "raw" as kind, "source": str() | list()}:
                id, source = str(cell.get("id", "")), "".join(map(str, cell["source"]))
                pictures = {"attachments": cell["attachments"]} if cell.get("attachments") else {}
                cells.append({"id": id, "cell_type": kind, "source": source} | pictures)
    return cells


def read_stamped_notebook(path: Path) -> tuple[Progress, list[CellData]] | None:
    """The owner and the cells of a notebook, if it can be read and has a stamp."""
    with suppress(RiverError, ValueError, RecursionError):
        match json.loads(read_text(path, limit=LARGEST_NOTEBOOK)):
            case {"metadata": dict(metadata), "cells": cells}:
                owner = stamped_owner(metadata.get(STAMP))
                return (owner, cells_in(cells)) if owner else None
    return None


class EarlierWork:
    """Progress and notebooks that were set aside. What cannot be written is held in memory."""

    def __init__(self, progress_file: Path) -> None:
        self._path = progress_file
        self._unwritten: list[Progress] = []
        self._unwritten_notebooks: list[tuple[str, Progress, list[CellData]]] = []

    def pupils(self) -> list[Progress]:
        """One record for each pupil, under the name that they typed last."""
        pupils: list[Progress] = []
        for record in [*dict(self._files()).values(), *self._unwritten]:
            same = [each for each in pupils if each.ids & record.ids]
            pupils = [each for each in pupils if each not in same]
            pupils.append(reduce(Progress.merge, same, record))
        return pupils

    def work_of(self, pupil: Progress) -> Progress:
        """All that this pupil left here, which may be nothing."""
        theirs = (each for each in self.pupils() if is_same_pupil(each, pupil))
        return reduce(Progress.merge, theirs, Progress())

    def keep(self, progress: Progress) -> None:
        """Set a pupil's progress aside, in place of their older files that add nothing to it."""
        outdated = [
            path
            for path, older in self._files()
            if older.ids & progress.ids and progress.merge(older) == progress
        ]
        try:
            write_text(new_name_beside(self._path, "earlier"), to_json(progress))
        except RiverError:
            self._unwritten.append(progress)
        else:
            delete_files(outdated)

    def cells_of(self, pupil: Progress, notebook: str) -> list[CellData] | None:
        """The cells that this pupil last had in the notebook with this path."""
        ending = _ending(notebook)
        kept = [
            *filter(None, map(read_stamped_notebook, files_beside(self._path, "earlier", ending))),
            *((owner, cells) for at, owner, cells in self._unwritten_notebooks if at == notebook),
        ]
        return next((cells for owner, cells in kept[::-1] if is_same_pupil(owner, pupil)), None)

    def keep_cells(
        self, owner: Progress, notebook: str, cells: list[CellData], *, on_disk: bool = True
    ) -> None:
        """Set a pupil's cells aside, as a notebook that Jupyter can open."""
        if on_disk:
            with suppress(RiverError):
                path = new_name_beside(self._path, "earlier", _ending(notebook))
                write_text(path, _notebook_text(owner, cells))
                return
        self._unwritten_notebooks.append((notebook, owner, cells))

    def clear(self) -> None:
        self._unwritten, self._unwritten_notebooks = [], []
        delete_files(files_beside(self._path, "earlier"))

    def _files(self) -> Iterator[tuple[Path, Progress]]:
        for path in files_beside(self._path, "earlier"):
            if path.suffix != ".ipynb":
                with suppress(RiverError):  # a damaged file must not keep anybody from working
                    yield path, _parsed(read_text(path, limit=PROGRESS_FILE.limit))


_parsed = lru_cache(maxsize=128)(read_progress)


def _ending(notebook: str) -> str:
    """Two folders may each have a notebook of one name, so the whole path counts."""
    digest = hashlib.sha256(notebook.encode(errors="replace")).hexdigest()[:6]
    return f"-{digest}-{Path(notebook).stem[:40]}.ipynb"


def _notebook_text(owner: Progress, cells: Sequence[CellData]) -> str:
    unrun: CellData = {"outputs": [], "execution_count": None}
    notebook = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {STAMP: stamp_of(owner)},
        "cells": [
            cell | {"metadata": {}} | (unrun if cell["cell_type"] == "code" else {})
            for cell in cells
        ],
    }
    return json.dumps(notebook, indent=1)
