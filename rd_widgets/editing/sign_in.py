"""Who is at the computer. Work never changes its owner without a question."""

from collections.abc import Callable, Mapping
from functools import cache, partial

from rd_widgets.editing.questions import Question, Reply
from rd_widgets.listeners import Listeners
from rd_widgets.progress.owners import is_blank, is_same_pupil
from rd_widgets.progress.record import Progress
from rd_widgets.progress.store import Store
from rd_widgets.text import Message

_LONGEST_NAME = 60
_CANCEL = Message("my_work.cancel")


class SignIn:
    """Typed names and restored files. All of a notebook's widgets show its one `question`."""

    def __init__(self, store: Store) -> None:
        self.question: Question | None = None
        self.note: Message | None = None  # what the last step did
        self.changes = Listeners()
        self._store = store
        self._asked_about = self._owner()
        self._once_answered: Reply | None = None
        store.changes.add(self._drop_outdated_question)

    def type_name(self, typed: str) -> None:
        """Name the work, or ask whether it is this pupil's."""
        if not (name := " ".join(typed.split())[:_LONGEST_NAME]):
            return
        store, newcomer = self._store, Progress(name)
        store.reload()
        here = store.progress
        rename = partial(store.save_name, name)
        if is_blank(here):
            self._settle(partial(self._arrive, rename))
        elif is_same_pupil(here, newcomer):
            self._settle(rename)
        else:
            earlier = store.earlier.work_of(newcomer)
            if not here.name:
                text = Message("my_work.is_unnamed_yours", name=name)
                yes = Message("my_work.mine")
            else:
                text = Message("my_work.is_that_you", name=name, owner=here.name)
                joins = earlier.has_work and not earlier.ids & here.ids
                yes = Message("my_work.join" if joins else "my_work.rename")
            start = partial(self._arrive, partial(store.hand_over, newcomer))
            self._ask(text, {Message("my_work.start_my_own"): start, yes: rename, _CANCEL: None})

    def restore(self, progress: Progress) -> None:
        """Add the work from a file or a code, or ask whose it is."""
        self._store.reload()
        here, name = self._store.progress, progress.name
        join = partial(self._restore_by, self._store.merge, progress)
        if is_blank(here) or is_same_pupil(here, progress) or not (name or here.name):
            self._settle(join)
        elif not name:
            text = Message("my_work.unnamed_file", owner=here.name)
            self._ask(text, {Message("my_work.mine"): join, _CANCEL: None})
        else:
            text = Message("my_work.other_pupils_file", name=name, owner=here.name)
            if not here.name:
                text = Message("my_work.file_and_unnamed_work", name=name)
            switch = partial(self._restore_by, self._store.hand_over, progress)
            self._ask(
                text,
                {
                    Message("my_work.switch", name=name): switch,
                    Message("my_work.join"): join,
                    _CANCEL: None,
                },
            )

    def ask_to_clear(self, clear: Reply) -> None:
        def clear_and_tell() -> None:
            clear()
            self.note = Message("my_work.cleared")

        answers = {Message("my_work.yes_clear"): clear_and_tell, Message("my_work.no_keep"): None}
        self._ask(Message("my_work.ask_to_clear"), answers)

    def when_answered(self, step: Reply, meanwhile: Message) -> None:
        """Do something now, or once the question has an answer other than Cancel."""
        if self.question:
            self._once_answered = step
            self.tell(meanwhile)
        else:
            step()

    def tell(self, note: Message | None) -> None:
        self.note = note
        self.changes.notify()

    def _owner(self) -> tuple[str, int]:
        return self._store.progress.name, self._store.handovers

    def _ask(self, text: Message, steps: Mapping[Message, Reply | None]) -> None:
        """An answer whose step is None changes nothing."""
        answers = {
            label: partial(self._answer, step) if step else self._cancel
            for label, step in steps.items()
        }
        self.question = Question(text, answers)
        self._asked_about = self._owner()
        self.tell(None)

    def _answer(self, step: Reply) -> None:
        self._store.reload_for_same_pupil()
        self._settle(step)

    def _settle(self, step: Reply) -> None:
        self.question = self.note = None
        waiting, self._once_answered = self._once_answered, None
        try:
            step()
            if waiting:
                waiting()
        finally:
            self.changes.notify()

    def _cancel(self) -> None:
        self.question = self._once_answered = None
        self.tell(None)

    def _drop_outdated_question(self) -> None:
        if self._asked_about != self._owner():
            self._asked_about = self._owner()
            self._cancel()

    def _arrive(self, take_seat: Reply) -> None:
        """A pupil who finds no work under their name may have left some without one."""
        declined = self._store.progress.ids
        take_seat()
        if self._store.progress.has_work:
            self.note = Message("my_work.welcome_back", name=self._store.progress.name)
            return
        for work in reversed(self._store.earlier.pupils()):
            if work.has_work and not work.name and not work.ids & declined:
                claim = partial(self._restore_by, self._store.merge, work)
                self._ask(  # "No" is first, where a double click on "start my own" would land
                    Message("my_work.earlier_unnamed_work", **_counts(work)),
                    {Message("my_work.not_mine"): None, Message("my_work.mine"): claim},
                )
                return

    def _restore_by(self, take: Callable[[Progress], None], progress: Progress) -> None:
        take(progress)
        self.note = Message("my_work.restored", **_counts(progress))


def _counts(progress: Progress) -> dict[str, int]:
    exercises = len(progress.exercises) + len(progress.predictions)
    return {"puzzles": len(progress.puzzles), "exercises": exercises}


@cache
def sign_in_of(store: Store) -> SignIn:
    """The one sign-in of a store."""
    return SignIn(store)
