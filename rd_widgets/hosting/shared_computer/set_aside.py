"""Moving work that was set aside beside a progress file into its pupils' folders.

Releases that had one file for all pupils wrote `FILE.earlier-…` for progress, and
`FILE.earlier-…-HASH-NOTEBOOK.ipynb` for cells. They stamped each notebook with its owner.
"""

import json
import re
from contextlib import suppress
from pathlib import Path

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import delete_files, read_bytes, read_text, write_bytes
from rd_widgets.common.notebook_files import KERNEL, LARGEST_NOTEBOOK
from rd_widgets.hosting.shared_computer.notebooks import fresh_notebook, hand_notebooks_to
from rd_widgets.hosting.shared_computer.pupils import EARLIER_NOTEBOOKS, give_folder, place_of
from rd_widgets.learning.notebook_folder import is_litter
from rd_widgets.learning.work.formats import PROGRESS_FILE, read_progress
from rd_widgets.learning.work.places import first_progress_path
from rd_widgets.learning.work.progress_file import files_beside, locked
from rd_widgets.learning.work.record import Progress
from rd_widgets.learning.work.stamps import STAMP, stamped_owner

_NOTEBOOKS_STEM = re.compile(r".*\.earlier-\d+-\d+-\w+-\w{6}-(.*)\.ipynb")


def move_into_folders(top: Path) -> list[Path]:
    """Returns the notebooks that have been replaced. A file that cannot be moved stays."""
    if not files_beside(first := first_progress_path(top), "earlier"):
        return []
    replaced = []
    with suppress(RiverError), locked(top / EARLIER_NOTEBOOKS):  # Jupyter reopens many at once
        files = files_beside(first, "earlier")
        for file in (each for each in files if each.suffix != ".ipynb"):
            with suppress(RiverError):
                _folder_for(top, read_progress(read_text(file, limit=PROGRESS_FILE.limit)))
                delete_files([file])
        found = (path for depth in ("*", "*/*") for path in top.glob(f"{depth}.ipynb"))
        names = [name for path in found if not is_litter((name := path.relative_to(top)).parts)]
        # A notebook that was closed when the computer changed hands has the last pupil's cells.
        replaced = [top / name for name in names if files and _give_back(top, name)]
        for file in (each for each in reversed(files) if each.suffix == ".ipynb"):
            stem = _NOTEBOOKS_STEM.sub(r"\1", file.name)
            with suppress(RiverError):
                _put(top, file, next((each for each in names if each.stem[:40] == stem), None))
                delete_files([file])
    return replaced


def _folder_for(top: Path, work: Progress) -> Path:
    if (folder := give_folder(top, work).folder) != top:
        hand_notebooks_to(folder, top)
    return folder


def _give_back(top: Path, name: Path) -> bool:
    owner = _owner_of(top / name)
    if owner and (place := place_of(top, owner)) and place.folder != top:
        with suppress(RiverError):
            _put(top, top / name, name)
            write_bytes(top / name, fresh_notebook(top, name.as_posix()), overwrite=True)
            return True
    return False


def _put(top: Path, source: Path, name: Path | None) -> None:
    """In its place or, if its pupil has worked in the notebook there, among their earlier ones."""
    owner = _owner_of(source) or Progress()
    if place := place_of(top, owner):
        folder = place.folder
    elif owner.name:
        folder = _folder_for(top, owner)
    else:
        folder, name = top, None  # nobody is known to own it
    target = folder / EARLIER_NOTEBOOKS / source.name.rpartition(".earlier-")[2]
    if name and _is_untouched(top, folder, name):
        target = folder / name
    write_bytes(target, _with_kernel(read_bytes(source, limit=LARGEST_NOTEBOOK)), overwrite=True)


def _with_kernel(content: bytes) -> bytes:
    """Cells were set aside with none, and Jupyter would ask the pupil to choose one."""
    with suppress(ValueError, RecursionError, LookupError, TypeError):
        notebook = json.loads(content)
        if "kernelspec" not in notebook["metadata"]:
            notebook["metadata"]["kernelspec"] = KERNEL
            return json.dumps(notebook, indent=1).encode()
    return content


def _is_untouched(top: Path, folder: Path, name: Path) -> bool:
    path = folder / name
    return not path.exists() or path.read_bytes() == fresh_notebook(top, name.as_posix())


def _owner_of(notebook: Path) -> Progress | None:
    with suppress(RiverError, ValueError, RecursionError, LookupError, TypeError):
        return stamped_owner(
            json.loads(read_text(notebook, limit=LARGEST_NOTEBOOK))["metadata"][STAMP]
        )
    return None
