from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, NamedTuple

import pytest

from rd_widgets.common.json_shapes import ShapeError, Within, structured


class Pair(NamedTuple):
    left: str
    right: str


@dataclass
class Inner:
    stars: Annotated[int, Within(0, 3)] = 0


@dataclass
class Outer:
    inner: Mapping[str, Inner]


@pytest.mark.parametrize(
    ("data", "kind", "value"),
    [
        (2.0, int, 2),
        ("a\ud800", str, "a?"),
        (["a", "a"], frozenset[str], frozenset("a")),
        (["a", "b"], Pair, Pair("a", "b")),
        ({"inner": {"a": {"stars": 3}}}, Outer, Outer({"a": Inner(3)})),
    ],
    ids=range(5),
)
def test_json_becomes_typed_values(data, kind, value):
    assert repr(structured(data, kind)) == repr(value)


@pytest.mark.parametrize(
    ("kind", "wrong"),
    [
        (str, [1, None, ["a"]]),
        (int, ["1", True, 1.5, float("nan"), float("inf")]),
        (float, ["1", False]),
        (bool, [1, "false"]),
        (tuple[str, ...], ["ab", {"a": "b"}, [1]]),
        (frozenset[str], ["ab", {"a": "b"}, [["a"]]]),
        (Pair, ["ab", ["a"], ["a", "b", "c"]]),
        (Mapping[str, str], [[], [["a", "b"]], {"a": 1}]),
        (Inner, [[], "", "stars", None]),
    ],
)
def test_nothing_is_coerced(kind, wrong):
    for data in wrong:
        with pytest.raises(ShapeError):
            structured(data, kind)


@pytest.mark.parametrize(
    ("data", "key"),
    [
        ({}, "inner"),
        ({"inner": {"a": 1}}, "inner"),
        ({"inner": {"a": {"stars": 4}}}, "stars"),
        ({"inner": {"a": {"moons": 1}}}, "moons"),
    ],
)
def test_a_fault_names_the_innermost_key(data, key):
    with pytest.raises(ShapeError) as caught:
        structured(data, Outer)
    assert caught.value.key == key
