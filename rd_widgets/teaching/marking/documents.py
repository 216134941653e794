"""The text of whatever a code may be pasted into: web pages, documents and mail."""

import codecs
import email
import html
import io
import re
import zipfile
from collections.abc import Iterator

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import decode
from rd_widgets.common.text import Message

_LONGEST_PART = 32 * 1024 * 1024
_TAG = re.compile(r"</?[a-zA-Z][\w:]*+(?::[\w-]+)?(?:\s[^<>]*+)?/?>")
_RTF_COMMAND = re.compile(r"\\[a-z]+-?\d* ?|\\\n|[{}]")


def text_of(raw: bytes) -> str:
    """A file as text. A code is plain ASCII, so it is still there if the encoding is unknown."""
    if raw.startswith(b"PK\3\4"):
        return "".join(map(decode, office_parts(raw, r"word/document\.xml|content\.xml").values()))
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


def mail_parts(raw: bytes) -> Iterator[tuple[str, bytes]]:
    """The name and content of each part of a saved e-mail. Its own text has no name."""
    try:
        parts = list(email.message_from_bytes(raw).walk())
    except RecursionError:
        raise RiverError(Message("hand_in.cannot_be_opened")) from None
    for part in parts:
        if isinstance(content := part.get_payload(decode=True), bytes):
            yield part.get_filename(""), content


def office_parts(raw: bytes, names: str) -> dict[str, bytes]:
    """Some of the XML files of an office document, which is a zip."""
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            wanted = [each for each in archive.infolist() if re.fullmatch(names, each.filename)]
            if sum(each.file_size for each in wanted) <= _LONGEST_PART:
                return {each.filename: archive.read(each) for each in wanted}
    except Exception:  # each of a zip's compression methods has errors of its own
        raise RiverError(Message("hand_in.cannot_be_opened")) from None
    raise RiverError(Message("hand_in.too_big", megabytes=_LONGEST_PART >> 20))
