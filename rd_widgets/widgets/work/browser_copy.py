"""The second copy of a pupil's progress, in the browser. Binder's disk and the site's do not last.

Only the kernel can merge. The browser holds entries, each a small progress file under the hash of
its text, and drops one only when told that a new one has all that was in it.
"""

import hashlib
from collections.abc import Mapping
from contextlib import suppress

from rd_widgets.common.errors import RiverError
from rd_widgets.learning.work.formats import file_content, read_progress
from rd_widgets.learning.work.record import Progress, Work
from rd_widgets.learning.work.store import Store


class BrowserCopy:
    """The kernel's side of `static/work/copy.js`."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._stored: set[str] = set()  # that the browser has, and that are merged here
        self._made: dict[str, tuple[Work, tuple[str, str]]] = {}  # each key's last entry

    def unknown(self, ids: list[str], *, are_all: bool) -> list[str]:
        """Those of the browser's entries that may have something new."""
        known = self._entries().keys() | self._stored
        self._stored = known & set(ids) | (set() if are_all else self._stored)
        return [id for id in ids if id not in known]

    def take_in(self, entries: Mapping[str, str]) -> None:
        """One that cannot be read stays in the browser, as a newer release may have written it."""
        read = {}
        for id, text in entries.items():
            with suppress(RiverError):
                read[id] = read_progress(text)
        news = Progress.of(*(work for each in read.values() for work in each.work.values()))
        for each in read.values():
            news = news.merge(each.identity)
        if read:
            self._store.merge(news)
        self._stored |= read.keys()

    def changes(self) -> dict[str, object]:
        """What the browser must `put` and `drop` to be up to date."""
        entries, stored = self._entries(), self._stored
        self._stored = set(entries)
        put = {id: text for id, text in entries.items() if id not in stored}
        return {"put": put, "drop": sorted(stored - entries.keys())}

    def _entries(self) -> dict[str, str]:
        progress = self._store.progress
        if progress.is_blank:
            return {}
        return dict([_entry(progress, []), *map(self._entry_of, progress.work.values())])

    def _entry_of(self, work: Work) -> tuple[str, str]:
        made = self._made.get(work.key)
        if made is None or made[0] is not work:
            entry = _entry(Progress(), [self._store.file.line_of(work)])
            made = self._made[work.key] = work, entry
        return made[1]


def _entry(owner: Progress, lines: list[bytes]) -> tuple[str, str]:
    content = file_content(owner, lines)
    return hashlib.sha256(content).hexdigest()[:16], content.decode()
