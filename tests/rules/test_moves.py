"""Spaces, `move`, `move2`, `jump` and falling."""

import pytest

from rd_widgets.rules.refusals import Rule
from tests.rules.tables import BRIDGE, kinds, options, play, table, turn_up


def test_move_goes_to_a_plank_on_the_same_stone_backwards_included(side):
    assert options(table(side, f"{BRIDGE} B-N", red="A-B"), "move") == {"A-west", "B-C", "B-N"}


def test_a_plank_is_adjacent_to_the_village_it_rests_on(side):
    assert options(table(side, "A-west"), "move") == {"A-west"}
    assert options(table(side, "A-west", red="A-west"), "move") == {"west"}


def test_planks_that_meet_only_at_a_village_are_not_adjacent(side):
    position = table(side, "A-west D-west", red="A-west")
    assert options(position, "move") == {"west"}
    assert options(position, "move2") == {"west", "D-west"}


def test_anyone_may_walk_on_any_plank(side):
    position = play(table(side), "plank", 2, "A-west", colour="blue")[0].position
    assert options(position, "move") == {"A-west"}


def test_a_plank_with_a_pawn_on_it_is_not_free(side):
    assert options(table(side, BRIDGE, red="A-B", blue="B-C"), "move") == {"A-west"}


def test_a_third_village_is_free_only_when_empty(side):
    assert options(table(side, "N-north B-N", red="N-north"), "move") == {"B-N"}
    assert options(table(side, "N-north", red="N-north", green="east"), "move") == {"north"}


def test_your_own_home_and_goal_are_always_free(side):
    assert "west" in options(table(side, BRIDGE, red="A-west", green="west"), "move")
    assert "east" in options(table(side, BRIDGE, red="C-east", blue="east"), "move")


def test_move2_is_one_or_two_steps_and_never_ends_where_it_started(side):
    position = table(side, BRIDGE, red="A-west")
    assert options(position, "move2") == {"west", "A-B", "B-C"}
    assert play(position, "move2")[0].refusal("A-west").rule is Rule.ALREADY_THERE


def test_every_step_of_move2_must_be_free(side):
    state, _ = play(table(side, BRIDGE, red="A-west", blue="A-B"), "move2")
    assert state.decision.options == ("west",)
    assert state.refusal("B-C").rule is Rule.WAY_BLOCKED


def test_move2_cannot_pass_through_your_goal(side):
    islands = {"C": (250, 200), "E": (300, 150)}
    state, _ = play(table(side, "C-east E-east", islands=islands, red="C-east"), "move2")
    assert state.decision.options == ("east",)
    assert state.refusal("E-east").rule is Rule.THROUGH_GOAL


def test_a_jump_lands_at_the_far_end_of_the_plank(side):
    position = table(side, f"{BRIDGE} A-D B-N", red="A-west", blue="A-B")
    assert options(position, "jump") == {"B-C", "B-N"}
    assert play(position, "jump")[0].refusal("A-D").rule is Rule.NOT_BEYOND


def test_a_jump_may_start_or_end_in_a_village(side):
    assert options(table(side, BRIDGE, blue="A-west"), "jump") == {"A-B"}
    assert options(table(side, BRIDGE, red="B-C", green="C-east"), "jump") == {"east"}


def test_beyond_a_village_is_any_other_plank_on_it(side):
    assert options(table(side, "N-north D-north", red="N-north"), "jump") == {"D-north"}


def test_a_pawn_in_your_own_home_or_goal_can_be_jumped(side):
    assert options(table(side, "A-west D-west", red="A-west", green="west"), "jump") == {"D-west"}
    islands = {"C": (250, 200), "E": (300, 150)}
    position = table(side, "C-east E-east", islands=islands, red="C-east")
    state, _ = play(position, "jump", "E-east")
    assert (state.position.pawns["red"], state.winner) == ("E-east", None)


@pytest.mark.parametrize(
    ("card", "pawns", "rule"),
    [
        ("move", {"green": "A-west", "blue": "B-C"}, Rule.NOWHERE_TO_GO),
        ("move2", {"green": "A-west", "blue": "B-C"}, Rule.NOWHERE_TO_GO),
        ("jump", {}, Rule.NOBODY_TO_JUMP),
        ("jump", {"green": "C-east", "blue": "B-C"}, Rule.NO_LANDING),
    ],
)
def test_a_pawn_that_cannot_move_falls_back_home(side, card, pawns, rule):
    state, [fell] = play(table(side, BRIDGE, red="A-B", **pawns), card)
    assert (fell.start, fell.why.rule) == ("A-B", rule)
    assert state.position.pawns["red"] == "west"


def test_a_pawn_falls_home_even_when_somebody_is_there(side):
    state, _ = play(table(side, "B-C", red="B-C", green="west"), "move")
    assert state.position.pawns_on("west") == ("red", "green")


def test_later_cards_still_run_after_a_fall(side):
    state, events = play(table(side, BRIDGE, red="B-C"), "jump")
    assert kinds(events) == ["Fell"]
    assert turn_up(state, red="move")[0].decision.options == ("A-west",)
