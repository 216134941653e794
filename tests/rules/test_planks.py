"""The geometry of spans, `plank`, `plank2` and `remove`."""

import pytest

from rd_widgets.rules.geometry import PLANK_NUMBERS, plank_length
from rd_widgets.rules.options import plank_spans
from rd_widgets.rules.refusals import Rule, refuse_plank
from tests.rules.tables import ISLANDS, VILLAGES, kinds, options, play, table, with_reserve


def broken_rule(position, number, span):
    """The rule against a plank, having checked that the options say the same."""
    refusal = refuse_plank(position, number, span)
    assert (span in plank_spans(position, number)) == (refusal is None)
    return refusal and refusal.rule


def test_planks_are_40_to_90_long():
    assert [plank_length(number) for number in PLANK_NUMBERS] == [40, 50, 60, 70, 80, 90]


def test_each_end_is_a_stone_or_a_village(side):
    position = table(side, stones="A")
    assert broken_rule(position, 6, "A-west") is None
    assert broken_rule(position, 6, "A-B") in (Rule.NO_STONE, Rule.NOT_A_SPAN)


def test_at_least_one_end_is_a_stone(side):
    position = table(side, villages=VILLAGES | {"south": (100, 240)})
    assert broken_rule(position, 6, "south-west") is Rule.TWO_VILLAGES


def test_a_plank_must_reach_and_may_overhang(side):
    rules = [broken_rule(table(side), number, "A-B") for number in (1, 2, 6)]
    assert rules == [Rule.TOO_SHORT, None, None]


def test_lengths_are_exact(side):
    position = table(side, islands={"A": (130, 240), "B": (150, 199)})  # 50 and 50.01 from west
    assert broken_rule(position, 2, "A-west") is None
    assert broken_rule(position, 2, "B-west") is Rule.TOO_SHORT


def test_a_stone_holds_three_planks(side):
    assert broken_rule(table(side, "A-B B-C"), 2, "B-N") is None
    assert broken_rule(table(side, "A-B B-C B-S"), 2, "B-N") is Rule.STONE_FULL


def test_a_village_holds_any_number_of_planks(side):
    ring = {"A": (150, 200), "B": (100, 150), "C": (100, 250), "D": (60, 200)}
    assert broken_rule(table(side, "A-west B-west C-west", islands=ring), 2, "D-west") is None


def test_a_span_takes_one_plank(side):
    assert broken_rule(table(side, "A-B"), 2, "A-B") is Rule.SPAN_TAKEN


def test_planks_never_cross(side):
    assert broken_rule(table(side), 5, "A-N") is None
    assert broken_rule(table(side, "B-D"), 5, "A-N") is Rule.CROSSING


def test_sharing_an_end_is_not_crossing(side):
    assert broken_rule(table(side, "A-B B-N"), 5, "A-N") is None


@pytest.mark.parametrize(("y", "rule"), [(209, Rule.IN_THE_WAY), (210, None)])
def test_a_plank_keeps_10_from_a_third_stone_or_village(side, y, rule):
    by_a_stone = table(side, islands=ISLANDS | {"X": (175, y)})
    by_a_village = table(side, villages=VILLAGES | {"south": (175, y)})
    assert broken_rule(by_a_stone, 6, "A-B") is rule
    assert broken_rule(by_a_village, 6, "A-B") is rule


def test_an_empty_island_is_in_the_way_too():
    position = table("islands", stones="A B", islands=ISLANDS | {"X": (175, 205)})
    assert broken_rule(position, 6, "A-B") is Rule.IN_THE_WAY


def test_a_plank_need_not_touch_its_owners_bridge(side):
    state, _ = play(table(side), "plank", 3, "C-east")
    assert state.position.planks == {"C-east": ("red", 3)}
    assert state.position.reserves["red"] == (1, 2, 4, 5, 6)


def test_a_plank_that_fits_nowhere_may_be_picked_and_goes_back(side):
    state, [wasted] = play(table(side), "plank", 1)
    assert wasted.why.rule is Rule.FITS_NOWHERE
    assert (state.position, state.decision) == (table(side), None)


def test_plank_is_wasted_when_the_reserve_is_empty(side):
    _, [wasted] = play(with_reserve(table(side)), "plank")
    assert wasted.why.rule is Rule.RESERVE_EMPTY


def test_the_second_half_of_plank2_sees_the_first(side):
    assert options(table(side), "plank2", 5, "A-N") == {1, 2, 3, 4, 6}
    assert "B-D" in options(table(side), "plank2", 5, "A-B", 6)
    assert "B-D" not in options(table(side), "plank2", 5, "A-N", 6)


def test_each_half_of_plank2_stands_alone(side):
    assert kinds(play(table(side), "plank2", 1, 2, "A-B")[1]) == ["Wasted", "PlankLaid"]
    last = with_reserve(table(side), 2)
    assert kinds(play(last, "plank2", 2, "A-B")[1]) == ["PlankLaid", "Wasted"]


def test_remove_takes_a_plank_without_a_pawn_or_a_stone_without_a_plank(side):
    position = table(side, "A-west A-B", stones="A B C", blue="A-B")
    state, _ = play(position, "remove")
    assert set(state.decision.options) == {"A-west", "C"}
    assert state.refusal("A-B").rule is Rule.PAWN_ON_PLANK
    assert state.refusal("B").rule is Rule.STONE_IN_USE


def test_a_removed_plank_goes_back_to_its_owner(side):
    built = play(table(side), "plank", 3, "A-B", colour="blue")[0].position
    assert play(built, "remove", "A-B")[0].position == table(side)


def test_removed_wood_leaves_the_game(side):
    assert play(table(side, "A-B"), "remove", "A-B")[0].position == table(side)


def test_a_removed_stone_goes_back_to_the_supply(side):
    assert play(table(side, stones="A B"), "remove", "B")[0].position == table(side, stones="A")


def test_remove_is_wasted_when_nothing_is_loose(side):
    _, [wasted] = play(table(side, "A-west", stones="A", red="A-west"), "remove")
    assert wasted.why.rule is Rule.NOTHING_TO_REMOVE
