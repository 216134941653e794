"""The last cell of each row of the spreadsheet, which says what marking wrote in the others.

It moves with its row however the sheet is sorted, copied or saved. So whatever differs from it
was typed by the teacher.

It is a JSON list: the course's id; the row's name; digests of the pupil's ids, accounts and files,
by which a renamed row is found; for each exercise, marking's cell and a digest of the answer; the
same for each cell that the teacher changed; and a digest of each other cell that marking wrote.
"""

import hashlib
import json
import re
from collections.abc import Mapping
from typing import NamedTuple

from rd_widgets.common.codes import CodeFormat
from rd_widgets.common.errors import RiverError
from rd_widgets.common.json_shapes import structured
from rd_widgets.common.text import Message
from rd_widgets.teaching.marking.marks import Change

RECORD_CODE = CodeFormat(
    prefix="RDM",
    version=1,
    noun=Message("sheet.record"),
    zlib_dictionary=b'"ReasonsNotesFilesGroupCore (of Predictions (stars)":["not set",""],"',
)


class RowRecord(NamedTuple):
    course: str  # its id
    name: str
    evidence: frozenset[str]
    given: Mapping[str, tuple[str, str]]  # by heading: marking's own cell, and the answer's digest
    changes: Mapping[str, Change]
    others: Mapping[str, str]  # by heading: a `text_digest` of each other cell that marking wrote

    def code(self) -> str:
        data = self._replace(evidence=sorted(self.evidence))  # type: ignore[arg-type]
        return RECORD_CODE.pack(json.dumps(data, separators=(",", ":")))


def read_record(code: str) -> RowRecord:
    """Raises `RiverError`."""
    try:
        return structured(json.loads(RECORD_CODE.unpack(code)), RowRecord)
    except (ValueError, RecursionError) as error:
        if isinstance(error, RiverError) and getattr(error.reason, "id", "") == "code.newer":
            raise
        raise RiverError(Message("sheet.damaged_record")) from None


def digest(text: str, length: int = 6) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:length]


def text_digest(cell: str) -> str:
    """Of only what any number format and encoding keep: a letter may have become `?`."""
    kept = re.sub(r"[.,]0+$|[\x00-/:->@\[-`{-\x7f]", "", cell)  # ASCII signs, but for `?`
    return digest(re.sub(r"[^0-9A-Za-z]+", "?", kept.lstrip("0")), 4)
