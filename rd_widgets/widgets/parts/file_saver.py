"""Saving a file from a widget: into the notebook's folder, or as a download."""

from collections.abc import Callable
from pathlib import Path, PureWindowsPath

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import FileInTheWayError, write_text
from rd_widgets.common.text import Message, Wording
from rd_widgets.widgets.base.controls import show, write
from rd_widgets.widgets.base.panel import Panel


class FileSaver:
    """A file name and two buttons. An existing file is replaced only after a second yes."""

    def __init__(self, panel: Panel, name: str, text: Callable[[], str]) -> None:
        controls = panel.controls
        self._text, self._suffix = text, Path(name).suffix
        self._saved: str | None = None  # the text that the note says is saved
        self._name = controls.text(Message("controls.file_name"), self.forget, value=name)
        self._note = controls.html(css="rd-note")
        self._replace = controls.button(
            Message("controls.replace_file"), lambda: self._save(True), "rd-danger rd-hidden"
        )
        panel.bridge.offer_without_kernel(lambda: (self._path().name, text()))
        panel.also_refresh(self._refresh)
        self.widget = controls.box(
            self._name,
            controls.button(
                Message("controls.save"),
                lambda: self._save(False),
                tip=Message("controls.save_tip"),
            ),
            controls.button(
                Message("controls.download"),
                lambda: panel.bridge.download(self._path().name, text()),
            ),
            self._note,
            self._replace,
        )

    def forget(self) -> None:
        """Drop the last message, and any offer to replace a file, when the contents change."""
        self._saved = None
        self._tell("")

    def _refresh(self) -> None:
        try:
            if self._saved is not None and self._saved != self._text():
                self.forget()
        except RiverError:  # it can no longer be saved as it stands
            self.forget()

    def _path(self) -> Path:
        name = self._name.value.strip()
        if not name:
            raise RiverError(Message("controls.no_file_name"))
        return Path(name if name.lower().endswith(self._suffix) else name + self._suffix)

    def _save(self, overwrite: bool) -> None:
        self.forget()
        typed = PureWindowsPath(self._path())  # which knows both kinds of slash, and drives
        if typed.anchor or {"..", "~"} & set(typed.parts):
            raise RiverError(Message("controls.outside_the_folder"))
        try:
            path = write_text(self._path(), text := self._text(), overwrite=overwrite)
            self._saved = text
            self._tell(Message("controls.saved", path=path))
        except FileInTheWayError:
            self._tell(Message("controls.file_exists", path=self._path()))
            show(self._replace, True)

    def _tell(self, note: Wording) -> None:
        write(self._note, note)
        show(self._replace, False)
