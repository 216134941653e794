"""The text of one exercise as a pupil types it, kept in step with their saved work."""

from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.work.store import Store


class SavedAnswer:
    """`text` is the saved draft, or else the starter. Call `follow` when the store has changed."""

    def __init__(self, store: Store, course: Course, name: str, starter: str) -> None:
        self._store, self._course, self.name, self.starter = store, course, name, starter
        self._handovers = store.handovers
        self._saved = self._saved_text()
        self.text = self._saved

    @property
    def passed_text(self) -> str:
        """The latest text that passed, or "" if none has."""
        return self._store.answers_to(self._course, self.name).passed_code

    def follow(self) -> bool:
        """Take on a draft that was saved elsewhere, or another pupil's. Says whether there was one.

        Text that could not be saved stays until then.
        """
        before = self._handovers, self._saved
        self._handovers, self._saved = self._store.handovers, self._saved_text()
        if is_new := before != (self._handovers, self._saved):
            self.text = self._saved
        return is_new

    def save(self, text: str, *, passed: bool = False) -> None:
        """Keep a text. A starter that is only run is not saved: it would bury restored work."""
        self.text = text
        if text != self._saved_text() or (passed and text != self.passed_text):
            self._store.save_answer(self._course, self.name, text, passed=passed)

    def _saved_text(self) -> str:
        work = self._store.answers_to(self._course, self.name)
        return work.code if work.saved_at else self.starter
