"""Who is at the computer. Work never changes its owner without a question."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial

from rd_widgets.common.listeners import Listeners
from rd_widgets.common.text import Message, Wording
from rd_widgets.learning.work.later_work import work_since
from rd_widgets.learning.work.owners import is_blank, is_same_pupil, kept_spelling
from rd_widgets.learning.work.record import Progress
from rd_widgets.learning.work.store import Store
from rd_widgets.teaching.marking.names import LONGEST_NAME, are_alike
from rd_widgets.widgets.parts.pending_question import Question, Reply

_MOST_TITLES = 4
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
        self._work_when_asked: Progress | None = None  # while it is not known who is here
        store.changes.add(self._drop_outdated_question)

    @property
    def is_owner_in_doubt(self) -> bool:
        """Whether the question is about who is at the computer."""
        return self._work_when_asked is not None

    def type_name(self, typed: str) -> None:
        """Name the work, or ask whether it is this pupil's."""
        if not (name := " ".join(typed.split())[:LONGEST_NAME]):
            return
        self._store.reload()
        here, earlier = self._store.progress, self._store.earlier.pupils()
        others = (each.name for each in reversed(earlier) if not is_same_pupil(each, here))
        similar = [each for each in dict.fromkeys(others) if are_alike(each, name)]
        is_known = any(is_same_pupil(each, Progress(name)) for each in (here, *earlier))
        self._settle(partial(self._ask_if_one_of, [] if is_known else similar, name))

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
            switch = partial(
                self._hand_over, partial(self._restore_by, self._store.hand_over), progress
            )
            self._ask_who(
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

    def _ask(
        self, text: Message, steps: Mapping[Message, Reply | None], work: Progress | None = None
    ) -> None:
        """An answer whose step is None changes nothing. `work` is from before any doubt of who."""
        self._work_when_asked = work
        answers = {
            label: partial(self._answer, step) if step else self._cancel
            for label, step in steps.items()
        }
        self.question = Question(text, answers)
        self._asked_about = self._owner()
        self.tell(None)

    def _ask_who(self, text: Message, steps: Mapping[Message, Reply | None]) -> None:
        self._ask(text, steps, self._work_when_asked or self._store.progress)

    def _answer(self, step: Reply) -> None:
        self._store.reload_for_same_pupil()
        self._settle(step)

    def _settle(self, step: Reply) -> None:
        self.question = self.note = None
        waiting, self._once_answered = self._once_answered, None
        try:
            step()
            if self.question:
                self._once_answered = waiting
            elif waiting:
                waiting()
        finally:
            if not self.question:
                self._work_when_asked = None
            self.changes.notify()

    def _cancel(self) -> None:
        self.question = self._once_answered = self._work_when_asked = None
        self.tell(None)

    def _drop_outdated_question(self) -> None:
        if self._asked_about != self._owner():
            self._asked_about = self._owner()
            self._cancel()

    def _ask_if_one_of(self, similar: Sequence[str], name: str) -> None:
        """An earlier pupil may have typed their name in another way."""
        if not similar:
            self._take_name(name)
            return
        known, *others = similar
        come_back = partial(self._take_name, known)
        if self._store.progress.name:
            come_back = partial(self._hand_over, self._take_over, Progress(known))
        self._ask_who(
            Message("my_work.are_you_earlier", name=known),
            {
                Message("my_work.somebody_else"): partial(self._ask_if_one_of, others, name),
                Message("my_work.i_am_earlier", name=known): come_back,
                _CANCEL: None,
            },
        )

    def _take_name(self, name: str) -> None:
        store, newcomer = self._store, Progress(name)
        here, rename = store.progress, partial(store.save_name, name)
        start = partial(self._hand_over, self._take_over, newcomer)
        if is_blank(here):
            self._arrive(rename)
        elif is_same_pupil(here, newcomer):
            rename()
        elif not here.name:
            self._ask_who(
                Message("my_work.is_unnamed_yours", name=name),
                {
                    Message("my_work.not_mine"): start,
                    Message("my_work.mine"): rename,
                    _CANCEL: None,
                },
            )
        else:
            earlier, is_alike = store.earlier.work_of(newcomer), are_alike(name, here.name)
            yes = Message("my_work.rename", owner=here.name)
            if earlier.has_work and not earlier.ids & here.ids:
                yes, is_alike = Message("my_work.both_names", name=name), False
            steps: dict[Message, Reply | None] = {
                Message("my_work.i_am", name=kept_spelling(name, earlier.name)): start,
                yes: partial(rename, may_be_another=not is_alike),
            }
            steps |= {Message("my_work.keep_name"): _nothing} if is_alike else {_CANCEL: None}
            self._ask_who(Message("my_work.are_you_owner", owner=here.name), steps)

    def _hand_over(self, take_over: Callable[[Progress], None], newcomer: Progress) -> None:
        """What was saved while the question waited may be the newcomer's."""
        store = self._store
        before = self._work_when_asked or store.progress
        later = work_since(before, store.progress)
        if not later.has_work:
            take_over(newcomer)
            return

        def take_it_along() -> None:
            work = work_since(before, store.progress)
            store.go_back_to(before)
            take_over(newcomer.merge(work))

        self._ask_who(
            Message("my_work.who_did_later_work", work=_titles(later), name=newcomer.name),
            {
                Message("my_work.did_not_do_it"): partial(take_over, newcomer),
                Message("my_work.did_it"): take_it_along,
            },
        )

    def _take_over(self, newcomer: Progress) -> None:
        self._arrive(partial(self._store.hand_over, newcomer))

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
                self._ask(  # "No" is first, where a double click on the last "No" would land
                    Message("my_work.earlier_unnamed_work", work=_titles(work)),
                    {Message("my_work.not_mine"): _nothing, Message("my_work.mine"): claim},
                )
                return

    def _restore_by(self, take: Callable[[Progress], None], progress: Progress) -> None:
        take(progress)
        self.note = Message("my_work.restored", **self._store.progress.score)


def _nothing() -> None:
    """The step of an answer that leaves things as they are. Unlike Cancel, it is an answer."""


def _titles(work: Progress) -> list[Wording]:
    """What a pupil knows some work by."""
    titles: list[Wording] = [each.title or each.name for each in work.puzzles.values()]
    titles += [key.rpartition("/")[2] for key in (*work.exercises, *work.predictions)]
    if (more := len(titles) - _MOST_TITLES) > 0:
        titles[_MOST_TITLES:] = [Message("common.more", count=more)]
    return titles


@cache
def sign_in_of(store: Store) -> SignIn:
    """The one sign-in of a store."""
    return SignIn(store)
