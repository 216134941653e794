"""Progress as a file's text and as a code to paste."""

import json
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from rd_widgets.common.codes import CodeFormat
from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import encodable, unfenced
from rd_widgets.common.stored_json import JsonFormat
from rd_widgets.common.text import Message
from rd_widgets.learning.work.format_1 import upgraded
from rd_widgets.learning.work.record import ExerciseWork, LockedPrediction, Progress, PuzzleWork
from rd_widgets.puzzles.stars import MOST_STARS

PROGRESS_FILE = JsonFormat(
    kind="rd-widgets progress",
    version=2,
    limit=4 * 1024 * 1024,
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
    limit=PROGRESS_FILE.limit,
    zlib_dictionary=(
        b'def return for in view.{"kind": "rd-widgets progress", "format": 1, "name": "'
        b'"named_at": "puzzles": {"exercises": {"code": "passed_code": "saved_at": "title": "'
        b'"draft": "drafted_at": "solution": "slots": "stars": "hints": "cards_given": 0}, '
        b"stone2 plank2 move2 jump remove dragon -west; -east; "
    ),
)

_RECORDS = {"puzzles": PuzzleWork, "exercises": ExerciseWork, "predictions": LockedPrediction}
_SETS = "ids", "former_names"


def to_json(progress: Progress) -> str:
    """The text of a progress file. It is written at every click, and indenting it is slow."""
    data = (
        PROGRESS_FILE.header
        | vars(progress)
        | {key: sorted(getattr(progress, key)) for key in _SETS}
    )
    return json.dumps(data, default=vars)


def to_code(progress: Progress) -> str:
    return PROGRESS_CODE.pack(to_json(progress))


def read_progress(text: str) -> Progress:
    """The progress in a file's text or in a code, of any version so far. Raises `RiverError`."""
    text = unfenced(text)
    if PROGRESS_CODE.recognises(text):
        text = PROGRESS_CODE.unpack(text)
    version, data = PROGRESS_FILE.parse(text)
    if version == 1:
        data = {"predictions": {}, "ids": []} | data
    work = {
        key: {
            name: record(**_checked_fields(record, entry))
            for name, entry in _checked(key, data.pop(key, None), dict).items()
        }
        for key, record in _RECORDS.items()
    }
    data.setdefault("former_names", [])
    sets = {
        key: frozenset(_checked(key, each, str) for each in _checked(key, data.pop(key, 0), list))
        for key in _SETS
    }
    progress = Progress(**_checked_fields(Progress, data), **work, **sets)  # type: ignore[arg-type]
    return upgraded(progress) if version == 1 else progress


def _checked_fields(record: type, data: object) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise RiverError(Message("progress.wrong_entry"))
    types = {each.name: each.type for each in fields(record)}
    return {key: _checked(key, value, types.get(key)) for key, value in data.items()}


def _checked(key: str, value: Any, kind: object) -> Any:
    most = MOST_STARS if key == "stars" else 1e12
    if kind in (int, float) and type(value) in (int, float) and 0 <= value <= most:
        if kind is float or value == int(value):
            return value if kind is float else int(value)
    elif kind is str and isinstance(value, str):
        return encodable(value)
    elif kind is dict and isinstance(value, dict):
        return {_checked(key, name, str): item for name, item in value.items()}
    elif kind in (list, bool) and type(value) is kind:
        return value
    elif kind == tuple[str, ...]:
        return tuple(_checked(key, item, str) for item in _checked(key, value, list))
    elif kind == Mapping[str, str]:
        return {name: _checked(key, item, str) for name, item in _checked(key, value, dict).items()}
    raise RiverError(Message("progress.wrong_key", key=ascii(key[:40])))
