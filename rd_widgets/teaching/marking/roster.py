"""A class list, as a teacher types it or a platform exports it."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import decode, given_path, read_bytes
from rd_widgets.common.text import Message, quoted
from rd_widgets.common.text.user_text import one_line
from rd_widgets.rules.names import fold
from rd_widgets.teaching.marking.names import in_reading_order, tidy, words
from rd_widgets.teaching.marking.tables import MOST_TITLE_ROWS, TeachersTable, readings
from rd_widgets.teaching.marking.workbooks import workbook_sheets

_MOST_BYTES = 8 * 1024 * 1024
_MOST_PUPILS = 5000

# Whole headings, less all but their letters and digits: a gradebook has a column for each task.
_OF_PUPIL = r"(?:(?:student|pupil|learner|child)s?)?"
_GIVEN = r"(?:first|given|fore)(?:names?)?|vorname|voornaam|prénom|prenom"
_FAMILY = r"(?:last|family|sur)(?:names?)?|nachname|achternaam|apellidos?|cognome|nomdefamille"
_HEADINGS = {
    "whole": rf"(?:full|display|sortable)name|(?:{_GIVEN})(?:and)?(?:{_FAMILY})"
    rf"|(?:{_FAMILY})(?:{_GIVEN})|nameof(?:student|pupil)|nomcomplet|nombrecompleto",
    "given": rf"(?:legal)?(?:{_GIVEN})",
    "family": rf"(?:legal)?(?:{_FAMILY})",
    "name": r"names?|naam|nom|nombre|nome|namn|navn|students?|pupils?|learners?",
    "account": r"(?:school|primary)?e?mail(?:address|adresse|adres)?"
    r"|(?:sis)?(?:user|login)(?:name|id)?"
    r"|(?:sis|orgdefined)?id(?:number)?|identifier|(?:student|pupil|admission)(?:number|no)"
    r"|userprincipalname|correo(?:electrónico)?|courriel|gebruikersnaam|benutzername",
    "group": r"groups?(?:name|1)?|gruppen?|groupes?|grupos?|groep(?:en)?",
}
# Rows that gradebooks put among the pupils.
_NOT_A_PUPIL = re.compile(r"points(?: possible)?|(?:due )?date|(?:class )?average|total", re.I)
_CANVAS_HEADING = "sisloginid"
_CANVAS_TEST_PUPIL = ("test", "student")


class RosterEntry(NamedTuple):
    """One pupil of the class."""

    name: str  # as the roster writes it
    group: str = ""
    accounts: tuple[str, ...] = ()  # usernames, e-mail addresses and ids
    suffix: str = ""  # tells pupils of one name apart

    @property
    def row_name(self) -> str:
        return f"{self.name} {self.suffix}".strip()


class _Headings(NamedTuple):
    table: TeachersTable
    row: int
    kinds: Sequence[str]


def read_rosters(paths: Iterable[object], groups: Collection[str] = ()) -> list[RosterEntry]:
    """The rosters' pupils, in order. `groups` are the course's. Raises `RiverError`."""
    entries = []
    for path in dict.fromkeys(map(_as_path, paths)):
        raw = read_bytes(path, limit=_MOST_BYTES)
        try:
            headings = _headings_in(raw, path.suffix.casefold())
            entries += _entries(_with_group_column(headings, groups))
        except RiverError as error:
            raise RiverError(Message("common.in_file", file=path, cause=error.reason)) from None
    # One name with one account is a row that was repeated. Without an account it may be two pupils.
    once = {entry if entry.accounts else at: entry for at, entry in enumerate(entries)}
    return _told_apart(list(once.values()))


def groups_named(cell: str, groups: Collection[str]) -> list[str]:
    """A platform lists all of a pupil's groups in one cell, also those that have other uses."""
    if cell in groups:
        return [cell]
    listed = {words(each) for each in (cell, *re.split("[,;|]", cell))} - {()}
    return [group for group in groups if words(group) in listed]


def _as_path(roster: object) -> Path:
    if not isinstance(roster, str | os.PathLike):
        raise RiverError(Message("roster.needs_quotes", roster=quoted(roster)))
    return given_path(roster)


def _headings_in(raw: bytes, suffix: str) -> _Headings:
    if suffix in (".xls", ".ods", ".numbers"):
        raise RiverError(Message("roster.other_format"))
    is_workbook = suffix == ".xlsx"
    tables = workbook_sheets(raw) if is_workbook else readings(decode(raw))
    found = list(filter(None, map(_headings_of, tables)))
    if not found:
        raise RiverError(Message("roster.no_name_column"))
    if is_workbook and len(found) > 1:
        raise RiverError(Message("roster.several_sheets"))
    best = max(found, key=lambda each: (sum(map(bool, each.kinds)), len(each.kinds)))
    if best.table.problem:
        raise RiverError(best.table.problem)
    return best


def _headings_of(table: TeachersTable) -> _Headings | None:
    """The row with the most known headings, of those that name the pupils."""
    rows = enumerate(table.rows[:MOST_TITLE_ROWS])
    found = [_Headings(table, at, list(map(_kind, row))) for at, row in rows]
    naming = [each for each in found if set(each.kinds) - {"", "group"}]
    return max(naming, key=lambda each: len(set(each.kinds) - {""}), default=None)


def _with_group_column(headings: _Headings, groups: Collection[str]) -> _Headings:
    """With no known heading, such as under "Set" or "Section", it is the one that names them."""
    if not groups or "group" in headings.kinds:
        return headings
    rows, fitting = headings.table.rows[headings.row + 1 :], []
    for at, kind in enumerate(headings.kinds):
        cells = [cell for row in rows for cell in row[at : at + 1] if cell.strip()]
        # A number may as well be a mark.
        named = [cell for cell in cells if groups_named(cell, groups) and not cell.isdecimal()]
        if not kind and len(named) * 2 > len(cells):
            fitting.append(at)
    kinds = ["group" if fitting == [at] else kind for at, kind in enumerate(headings.kinds)]
    return headings._replace(kinds=kinds)


def _kind(heading: str) -> str:
    letters = _letters(heading)
    kinds = _HEADINGS.items()
    return next((k for k, signs in kinds if re.fullmatch(f"{_OF_PUPIL}(?:{signs})", letters)), "")


def _letters(heading: str) -> str:
    return re.sub(r"[\W_]", "", fold(heading))


def _entries(headings: _Headings) -> list[RosterEntry]:
    entries = list(_each_entry(headings))
    if not entries:
        raise RiverError(Message("roster.no_pupils"))
    if len(entries) > _MOST_PUPILS:
        raise RiverError(Message("roster.too_many_pupils", most=_MOST_PUPILS))
    return entries


def _each_entry(headings: _Headings) -> Iterator[RosterEntry]:
    (rows, separator, _), first, kinds = headings
    is_canvas = _CANVAS_HEADING in map(_letters, rows[first])
    for number, row in enumerate(rows[first + 1 :], first + 2):
        if separator and any(map(str.strip, row[len(kinds) :])):
            if len(kinds) > 1 or len(row) > 2 or separator != ",":
                raise RiverError(Message("roster.too_many_cells", row=number))
            row = [", ".join(row)]  # a plain list of names needs no quotes
        cells: dict[str, list[str]] = defaultdict(list)
        for kind, cell in zip(kinds, map(one_line, row), strict=False):
            cells[kind] += [cell] if cell else []
        accounts = tuple(filter(None, map(_account, cells["account"])))
        name, group = _name(cells) or next(iter(accounts), ""), ", ".join(cells["group"])
        if group and not name:
            raise RiverError(Message("roster.no_name_in_row", row=number, group=quoted(group)))
        is_no_pupil = (
            list(map(_letters, row)) == list(map(_letters, rows[first]))
            or (_NOT_A_PUPIL.fullmatch(name) and not accounts)
            or (is_canvas and in_reading_order(name) == _CANVAS_TEST_PUPIL)
        )
        if name and not is_no_pupil:
            yield RosterEntry(tidy(name), group, accounts)


def _name(cells: Mapping[str, Sequence[str]]) -> str:
    whole, given, plain, family = (
        next(iter(cells[kind]), "") for kind in ("whole", "given", "name", "family")
    )
    if plain and not (given and family):  # beside one half of a name, "Name" may be the other
        if set(in_reading_order(given or family)) < set(in_reading_order(plain)):
            return whole or plain
        given, family = (given, plain) if given else (plain, family)
    elif " " in plain:
        return whole or plain
    return whole or f"{given} {family}".strip()


def _account(cell: str) -> str:
    """Brightspace puts `#` in front, and a spreadsheet may add `'` or `.0` to a number."""
    return re.sub(r"^[#']|(?<=\d)\.0$", "", cell)


def _told_apart(entries: Sequence[RosterEntry]) -> list[RosterEntry]:
    """Namesakes get an account after their name if they can, as a number changes with the order."""
    namesakes = defaultdict(list)
    for at, entry in enumerate(entries):
        namesakes[in_reading_order(entry.name) or entry.name].append(at)
    told = list(entries)
    for places in (places for places in namesakes.values() if len(places) > 1):
        columns = zip(*(entries[at].accounts for at in places), strict=False)
        own = next((column for column in columns if len(set(column)) == len(places)), ())
        for number, at in enumerate(places):
            told[at] = told[at]._replace(suffix=f"({own[number]})" if own else f"#{number + 1}")
    return told
