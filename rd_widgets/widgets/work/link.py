"""The kernel's line to the page: the browser's copy, the notebook's cells, and who is there."""

import asyncio
import atexit
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

import anywidget
import traitlets

from rd_widgets.common.errors import RiverError
from rd_widgets.common.host import runs_in_browser
from rd_widgets.common.static_files import static
from rd_widgets.common.text import Message
from rd_widgets.common.text.languages import language_changes
from rd_widgets.common.text.translating import translated, translated_data
from rd_widgets.hosting.joining.signed_in import membership_of
from rd_widgets.learning.work.page_words import page_words
from rd_widgets.learning.work.store import Store
from rd_widgets.widgets.base.browser import bundled_module
from rd_widgets.widgets.base.event_loop import has_event_loop, receive_on_event_loop
from rd_widgets.widgets.base.lifetime import running_cell_id
from rd_widgets.widgets.parts.pending_question import Question
from rd_widgets.widgets.work.browser_copy import BrowserCopy
from rd_widgets.widgets.work.cells import LessonCells
from rd_widgets.widgets.work.computers import FolderComputer, SiteComputer
from rd_widgets.widgets.work.sitting import Sitting

NO_NAME_IN_FILE = Message("my_work.download_has_no_name")

_WATCH_SECONDS = 1
_LONGEST_HOLD = 30  # seconds, if no page is there to ask who is working


class WorkLink(anywidget.AnyWidget):
    """The kernel's side of `static/work/link.js`. It shows as "Download my work".

    Each message has one key, which names its handler, and the handler's arguments under that.
    """

    _esm = bundled_module("work/link.js")
    _css = static("work/dialog.css")

    scope = traitlets.Unicode().tag(sync=True)
    words = traitlets.Dict().tag(sync=True)

    def __init__(self, store: Store) -> None:
        # A school's hub has one address for all its users. Binder makes up a new user each time.
        user = "" if "BINDER_REPO_URL" in os.environ else os.environ.get("JUPYTERHUB_USER", "")
        super().__init__(scope=f"rd-widgets/{user}/", words=translated_data(page_words()))
        self._computer = (SiteComputer if runs_in_browser() else FolderComputer)(store, self.send)
        self.sitting = Sitting(store, self._computer)
        self.cells = LessonCells(store, self.send)
        self._store, self._copy = store, BrowserCopy(store)
        self._asked: Question | None = None
        self._stamp: object = None
        self._has_page = self._is_in_step = self._trusts_owner = False
        self.on_msg(self._receive)
        receive_on_event_loop(self)
        store.changes.add(self._publish)
        self.sitting.changes.add(self._show_question)
        language_changes.add(self._change_language)
        is_in_doubt = not (runs_in_browser() or membership_of(store))
        if running_cell_id() and has_event_loop() and is_in_doubt:
            self._hold()

    def trust_owner(self) -> None:
        """They have just signed in to a class, so the page need not ask who they are."""
        self._trusts_owner = not self._has_page
        self.send({"trust": {"name": self._store.progress.name}})

    def forget_owner(self) -> None:
        """They have signed out, so the browser deletes its copy of their work."""
        self.send({"forget": {}})

    def _handlers(self) -> Mapping[str, Callable[..., object]]:
        return {
            "hello": self._greet,
            "has": self._ask_for_unknown,
            "entries": self._take_entries,
            "arrive": self.sitting.arrive,
            "answer": self._take_answer,
            "download": self._allow_download,
            "cells": self.cells.take_cells,
            "hint": self.cells.take_hint,
        }

    def _receive(self, _: object, message: dict[str, Any], __: object) -> None:
        [(name, arguments)] = message.items()
        try:
            self._store.reload()
            self._handlers()[name](**arguments)
            self._publish()
        except RiverError as error:
            if name in ("arrive", "answer"):  # nobody is waiting for the others
                self.send({"refused": {"words": translated(error.reason)}})

    def _hold(self) -> None:
        """Run All is queued ahead of the page's question, and may be another pupil's."""

        def release() -> None:
            with suppress(RiverError):
                if not self._has_page:
                    self._store.release()

        self._store.is_held = bool(self._store.progress.name) or self._store.is_new
        asyncio.get_running_loop().call_later(_LONGEST_HOLD, release)
        atexit.register(release)

    def _greet(self, tab: str, **page: object) -> None:
        if not self._has_page and has_event_loop():
            self._watch_file()
        self._has_page, self._is_in_step = True, False
        self._computer.meet(page)
        names, is_new = self._computer.names(), self._store.is_new
        if self._trusts_owner:
            self.trust_owner()
        self.send({"welcome": {"tab": tab, "names": names, "is_new": is_new, **self._owner()}})
        self._asked = self._stamp = None
        self._show_question()

    def _watch_file(self) -> None:
        asyncio.get_running_loop().call_later(_WATCH_SECONDS, self._watch_file)
        self._store.reload()

    def _owner(self) -> dict[str, object]:
        return {"name": self._store.progress.name, "ids": sorted(self._store.progress.ids)}

    def _ask_for_unknown(self, ids: list[str], are_all: bool) -> None:
        self.send({"want": {"ids": self._copy.unknown(ids, are_all=are_all)}})

    def _take_entries(self, entries: dict[str, str]) -> None:
        was_blank = self._store.progress.is_blank
        self._copy.take_in(entries)
        self._store.is_new &= not (was_blank and entries)
        self._is_in_step = True

    def _publish(self) -> None:
        if self._store.is_ended:
            self.send({"ended": {}})
        if self._store.is_ended or self._store.is_held or not self._is_in_step:
            return
        if any((changes := self._copy.changes()).values()):
            self.send({"save": {**self._owner(), **changes}})
        if (stamp := self.cells.stamp()) and stamp != self._stamp:
            self._stamp = stamp
            self.send({"stamp": stamp})

    def _change_language(self) -> None:
        self.words = translated_data(page_words())
        if self._asked:  # its answers come back as they were worded
            self._asked = None
            self._show_question()

    def _show_question(self) -> None:
        if (question := self.sitting.question) is not self._asked:
            self._asked = question
            words = question and {
                "text": translated(question.text),
                "answers": [*map(translated, question.answers)],
            }
            self.send({"question": words or {}})

    def _take_answer(self, text: str, label: str) -> None:
        """Another tab may have answered first."""
        if (question := self.sitting.question) and translated(question.text) == text:
            answers = question.answers.items()
            for action in [step for words, step in answers if translated(words) == label]:
                action()

    def _allow_download(self, id: str) -> None:
        """By now the page has all that was sent before the click, such as a name."""
        self._publish()
        progress, is_asking = self._store.progress, bool(self.sitting.question)
        self.send({"may_download": {"id": id, "is_asking": is_asking}})
        if progress.has_work and not (progress.name or is_asking):
            self.sitting.tell(NO_NAME_IN_FILE)


@cache
def link_of(store: Store) -> WorkLink:
    """Every widget in a notebook shares one."""
    return WorkLink(store)
