"""Finding all the progress in a text, whatever is written around it."""

import json
import re
from collections.abc import Iterator, Sequence

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, Wording
from rd_widgets.learning.work.formats import PROGRESS_CODE, PROGRESS_FILE, read_progress
from rd_widgets.learning.work.record import Progress
from rd_widgets.teaching.marking.documents import without_markup

# For one row of a form, or one other text.
_ALWAYS_UNPACKED = 1024 * 1024  # letters, and beyond that so many times its length:
_MOST_GROWTH = 50
# For one file.
_MOST_CODES = 5000
_MOST_LETTERS = 8 * 1024 * 1024
_MOST_UNPACKED = 32 * 1024 * 1024
_MOST_RECORDS = 200_000  # JSON objects, each of which becomes one in memory
_KIND = re.compile(rf'"kind"\s*:\s*"{PROGRESS_FILE.kind}"')
_FILE_START = re.compile(rf"\{{\s*{_KIND.pattern}")
# What editors, Markdown and JSON make of a code's dash, and put at the ends of its lines.
_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2212", "-"))
_LINE_ENDS = re.compile(r"\\[rn]|\\(?=[\n-])|=20$|^[ \t]*+[#|]+", re.MULTILINE)


def progress_in(text: str) -> list[Progress | Wording]:
    """Each different progress file or code in a text, or why it cannot be read.

    Raises `RiverError` if there is too much of it.
    """
    if _KIND.search(text) and text.lstrip().startswith("{"):
        _check_size([text], len(text), text.count("{"))
        whole = _read(text)
        if isinstance(whole, Progress) or not _FILE_START.search(text):
            return [whole]
    return progress_in_each([text])[0]


def progress_in_each(texts: Sequence[str]) -> list[list[Progress | Wording]]:
    """`progress_in`, for the rows of one file. None is parsed until all are known to fit."""
    _check_size(texts)
    found: list[dict[str, Wording]] = [{} for _ in texts]
    codes = letters = records = 0
    for text, pieces in zip(texts, found, strict=True):
        most_letters = letters + _ALWAYS_UNPACKED + _MOST_GROWTH * len(text)
        for piece in _pieces(text):
            if (codes := codes + 1) > _MOST_CODES:
                raise RiverError(Message("hand_in.too_many_codes", most=_MOST_CODES))
            pieces[piece] = unpacked = _unpacked(piece)
            if isinstance(unpacked, str):
                letters, records = letters + len(unpacked), records + unpacked.count("{")
            else:
                letters += PROGRESS_CODE.size_before_damage(piece)
            _check_size((), letters, records)
            if letters > most_letters:
                pieces.clear()
                pieces[piece] = Message("hand_in.too_much_work")
                break
    return [
        [_read(each) if isinstance(each, str) else each for each in pieces.values()]
        for pieces in found
    ]


def has_code(text: str) -> bool:
    """Raises `RiverError` if the text is too long to search."""
    _check_size([text])
    return next(_pieces(text), None) is not None


def _check_size(texts: Sequence[str], unpacked: int = 0, records: int = 0) -> None:
    if sum(map(len, texts)) > _MOST_LETTERS:
        raise RiverError(Message("hand_in.too_much_text", megabytes=_MOST_LETTERS >> 20))
    if unpacked > _MOST_UNPACKED or records > _MOST_RECORDS:
        raise RiverError(Message("hand_in.too_much_work"))


def _unpacked(piece: str) -> Wording:
    """Its JSON, or a message that says why it has none."""
    try:
        return PROGRESS_CODE.unpack(piece) if PROGRESS_CODE.recognises(piece) else piece
    except RiverError as error:
        return error.reason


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
        return read_progress(text).without_scratch
    except RiverError as error:
        return error.reason
