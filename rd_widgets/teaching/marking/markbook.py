"""What `rd.grade` returns: a class's marks, to look up, show and save."""

import os
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import (
    FileInTheWayError,
    PathLike,
    given_path,
    read_bytes,
    write_bytes,
    write_text,
)
from rd_widgets.common.text import Message, quoted, say, suggestion
from rd_widgets.common.text.languages import speaking
from rd_widgets.teaching.marking import cells, marks_page, saved_slips, spreadsheet
from rd_widgets.teaching.marking.edits import EditedRows, is_same_marking, with_edits
from rd_widgets.teaching.marking.exports.filling import filled_export
from rd_widgets.teaching.marking.marks import ClassMarks, Mark
from rd_widgets.teaching.marking.marks_workbook import (
    check_workbook_place,
    is_untouched_workbook,
    to_xlsx,
)
from rd_widgets.teaching.marking.page_signs import is_marks_page
from rd_widgets.teaching.marking.roster import MOST_ROSTER_BYTES, RosterEntry
from rd_widgets.teaching.marking.saved_sheet import (
    MOST_BYTES,
    SavedRow,
    SavedSheet,
    check_not_open,
    read_sheet,
)


class Markbook(ClassMarks):
    """A row for each pupil and a column for each task. It shows itself in a notebook."""

    def __init__(self, marked: ClassMarks, entries: Sequence[RosterEntry] = ()) -> None:
        super().__init__(**vars(marked))
        self._marked = marked  # without anything that the teacher typed
        self._entries = entries or [RosterEntry(row.name) for row in marked.rows]
        self._own_headings: Sequence[str] = ()
        self._left_over: Sequence[SavedRow] = ()

    def mark(self, pupil: str, task: str) -> Mark:
        """One pupil's mark for one exercise or puzzle, both by name.

        >>> marks = rd.grade("hand-ins", lesson=6, progress=False)
        >>> marks.mark("Ada", "plank_length").passed
        True
        """
        row = _index(pupil, [row.name for row in self.rows], "marking.no_such_pupil")
        column = _index(task, [each.name for each in self.tasks], "marking.no_such_task")
        return self.rows[row].marks[column]

    def to_csv(self, *, semicolons: bool = False) -> str:
        """A spreadsheet. Excel wants `semicolons` in countries that write 1,5 for 1.5."""
        separator = ";" if semicolons else ","
        return spreadsheet.to_csv(self, separator, self._own_headings, self._left_over)

    def to_xlsx(self) -> bytes:
        """The spreadsheet as an Excel workbook."""
        return to_xlsx(self, self._own_headings, self._left_over)

    def to_html(self) -> str:
        """A web page that needs no other file."""
        return marks_page.to_html(self, whole=True)

    def save_csv(
        self, path: PathLike, *, semicolons: bool = False, overwrite: bool = False
    ) -> None:
        """Write the spreadsheet, after taking in the comments and marks that you typed into it.

        So call this before saving the page or the slips. Any file but the spreadsheet of this
        same marking stays unless `overwrite`.

        >>> marks = rd.grade("hand-ins", lesson=6, progress=False)
        >>> marks.save_csv("marks.csv")
        """
        path = given_path(path)
        check_not_open(path)
        sheet = read_sheet(path)
        is_same = sheet is not None and is_same_marking(sheet, self._marked)
        if sheet and is_same:
            self._take_in(sheet, with_edits(sheet, self._marked))
            semicolons = semicolons or sheet.separator == ";"
        elif sheet and not overwrite:
            id = "sheet.other_marks" if sheet.course else "sheet.no_records"
            raise FileInTheWayError(Message(id, path=path, column=cells.RECORD))
        if sheet and (sheet.typed_over or sheet.may_be_misread or not is_same) and sheet.has_typing:
            copy = _copy_of(path)
            note = Message("sheet.copy_kept", path=copy)
            if sheet.may_be_misread and is_same:
                note = Message("sheet.code_page", path=path, code_page=sheet.code_page, copy=copy)
            self.remarks = [*self.remarks, note]
        write_text(path, self.to_csv(semicolons=semicolons), overwrite=overwrite or is_same)

    def save_xlsx(self, path: PathLike, *, overwrite: bool = False) -> None:
        """Write the spreadsheet for Excel. What you type into this one is never taken in.

        Any file but an earlier one that nobody has typed into stays unless `overwrite`.

        >>> marks = rd.grade("hand-ins", lesson=6, progress=False)
        >>> marks.save_xlsx("marks.xlsx")
        """
        check_workbook_place(path := given_path(path), overwrite)
        write_bytes(path, self.to_xlsx(), overwrite=True)

    def fill_export(self, path: PathLike, *, column: str = "") -> Path:
        """Fill in a copy of a Moodle grading worksheet or a Canvas gradebook, and return its path.

        In Canvas the scores go under `column`, or else under the name of the marked folder.
        Look at `notes` before you upload it.

        >>> from pathlib import Path
        >>> rows = ["Student,ID,SIS Login ID,Section", "Points Possible,,,", "Ada,7,ada,9A"]
        >>> _ = Path("Grades.csv").write_text("\\n".join(rows))
        >>> rd.grade("hand-ins", lesson=6, progress=False).fill_export("Grades.csv").name
        'Grades.filled-1.csv'
        """
        raw = read_bytes(path := given_path(path), limit=MOST_ROSTER_BYTES)
        try:
            filled = filled_export(raw, self, self._entries, str(column))
        except RiverError as error:
            raise RiverError(Message("common.in_file", file=path, cause=error.reason)) from None
        copy = _filled_copy(path, filled.content)
        notes = (Message("common.in_file", file=copy, cause=note) for note in filled.notes)
        self.remarks = [*self.remarks, *(note for note in notes if str(note) not in self.notes)]
        return copy

    def save_html(self, path: PathLike, *, overwrite: bool = False) -> None:
        """Write the web page. Any file but an earlier page of marks stays unless `overwrite`.

        >>> marks = rd.grade("hand-ins", lesson=6, progress=False)
        >>> marks.save_html("marks.html")
        """
        path = given_path(path)
        write_text(path, self.to_html(), overwrite=overwrite or is_marks_page(path))

    def save_feedback(self, folder: PathLike, *, language: str = "en") -> None:
        """Write a slip for each pupil into a folder, in place of any earlier slips there.

        A name that ends in `.zip` gives a zip of them, and `.html` one page to print them all.
        `language` is a code, such as "es".

        >>> marks = rd.grade("hand-ins", lesson=6, progress=False)
        >>> marks.save_feedback("slips")
        """
        with speaking(saved_slips.pupils_language(language, self.course)):
            copies = saved_slips.save_slips(self, given_path(folder))
        if copies:
            note = Message("slip.old_copies", files=map(str, copies))
            self.remarks = list(dict.fromkeys([*self.remarks, note]))

    def _take_in(self, sheet: SavedSheet, edited: EditedRows) -> None:
        self.rows, self._left_over = edited
        self._own_headings = sheet.own_headings
        self.remarks = [*self._marked.remarks, *_remarks_on(sheet, edited.left_over)]

    def __str__(self) -> str:
        totals, lines = self.totals, []
        width = max(len(row.name) for row in self.rows)
        for at, row in enumerate(self.rows):
            scores = [
                say("marking.score", label=each.label, passes=each.passes[at], count=out_of)
                for each in totals
                if (out_of := each.set_counts[at])
            ]
            if extra := sum(bool(mark.passed) and not mark.is_set for mark in row.marks):
                scores.append(say("marking.extra_passes", count=extra))
            lines.append("  ".join([row.name.ljust(width), *scores]))
            lines += [f"  ! {note}" for note in row.notes]
        return "\n".join([*lines, *(f"! {note}" for note in self.notes)])

    def __repr__(self) -> str:
        return say("marking.repr", pupils=len(self.rows), tasks=len(self.tasks))

    def _repr_html_(self) -> str:
        prefix = f"m{os.urandom(3).hex()}-"  # a notebook may show several
        return marks_page.to_html(self, whole=False, prefix=prefix)


def _remarks_on(sheet: SavedSheet, left_over: Sequence[SavedRow]) -> Iterator[Message]:
    if left_over:
        yield Message("sheet.rows_left_over", names=[quoted(row.name) for row in left_over])
    if sheet.typed_over:
        yield Message("sheet.typed_over", cells=sheet.typed_over)
    for workbook in map(sheet.path.with_suffix, (".xlsx", ".ods")):
        is_newer = workbook.is_file() and workbook.stat().st_mtime > sheet.path.stat().st_mtime
        if is_newer and not is_untouched_workbook(workbook):
            yield Message("sheet.newer_workbook", workbook=workbook, path=sheet.path)


def _copy_of(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}.earlier-{number}") for number in count(1))
    copy = next(name for name in names if not os.path.lexists(name))
    return write_bytes(copy, read_bytes(path, limit=MOST_BYTES))


def _filled_copy(export: Path, content: bytes) -> Path:
    """An earlier copy that differs stays, since the teacher may have typed into it."""
    names = (export.with_name(f"{export.stem}.filled-{number}.csv") for number in count(1))
    copy = next(
        name
        for name in names
        if not os.path.lexists(name) or (name.is_file() and name.read_bytes() == content)
    )
    return write_bytes(copy, content, overwrite=True)


def _index(name: str, names: list[str], if_missing: str) -> int:
    if name not in names:
        raise RiverError(Message(if_missing, name=quoted(name), advice=suggestion(name, names)))
    return names.index(name)
