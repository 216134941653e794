"""The "My work" page: a name, download, restore, and sharing one computer."""

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, sentences
from rd_widgets.hosting.joining.signed_in import class_changes, membership_of
from rd_widgets.learning.work.formats import PROGRESS_FILE, read_progress, to_code
from rd_widgets.learning.work.store import Store
from rd_widgets.widgets.base.controls import set_classes, show, write
from rd_widgets.widgets.base.panel import Panel
from rd_widgets.widgets.work.link import NO_NAME_IN_FILE, link_of

_WHICH_FILE = Message("my_work.which_file")


class WorkView:
    """The page itself is `widget`. It keeps itself up to date."""

    def __init__(self, panel: Panel, store: Store) -> None:
        controls = panel.controls
        link = link_of(store)
        self._store, self._sitting, self._cells = store, link.sitting, link.cells
        self._name = controls.text(
            Message("my_work.name"),
            lambda: self._sitting.type_name(self._name.value),
            placeholder=Message("my_work.name_placeholder"),
        )
        self._code = controls.text(
            Message("my_work.code"), placeholder=Message("my_work.code_placeholder")
        )
        self._note = controls.html(css="rd-note")
        self._behind = controls.html()
        self._offer = controls.box(
            self._behind,
            controls.button(Message("tries.catch_up"), self._cells.catch_up),
            css="rd-row rd-offer",
        )
        self._clear = controls.button(Message("my_work.clear"), self._sitting.ask_to_clear)
        self._in_class = controls.html()
        self.widget = controls.box(
            self._in_class,
            controls.box(
                self._name,
                link,
                controls.upload(Message("my_work.restore_file"), self._restore_file, _WHICH_FILE),
                self._clear,
            ),
            controls.copyable(
                self._code,
                controls.button(Message("my_work.make_code"), self._make_code),
                controls.button(
                    Message("my_work.restore_code"), lambda: self._restore(self._code.value)
                ),
            ),
            self._note,
            self._offer,
            css="rd-column rd-work",
        )
        panel.watch(store.changes, lambda: store.progress.name, self._drop_code)
        panel.watch(self._sitting.changes, lambda: (self._sitting.question, self._sitting.note))
        for changes in (store.changes, self._cells.changes):
            panel.watch(changes, self._cells.behind)
        panel.watch(class_changes, lambda: (membership_of(store), self._is_sending()))
        panel.also_refresh(self._show)

    def _show(self) -> None:
        self._name.value = self._store.progress.name  # never a name that work does not go to
        membership = membership_of(self._store)
        for control in (self._name, self._clear):  # a class has signing in and out in their place
            show(control, not membership)
        write(self._in_class, Message("joining.no_download", name=self._store.progress.name))
        show(self._in_class, self._is_sending())
        note, behind = self._sitting.note, self._cells.behind()
        write(self._note, note)
        # A faint note about a file with no name would be missed.
        set_classes(
            self._note, "rd-advice" if note == NO_NAME_IN_FILE else "rd-note", hidden=not note
        )
        write(self._behind, Message("tries.behind", count=len(behind)))
        show(self._offer, behind)

    def _is_sending(self) -> bool:
        membership = membership_of(self._store)
        return membership is not None and not membership.trouble

    def _drop_code(self) -> None:
        self._code.value = ""

    def _make_code(self) -> None:
        self._store.reload()
        if not self._store.progress.has_work:
            raise RiverError(Message("my_work.nothing_for_a_code"))
        self._code.value = to_code(self._store.progress)
        self._sitting.tell(Message("my_work.code_made"))

    def _restore_file(self, text: str) -> None:
        self._sitting.tell(None)
        try:
            progress = read_progress(text)
        except RiverError as error:
            if error.reason != PROGRESS_FILE.other_kind:
                raise
            raise RiverError(sentences(error.reason, _WHICH_FILE)) from None
        self._sitting.restore(progress)

    def _restore(self, text: str) -> None:
        self._sitting.tell(None)
        if not text.strip():
            raise RiverError(Message("my_work.nothing_to_restore"))
        self._sitting.restore(read_progress(text))
