"""The second copy of a pupil's progress, in the browser, for when the server's disk is gone."""

import os
from collections.abc import Callable
from functools import cache
from typing import Any

import anywidget
import traitlets

from rd_widgets.progress.record import NewerProgressError, Progress, ProgressError, read_progress
from rd_widgets.progress.store import Store
from rd_widgets.widgets.browser import static


class BrowserBackup(anywidget.AnyWidget):
    """Keeps a store and the browser's storage in step, and shows as "Download my work".

    The browser never overwrites a copy that the kernel has not merged. See `static/backup.js`.
    """

    _esm = static("download.js", "backup.js")

    shelf = traitlets.Unicode().tag(sync=True)

    def __init__(self, store: Store) -> None:
        # A school's hub has one address for all its users. Binder makes up a new user each time.
        user = "" if "BINDER_REPO_URL" in os.environ else os.environ.get("JUPYTERHUB_USER", "")
        super().__init__(shelf=f"rd-widgets/{user}/")
        self.store = store
        self.watchers: list[Callable[[], None]] = []
        self.on_msg(self._receive)
        store.listeners.append(self._publish)

    def restore(self, progress: Progress) -> None:
        """Merge work into the store, and let the open widgets take it up."""
        before = self.store.progress
        self.store.merge(progress)
        if self.store.progress != before:
            self._tell_watchers()

    def rename(self, name: str) -> None:
        """Put a name to the work."""
        self.store.save_name(name)
        self._tell_watchers()

    def hand_over(self, newcomer: Progress) -> None:
        """Go on with another pupil's work. The browser keeps the last one's under their name."""
        self.store.hand_over(newcomer)
        self._tell_watchers()

    def clear(self) -> None:
        """Forget all work, here and in the browser."""
        self.send({"clear": True})
        self.store.clear()
        self._tell_watchers()

    def _tell_watchers(self) -> None:
        for watcher in list(self.watchers):
            watcher()

    def _publish(self, **extra: object) -> None:
        progress = self.store.progress
        self.send({"name": progress.name, "text": progress.to_json(), **extra})

    def _receive(self, _: object, message: dict[str, Any], __: object) -> None:
        if message.get("changed_hands"):  # in another tab, which shares the file but not the kernel
            self._tell_watchers()
            return
        found = message.get("found")
        try:
            if found:
                self.restore(read_progress(found))
        except NewerProgressError:
            return  # left unanswered, so that the browser keeps it
        except ProgressError:
            self._publish(merged=found, damaged=True)
        else:
            self._publish(merged=found)


@cache
def backup_of(store: Store) -> BrowserBackup:
    """The one keeper of a store. Every widget in the notebook shows the same one."""
    return BrowserBackup(store)
