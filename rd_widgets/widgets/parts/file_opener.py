"""Opening a file in a widget: from the notebook's folder, from an autosave, or by uploading it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import delete_files
from rd_widgets.common.text import Message
from rd_widgets.learning.work.autosaves import Autosave, Autosaves
from rd_widgets.learning.work.places import progress_path
from rd_widgets.widgets.base.controls import Action, set_options, show, write
from rd_widgets.widgets.base.panel import Panel
from rd_widgets.widgets.parts.pending_question import Question
from rd_widgets.widgets.parts.question import QuestionView
from rd_widgets.widgets.parts.saved_files import SavedFile, SavedKind, autosaved, in_folder


class FileOpener:
    """`opened` gets a file's text, and the autosave to keep it in from then on.

    `notices` belongs at the top of the panel. It offers the latest autosave until work begins.
    """

    def __init__(
        self,
        panel: Panel,
        kind: SavedKind,
        upload_label: Message,
        opened: Callable[[str, Autosave], object],
    ) -> None:
        self._controls = controls = panel.controls
        self._kind, self._opened = kind, opened
        self._autosaves = Autosaves(progress_path(), kind.suffix)
        self._files = controls.dropdown(Message("saved_files.file"), {})
        self._listing = controls.box(
            self._files,
            controls.button(
                Message("saved_files.open"), lambda: self._open(self._files.value), "rd-primary"
            ),
            css="rd-row rd-hidden",
        )
        self.widget = controls.box(
            controls.button(Message("saved_files.list"), self._list),
            controls.upload(upload_label, lambda text: self._begin(text, self.new_autosave())),
            self._listing,
        )
        self._offer = QuestionView(controls)
        self._warning = controls.html(css="rd-warning rd-hidden")
        self.notices = self._offer.widget, self._warning
        if latest := next(autosaved(kind, self._autosaves), None):
            answers: dict[Message, Action] = {
                Message("saved_files.go_on"): partial(self._accept_offer, latest),
                Message("saved_files.not_now"): self.withdraw_offer,
            }
            self._offer.show(Question(Message("saved_files.offer", file=latest.label), answers))

    def new_autosave(self) -> Autosave:
        return Autosave(self._autosaves)

    def keep(self, autosave: Autosave, text: str) -> None:
        """Save some work. If that fails, say so and let the work go on."""
        self.withdraw_offer()
        try:
            autosave.save(text)
        except RiverError as error:
            write(self._warning, Message("saved_files.not_autosaved", cause=error.reason))
        else:
            write(self._warning)
        show(self._warning, self._warning.value)

    def forget(self, is_outdated: Callable[[str], bool]) -> None:
        """Delete the autosaves whose text is of no more use, whichever widget wrote them."""
        for path in self._autosaves.paths():
            with suppress(RiverError):
                if is_outdated(SavedFile(path, "", is_autosave=True).read()):
                    delete_files([path])

    def withdraw_offer(self) -> None:
        self._offer.show(None)

    def _accept_offer(self, file: SavedFile) -> None:
        self.withdraw_offer()  # a question is answered once, even if the file cannot be opened
        self._open(file)

    def _list(self) -> None:
        files = [*in_folder(self._kind, Path.cwd()), *autosaved(self._kind, self._autosaves)]
        show(self._listing, files)
        if not files:
            raise RiverError(self._kind.none_found)
        set_options(self._files, {file: file.label for file in files}, files[0])

    def _open(self, file: SavedFile) -> None:
        self._begin(file.read(), Autosave(self._autosaves, file.path if file.is_autosave else None))

    def _begin(self, text: str, autosave: Autosave) -> None:
        self._opened(text, autosave)
        self.withdraw_offer()
        show(self._listing, False)
