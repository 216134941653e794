"""The "My work" page: a name, download, restore, and sharing one computer."""

from functools import partial

from rd_widgets.errors import RiverError
from rd_widgets.progress.formats import read_progress, to_code
from rd_widgets.progress.record import Progress
from rd_widgets.progress.store import Store
from rd_widgets.rules.names import fold
from rd_widgets.text import Message
from rd_widgets.widgets.controls import Action, Controls, show, write
from rd_widgets.widgets.panel import Panel
from rd_widgets.widgets.parts.browser_backup import backup_of

_LONGEST_NAME = 60


class Question:
    """A question that waits in the page, with a button for each of up to three answers."""

    def __init__(self, controls: Controls) -> None:
        self._text = controls.html(css="rd-question")
        self._actions: list[Action] = []
        self._buttons = [controls.button("", partial(self._answer, index)) for index in range(3)]
        self.widget = controls.box(self._text, *self._buttons, css="rd-row rd-hidden")

    def ask(self, text: Message, answers: dict[Message, Action]) -> None:
        write(self._text, text)
        self._actions, labels = list(answers.values()), [*answers, "", ""]
        for button, label in zip(self._buttons, labels, strict=False):
            button.description = str(label)
            show(button, label)
        show(self.widget, True)

    def _answer(self, index: int) -> None:
        actions, self._actions = self._actions, []  # a double click must not answer twice
        show(self.widget, False)
        for action in actions[index : index + 1]:
            action()


class WorkView:
    """The page itself, as `widget`, and the store's `warning`, which must always be in sight."""

    def __init__(self, panel: Panel, store: Store) -> None:
        controls = panel.controls
        self._panel, self._store = panel, store
        self._backup = backup_of(store)
        panel.watch(store.changes, lambda: (store.progress.name, store.handovers), self._show_name)
        panel.watch(store.changes, lambda: store.warning)
        self._name = controls.text(
            Message("my_work.name"),
            self._name_typed,
            placeholder=Message("my_work.name_placeholder"),
        )
        self._code = controls.text(
            Message("my_work.code"), placeholder=Message("my_work.code_placeholder")
        )
        self._note = controls.html(css="rd-note")
        self._question = Question(controls)
        self.warning = controls.html(css="rd-warning rd-hidden")
        self.widget = controls.box(
            controls.box(
                self._name,
                self._backup,
                controls.upload(Message("my_work.restore_file"), self._restore),
                controls.button(Message("my_work.clear"), self._ask_to_clear),
            ),
            self._question.widget,
            controls.copyable(
                self._code,
                controls.button(Message("my_work.make_code"), self._make_code),
                controls.button(
                    Message("my_work.restore_code"), lambda: self._restore(self._code.value)
                ),
            ),
            self._note,
            css="rd-column rd-work",
        )
        self._show_name()

    def show(self) -> None:
        write(self.warning, self._store.warning)
        show(self.warning, self._store.warning)

    def _show_name(self) -> None:
        with self._panel.controls.muted():
            self._name.value = self._store.progress.name

    def _other_owner(self, name: str) -> str:
        """Whose the work here is, if there is any and it may be somebody else's."""
        here = self._store.progress
        is_other = name and fold(name) != fold(here.name) and here.has_work
        return here.name if is_other else ""

    def _name_typed(self) -> None:
        name = " ".join(self._name.value.split())[:_LONGEST_NAME]
        if not name:
            self._show_name()
        elif owner := self._other_owner(name):
            self._question.ask(
                Message("my_work.is_that_you", owner=owner),
                {
                    Message("my_work.start_my_own"): partial(self._store.hand_over, Progress(name)),
                    Message("my_work.rename"): partial(self._store.save_name, name),
                    Message("my_work.cancel"): self._show_name,
                },
            )
        else:
            self._store.save_name(name)

    def _make_code(self) -> None:
        self._code.value = to_code(self._store.progress)
        write(self._note, Message("my_work.code_made"))

    def _restore(self, text: str) -> None:
        write(self._note)
        if not text.strip():
            raise RiverError(Message("my_work.nothing_to_restore"))
        progress = read_progress(text)
        if owner := self._other_owner(progress.name):
            self._question.ask(
                Message("my_work.other_pupils_file", name=progress.name, owner=owner),
                {
                    Message("my_work.switch", name=progress.name): partial(
                        self._store.hand_over, progress
                    ),
                    Message("my_work.join"): partial(self._merge, progress),
                    Message("my_work.cancel"): lambda: None,
                },
            )
        else:
            self._merge(progress)

    def _merge(self, progress: Progress) -> None:
        self._store.merge(progress)
        puzzles, exercises = (
            len(progress.puzzles),
            len(progress.exercises) + len(progress.predictions),
        )
        write(self._note, Message("my_work.restored", puzzles=puzzles, exercises=exercises))

    def _ask_to_clear(self) -> None:
        self._question.ask(
            Message("my_work.ask_to_clear"),
            {Message("my_work.yes_clear"): self._clear, Message("my_work.no_keep"): lambda: None},
        )

    def _clear(self) -> None:
        self._backup.clear()
        self._code.value = ""
        write(self._note, Message("my_work.cleared"))
