"""The text of whatever a code may be pasted into: web pages, documents and mail."""

import email
import html
import io
import re
import zipfile
from collections.abc import Iterator

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import Decoded, decoded
from rd_widgets.common.text import Message

_LONGEST_PART = 32 * 1024 * 1024
_MOST_MAIL_LINES = 450_000  # as 32 MB of attachments have
_MOST_MAIL_PARTS = 200
_TAG = re.compile(r"</?[a-zA-Z][\w:]*+(?::[\w-]+)?(?:\s[^<>]*+)?/?>")
_RTF_COMMAND = re.compile(r"\\[a-z]+-?\d* ?|\\\n|[{}]")


def text_of(raw: bytes) -> Decoded:
    """A file as text. One that is none, such as a photo, has none."""
    if raw.startswith(b"PK\3\4"):
        parts = office_parts(raw, r"word/document\.xml|content\.xml").values()
        return Decoded("".join(part.decode(errors="replace") for part in parts))
    try:
        text, code_page = decoded(raw)
    except RiverError:
        return Decoded("")
    text = text.replace("\0", "")  # an export's padding
    return Decoded(_RTF_COMMAND.sub("", text) if text.startswith(r"{\rtf") else text, code_page)


def without_markup(text: str) -> str:
    """Text without tags or entities, which an editor may put in the middle of any word."""
    return html.unescape(_TAG.sub("", re.sub(r"&#\d{9,}", "", text)))


def mail_parts(raw: bytes) -> Iterator[tuple[str, bytes]]:
    """The name and content of each part of a saved e-mail. Its own text has no name."""
    lines = max(raw.count(b"\n"), raw.count(b"\r"))
    if lines > _MOST_MAIL_LINES or raw.count(b"\n--") > _MOST_MAIL_PARTS:
        raise RiverError(Message("hand_in.mail_too_big"))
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
