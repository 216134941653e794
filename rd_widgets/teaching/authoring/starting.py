"""Starting a course folder."""

import os
import re
import secrets
from pathlib import Path
from typing import NamedTuple

import tomlkit

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import PathLike, given_path, read_text, write_text
from rd_widgets.common.text import Message, say
from rd_widgets.common.text.user_text import one_line
from rd_widgets.learning.course_files.folder import BUNDLED_FOLDERS, COURSE_FILE
from rd_widgets.learning.courses.bundled import is_bundled_course

_EXAMPLE = BUNDLED_FOLDERS / "example"
_LONGEST_ID = 50
_ID_TAG = re.compile("~[0-9a-f]{6}$")


class NewCourse(NamedTuple):
    """The `folder`, and the `files` that were written in it."""

    folder: Path
    files: tuple[Path, ...]

    def __repr__(self) -> str:
        if not self.files:
            return say("authoring.already_a_course", folder=self.folder)
        names = (f"    {path.relative_to(self.folder).as_posix()}" for path in self.files)
        return say("authoring.started", folder=self.folder, files="\n".join(names))


def new_course(folder: PathLike, *, examples: bool = True, title: str = "") -> NewCourse:
    """Start a course folder, with an example of each kind of exercise. It overwrites nothing.

    Without a `title`, the folder's name is taken.

    >>> course = rd.new_course("my-course")
    >>> course.files[0].name
    'course.toml'
    >>> rd.load_course("my-course").title
    'My course'
    """
    folder = given_path(folder)
    if os.path.lexists(folder) and not folder.is_dir():
        raise RiverError(Message("authoring.not_a_folder", path=folder))
    if os.path.lexists(folder / COURSE_FILE):  # examples that were deleted must not come back
        return NewCourse(folder, ())
    sources = sorted(_EXAMPLE.glob("*/*.toml")) if examples else []
    texts = {folder / path.relative_to(_EXAMPLE): read_text(path) for path in sources}
    written = [write_text(path, text) for path, text in texts.items() if not os.path.lexists(path)]
    text = _course_file(one_line(title) or re.sub(r"[-_]+", " ", one_line(folder.resolve().name)))
    return NewCourse(folder, (write_text(folder / COURSE_FILE, text), *written))


def without_tag(id: str) -> str:
    """The part of a course's id that came from its title."""
    return _ID_TAG.sub("", id)


def _course_file(title: str) -> str:
    """The example's, with this title. Its id has a tag, since other courses may have the title."""
    title = one_line(title) or say("authoring.untitled")
    id = re.sub("[ /]", "-", title.casefold())[:_LONGEST_ID]
    document = tomlkit.parse(read_text(_EXAMPLE / COURSE_FILE))
    document["id"] = f"{'my-' * is_bundled_course(id)}{id}~{secrets.token_hex(3)}"
    document["title"] = title[0].upper() + title[1:]
    return tomlkit.dumps(document)
