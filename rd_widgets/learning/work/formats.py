"""Progress as a file's text and as a code to paste.

The keys are the fields of `Progress`, `Work` and its puzzle in `record.py`, and of `Attempt` in
`attempts.py`. Formats 1 and 2 had one latest text and one pass, which become attempts when read.
"""

import json
from collections.abc import Iterable
from dataclasses import MISSING, dataclass, fields, replace
from functools import cache
from typing import Any

from rd_widgets.common.codes import CodeFormat
from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import unfenced
from rd_widgets.common.json_shapes import ShapeError, structured
from rd_widgets.common.stored_json import JsonFormat
from rd_widgets.common.text import Message
from rd_widgets.learning.work import format_1, format_2
from rd_widgets.learning.work.attempts import Timestamp
from rd_widgets.learning.work.record import Progress, Work

PROGRESS_FILE = JsonFormat(
    kind="rd-widgets progress",
    version=3,
    limit=16 * 1024 * 1024,
    name=Message("progress.name"),
    other_kind=Message("progress.other_kind"),
    cut_short=Message("progress.cut_short"),
    wrong_version=Message("progress.wrong_key", key="'format'"),
    newer_version=Message("progress.newer_version"),
)
PROGRESS_CODE = CodeFormat(
    prefix="RDP",
    version=1,
    noun=Message("progress.code"),
    limit=4 * 1024 * 1024,
    zlib_dictionary=(
        b'def return for in view.{"kind": "rd-widgets progress", "format": 1, "name": "'
        b'"named_at": "puzzles": {"exercises": {"code": "passed_code": "saved_at": "title": "'
        b'"draft": "drafted_at": "solution": "slots": "stars": "hints": "cards_given": 0}, '
        b"stone2 plank2 move2 jump remove dragon -west; -east; "
    ),
)


@dataclass(frozen=True)
class _File:
    """One key may come more than once in `work`, so a browser joins copies without merging them."""

    work: tuple[Work, ...]
    ids: frozenset[str] = frozenset()
    name: str = ""
    named_at: Timestamp = 0
    former_names: frozenset[str] = frozenset()


def work_line(work: Work) -> bytes:
    """Its line in a file. It begins with its comma, so a reader can skip those that it knows."""
    return b"," + json.dumps(work, default=_without_defaults, separators=(",", ":")).encode()


def file_content(owner: Progress, lines: Iterable[bytes]) -> bytes:
    names = {"name": owner.name, "named_at": owner.named_at}
    sets = {"ids": sorted(owner.ids), "former_names": sorted(owner.former_names)}
    head = json.dumps(PROGRESS_FILE.header | names | sets).removesuffix("}") + ', "work": ['
    first, *rest = list(lines) or [b""]
    return b"\n".join([head.encode(), first.removeprefix(b","), *rest, b"]}"])


def to_json(progress: Progress) -> str:
    """The text of a progress file."""
    return file_content(progress, map(work_line, progress.work.values())).decode()


def to_code(progress: Progress) -> str:
    """A code is pasted, so it has only what marking needs."""
    lines = (work_line(_for_marking(work)) for work in progress.without_scratch.work.values())
    return PROGRESS_CODE.pack(file_content(progress, lines).decode())


def read_progress(text: str) -> Progress:
    """The progress in a file's text or in a code, of any version so far. Raises `RiverError`."""
    text = unfenced(text)
    if PROGRESS_CODE.recognises(text):
        text = PROGRESS_CODE.unpack(text)
    version, data = PROGRESS_FILE.parse(text)
    try:
        if version == 1:
            old = structured({"predictions": {}, "ids": []} | data, format_2.Progress2)
            return format_2.upgraded(format_1.upgraded(old))
        if version == 2:
            return format_2.upgraded(structured(data, format_2.Progress2))
        file = structured(data, _File)
    except ShapeError as error:
        raise RiverError(Message("progress.wrong_key", key=ascii(error.key[:40]))) from None
    work = Progress.of(*file.work).work
    return Progress(file.name, file.named_at, work, file.ids, file.former_names)


def _for_marking(work: Work) -> Work:
    """The first pass shows what help it took, and the last is the likeliest to pass again."""
    runs = [each for each in work.attempts if not each.is_draft]
    passes = [each for each in work.passes if not each.warned] or work.passes
    wanted = runs if work.is_prediction else [*passes[:1], *passes[-1:], *runs[-1:]]
    needed = (each for each in work.attempts if each in wanted or each in work.latest)
    return replace(
        work,
        attempts=tuple(replace(each, cell="", verdict="") for each in needed),
        puzzle=work.puzzle and replace(work.puzzle, hint_texts={}),
    )


def _without_defaults(record: Any) -> dict[str, Any]:
    kind: type = type(record)
    values = ((name, getattr(record, name), usual) for name, usual in _defaults(kind))
    return {name: value for name, value, usual in values if value != usual}


@cache
def _defaults(kind: Any) -> list[tuple[str, object]]:
    return [
        (each.name, each.default if each.default_factory is MISSING else each.default_factory())
        for each in fields(kind)
    ]
