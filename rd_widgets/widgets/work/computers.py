"""The two kinds of `Computer`: a course's folder, and the browser that has the static site open."""

import os
from functools import partial
from pathlib import Path
from typing import Any

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message
from rd_widgets.common.text.translating import translated
from rd_widgets.hosting.shared_computer.pupils import delete_all_work, give_folder, pupils_in
from rd_widgets.learning.notebook_folder import WELCOME, course_folder, own_folder
from rd_widgets.learning.work.formats import to_json
from rd_widgets.learning.work.progress_file import files_beside
from rd_widgets.learning.work.record import Progress
from rd_widgets.learning.work.store import Store
from rd_widgets.widgets.work.cells import Send


class SiteComputer:
    """The page keeps each pupil's notebooks and work, so it does all of this."""

    def __init__(self, store: Store, send: Send) -> None:
        self._store, self._send = store, send
        self._page: dict[str, Any] = {"names": [], "notebook": ""}

    def meet(self, page: dict[str, Any]) -> None:
        """The page tells the `names` in its copy of the work, and the file of its `notebook`."""
        self._page = page

    def names(self) -> list[str]:
        return list(self._page["names"])

    def go_to(self, work: Progress) -> None:
        self._send({"go_to": {"name": work.name, "work": to_json(work)}})

    def clear(self) -> None:
        self._store.end()
        self._send({"cleared": {}})


class FolderComputer(SiteComputer):
    """The code that makes notebooks is slow to load, so it is imported only when it is needed."""

    def __init__(self, store: Store, send: Send) -> None:
        super().__init__(store, send)
        self._top, self._here = course_folder(), Path.cwd()
        self._own = own_folder() or self._top

    def meet(self, page: dict[str, Any]) -> None:
        super().meet(page)
        if files_beside(self._store.file.path, "earlier"):
            from rd_widgets.hosting.shared_computer.set_aside import move_into_folders

            if self._here / page["notebook"] in move_into_folders(self._top):
                self._send({"replaced": {}})

    def names(self) -> list[str]:
        in_folders = (each.identity.name for each in pupils_in(self._top))
        return list(dict.fromkeys(filter(None, [*in_folders, *super().names()])))

    def go_to(self, work: Progress) -> None:
        from rd_widgets.hosting.shared_computer.notebooks import hand_notebooks_to

        folder, words = give_folder(self._top, work).folder, ""
        if folder != self._top and (new := hand_notebooks_to(folder, self._top, self._notebook)):
            words = translated(Message("my_work.corrected", files=new))
        target = folder / (self._notebook or WELCOME)
        place = self._way_to(target if target.exists() else folder / WELCOME)
        if self._store.is_held and work.work.keys() & self._store.added_here.work.keys():
            self._send({"undo_cells": {}})  # what was typed in them has gone to the newcomer
        self._send({"go_to": {"name": work.name, "words": words, **place}})

    def clear(self) -> None:
        from rd_widgets.hosting.shared_computer.notebooks import empty_notebooks

        notebook, is_gone = self._notebook, self._own != self._top
        place = self._way_to(self._top / (notebook or WELCOME)) if is_gone else {}
        for step in (delete_all_work, partial(empty_notebooks, also=notebook)):
            try:
                step(self._top)
            except RiverError as error:  # all the rest is still cleared
                place["words"] = translated(error.reason)
        self._store.end()
        self._send({"cleared": place})

    @property
    def _notebook(self) -> str:
        """The open one's path in any pupil's folder, or "" if the others have no such notebook."""
        path = self._here / self._page["notebook"]
        name = path.relative_to(self._own) if path.is_relative_to(self._own) else Path()
        return name.as_posix() if (self._top / name).is_file() else ""

    def _way_to(self, notebook: Path) -> dict[str, str]:
        """From this notebook's folder, and in words for a page that cannot follow it."""
        path = Path(os.path.relpath(notebook, self._here)).as_posix()
        return {"path": path, "otherwise": translated(Message("my_work.open_own", file=notebook))}
