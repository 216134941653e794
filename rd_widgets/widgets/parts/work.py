"""The "My work" page: a name, download, restore, and clearing a shared computer."""

from rd_widgets.classroom.progress import read_progress
from rd_widgets.classroom.store import Store
from rd_widgets.errors import RiverError
from rd_widgets.phrases import counted
from rd_widgets.widgets.kit import Action, show, write
from rd_widgets.widgets.panel import Panel
from rd_widgets.widgets.parts.keeper import keeper_of

_LONGEST_NAME = 60


class WorkView:
    """`restored` is called, as an action of the panel, whenever work arrives or is cleared."""

    def __init__(self, panel: Panel, store: Store, restored: Action = lambda: None) -> None:
        kit = panel.kit
        self._panel, self._store, self._restored = panel, store, restored
        self._keeper = keeper_of(store)
        self._keeper.watchers.append(self._take_up)
        kit.own(self)
        self._name = kit.text("Your name", self._rename, placeholder="so your teacher knows")
        self._code = kit.text("Progress code", placeholder="paste one here, or make your own")
        self._note = kit.html(css="rd-note")
        self._sure = kit.box(
            kit.html("This deletes all the work saved here. Have you downloaded it?"),
            kit.button("Yes, clear it", self._clear, css="rd-danger"),
            kit.button("No, keep it", lambda: show(self._sure, False)),
            css="rd-row rd-hidden",
        )
        self.warning = kit.html(css="rd-warning rd-hidden")
        self.widget = kit.box(
            kit.box(
                self._name,
                self._keeper,
                kit.upload("Restore from a file", self._restore),
                kit.button("Clear this computer", lambda: show(self._sure, True)),
            ),
            self._sure,
            kit.copyable(
                self._code,
                kit.button("Make my code", self._make_code),
                kit.button("Restore from code", lambda: self._restore(self._code.value)),
            ),
            self._note,
            css="rd-column rd-work",
        )
        self._show_progress()

    def show(self) -> None:
        """Show any warning from the store. Put `warning` where it is always in sight."""
        write(self.warning, self._store.warning)
        show(self.warning, self._store.warning)

    def close(self) -> None:
        self._keeper.watchers.remove(self._take_up)

    def _take_up(self) -> None:
        self._show_progress()
        self._panel.act(self._restored)

    def _show_progress(self) -> None:
        with self._panel.kit.deaf():
            self._name.value = self._store.progress.name

    def _rename(self) -> None:
        self._store.save_name(" ".join(self._name.value.split())[:_LONGEST_NAME])
        self._keeper.tell_watchers()

    def _make_code(self) -> None:
        self._code.value = self._store.progress.to_code()
        write(self._note, "Copy this code and keep it. It holds all your work so far.")

    def _restore(self, text: str) -> None:
        write(self._note)
        if not text.strip():
            raise RiverError("There is nothing to restore. Paste a progress code in the box first.")
        progress = read_progress(text)
        self._keeper.restore(progress)
        found = f"{counted(len(progress.puzzles), 'puzzle')}"
        found += f" and {counted(len(progress.exercises), 'exercise')}"
        write(self._note, f"Restored {found}. Anything newer or better was kept.")

    def _clear(self) -> None:
        self._keeper.clear()
        self._code.value = ""
        show(self._sure, False)
        write(self._note, "Cleared. This computer is ready for the next person.")
