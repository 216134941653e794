"""Reading the pupils' copy that `handout` wrote, as a folder or a zip, to put it on a site."""

import os
import tempfile
import zipfile
from pathlib import Path

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import is_zip_name, read_bytes, write_bytes, write_text
from rd_widgets.common.notebook_files import LARGEST_NOTEBOOK
from rd_widgets.common.text import Message
from rd_widgets.common.text.user_text import alphabetical
from rd_widgets.common.toml_tables import parse_toml
from rd_widgets.learning.course_files.folder import COURSE_FILE
from rd_widgets.learning.course_files.tables import path_inside, read_data
from rd_widgets.learning.course_files.zips import extract_courses
from rd_widgets.learning.courses.course_file import COPY_KEY, is_copy
from rd_widgets.teaching.authoring.copies import with_course_file
from rd_widgets.teaching.authoring.pupils_notebooks import cleaned_notebook

_LARGEST_ZIP = 8 * LARGEST_NOTEBOOK  # bytes, unpacked


def copies_in(folder: Path) -> list[str]:
    """Its zips and folders. Raises `RiverError` if one is a teacher's own, which has answers."""
    if not os.path.isdir(folder):  # noqa: PTH112 - Path.is_dir raises on names that are too long
        raise RiverError(Message("site.no_copies_folder", path=folder))
    paths = sorted(folder.glob("[!.]*"), key=lambda path: alphabetical(path.name))
    found = [path for path in paths if path.is_dir() or is_zip_name(path)]
    if (folder / COURSE_FILE).exists():
        raise RiverError(Message("site.one_course", path=folder))
    for path in found:
        if path.is_dir() and not is_copy(path):
            raise RiverError(Message("site.not_a_copy", path=path))
    return [*map(str, found)]


def take_copy(source: Path, out: Path) -> None:
    """Write just what was handed out, so that nobody's work is published. Raises `RiverError`."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = source if source.is_dir() else _unpacked(source, Path(scratch))
        if not is_copy(folder):
            raise RiverError(Message("site.not_a_copy", path=source))
        data = read_data(folder / COURSE_FILE)
        if not isinstance(listed := data[COPY_KEY], dict):
            raise RiverError(Message("site.not_a_copy", path=source))
        paths = {name: path_inside(folder, name) for name in listed}
        contents = {
            name: read_bytes(path, limit=LARGEST_NOTEBOOK)
            for name, path in paths.items()
            if os.path.lexists(path)
        }
        whole = with_course_file(contents, data)
        found = parse_toml(whole[COURSE_FILE].decode())[COPY_KEY]
        if changed := [name for name in listed if found.get(name) != listed[name]]:
            raise RiverError(Message("site.changed_copy", path=source, files=changed))
        for name, content in whole.items():
            target = path_inside(out, name)
            if name.endswith(".ipynb"):  # one that was only run still has its outputs
                write_text(target, cleaned_notebook(paths[name]), overwrite=True)
            else:
                write_bytes(target, content, overwrite=True)


def _unpacked(path: Path, scratch: Path) -> Path:
    """The folder of the zip's outermost course file."""
    content = read_bytes(path, limit=_LARGEST_ZIP)
    try:
        found = extract_courses(content, scratch, most_bytes=_LARGEST_ZIP)
    except (zipfile.BadZipFile, zipfile.LargeZipFile):
        raise RiverError(Message("site.bad_zip", path=path)) from None
    if len(found) > 1:
        raise RiverError(Message("site.zip_of_copies", path=path))
    return found[0] if found else scratch
