"""Who is at the computer. Somebody else goes to their own work, and none changes its owner."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Protocol

from rd_widgets.common.errors import RiverError
from rd_widgets.common.listeners import Listeners
from rd_widgets.common.text import Message, Wording
from rd_widgets.hosting.joining.signed_in import membership_of
from rd_widgets.learning.courses.answer_cells import THIS_COURSE
from rd_widgets.learning.courses.bundled import BUNDLED, SET_COURSES, load_course
from rd_widgets.learning.work.record import Progress, Work
from rd_widgets.learning.work.scratch import FREE_PLAY_PREFIX
from rd_widgets.learning.work.store import Store
from rd_widgets.rules.names import fold
from rd_widgets.teaching.marking.names import LONGEST_NAME
from rd_widgets.widgets.parts.pending_question import Question, Reply

_MOST_TITLES = 4
_CANCEL = Message("my_work.cancel")


class Computer(Protocol):
    """Where each pupil's work has its place."""

    def names(self) -> list[str]:
        """Of those who have worked here."""

    def go_to(self, work: Progress) -> None:
        """Add work to its pupil's, and have the page open their notebook."""

    def clear(self) -> None:
        """Delete everybody's work."""


class Sitting:
    """Typed names and restored files. The page shows its `question` over everything else."""

    def __init__(self, store: Store, computer: Computer) -> None:
        self.question: Question | None = None
        self.note: Message | None = None  # what the last step did
        self.changes = Listeners()
        self._store, self._computer = store, computer
        self._has_begun = False

    def arrive(self, typed: str) -> None:
        """A sitting begins. Somebody who is not the owner of the work has typed their name."""
        newcomer = _named(typed)
        # A notebook's first cells run before its page can speak, so they are this sitting's.
        if self._has_begun and not self._store.is_held:
            self._store.added_here = Progress()
        self._has_begun = True
        if not newcomer.name or self._store.progress.is_same_pupil(newcomer):
            self._store.release()
        else:
            self._leave_for(newcomer)

    def type_name(self, typed: str) -> None:
        """Name the work, or ask whether it is this pupil's."""
        if not (name := (newcomer := _named(typed)).name):
            return
        self._store.reload()
        here, leave = self._store.progress, partial(self._leave_for, newcomer)
        rename = partial(self._store.save_name, name)
        is_taken = fold(name) in map(fold, self._computer.names())
        if here.is_same_pupil(newcomer):
            self._settle(rename)
        elif here.name:
            steps: dict[Message, Reply] = {Message("my_work.i_am", name=name): leave}
            steps |= {} if is_taken else {Message("my_work.rename", owner=here.name): rename}
            self._ask(Message("my_work.are_you_owner", owner=here.name), steps)
        else:
            take = partial(self._go_with, newcomer, here) if is_taken else rename
            if self._store.is_new or not here.has_work:
                self._settle(take)
            else:
                text = Message("my_work.is_unnamed_yours", name=name, work=titles_of(here))
                self._ask(text, {Message("my_work.not_all"): leave, Message("my_work.mine"): take})

    def restore(self, progress: Progress) -> None:
        """Add the work from a file or a code, or ask whose it is."""
        self._store.reload()
        here, name, join = self._store.progress, progress.name, partial(self._join, progress)
        if here.is_other_class_pupil(progress) and membership_of(self._store):
            raise RiverError(Message("joining.others_work"))
        if here.is_blank or here.is_same_pupil(progress) or not (name or here.name):
            self._settle(join)
        elif not name:
            text = Message("my_work.unnamed_file", owner=here.name)
            self._ask(text, {Message("my_work.mine"): join})
        elif membership_of(self._store):
            text = Message("my_work.other_pupils_file", name=name, owner=here.name)
            self._ask(text, {Message("my_work.join"): join})
        else:
            id = "my_work.other_pupils_file" if here.name else "my_work.file_and_unnamed_work"
            leave = partial(self._leave_for, progress)
            steps = {Message("my_work.switch", name=name): leave, Message("my_work.join"): join}
            self._ask(Message(id, name=name, owner=here.name), steps)

    def ask_to_clear(self) -> None:
        steps = {Message("my_work.yes_clear"): self._computer.clear}
        self._ask(Message("my_work.ask_to_clear"), steps, Message("my_work.no_keep"))

    def tell(self, note: Message | None) -> None:
        self.note = note
        self.changes.notify()

    def _ask(
        self, text: Message, steps: Mapping[Message, Reply], cancel: Message | None = _CANCEL
    ) -> None:
        steps = {**steps, cancel: lambda: None} if cancel else steps
        self.question = Question(text, {k: partial(self._settle, v) for k, v in steps.items()})
        self.tell(None)

    def _settle(self, step: Reply) -> None:
        self.question = self.note = None
        try:
            step()
        finally:
            self.changes.notify()

    def _join(self, progress: Progress) -> None:
        here = self._store.progress
        self._store.merge(progress)
        if here.name and not here.is_same_pupil(progress):  # the work here keeps its owner
            self._store.save_name(here.name)
        self.note = Message("my_work.restored", **self._store.progress.score)

    def _leave_for(self, newcomer: Progress) -> None:
        """What was done since this notebook was opened may be the newcomer's."""
        added = self._store.added_here.work.values()
        done = Progress.of(*(work for work in added if work.attempts or work.puzzle))
        without = partial(self._go_with, newcomer, Progress())
        if not done.has_work:
            without()
            return
        steps = {
            Message("my_work.did_not_do_it"): without,
            Message("my_work.did_it"): partial(self._go_with, newcomer, done),
        }
        self._ask(
            Message("my_work.who_did_it", work=titles_of(done), name=newcomer.name), steps, None
        )

    def _go_with(self, newcomer: Progress, work: Progress) -> None:
        # Work that is saved stays the owner's too, and the teacher is told whose it was.
        owner = self._store.progress.name if work.has_work and not self._store.is_held else ""
        copied = Progress(work=work.work, former_names=frozenset(filter(None, [owner])))
        self._computer.go_to(newcomer.merge(copied))
        if work.has_work and self._store.is_held:
            self._store.end()  # so it is never saved as the owner's
        self._store.release()
        self._store.added_here = Progress()


def _named(typed: str) -> Progress:
    return Progress(" ".join(typed.split())[:LONGEST_NAME])


def titles_of(progress: Progress) -> Sequence[Wording]:
    """What a pupil knows some work by."""
    titles: list[Wording] = list(map(_title_of, progress.without_scratch.work.values()))
    if any(key.startswith(FREE_PLAY_PREFIX) for key in progress.work):
        titles.append(Message("screen.free_play"))
    if (more := len(titles) - _MOST_TITLES) > 0:
        titles[_MOST_TITLES:] = [Message("common.more", count=more)]
    return titles


def _title_of(work: Work) -> str:
    """If its course is not on this computer, the exercise's name has to do."""
    if work.puzzle:
        return work.puzzle.title or work.puzzle.name
    id, _, name = work.key.rpartition("/")
    with suppress(RiverError):
        course = load_course(id if id in BUNDLED or id in SET_COURSES else THIS_COURSE)
        for each in course.exercises.values():
            if course.progress_key(each.name) == work.key:
                return each.title
    return name.replace("_", " ")
