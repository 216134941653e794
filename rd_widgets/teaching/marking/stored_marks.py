"""A `Mark` as JSON, for the database or another process."""

import json
from dataclasses import astuple
from functools import lru_cache
from pathlib import Path
from typing import Any

from rd_widgets.common.text.packing import packed_wording, with_wording
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.learning.console.cases import ConsoleLine
from rd_widgets.learning.missions.stops import RunStop
from rd_widgets.learning.work.attempts import Help
from rd_widgets.rules.board import Board
from rd_widgets.rules.frozen import FrozenDict
from rd_widgets.rules.position import Plank, Position, Seat
from rd_widgets.rules.switches import Rules
from rd_widgets.teaching.marking.marks import Mark

PASS_BEGINS = '{"passed": true'  # so that a query need not read every mark

_NO_MARK = Mark()


def mark_json(mark: Mark) -> str:
    plain = mark._asdict() | {
        "explanation": _wording_json(mark.reason),
        "mistake_label": mark.mistake,
        "for_pupil": _wording_json(str(mark.for_pupil)),
        "position": mark.position and _position_json(mark.position),
        "help": astuple(mark.help),
    }
    usual = _NO_MARK._asdict()
    return json.dumps({key: plain[key] for key, it in mark._asdict().items() if it != usual[key]})


def read_mark(text: str, folder: Path | None = None) -> Mark:
    """An empty text is no mark. A course's `folder` may translate its author's words."""
    plain = json.loads(text or "{}")
    for key in plain.keys() & {"explanation", "for_pupil"}:
        plain[key] = _read_wording(plain[key], folder)
    return Mark(**{key: _READERS[key](it) if key in _READERS else it for key, it in plain.items()})


def _wording_json(english: str) -> str | list[str]:
    return [english, packed] if (packed := packed_wording(english)) else english


def _read_wording(plain: str | list[str], folder: Path | None) -> str:
    english, packed = (plain, "") if isinstance(plain, str) else plain
    return with_wording(english, packed, folder)


def _position_json(position: Position) -> str:
    """A text of its own, since a class fails in the same few places and each is then read once."""
    board, *rest = position
    return json.dumps([board.villages, board.islands, board.is_open, *rest])


@lru_cache(maxsize=2048)
def _read_position(text: str) -> Position:
    villages, islands, is_open, seats, supports, planks, pawns, reserves, supply, rules = (
        json.loads(text)
    )
    return Position(
        Board(_each(tuple, villages), _each(tuple, islands), is_open),
        _each(Seat._make, seats),
        _each(tuple, supports),
        _each(Plank._make, planks),
        FrozenDict(pawns),
        _each(tuple, reserves),
        supply,
        Rules(*rules),
    )


def _each(kind: Any, values: dict[str, Any]) -> FrozenDict[str, Any]:
    return FrozenDict((name, kind(value)) for name, value in values.items())


_READERS: dict[str, Any] = {
    "position": _read_position,
    "faults": tuple,
    "arrow": lambda arrow: (tuple(arrow[0]), arrow[1]),
    "cause": Mistake,
    "screens": lambda screens: tuple(tuple(map(ConsoleLine._make, each)) for each in screens),
    "stops": lambda stops: tuple(map(RunStop._make, stops)),
    "help": lambda help: Help(*help),
}
