"""Moving work that was set aside beside a progress file into its pupils' folders.

Releases that had one file for all pupils wrote `FILE.earlier-…` for progress, and
`FILE.earlier-…-HASH-NOTEBOOK.ipynb` for cells. They stamped each notebook with its owner.
"""

import json
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import delete_files, read_bytes, read_text, write_bytes
from rd_widgets.common.notebook_files import LARGEST_NOTEBOOK
from rd_widgets.hosting.shared_computer.notebooks import fresh_notebook, hand_notebooks_to
from rd_widgets.hosting.shared_computer.pupils import EARLIER_NOTEBOOKS, give_folder, pupils_in
from rd_widgets.learning.notebook_folder import is_litter
from rd_widgets.learning.work.formats import PROGRESS_FILE, read_progress
from rd_widgets.learning.work.places import first_progress_path
from rd_widgets.learning.work.progress_file import files_beside
from rd_widgets.learning.work.record import Progress
from rd_widgets.learning.work.stamps import STAMP, stamped_owner

_NOTEBOOKS_STEM = re.compile(r".*\.earlier-\d+-\d+-\w+-\w{6}-(.*)\.ipynb")


def move_into_folders(top: Path) -> list[Path]:
    """Returns the notebooks that have been replaced. A file that cannot be moved stays."""
    files = files_beside(first_progress_path(top), "earlier")
    if not files:
        return []
    for file in (each for each in files if each.suffix != ".ipynb"):
        with suppress(RiverError):
            give_folder(top, read_progress(read_text(file, limit=PROGRESS_FILE.limit)))
            delete_files([file])
    found = (path.relative_to(top) for depth in ("*", "*/*") for path in top.glob(f"{depth}.ipynb"))
    names = [name for name in found if not is_litter(name.parts)]
    # A notebook that was closed when the computer changed hands still has the last pupil's cells.
    replaced = [top / name for name in names if _give_back(top, name)]
    for file in reversed([each for each in files if each.suffix == ".ipynb"]):
        stem = _NOTEBOOKS_STEM.sub(r"\1", file.name)
        name = next((each for each in names if each.stem[:40] == stem), None)
        with suppress(RiverError):
            _put(top, _owner_of(file) or Progress(), name, file)
            delete_files([file])
    return replaced


def _give_back(top: Path, name: Path) -> bool:
    owner = _owner_of(top / name)
    if owner is None or owner.is_same_pupil(pupils_in(top)[0].identity):
        return False
    with suppress(RiverError):
        if any(each.identity.is_same_pupil(owner) for each in pupils_in(top)):
            _put(top, owner, name, top / name)
            write_bytes(top / name, fresh_notebook(top, name.as_posix()), overwrite=True)
            return True
    return False


def _put(top: Path, owner: Progress, name: Path | None, source: Path) -> None:
    """In its place or, if the pupil has worked in the notebook there, among their earlier ones."""
    known = (each.folder for each in pupils_in(top) if each.identity.is_same_pupil(owner))
    folder = next(known, None) or (
        give_folder(top, replace(owner, named_at=1)).folder if owner.name else top
    )
    if folder != top:
        hand_notebooks_to(folder, top)
    target = folder / EARLIER_NOTEBOOKS / source.name.rpartition(".earlier-")[2]
    is_owners = folder != top or owner.is_same_pupil(pupils_in(top)[0].identity)
    if name and is_owners and _is_untouched(top, folder, name):
        target = folder / name
    write_bytes(target, read_bytes(source, limit=LARGEST_NOTEBOOK), overwrite=True)


def _is_untouched(top: Path, folder: Path, name: Path) -> bool:
    path = folder / name
    return not path.exists() or path.read_bytes() == fresh_notebook(top, name.as_posix())


def _owner_of(notebook: Path) -> Progress | None:
    with suppress(RiverError, ValueError, RecursionError, LookupError, TypeError):
        return stamped_owner(
            json.loads(read_text(notebook, limit=LARGEST_NOTEBOOK))["metadata"][STAMP]
        )
    return None
