"""Progress as a file's text and as a code to paste."""

import json

from rd_widgets.common.codes import CodeFormat
from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import unfenced
from rd_widgets.common.json_shapes import ShapeError, structured
from rd_widgets.common.stored_json import JsonFormat
from rd_widgets.common.text import Message
from rd_widgets.learning.work.format_1 import upgraded
from rd_widgets.learning.work.record import Progress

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

_REQUIRED = "puzzles", "exercises", "predictions", "ids"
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
    try:
        progress = structured(dict.fromkeys(_REQUIRED) | data, Progress)
    except ShapeError as error:
        raise RiverError(Message("progress.wrong_key", key=ascii(error.key[:40]))) from None
    return upgraded(progress) if version == 1 else progress
