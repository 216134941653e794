"""Slots, turn order, dragons and the end of the game."""

import pytest

from rd_widgets.common.errors import RiverError
from rd_widgets.rules.state import IllegalChoiceError, State
from tests.rules.tables import BRIDGE, kinds, play, table, turn_up


def test_cards_run_clockwise_from_the_first_player(side):
    _, (_, *falls) = turn_up(table(side), first="green", red="move", green="move", blue="move")
    assert [fall.colour for fall in falls] == ["green", "blue", "red"]


def test_the_first_player_card_passes_clockwise_after_five_slots(side):
    state, seen = State.start(table(side), "blue"), []
    for _ in range(16):
        state, _ = turn_up(state)
        seen.append((state.round, state.slot, state.order[0]))
    assert seen[4:6] == [(1, 5, "blue"), (2, 1, "red")]
    assert (seen[10], seen[15]) == ((3, 1, "green"), (4, 1, "blue"))


def test_choices_are_made_when_the_card_is_carried_out(side):
    state, _ = turn_up(table(side), first="blue", blue="plank", red="move")
    state, _ = state.choose(2)[0].choose("A-west")
    assert state.decision.options == ("A-west",)


def test_there_is_no_passing(side):
    state, _ = play(table(side, "A-west", red="A-west"), "move")
    assert state.decision.options == ("west",)
    with pytest.raises(RiverError, match="not over"):
        turn_up(state, red="stone")


def test_a_choice_that_is_not_an_option_is_refused_with_its_reason(side):
    state, _ = play(table(side, BRIDGE), "move")
    with pytest.raises(IllegalChoiceError, match="B-C is not one step from west"):
        state.choose("B-C")
    with pytest.raises(IllegalChoiceError, match="nothing to choose"):
        state.choose("A-west")[0].choose("A-B")


@pytest.mark.parametrize("first", ["red", "blue"])
def test_a_dragon_acts_at_once_whatever_the_turn_order(side, first):
    state, events = turn_up(table(side, BRIDGE), first, red="move", blue="dragon red")
    assert kinds(events) == ["Revealed", "Cancelled"]
    assert state.decision is None


def test_a_cancelled_move_is_not_a_fall(side):
    state, _ = turn_up(table(side, "B-C", red="B-C"), red="move", blue="dragon red")
    assert state.position.pawns["red"] == "B-C"


def test_a_dragon_cancels_both_halves_of_a_card_and_only_in_its_own_slot(side):
    state, _ = turn_up(table(side), red="plank2", blue="dragon red")
    assert state.decision is None
    assert turn_up(state, red="plank")[0].decision.colour == "red"


def test_a_dragon_does_not_cancel_a_dragon(side):
    state, events = turn_up(table(side), red="dragon green", green="dragon blue", blue="plank")
    assert kinds(events) == ["Revealed", "DragonMissed", "Cancelled"]
    assert state.decision is None


def test_the_game_ends_the_moment_a_pawn_enters_its_goal(side):
    position = table(side, BRIDGE, red="C-east", blue="A-west")
    state, events = turn_up(position, red="move", blue="move")[0].choose("east")
    assert kinds(events) == ["Moved", "Won"]
    assert (state.winner, state.decision, state.position.pawns["blue"]) == ("red", None, "A-west")
    with pytest.raises(RiverError):
        turn_up(state, blue="move")


def test_a_colour_that_forfeits_drops_out_of_the_slot(side):
    state, _ = turn_up(table(side), red="plank2", green="plank", blue="plank")
    assert state.without("red")[0].decision.colour == "green"
    assert state.without("green")[0].without("red")[0].decision.colour == "blue"
