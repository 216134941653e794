"""The pupils' copies of a teacher's courses, which last as long as this Python does."""

import tempfile
import zipfile
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import bundled_folder
from rd_widgets.common.text import Message, Wording
from rd_widgets.common.text.packing import with_wording
from rd_widgets.common.text.translating import Authored
from rd_widgets.hosting.exchange import PUZZLES, SetWork
from rd_widgets.hosting.joining.api import PupilsPass
from rd_widgets.hosting.joining.transport import Transport
from rd_widgets.learning.course_files.folder import BUNDLED_FOLDERS
from rd_widgets.learning.course_files.zips import extract_courses
from rd_widgets.learning.courses.bundled import BUNDLED, SET_COURSES, load_course
from rd_widgets.learning.courses.model import Course

_LARGEST_COURSE = 256 * 1024 * 1024  # bytes, unpacked


class SetCourses:
    """Each edition has a folder of its own, since a widget may still be showing the last."""

    def __init__(self, access: PupilsPass) -> None:
        self.editions: dict[str, str] = {}  # that are here, by course
        self._access = access
        self._folders: dict[str, Path] = {}
        self._faults: dict[str, Wording] = {}

    def course_of(self, set_work: SetWork) -> Course:
        """With only what is set. Raises `RiverError`."""
        id = set_work.course
        if id not in self._folders and (set_work.edition or id not in BUNDLED):
            raise RiverError(self._faults.get(id) or Message("joining.course_on_its_way"))
        return load_course(self._folders.get(id, id)).only(set_work.names)

    def translatable(self, set_work: SetWork) -> SetWork:
        """With titles that the course's catalogues can translate."""
        if not (folder := self._translations_of(set_work.course)):
            return set_work
        title = with_wording(set_work.title, set_work.title_wording, folder)
        titles = tuple(Authored(each, folder) for each in set_work.titles)
        return replace(set_work, title=title, titles=titles)

    def authored(self, text: str, course: str) -> str:
        """One of a course's texts, so that its catalogues can translate it."""
        folder = self._translations_of(course)
        return Authored(text, folder) if folder else text

    def _translations_of(self, id: str) -> Path | None:
        if id == PUZZLES:
            return bundled_folder(id)
        return self._folders.get(id) or (BUNDLED_FOLDERS / id if id in BUNDLED else None)

    async def fetch(self, transport: Transport, set_work: Iterable[SetWork]) -> None:
        """Those that are new or corrected. One that fails is tried again the next time."""
        for id, edition in {each.course: each.edition for each in set_work}.items():
            if edition and edition != self.editions.get(id):
                try:
                    folder = self._unpacked(await self._access.course_zip(transport, id))
                except RiverError as error:
                    self._faults[id] = error.reason
                else:
                    self._folders[id] = SET_COURSES[id] = folder
                    self.editions = self.editions | {id: edition}

    def delete(self) -> None:
        for id, folder in self._folders.items():
            if SET_COURSES.get(id) == folder:
                del SET_COURSES[id]
        if self._folders:
            self._scratch.cleanup()

    @cached_property  # in a browser it is in memory, which plain http has too
    def _scratch(self) -> "tempfile.TemporaryDirectory[str]":
        return tempfile.TemporaryDirectory(prefix="rd-widgets-", ignore_cleanup_errors=True)

    def _unpacked(self, content: bytes) -> Path:
        try:
            place = Path(tempfile.mkdtemp(dir=self._scratch.name)).resolve()
            [folder] = extract_courses(content, place, most_bytes=_LARGEST_COURSE)
        except (zipfile.BadZipFile, zipfile.LargeZipFile, OSError, ValueError):
            raise RiverError(Message("joining.bad_course")) from None
        return folder
