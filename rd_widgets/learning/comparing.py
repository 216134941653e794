"""Whether a pupil's value is the one that is wanted. Both are plain data."""

import math
from collections.abc import Iterable, Iterator
from typing import Any

from rd_widgets.common.text import Message
from rd_widgets.execution.plain_data import Opaque

_ROUNDING_ERROR = 1e-9
_SETS = (set, frozenset)


def agrees(value: Any, wanted: Any, tolerance: float = 0) -> bool:
    """Rounding error does not count, however deep inside the value it is."""
    if isinstance(value, int | float) and isinstance(wanted, int | float):
        return _is_close(value, wanted, tolerance)
    if isinstance(value, _SETS) and isinstance(wanted, _SETS):
        return value == wanted or _all_agree(_sorted(value), _sorted(wanted), tolerance)
    if type(value) is not type(wanted):
        return False
    if isinstance(wanted, dict):
        if value.keys() == wanted.keys():
            return all(agrees(value[key], wanted[key], tolerance) for key in wanted)
        pairs = ([(key, each[key]) for key in _sorted(each)] for each in (value, wanted))
        return _all_agree(next(pairs), next(pairs), tolerance)
    if isinstance(wanted, list | tuple):
        return _all_agree(value, wanted, tolerance)
    return bool(value == wanted)


def wrong_kind(value: Any, wanted: Any) -> Message | None:
    """Advice, if some part of a value is the wrong kind of collection."""
    for got, right in _pairs(value, wanted):
        is_many = isinstance(got, (list, tuple, *_SETS)) or (
            isinstance(got, Opaque) and got.is_iterable
        )
        if is_many and type(got) is not type(right):
            if isinstance(right, list) and right is not wanted:
                return Message("exercise.needs_inner_list")
            if isinstance(right, list):
                is_tuple = isinstance(got, tuple)
                return Message("exercise.tuple_for_list" if is_tuple else "exercise.needs_a_list")
            if isinstance(right, tuple):
                return Message("exercise.needs_a_tuple")
    return None


def _pairs(value: Any, wanted: Any) -> Iterator[tuple[Any, Any]]:
    yield value, wanted
    if isinstance(value, dict) and isinstance(wanted, dict):
        for key in (key for key in wanted if key in value):
            yield from _pairs(value[key], wanted[key])
    elif isinstance(value, list | tuple) and isinstance(wanted, list | tuple):
        for pair in zip(value, wanted, strict=False):
            yield from _pairs(*pair)


def _is_close(value: float, wanted: float, tolerance: float) -> bool:
    if value == wanted or (value != value and wanted != wanted):
        return True
    # Beside a whole number that is wanted, a big one that is 1 out must not pass for rounding.
    share = _ROUNDING_ERROR if isinstance(wanted, float) else 0
    try:
        is_rounded = float in (type(value), type(wanted)) and math.isclose(
            value, wanted, rel_tol=share, abs_tol=_ROUNDING_ERROR
        )
        return is_rounded or wanted - tolerance <= value <= wanted + tolerance
    except OverflowError:
        return False


def _all_agree(values: Any, wanted: Any, tolerance: float) -> bool:
    pairs = zip(values, wanted, strict=False)
    return len(values) == len(wanted) and all(agrees(*pair, tolerance) for pair in pairs)


def _sorted(items: Iterable[Any]) -> list[Any]:
    try:
        return sorted(items)
    except TypeError:
        return list(items)
