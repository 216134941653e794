"""The second copy of a pupil's progress, in the browser, for when the server's disk is gone."""

import os
from functools import cache
from typing import Any

import anywidget
import traitlets

from rd_widgets.errors import RiverError
from rd_widgets.progress.formats import read_progress, to_json
from rd_widgets.progress.store import Store
from rd_widgets.stored_json import NewerFormatError
from rd_widgets.text import say
from rd_widgets.widgets.browser import static


class BrowserBackup(anywidget.AnyWidget):
    """Keeps a store and the browser's storage in step, and shows as "Download my work".

    The browser never overwrites a copy that the kernel has not merged. See `static/backup.js`.
    """

    _esm = static("download.js", "backup.js")

    key_prefix = traitlets.Unicode().tag(sync=True)
    label = traitlets.Unicode(say("my_work.download")).tag(sync=True)

    def __init__(self, store: Store) -> None:
        # A school's hub has one address for all its users. Binder makes up a new user each time.
        user = "" if "BINDER_REPO_URL" in os.environ else os.environ.get("JUPYTERHUB_USER", "")
        super().__init__(key_prefix=f"rd-widgets/{user}/")
        self.store = store
        self.on_msg(self._receive)
        store.changes.add(self._publish)

    def clear(self) -> None:
        """Forget all work, here and in the browser."""
        self.send({"clear": True})
        self.store.clear()

    def _publish(self, **extra: object) -> None:
        progress = self.store.progress
        self.send({"name": progress.name, "text": to_json(progress), **extra})

    def _receive(self, _: object, message: dict[str, Any], __: object) -> None:
        self.store.reload()
        if message.get("saved_elsewhere"):  # by a tab that shares the file but not the kernel
            return
        found = message.get("found")
        try:
            if found:
                self.store.merge(read_progress(found))
        except NewerFormatError:
            return  # left unanswered, so that the browser keeps it
        except RiverError:
            self._publish(merged=found, damaged=True)
        else:
            self._publish(merged=found)


@cache
def backup_of(store: Store) -> BrowserBackup:
    """The one backup of a store. Every widget in the notebook shows the same one."""
    return BrowserBackup(store)
