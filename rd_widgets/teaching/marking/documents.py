"""The text of whatever a code may be pasted into: web pages, documents, workbooks and mail."""

import codecs
import email
import html
import io
import re
import zipfile
from collections.abc import Iterator
from xml.etree import ElementTree

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import decode
from rd_widgets.common.text import Message
from rd_widgets.teaching.marking.tables import MOST_COLUMNS, TeachersTable, within_limits

_LONGEST_PART = 32 * 1024 * 1024
_TAG = re.compile(r"</?[a-zA-Z][\w:]*+(?::[\w-]+)?(?:\s[^<>]*+)?/?>")
_RTF_COMMAND = re.compile(r"\\[a-z]+-?\d* ?|\\\n|[{}]")


def text_of(raw: bytes) -> str:
    """A file as text. A code is plain ASCII, so it is still there if the encoding is unknown."""
    if raw.startswith(b"PK\3\4"):
        return "".join(_parts(raw, r"word/document\.xml|content\.xml").values())
    if raw.count(0) < len(raw) / 20 and not raw.startswith((codecs.BOM_LE, codecs.BOM_BE)):
        raw = raw.replace(b"\0", b"")  # too few for UTF-16: an export's padding
    try:
        text = decode(raw)
    except RiverError:
        return raw.decode("latin-1")
    return _RTF_COMMAND.sub("", text) if text.startswith(r"{\rtf") else text


def without_markup(text: str) -> str:
    """Text without tags or entities, which an editor may put in the middle of any word."""
    return html.unescape(_TAG.sub("", re.sub(r"&#\d{9,}", "", text)))


def workbook_sheets(raw: bytes) -> list[TeachersTable]:
    """Each sheet of an .xlsx file."""
    parts = _parts(raw, r"xl/(sharedStrings|worksheets/[^/]+)\.xml")
    try:
        strings = ElementTree.fromstring(parts.pop("xl/sharedStrings.xml", "<none/>"))
        shared = [_text_in(each) for each in strings]
        return [within_limits(_rows(sheet, shared)) for sheet in parts.values()]
    except (ElementTree.ParseError, ValueError, LookupError):
        raise RiverError(Message("hand_in.cannot_be_opened")) from None


def mail_parts(raw: bytes) -> Iterator[tuple[str, bytes]]:
    """The name and content of each part of a saved e-mail. Its own text has no name."""
    try:
        parts = list(email.message_from_bytes(raw).walk())
    except RecursionError:
        raise RiverError(Message("hand_in.cannot_be_opened")) from None
    for part in parts:
        if isinstance(content := part.get_payload(decode=True), bytes):
            yield part.get_filename(""), content


def _parts(raw: bytes, names: str) -> dict[str, str]:
    """Some of the XML files of an office document, which is a zip."""
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            wanted = [each for each in archive.infolist() if re.fullmatch(names, each.filename)]
            if sum(each.file_size for each in wanted) <= _LONGEST_PART:
                return {each.filename: decode(archive.read(each)) for each in wanted}
    except Exception:  # each of a zip's compression methods has errors of its own
        raise RiverError(Message("hand_in.cannot_be_opened")) from None
    raise RiverError(Message("hand_in.too_big", megabytes=_LONGEST_PART >> 20))


def _rows(sheet: str, shared: list[str]) -> Iterator[list[str]]:
    """Empty rows need not be stored, so each says which it is. Those at the end are left out."""
    number = given = 0
    for _, element in ElementTree.iterparse(io.StringIO(sheet)):
        if element.tag.rpartition("}")[2] == "row":
            number = max(number + 1, int(element.get("r", 0)))
            if any(cells := _cells(element, shared)):
                yield from ([] for _ in range(given + 1, number))
                yield cells
                given = number
            element.clear()


def _cells(row: ElementTree.Element, shared: list[str]) -> list[str]:
    """Empty cells are not stored, so each says which column it is in."""
    cells: list[str] = []
    for cell in row:
        column = 0
        for letter in cell.get("r", "").rstrip("0123456789"):
            column = min(26 * column + ord(letter) - ord("A") + 1, MOST_COLUMNS + 1)
        cells += [""] * (column - 1 - len(cells))
        value = cell.findtext("{*}v") or "".join(map(_text_in, cell.iterfind("{*}is")))
        cells.append(shared[int(value)] if value and cell.get("t") == "s" else value)
    return cells


def _text_in(string: ElementTree.Element) -> str:
    """Without the guide to pronunciation that Excel keeps inside a Japanese name."""
    pieces = (*string.iterfind("{*}t"), *string.iterfind("{*}r/{*}t"))
    return "".join(each.text or "" for each in pieces).replace("_x000D_", "")  # a carriage return
