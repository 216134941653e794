"""Reading the spreadsheet of an earlier marking, for what the teacher has typed into it."""

import os
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import decoded, read_bytes
from rd_widgets.common.text import Message, Wording, quoted
from rd_widgets.common.text.user_text import one_line
from rd_widgets.teaching.marking import cells
from rd_widgets.teaching.marking.marks import Change, Edits
from rd_widgets.teaching.marking.records import RECORD_CODE, RowRecord, read_record, text_digest
from rd_widgets.teaching.marking.tables import MOST_TITLE_ROWS, Rows, cell_name, readings

MOST_BYTES = 16 * 1024 * 1024

_FIXED = (cells.PUPIL, cells.FILES, cells.COMMENT, cells.RECORD)


class SavedRow(NamedTuple):
    name: str
    evidence: frozenset[str]
    edits: Edits
    place: int  # in the file
    has_record: bool  # if not, the teacher added the row


class SavedSheet(NamedTuple):
    path: Path
    separator: str
    headings: Sequence[str]
    code_page: str  # if that had to be guessed
    rows: Sequence[SavedRow] = ()
    course: str | None = None  # its id. None if no row has a record.
    task_headings: frozenset[str] = frozenset()
    own_headings: Sequence[str] = ()  # of the columns that the teacher added
    typed_over: Sequence[str] = ()  # changed cells that marking will write anew

    @property
    def has_typing(self) -> bool:
        return bool(self.typed_over) or any(any(row.edits) for row in self.rows)

    @property
    def may_be_misread(self) -> bool:
        """Whether the teacher typed letters that depend on the guess at the code page."""
        typed = (
            text
            for row in self.rows
            for text in (row.edits.comment, *row.edits.own_cells.values(), *self.own_headings)
        )
        return bool(self.code_page) and not all(map(str.isascii, typed))

    def error(self, row: int, heading: str, cause: Wording) -> RiverError:
        cell = cell_name(row, self.headings.index(heading) if heading in self.headings else 0)
        return RiverError(Message("sheet.in_cell", file=self.path, cell=cell, cause=cause))


def check_not_open(path: Path) -> None:
    """Raises `RiverError` if a spreadsheet program has the file, and so would save over it."""
    if not os.path.isfile(path):  # noqa: PTH113 - it never raises
        return
    for lock in map(path.with_name, (f"~${path.name}", f".~lock.{path.name}#")):
        if os.path.lexists(lock):
            raise RiverError(Message("sheet.has_lock_file", path=path, lock=lock.name))
    try:
        path.open("r+b").close()
    except OSError:  # as Windows says while Excel has it
        raise RiverError(Message("sheet.locked", path=path)) from None


def read_sheet(path: Path) -> SavedSheet | None:
    """None if the file is no spreadsheet of marks. Raises `RiverError` if it is a spoilt one."""
    if not os.path.isfile(path):  # noqa: PTH113 - it never raises
        return None
    raw, text, code_page = read_bytes(path, limit=MOST_BYTES), "", ""
    with suppress(RiverError):
        text, code_page = decoded(raw)
    for rows, separator, problem in readings(text):
        for at, row in enumerate(rows[:MOST_TITLE_ROWS]):
            found = set(_respelt(map(one_line, row), _FIXED))
            if cells.RECORD in found or {cells.PUPIL, cells.COMMENT, cells.FILES} <= found:
                if problem:
                    raise RiverError(Message("common.in_file", file=path, cause=problem))
                headings = _respelt(_headings(rows[at:]), _FIXED)
                return _read(SavedSheet(path, separator, headings, code_page), rows, at)
    if RECORD_CODE.start.encode() in raw:  # it must not pass for some other file, and be replaced
        raise RiverError(Message("sheet.no_headings", path=path))
    return None


def _respelt(headings: Iterable[str], ours: Collection[str]) -> list[str]:
    """Headings of ours as they were written, whatever has become of their capitals."""
    headings = list(headings)
    missing = {_plain(each): each for each in ours if each not in headings}
    return [each if each in ours else missing.get(_plain(each), each) for each in headings]


def _plain(heading: str) -> str:
    return unicodedata.normalize("NFKC", heading).casefold()


def _headings(rows: Rows) -> list[str]:
    """A column that was typed into under no heading goes by its letter."""
    named = [one_line(cells.unguarded(cell)) for cell in rows[0]]
    named += [""] * (max(map(len, rows)) - len(named))
    used = {at for row in rows for at, cell in enumerate(row) if cell.strip()}
    return [name or (cell_name(0, at)[:-1] if at in used else "") for at, name in enumerate(named)]


def _read(sheet: SavedSheet, rows: Rows, top: int) -> SavedSheet:
    for heading, times in Counter(filter(None, sheet.headings)).items():
        if times > 1:
            raise sheet.error(top, heading, Message("sheet.column_twice", heading=quoted(heading)))
    every = dict(_records(sheet, _lines(sheet, rows, top)))
    ours = {cells.PUPIL, cells.COMMENT, cells.RECORD, ""}
    tasks = frozenset(heading for record in every.values() for heading in record.given)
    ours.update(tasks, *(record.others for record in every.values()))
    sheet = sheet._replace(headings=_respelt(sheet.headings, ours))
    lines = _lines(sheet, rows, top)
    sheet = sheet._replace(
        course=next((record.course for record in every.values()), None),
        task_headings=tasks,
        own_headings=[heading for heading in sheet.headings if heading not in ours],
    )
    records = _without_copies(sheet, lines, every)
    return sheet._replace(
        rows=[_row(sheet, at, line, records.get(at), every.get(at)) for at, line in lines.items()],
        typed_over=[
            cell_name(at, column)
            for at, line in lines.items()
            for column, heading in enumerate(sheet.headings)
            if heading in ours - tasks - {cells.PUPIL, cells.COMMENT, cells.RECORD}
            and line[heading]
            if at not in every or every[at].others.get(heading) != text_digest(line[heading])
        ],
    )


def _lines(sheet: SavedSheet, rows: Rows, top: int) -> dict[int, dict[str, str]]:
    """The cells of each row below the headings, by its place and their heading."""
    return {
        at: dict(zip_longest(sheet.headings, map(cells.unguarded, row), fillvalue=""))
        for at, row in enumerate(rows)
        if at > top and any(map(str.strip, row)) and row != rows[top]
    }


def _records(
    sheet: SavedSheet, lines: Mapping[int, Mapping[str, str]]
) -> Iterator[tuple[int, RowRecord]]:
    for at, line in lines.items():
        if code := line.get(cells.RECORD):
            try:
                yield at, read_record(code)
            except RiverError as error:
                raise sheet.error(at, cells.RECORD, error.reason) from None
        elif cells.RECORD in sheet.headings:
            for heading, cell in line.items():
                if RECORD_CODE.start in cell:
                    raise sheet.error(at, heading, Message("sheet.record_out_of_place"))


def _without_copies(
    sheet: SavedSheet, lines: Mapping[int, Mapping[str, str]], records: Mapping[int, RowRecord]
) -> dict[int, RowRecord]:
    """A copied row with a new name is a new row. Two rows that swapped names are spoilt."""
    names = {at: one_line(lines[at].get(cells.PUPIL, "")) for at in records}
    recorded = {record.name for record in records.values()}
    in_place = {record.name for at, record in records.items() if names[at] == record.name}
    kept = {}
    for at, record in records.items():
        if names[at] != record.name and record.name in in_place:
            continue
        if names[at] != record.name and names[at] in recorded:
            cause = Message(
                "sheet.rows_mixed_up", name=quoted(names[at]), other=quoted(record.name)
            )
            raise sheet.error(at, cells.PUPIL, cause)
        kept[at] = record
    return kept


def _row(
    sheet: SavedSheet,
    at: int,
    line: Mapping[str, str],
    record: RowRecord | None,
    copied: RowRecord | None,
) -> SavedRow:
    """The cells of a `copied` row that are as marking wrote them are not the teacher's."""
    changes = dict(record.changes if record else {})
    for heading in (each for each in sheet.headings if each in sheet.task_headings):
        cell = cells.plain_mark(line[heading])
        given, answer = copied.given.get(heading, ("", "")) if copied else ("", "")
        earlier = changes.get(heading)
        if earlier and cell == earlier.cell:
            continue
        if cell == given or (not cell and (earlier or given == cells.NOT_SET)):
            changes.pop(heading, None)
        else:
            changes[heading] = Change(cell, answer if record else "")
    own = {heading: line[heading] for heading in sheet.own_headings if line[heading]}
    edits = Edits(line.get(cells.COMMENT, ""), changes, own)
    if record:
        return SavedRow(record.name, record.evidence, edits, at, True)
    return SavedRow(one_line(line.get(cells.PUPIL, "")), frozenset(), edits, at, False)
