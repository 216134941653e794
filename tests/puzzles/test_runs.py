"""The rules that puzzles add: written choices, small hands, rivals and outcomes."""

import pytest

from rd_widgets.puzzles.model import Puzzle
from rd_widgets.puzzles.reading import from_data
from rd_widgets.puzzles.runs import run
from rd_widgets.puzzles.stars import star_text, stars
from rd_widgets.puzzles.writing import to_data
from rd_widgets.rules.events import Revealed
from tests.rules.tables import BRIDGE, kinds, table


def puzzle(planks=BRIDGE, hand=None, script=(), rounds=2, first="red", rival=True, **setting):
    """Red against Blue, on the table of the rule tests."""
    data = to_data(Puzzle("Test", table("islands", planks, **setting), rounds, first))
    data["rivals"] = [data["rivals"][1] | {"script": list(script)}] if rival else []
    data["you"] |= {"hand": hand.split()} if hand else {}
    return from_data(data)


def ending(result):
    return result.outcome, result.round, result.slot


def test_a_choice_with_no_legal_option_fails_whatever_was_written():
    result = puzzle("").run("stone A; plank 1 A-B; move A-west")
    assert [kind for kind in kinds(result.events) if kind != "Revealed"] == [
        "Wasted",
        "Wasted",
        "Fell",
    ]
    assert ending(result) == ("unfinished", 1, 4)


def test_a_choice_left_out_is_taken_when_it_is_the_only_one():
    assert puzzle().run("move").position.pawns["red"] == "A-west"


def test_a_choice_left_out_is_illegal_when_there_are_several():
    result = puzzle().run("move2")
    assert ending(result) == ("illegal", 1, 1)
    assert result.message == (
        'In round 1, slot 1, "move2" cannot be played. The card must say where to go. '
        "You could choose A-B or A-west."
    )


def test_a_wrong_choice_is_illegal_even_when_there_is_only_one_other():
    assert (
        puzzle()
        .run("move B-C")
        .message.endswith("B-C is not one step from west. You could choose A-west.")
    )


def test_what_came_before_an_illegal_choice_stays_done():
    result = puzzle("").run("plank2 2 A-B 3 A-east")
    assert (result.outcome, result.position.planks) == ("illegal", {"A-B": ("red", 2)})
    assert result.position.reserves["red"] == (1, 3, 4, 5, 6)
    assert "No plank reaches." in result.message


def test_a_small_hand_plays_first_and_sits_out_the_rest():
    result = puzzle(hand="move move2").run("move; move2 B-C\nmove C-east; move2 east")
    assert (*ending(result), result.slots) == ("solved", 2, 2, 7)


def test_a_dragon_counts_as_one_card_and_without_a_rival_as_none():
    assert puzzle(hand="move dragon").hand.per_round == 2
    assert puzzle(hand="move dragon", rival=False).hand.per_round == 1


def test_unfinished_stops_at_the_first_slot_that_is_owed_a_card():
    assert ending(puzzle().run("")) == ("unfinished", 1, 1)
    assert ending(puzzle(hand="move").run("move")) == ("unfinished", 2, 1)


def test_out_of_rounds_is_at_slot_5_even_with_a_small_hand():
    result = puzzle(hand="move", rounds=1).run("move")
    assert ending(result) == ("out_of_rounds", 1, 5)
    assert result.message == "Time is up. After 1 round you are at A-west, not east."


def test_a_script_repeats_and_is_filled_up_with_waits():
    result = puzzle("", "jump", ["wait; dragon red", ""], rounds=3).run("jump\njump\njump")
    shown = [event for event in result.events if isinstance(event, Revealed)]
    assert [(e.round, e.slot) for e in shown if e.cards["blue"].name != "wait"] == [(1, 2), (3, 2)]


@pytest.mark.parametrize(
    ("card", "fate"),
    [
        ("stone A", "Wasted"),
        ("plank 6 A-B", "Wasted"),
        ("remove A", "Wasted"),
        ("move A-west", "Fell"),
    ],
)
def test_a_rival_never_improvises(card, fate):
    result = puzzle(script=[card], stones="A B C", blue="C-east").run("move")
    assert kinds(result.events) == ["Revealed", "Moved", fate]


@pytest.mark.parametrize(("first", "outcome"), [("red", "solved"), ("blue", "lost")])
def test_whoever_arrives_first_wins(first, outcome):
    race = puzzle(script=["move west"], first=first, red="C-east", blue="A-west")
    assert ending(race.run("move east")) == (outcome, 1, 1)


def test_cards_after_the_arrival_are_never_played():
    assert ending(puzzle(red="C-east").run("move east; plank 1 A-B; jump")) == ("solved", 1, 1)


def test_a_stray_dragon_cancels_one_slot():
    river = puzzle()
    result = run(river, river.read("move; move2 A-B"), cancelled_slot=1)
    assert kinds(result.events) == ["Revealed", "Cancelled", "Revealed", "Moved"]


def test_names_sort_by_case_folded_code_point():
    islands = {"a2": (150, 200), "A10": (200, 200), "B": (250, 200)}
    result = puzzle("a2-A10", islands=islands).run("").to_dict()
    assert (result["stones"], list(result["planks"])) == (["A10", "a2", "B"], ["A10-a2"])


@pytest.mark.parametrize(
    ("slots", "par", "given", "shown"),
    [(7, 7, 0, "★★★"), (10, 7, 0, "★★☆"), (11, 7, 0, "★☆☆"), (7, 7, 9, "★☆☆"), (9, None, 1, "★★☆")],
)
def test_stars(slots, par, given, shown):
    assert star_text(stars(slots, par, given)) == shown
