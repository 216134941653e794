"""Events are tuples that know their type."""

from itertools import permutations
from typing import get_args

import pytest

from rd_widgets.rules.events import Event, StonePlaced, StoneRemoved
from rd_widgets.rules.standard import starting_position


def example(event_type):
    return event_type(*range(len(event_type._fields)))


def test_placing_a_stone_is_not_removing_it():
    fields = starting_position(2), "red", "A"
    assert StonePlaced(*fields) != StoneRemoved(*fields)
    assert tuple(StonePlaced(*fields)) == fields


def test_events_of_two_types_are_never_equal():
    for one, other in permutations(map(example, get_args(Event)), 2):
        assert (one == other, one != other, len({one, other})) == (False, True, 2)


@pytest.mark.parametrize("event_type", get_args(Event))
def test_events_of_one_type_compare_by_their_fields(event_type):
    one, same = example(event_type), example(event_type)
    other = one._replace(after=None)
    assert (one == same, one != same, hash(one) == hash(same)) == (True, False, True)
    assert (one == other, one != other) == (False, True)
