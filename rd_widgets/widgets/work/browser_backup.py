"""The second copy of a pupil's progress, in the browser, for when the server's disk is gone."""

import asyncio
from functools import cache
from typing import Any

from rd_widgets.common.errors import RiverError
from rd_widgets.common.stored_json import NewerFormatError
from rd_widgets.common.text import Message
from rd_widgets.learning.work.formats import read_progress, to_json
from rd_widgets.learning.work.owners import is_blank, is_same_pupil
from rd_widgets.learning.work.record import Progress
from rd_widgets.learning.work.store import Store
from rd_widgets.widgets.base.browser import SavedCopyReader, static
from rd_widgets.widgets.base.event_loop import has_event_loop, receive_on_event_loop
from rd_widgets.widgets.work.sign_in import sign_in_of

NO_NAME_IN_FILE = Message("my_work.download_has_no_name")

_WATCH_SECONDS = 1


class BrowserBackup(SavedCopyReader):
    """Keeps a store and the browser's storage in step, and shows as "Download my work".

    The browser never overwrites a copy that the kernel has not merged. See `static/backup.js`.
    Once a browser is there, the file is watched for what other notebooks save.
    """

    _esm = static("download.js", "saved_copy.js", "backup.js")

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self._next_look: asyncio.TimerHandle | None = None
        self.on_msg(self._receive)
        receive_on_event_loop(self)
        store.changes.add(self._publish)

    def clear(self) -> None:
        """Forget all work, here and in the browser."""
        self.send({"clear": True})
        self.store.clear()

    def _publish(self, **extra: object) -> None:
        progress = self.store.progress
        self.send(
            {"name": progress.name, "ids": sorted(progress.ids), "text": to_json(progress), **extra}
        )

    def _receive(self, _: object, message: dict[str, Any], __: object) -> None:
        self.store.reload()
        if self._next_look is None and has_event_loop():
            self._watch_file()
        if "download" in message:
            self._download(message["download"])
        else:
            self._take_in(message.get("found"))

    def _watch_file(self) -> None:
        self._next_look = asyncio.get_running_loop().call_later(_WATCH_SECONDS, self._watch_file)
        self.store.reload()

    def _download(self, id: object) -> None:
        self.send({"download": id})
        sign_in = sign_in_of(self.store)

        def send_file() -> None:
            progress = self.store.progress
            self.send({"download": id, "text": to_json(progress)})
            if not progress.name:
                sign_in.tell(NO_NAME_IN_FILE)

        sign_in.when_answered(send_file, meanwhile=Message("my_work.download_waits"))

    def _take_in(self, found: str | None) -> None:
        try:
            copy = read_progress(found) if found else None
        except NewerFormatError:
            return  # left unanswered, so that the browser keeps it
        except RiverError:
            self._publish(merged=found, damaged=True)
            return
        if copy and self._belongs_here(copy):
            try:
                self.store.merge(copy)
            except RiverError:
                return  # as above
        self._publish(merged=found)

    def _belongs_here(self, copy: Progress) -> bool:
        """Another pupil's copy stays in the browser, under its own name, until they type it."""
        here = self.store.progress
        return is_blank(here) or is_same_pupil(here, copy) or not (here.name or copy.name)


@cache
def backup_of(store: Store) -> BrowserBackup:
    """The one backup of a store. Every widget in the notebook shows the same one."""
    return BrowserBackup(store)
