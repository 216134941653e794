"""The sandbox's end of each call. All of this runs in WebAssembly, where a pupil can change it."""

import json
import pickle
from binascii import a2b_base64
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from rd_widgets.execution.plain_data import packed
from rd_widgets.rules.board import Board

call_outside: Callable[[str], str] = str  # replaced while the sandbox is built
lent: dict[str, Callable[..., Any]] = {}  # public functions that need the world outside
known_boards: dict[Board, Board] = {}  # with their spans worked out

_boards: dict[int, Board] = {}


def serve(request: str) -> str:
    job, arguments, more = pickle.loads(a2b_base64(request))
    lent.update(more)
    return _encode(job(*arguments))


def _as_json(value: object) -> object:
    return list(value) if isinstance(value, frozenset) else vars(value)


_encode = json.JSONEncoder(default=_as_json, separators=(",", ":"), check_circular=False).encode


def outside_function(number: int) -> Callable[..., Any]:
    return partial(_call, number)


def _call(number: int, *arguments: object) -> Any:
    question = _encode([number, *map(packed, arguments)])
    value, error = pickle.loads(a2b_base64(call_outside(question)))
    if error:
        raise error
    return value


def board(number: int, *fields: Any) -> Board:
    """A board is sent once, and is then known by its number."""
    if fields:
        _boards[number] = known_boards.get(new := Board(*fields), new)
    return _boards[number]


def generator(state: tuple[Any, ...]) -> Random:
    """Pickle's own way would first seed it from the system, which is slow here."""
    made = Random(0)
    made.setstate(state)
    return made
