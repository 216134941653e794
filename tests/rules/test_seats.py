"""Pieces, seats and the standard board."""

from collections import Counter

import pytest

from rd_widgets.common.errors import RiverError
from rd_widgets.rules.cards import COLOURS, Card, cards_in_hand, repeated_card
from rd_widgets.rules.standard import DELTA, starting_position


@pytest.mark.parametrize(
    ("players", "colours"),
    [
        (2, "pink black"),
        (3, "pink red blue"),
        (4, "yellow red blue green"),
        (5, "yellow red black blue green"),
        (6, "pink yellow red black blue green"),
    ],
)
def test_which_colours_play(side, players, colours):
    assert list(starting_position(players, side).seats) == colours.split()


def test_each_pawn_starts_at_home_opposite_its_goal(side):
    position = starting_position(6, side)
    assert position.seats == {
        "pink": ("west", "east"),
        "yellow": ("northwest", "southeast"),
        "red": ("northeast", "southwest"),
        "black": ("east", "west"),
        "blue": ("southeast", "northwest"),
        "green": ("southwest", "northeast"),
    }
    assert position.pawns == {colour: seat.home for colour, seat in position.seats.items()}


def test_everybody_has_six_planks_and_the_supply_has_27_stones(side):
    position = starting_position(3, side)
    assert set(position.reserves.values()) == {(1, 2, 3, 4, 5, 6)}
    assert (position.supply, position.stones) == (27, ())


def test_an_option_starts_with_every_stone_laid():
    position = starting_position(2, "stones")
    assert (position.supply, len(position.stones)) == (0, 27)


def test_the_open_side_has_the_same_villages_and_no_islands():
    board = starting_position(2, "open").board
    assert (board.villages, board.islands) == (DELTA.villages, {})


def test_a_hand_has_13_cards_less_the_dragons_of_absent_colours():
    assert len(set(cards_in_hand("red", COLOURS))) == 13
    dragons = [card for card in cards_in_hand("pink", ["pink", "black"]) if card.name == "dragon"]
    assert dragons == [Card("dragon", ("black",))]


def test_a_round_has_different_cards_and_at_most_one_dragon():
    assert repeated_card([Card("move"), Card("move2"), Card("dragon", ("red",))]) is None
    assert repeated_card([Card("move"), Card("jump"), Card("move")]) == "move"
    assert repeated_card([Card("dragon", ("red",)), Card("dragon", ("blue",))]) == "dragon"


def test_all_six_villages_face_the_same_river():
    assert len(DELTA.spans) == 117
    needs = {
        frozenset(Counter(s.needs for s in DELTA.spans.values() if village in s).items())
        for village in DELTA.villages
    }
    assert len(needs) == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [((1,), "2 to 6 players"), ((7,), "2 to 6"), (([2],), "2 to 6"), ((2, "opn"), 'mean "open"')],
)
def test_a_game_that_cannot_be_set_up_says_why(arguments, message):
    with pytest.raises(RiverError, match=message):
        starting_position(*arguments)


def test_a_position_cannot_be_changed():
    with pytest.raises(TypeError, match="read-only"):
        starting_position(2).pawns["pink"] = "east"
