"""The "My work" page: a name, download, restore, and sharing one computer."""

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, sentences
from rd_widgets.learning.work.formats import PROGRESS_FILE, read_progress, to_code
from rd_widgets.learning.work.store import Store
from rd_widgets.widgets.base.controls import show, write
from rd_widgets.widgets.base.panel import Panel
from rd_widgets.widgets.parts.question import QuestionView
from rd_widgets.widgets.work.browser_backup import NO_NAME_IN_FILE, backup_of
from rd_widgets.widgets.work.notebook_link import keeper_of
from rd_widgets.widgets.work.sign_in import sign_in_of

_WHICH_FILE = Message("my_work.which_file")


class WorkView:
    """The page itself is `widget`. It keeps itself up to date."""

    def __init__(self, panel: Panel, store: Store) -> None:
        controls = panel.controls
        self._store, self._sign_in, self._keeper = store, sign_in_of(store), keeper_of(store)
        sign_in, backup = self._sign_in, backup_of(store)
        self._name = controls.text(
            Message("my_work.name"),
            lambda: sign_in.type_name(self._name.value),
            placeholder=Message("my_work.name_placeholder"),
        )
        self._name.add_class("rd-name")
        self._code = controls.text(
            Message("my_work.code"), placeholder=Message("my_work.code_placeholder")
        )
        self._note = controls.html(css="rd-note")
        self._advice = controls.html(css="rd-advice")
        self._question = QuestionView(controls)
        self.widget = controls.box(
            controls.box(
                self._name,
                backup,
                controls.upload(Message("my_work.restore_file"), self._restore_file, _WHICH_FILE),
                controls.button(
                    Message("my_work.clear"), lambda: sign_in.ask_to_clear(backup.clear)
                ),
            ),
            self._question.widget,
            self._advice,
            controls.copyable(
                self._code,
                controls.button(Message("my_work.make_code"), self._ask_for_code),
                controls.button(
                    Message("my_work.restore_code"), lambda: self._restore(self._code.value)
                ),
            ),
            self._note,
            css="rd-column rd-work",
        )
        panel.watch(store.changes, lambda: (store.progress.name, store.handovers), self._drop_code)
        panel.watch(sign_in.changes, lambda: (sign_in.question, sign_in.note))
        panel.watch(self._keeper.changes, lambda: (self._keeper.question, self._keeper.advice))
        panel.also_refresh(self._show)

    def _show(self) -> None:
        self._name.value = self._store.progress.name  # never a name that work does not go to
        self._question.show(self._sign_in.question or self._keeper.question)
        advice, note = self._keeper.advice, self._sign_in.note
        if note == NO_NAME_IN_FILE:  # a faint note would be missed
            advice, note = note, None
        write(self._advice, advice)
        show(self._advice, advice and not self._sign_in.question)
        write(self._note, note)
        show(self._note, note)

    def _drop_code(self) -> None:
        self._code.value = ""

    def _ask_for_code(self) -> None:
        self._store.reload()
        self._sign_in.when_answered(self._make_code, Message("my_work.code_waits"))

    def _make_code(self) -> None:
        self._code.value = to_code(self._store.progress)
        self._sign_in.tell(Message("my_work.code_made"))

    def _restore_file(self, text: str) -> None:
        self._sign_in.tell(None)
        try:
            progress = read_progress(text)
        except RiverError as error:
            if error.reason != PROGRESS_FILE.other_kind:
                raise
            raise RiverError(sentences(error.reason, _WHICH_FILE)) from None
        self._sign_in.restore(progress)

    def _restore(self, text: str) -> None:
        self._sign_in.tell(None)
        if not text.strip():
            raise RiverError(Message("my_work.nothing_to_restore"))
        self._sign_in.restore(read_progress(text))
