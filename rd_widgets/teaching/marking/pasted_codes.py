"""Finding all the progress in a text, whatever is written around it."""

import json
import re
from collections.abc import Iterator
from itertools import islice

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, Wording
from rd_widgets.learning.work.formats import PROGRESS_CODE, PROGRESS_FILE, read_progress
from rd_widgets.learning.work.record import Progress
from rd_widgets.teaching.marking.documents import without_markup

_MOST_CODES = 1000
_KIND = re.compile(rf'"kind"\s*:\s*"{PROGRESS_FILE.kind}"')
_FILE_START = re.compile(rf"\{{\s*{_KIND.pattern}")
# What editors, Markdown and JSON make of a code's dash, and put at the ends of its lines.
_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2212", "-"))
_LINE_ENDS = re.compile(r"\\[rn]|\\(?=[\n-])|=20$|^[ \t]*+[#|]+", re.MULTILINE)


def progress_in(text: str) -> list[Progress | Wording]:
    """Each different progress file or code in a text, or why it cannot be read."""
    if _KIND.search(text) and text.lstrip().startswith("{"):
        whole = _read(text)
        if isinstance(whole, Progress) or not _FILE_START.search(text):
            return [whole]
    pieces = list(islice(_pieces(text), _MOST_CODES + 1))
    if len(pieces) > _MOST_CODES:
        return [Message("hand_in.too_many_codes", most=_MOST_CODES)]
    return [_read(piece) for piece in dict.fromkeys(pieces)]


def has_code(text: str) -> bool:
    return next(_pieces(text), None) is not None


def _pieces(text: str) -> Iterator[str]:
    plain = without_markup(text)
    # A pupil's Python may look like markup, so a file that is whole as it stands is taken so.
    files = text if _FILE_START.search(text) and "</" not in text else plain.replace("\xa0", " ")
    starts = [found.start() for found in _FILE_START.finditer(files)]
    for start, end in zip(starts, [*starts[1:], None], strict=False):
        yield _leading_json(files[start:end])
    yield from PROGRESS_CODE.find_all(_LINE_ENDS.sub("\n", plain.translate(_DASHES)))


def _leading_json(text: str) -> str:
    try:
        return text[: json.JSONDecoder().raw_decode(text)[1]]
    except (ValueError, RecursionError):
        return text


def _read(text: str) -> Progress | Wording:
    try:
        return read_progress(text)
    except RiverError as error:
        return error.reason
