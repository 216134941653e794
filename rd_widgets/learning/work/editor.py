"""One place where an answer is made. It knows which attempts its text goes on from."""

import secrets
import time
from collections.abc import Iterable
from dataclasses import replace

from rd_widgets.learning.work.attempts import Attempt, Help, joined
from rd_widgets.learning.work.record import PuzzleWork, Work
from rd_widgets.learning.work.store import Store

_LONGEST_VERDICT = 300


class Editor:
    """`text` is the pupil's latest, or else the `starter`. Call `follow` when the store changes.

    Whatever it saves follows only what it has shown, so it buries nothing that it has not.
    """

    def __init__(self, store: Store, blank: Work, starter: str = "", version: str = "") -> None:
        self.starter = self.text = starter
        self._store, self._blank, self._version = store, blank, version
        self._history: dict[str, int] = {}
        self._writer = _new_writer()
        self._saved = starter
        self._has_draft = False  # of this writer's own
        self._is_saving = False

    @property
    def work(self) -> Work:
        return self._store.progress.at(self._blank.key)

    @property
    def next_draft(self) -> dict[str, object]:
        """What a browser needs to save typing by itself, in case the kernel never hears of it."""
        number = max([self.work.last_number, *self._history.values()]) + 1
        return {"key": self._blank.key, "follows": self._history, "number": number}

    def shown(self, attempt: Attempt) -> str:
        """An attempt's text as this editor would have it."""
        return attempt.text

    def is_same(self, one: str, other: str) -> bool:
        return one == other

    def other_latest(self) -> list[Attempt]:
        """The latest attempts that were made elsewhere, and differ from the text here."""
        return [
            each
            for each in self.work.latest
            if not each.is_in(self._history) and not self.is_same(self.shown(each), self.text)
            if each.follows or not self.is_same(self.shown(each), self.starter)  # only a first Run
        ]

    def follow(self) -> bool:
        """Take on a text that goes on from this one elsewhere. Says whether there was one."""
        if self._is_saving or self.text != self._saved or not (later := self._later()):
            return False
        self.go_on_from(self.shown(later[-1]), later[-1:])
        return True

    def go_on_from(self, text: str, attempts: Iterable[Attempt]) -> None:
        """Have a text that is saved already."""
        self.text = self._saved = text
        self._history = joined(each.history for each in attempts)
        self.keep_draft()

    def keep_draft(self) -> None:
        """Have what was typed so far stay among the tries, whatever is typed next."""
        self._writer, self._has_draft = _new_writer(), False

    def type(self, text: str) -> None:
        """Save a draft, in place of this editor's last. Raises `RiverError`."""
        self.text = text
        if text != self._saved:
            self._save(self._draft_of(text))

    def put(self, text: str) -> None:
        """Put another text in place of the pupil's, which is kept."""
        self.type(self.text)
        self.keep_draft()
        self.type(text)

    def choose(self, text: str) -> None:
        """`put` a text that the pupil has chosen to go on with, out of all their tries."""
        self.type(self.text)
        self.go_on_from(text, self.work.latest)
        self._save(self._draft_of(text))

    def run(
        self, text: str, passed: bool, verdict: object, *, cell: str = "", warned: bool = False
    ) -> None:
        """Save a run. One that only repeats an old one is counted, and buries nothing newer."""
        self._reload()
        work, words = self.work, str(verdict)[:_LONGEST_VERDICT]
        run = Attempt("", 0, text, {}, passed, words, self._version, cell, warned)
        was_typed, self.text = self._has_draft or self.text != self._saved, self.shown(run)
        same = [each for each in work.attempts if _outcome(each) == _outcome(run)]
        if same and not was_typed:
            if not self.is_same(self.text, self._saved):
                self.go_on_from(self.text, same[-1:])
            self._store.add(replace(self._blank, runs=work.runs + 1))
        else:
            self._save(replace(run, help=work.help, runs=work.runs + 1))

    def take_help(self, help: Help) -> None:
        self._store.add(replace(self._blank, help=help))

    def save_puzzle(self, puzzle: PuzzleWork) -> None:
        """Add a solution, or the hints that were taken."""
        self._store.add(self._blank.merge(Work(self._blank.key, puzzle=puzzle)))

    def _later(self) -> list[Attempt]:
        return [each for each in self.other_latest() if each.follows_all(self._history)]

    def _reload(self) -> None:
        """What comes in now was never on the screen, so the text must not go on from it."""
        self._is_saving = True
        try:
            self._store.reload()
        finally:
            self._is_saving = False

    def _draft_of(self, text: str) -> Attempt:
        return Attempt("", 0, text)

    def _save(self, attempt: Attempt) -> None:
        """Its number is the highest of all, which also tells where the pupil stopped."""
        self._reload()
        numbers = [work.last_number for work in self._store.progress.work.values()]
        seen = self._saved, self.text
        alike = (a for a in self.work.latest if any(self.is_same(self.shown(a), t) for t in seen))
        follows = joined([self._history, *(each.history for each in alike)])
        number = max([0, *numbers, *follows.values()]) + 1
        attempt = replace(
            attempt, writer=self._writer, number=number, follows=follows, at=round(time.time())
        )
        before = self._history, self._saved, self._has_draft
        # First, so that those who hear of the change find this editor up to date.
        self._history, self._saved, self._has_draft = attempt.history, self.text, attempt.is_draft
        try:
            self._store.add(replace(self._blank, attempts=(attempt,), runs=attempt.runs))
        except Exception:
            self._history, self._saved, self._has_draft = before
            raise


def _outcome(attempt: Attempt) -> tuple[object, ...]:
    return attempt.text, attempt.version, attempt.passed, attempt.warned


def _new_writer() -> str:
    return secrets.token_hex(4)
