"""`stone` and `stone2`, on islands and in open water."""

import pytest

from rd_widgets.rules.refusals import Rule
from rd_widgets.rules.standard import starting_position
from tests.rules.tables import kinds, options, play, table

PLACES = {"islands": ("A", "B"), "open": ((150, 200), (200, 200))}


def test_a_stone_comes_from_the_supply(side):
    state, events = play(table(side, stones=""), "stone", PLACES[side][0])
    assert kinds(events) == ["StonePlaced"]
    assert (len(state.position.stones), state.position.supply) == (1, 26)


def test_stone_is_wasted_when_the_supply_is_empty(side):
    _, [wasted] = play(table(side, stones="")._replace(supply=0), "stone")
    assert wasted.why.rule is Rule.SUPPLY_EMPTY


def test_stone2_lays_one_after_the_other(side):
    first, second = PLACES[side]
    state, _ = play(table(side, stones=""), "stone2", first)
    assert first not in state.decision.options
    assert state.choose(second)[0].position.supply == 25


def test_each_half_of_stone2_stands_alone(side):
    _, events = play(table(side, stones="")._replace(supply=1), "stone2", PLACES[side][0])
    assert kinds(events) == ["StonePlaced", "Wasted"]


def test_an_island_takes_one_stone():
    position = table("islands", stones="A B C D")
    assert options(position, "stone") == {"N", "S"}
    assert play(position, "stone")[0].refusal("A").rule is Rule.ISLAND_TAKEN


def test_stone_is_wasted_when_the_islands_are_full():
    _, [wasted] = play(table("islands"), "stone")
    assert wasted.why.rule is Rule.ISLANDS_FULL


@pytest.mark.parametrize(
    ("legal", "illegal", "rule"),
    [
        pytest.param((200, 50), (200, 49), Rule.OUTSIDE_RIVER, id="within 150 of the centre"),
        pytest.param((290, 80), (291, 80), Rule.OUTSIDE_RIVER, id="on a slant too"),
        pytest.param((80, 200), (81, 200), Rule.TOO_CLOSE, id="20 from a village"),
        pytest.param((162, 216), (162, 215), Rule.TOO_CLOSE, id="20 from a stone"),
        pytest.param((125, 210), (125, 209), Rule.TOO_CLOSE, id="10 from a plank"),
    ],
)
def test_where_a_stone_goes_in_open_water(legal, illegal, rule):
    state, _ = play(table("open", "A-west", stones="A"), "stone")
    listed = set(state.decision.options)
    assert legal in listed
    assert state.refusal(legal) is None
    assert illegal not in listed
    assert state.refusal(illegal).rule is rule


def test_open_water_takes_only_whole_number_points():
    water = play(starting_position(3, "open"), "stone")[0].decision.options
    assert (200, 200) in water
    assert all(odd not in water for odd in [(200.5, 200), [200, 200], "A", (200,)])


def test_open_water_lists_exactly_the_points_that_it_accepts():
    position = table("open", "A-west A-N A-D B-S", stones="A B D N S")
    water = play(position, "stone")[0].decision.options
    accepted = [(x, y) for y in range(120, 280) for x in range(80, 230) if (x, y) in water]
    listed = list(water)
    assert [(x, y) for x, y in listed if 80 <= x < 230 and 120 <= y < 280] == accepted
    assert len(water) == len(listed)
    assert [water[at] for at in (0, 1, 31_337, -1)] == [listed[at] for at in (0, 1, 31_337, -1)]


def test_a_stone_in_open_water_takes_the_lowest_free_name():
    position = play(starting_position(3, "open"), "stone2", (200, 200), (240, 200))[0].position
    assert position.board.islands == {"S1": (200, 200), "S2": (240, 200)}
    position = play(position, "remove", "S1")[0].position
    position = play(position, "stone", (160, 200))[0].position
    assert position.board.islands == {"S1": (160, 200), "S2": (240, 200)}
