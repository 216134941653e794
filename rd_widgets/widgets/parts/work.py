"""The "My work" page: a name, download, restore, and sharing one computer."""

from functools import partial

from rd_widgets.errors import RiverError
from rd_widgets.phrases import counted
from rd_widgets.progress.record import Progress, read_progress
from rd_widgets.progress.store import Store
from rd_widgets.rules.names import fold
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

    def ask(self, text: str, answers: dict[str, Action]) -> None:
        write(self._text, text)
        self._actions, labels = list(answers.values()), [*answers, "", ""]
        for button, label in zip(self._buttons, labels, strict=False):
            button.description = label
            show(button, label)
        show(self.widget, True)

    def _answer(self, index: int) -> None:
        actions, self._actions = self._actions, []  # a double click must not answer twice
        show(self.widget, False)
        for action in actions[index : index + 1]:
            action()


class WorkView:
    """`restored` is called, as an action of the panel, whenever work arrives or is cleared."""

    def __init__(self, panel: Panel, store: Store, restored: Action = lambda: None) -> None:
        controls = panel.controls
        self._panel, self._store, self._restored = panel, store, restored
        self._backup = backup_of(store)
        self._backup.watchers.append(self._take_up)
        controls.own(self)
        self._name = controls.text(
            "Your name", self._name_typed, placeholder="so your teacher knows"
        )
        self._code = controls.text("Progress code", placeholder="paste one here, or make your own")
        self._note = controls.html(css="rd-note")
        self._question = Question(controls)
        self.warning = controls.html(css="rd-warning rd-hidden")
        self.widget = controls.box(
            controls.box(
                self._name,
                self._backup,
                controls.upload("Restore from a file", self._restore),
                controls.button("Clear this computer", self._ask_to_clear),
            ),
            self._question.widget,
            controls.copyable(
                self._code,
                controls.button("Make my code", self._make_code),
                controls.button("Restore from code", lambda: self._restore(self._code.value)),
            ),
            self._note,
            css="rd-column rd-work",
        )
        self._show_name()

    def show(self) -> None:
        """Show any warning from the store. Put `warning` where it is always in sight."""
        write(self.warning, self._store.warning)
        show(self.warning, self._store.warning)

    def close(self) -> None:
        self._backup.watchers.remove(self._take_up)

    def _take_up(self) -> None:
        self._show_name()
        self._panel.act(self._restored)

    def _show_name(self) -> None:
        with self._panel.controls.muted():
            self._name.value = self._store.progress.name

    def _other_owner(self, name: str) -> str:
        """Whose the work here is, if there is any and it may be somebody else's."""
        here = self._store.progress
        is_other = name and fold(name) != fold(here.name) and (here.puzzles or here.exercises)
        return here.name if is_other else ""

    def _name_typed(self) -> None:
        name = " ".join(self._name.value.split())[:_LONGEST_NAME]
        if not name:
            self._show_name()
        elif owner := self._other_owner(name):
            self._question.ask(
                f"The work here is {owner}'s. Is that you?",
                {
                    "No, start my own": partial(self._backup.hand_over, Progress(name)),
                    "Yes, just change my name": partial(self._backup.rename, name),
                    "Cancel": self._show_name,
                },
            )
        else:
            self._backup.rename(name)

    def _make_code(self) -> None:
        self._code.value = self._store.progress.to_code()
        write(self._note, "Copy this code and keep it. It holds all your work so far.")

    def _restore(self, text: str) -> None:
        write(self._note)
        if not text.strip():
            raise RiverError("There is nothing to restore. Paste a progress code in the box first.")
        progress = read_progress(text)
        if owner := self._other_owner(progress.name):
            self._question.ask(
                f"That is {progress.name}'s work, and the work here is {owner}'s.",
                {
                    f"Switch to {progress.name}": partial(self._backup.hand_over, progress),
                    "Both are me: join them": partial(self._merge, progress),
                    "Cancel": lambda: None,
                },
            )
        else:
            self._merge(progress)

    def _merge(self, progress: Progress) -> None:
        self._backup.restore(progress)
        puzzles = counted(len(progress.puzzles), "puzzle")
        exercises = counted(len(progress.exercises), "exercise")
        write(self._note, f"Restored {puzzles} and {exercises}. Anything newer or better was kept.")

    def _ask_to_clear(self) -> None:
        self._question.ask(
            "This deletes everybody's saved work on this computer. Has everybody downloaded it?",
            {"Yes, clear it": self._clear, "No, keep it": lambda: None},
        )

    def _clear(self) -> None:
        self._backup.clear()
        self._code.value = ""
        write(self._note, "Cleared. This computer is ready for the next person.")
