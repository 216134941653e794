"""The open notebook's exercise cells, as `static/work/cells.js` reports them."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from rd_widgets.common.files import encodable
from rd_widgets.common.listeners import Listeners
from rd_widgets.common.text.languages import ENGLISH, speaking
from rd_widgets.learning.course_files.briefs import markdown_html
from rd_widgets.learning.courses.bundled import course_checked_by, name_in_calls
from rd_widgets.learning.courses.check_calls import call_text, checks_in
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.work.attempts import Help
from rd_widgets.learning.work.stamps import stamp_of
from rd_widgets.learning.work.store import Store
from rd_widgets.screens.tried import Tried
from rd_widgets.widgets.base.lifetime import running_cell_id
from rd_widgets.widgets.work.cell_editor import CellEditor

Send = Callable[[dict[str, Any]], object]


class LessonCells:
    """Two tabs may share a kernel. The editors stand for the cells of the one used last."""

    def __init__(self, store: Store, send: Send) -> None:
        self.changes = Listeners()
        self._store, self._send = store, send
        self._tab: str | None = None
        self._courses: dict[str, Course] = {}  # of each check's call
        self._editors: dict[str, CellEditor] = {}  # by key
        self._cell_ids: dict[CellEditor, str] = {}  # of those that the browser can change

    def editor(self, course: Course, name: str, cell: str) -> CellEditor:
        """That of the cell that is running."""
        call = checks_in(cell).get(name) or call_text("check", name, name_in_calls(course))
        self._courses[call] = course
        # A plain script has no stale tab behind it: its text is what was written last.
        return self._editor(course, name, call, cell, is_edited=running_cell_id() is None)

    def editors_for(self, cell: str) -> list[CellEditor]:
        return [self.editor(course, name, cell) for course, name, _ in self._checks_in(cell)]

    def has_exercise(self, name: str) -> bool:
        return any(each.exercise.name == name for each in self._editors.values())

    def tried(self, editor: CellEditor) -> Tried:
        """Only JupyterLab and Notebook let a widget change a cell."""
        put = partial(self._put, editor) if editor in self._cell_ids else None
        return Tried(editor, put, editor.exercise)

    def behind(self) -> list[CellEditor]:
        """The cells that have only an earlier stage of the pupil's code."""
        return [each for each in self._cell_ids if each.has_later_text]

    def catch_up(self) -> None:
        for editor in self.behind():
            self._put(editor, editor.shown(editor.other_latest()[0]))

    def take_cells(self, tab: str, cells: list[dict[str, Any]], receipt: int) -> None:
        """Save what they hold, and tell the browser how to save their next changes by itself."""
        is_another, self._tab = tab != self._tab, tab
        were_run_unseen = {each for each in self._editors.values() if each not in self._cell_ids}
        homes: dict[CellEditor, dict[str, Any]] = {}
        for cell in cells:
            for course, name, call in self._checks_in(source := encodable(cell["source"])):
                editor = self._editor(course, name, call, source, is_edited=cell["is_edited"])
                # Of two cells with one check, the one that was typed in last counts.
                if editor not in homes or cell["edited_at"] > homes[editor]["edited_at"]:
                    homes[editor] = cell | {"source": source}
        self._cell_ids = {editor: cell["id"] for editor, cell in homes.items()}
        for editor, cell in homes.items():
            if is_another and cell["source"] != editor.in_cell:
                editor.open_at(cell["source"], is_edited=cell["is_edited"])
            elif editor in were_run_unseen and cell["is_edited"]:
                editor.place_edit()
            editor.see(cell["source"])
        saved_as = {id: editor.next_draft for editor, id in self._cell_ids.items()}
        self._send({"cells_saved": {"tab": tab, "saved_as": saved_as, "receipt": receipt}})
        self.changes.notify()

    def stamp(self) -> dict[str, object] | None:
        """For a notebook that may be handed in."""
        progress, work = self._store.progress, [each.work for each in self._cell_ids]
        return stamp_of(progress, *work) if work and not progress.is_blank else None

    def take_hint(self, shown: str) -> None:
        """The pupil has unfolded some of a lesson's text, with these words or this Markdown."""
        for editor in self._cell_ids:
            for number, hint in enumerate(editor.exercise.hints, 1):
                with speaking(ENGLISH):  # as the notebook has it
                    words = markdown_html(hint).striptags()
                if _letters(shown) in (_letters(words), _letters(hint)):
                    editor.take_help(Help(hints=number))

    def _checks_in(self, cell: str) -> Iterator[tuple[Course, str, str]]:
        for name, call in checks_in(cell).items():
            course = self._courses.get(call) or course_checked_by(
                name, call, self._courses.values()
            )
            if course and course.exercises[name].is_answered_in_a_cell:
                yield self._courses.setdefault(call, course), name, call

    def _editor(
        self, course: Course, name: str, call: str, cell: str, *, is_edited: bool
    ) -> CellEditor:
        editor = self._editors.get(key := course.progress_key(name))
        if editor is None or editor.exercise.version != course.exercises[name].version:
            editor = self._editors[key] = CellEditor(self._store, course, name, call)
            editor.open_at(cell, is_edited=is_edited)
        return editor

    def _put(self, editor: CellEditor, text: str) -> None:
        editor.choose(text)
        self._send({"put_in_cell": {"tab": self._tab, "id": self._cell_ids[editor], "text": text}})
        self.changes.notify()


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))
