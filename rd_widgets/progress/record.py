"""A pupil's work as data: what is kept, how two copies merge, and its file and code formats."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

from rd_widgets.codes import CodeFormat
from rd_widgets.errors import RiverError
from rd_widgets.files import too_big, unfenced
from rd_widgets.puzzle.stars import MOST_STARS

FORMAT = 1
KIND = "rd-widgets progress"
MAX_BYTES = 1024 * 1024


class ProgressError(RiverError):
    """A progress file or code cannot be read."""


class NewerProgressError(ProgressError):
    """A progress file is sound, but from a later release."""


PROGRESS_CODE = CodeFormat(
    prefix="RDP",
    version=1,
    noun="progress code",
    error=ProgressError,
    limit=MAX_BYTES,
    zlib_dictionary=(
        b'def return for in view.{"kind": "rd-widgets progress", "format": 1, "name": "'
        b'"named_at": "puzzles": {"exercises": {"code": "passed_code": "saved_at": "title": "'
        b'"draft": "drafted_at": "solution": "slots": "stars": "hints": "cards_given": 0}, '
        b"stone2 plank2 move2 jump remove dragon -west; -east; "
    ),
)


@dataclass(frozen=True)
class PuzzleWork:
    """The work on one puzzle. Times are seconds since 1970."""

    name: str = ""
    title: str = ""
    draft: str = ""  # notation, with `_` for a slot that is still empty
    drafted_at: float = 0
    solution: str = ""  # the best so far
    slots: int = 0
    stars: int = 0
    hints: int = 0
    cards_given: int = 0

    def merge(self, other: "PuzzleWork") -> "PuzzleWork":
        """The newer draft and the better solution of the two."""
        newer = max(
            self, other, key=lambda work: (work.drafted_at, work.draft, work.title, work.name)
        )
        better = max(self, other, key=lambda work: (work.stars, -work.slots, work.solution))
        return PuzzleWork(
            *(newer.name, newer.title, newer.draft, newer.drafted_at),
            *(better.solution, better.slots, better.stars),
            hints=max(self.hints, other.hints),
            cards_given=max(self.cards_given, other.cards_given),
        )


@dataclass(frozen=True)
class ExerciseWork:
    """The work on one exercise of the course, as Python source. Only marking ever runs it."""

    code: str = ""  # the latest that was checked
    saved_at: float = 0
    passed_code: str = ""  # the latest that passed
    passed_at: float = 0

    def merge(self, other: "ExerciseWork") -> "ExerciseWork":
        """The newer attempt and the newer pass of the two."""
        newer = max(self, other, key=lambda work: (work.saved_at, work.code))
        passed = max(self, other, key=lambda work: (work.passed_at, work.passed_code))
        return ExerciseWork(newer.code, newer.saved_at, passed.passed_code, passed.passed_at)


Work = TypeVar("Work", PuzzleWork, ExerciseWork)


@dataclass(frozen=True)
class Progress:
    """All of one pupil's work: puzzles by fingerprint, exercises by name."""

    name: str = ""
    named_at: float = 0
    puzzles: Mapping[str, PuzzleWork] = field(default_factory=dict)
    exercises: Mapping[str, ExerciseWork] = field(default_factory=dict)

    def merge(self, other: "Progress") -> "Progress":
        """The best and newest of both. Order and repetition make no difference."""
        named = max(self, other, key=lambda progress: (progress.named_at, progress.name))
        return Progress(
            named.name,
            named.named_at,
            _merge_all(self.puzzles, other.puzzles),
            _merge_all(self.exercises, other.exercises),
        )

    def to_json(self) -> str:
        """The text of a progress file. It is written at every click, and indenting it is slow."""
        return json.dumps({"kind": KIND, "format": FORMAT} | vars(self), default=vars)

    def to_code(self) -> str:
        """The same as a code to paste."""
        return PROGRESS_CODE.pack(self.to_json())


def read_progress(text: str) -> Progress:
    """The progress in a file's text or in a code. Raises `ProgressError`."""
    text = unfenced(text)
    if PROGRESS_CODE.recognises(text):
        text = PROGRESS_CODE.unpack(text)
    if len(text) > MAX_BYTES:
        raise ProgressError(too_big("This progress file", MAX_BYTES))
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        data = None
        if KIND in text:
            raise _damaged("part of it is missing or changed") from None
    if not isinstance(data, dict) or data.pop("kind", None) != KIND:
        raise ProgressError("This is not a River Dragons progress file or code.")
    version = _checked("format", data.pop("format", None), int)
    if version < FORMAT:
        raise _damaged("'format' is wrong")
    if version > FORMAT:
        raise NewerProgressError("This progress is from a newer rd-widgets. Upgrade to open it.")
    puzzles, exercises = (
        _checked(key, data.pop(key, None), dict) for key in ("puzzles", "exercises")
    )
    return Progress(
        **_checked_fields(Progress, data),
        puzzles={key: PuzzleWork(**_checked_fields(PuzzleWork, w)) for key, w in puzzles.items()},
        exercises={
            key: ExerciseWork(**_checked_fields(ExerciseWork, w)) for key, w in exercises.items()
        },
    )


def _merge_all(ours: Mapping[str, Work], theirs: Mapping[str, Work]) -> dict[str, Work]:
    both = {key: ours[key].merge(theirs[key]) for key in ours.keys() & theirs.keys()}
    return dict(sorted({**ours, **theirs, **both}.items()))


def _checked_fields(record: Callable[..., Any], data: object) -> dict[str, Any]:
    types = {each.name: each.type for each in fields(record)}  # type: ignore[arg-type]
    values = _checked("an entry", data, dict).items()
    return {key: _checked(key, value, types.get(key)) for key, value in values}


def _checked(key: str, value: Any, kind: object) -> Any:
    most = MOST_STARS if key == "stars" else 1e12
    if kind in (int, float) and type(value) in (int, float) and 0 <= value <= most:
        if kind is float or value == int(value):
            return value if kind is float else int(value)
    elif kind is str and isinstance(value, str):
        return value.encode(errors="replace").decode()
    elif kind is dict and isinstance(value, dict):
        return {_checked(key, name, str): item for name, item in value.items()}
    raise _damaged(f"{key[:40]!a} is wrong")


def _damaged(how: str) -> ProgressError:
    return ProgressError(f"This progress file is damaged: {how}.")
