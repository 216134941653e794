"""The answers that the rules notebook gives are what its boards really do."""

import pytest

import rd_widgets as rd
from rd_widgets.common.files import bundled_folder
from rd_widgets.rules import options
from rd_widgets.rules.refusals import Rule, refuse_plank


def board(name):
    return rd.load_puzzle(bundled_folder("notebooks") / f"rules/{name}.toml")


@pytest.mark.parametrize(
    ("name", "card", "spaces"),
    [
        ("steps", "move", {"west", "A-B"}),
        ("steps", "move2", {"west", "A-B", "C-west", "B-east"}),
        ("goal", "move2", {"east"}),
        ("falls", "move", set()),
        ("falls", "jump", set()),
        ("jumps", "jump", {"B-C", "B-east"}),
    ],
)
def test_moves(name, card, spaces):
    assert set(options.moves(board(name).position, "red", card)) == spaces


def test_reach():
    position = board("reach").position
    assert [options.plank_spans(position, number) for number in (1, 2)] == [(), ("A-west",)]


def test_room_for_a_plank():
    position = board("crowded").position
    refusals = {s: refuse_plank(position, 6, s) for s in ("A-C", "C-F", "D-east", "F-west", "B-C")}
    assert {span: refusal and refusal.rule for span, refusal in refusals.items()} == {
        "A-C": Rule.STONE_FULL,
        "C-F": None,
        "D-east": Rule.IN_THE_WAY,
        "F-west": None,
        "B-C": Rule.SPAN_TAKEN,
    }
    assert refuse_plank(position.without_plank("A-F"), 6, "A-D").rule is Rule.CROSSING


def test_a_jump_over_a_village():
    position = board("jumps").position
    assert refuse_plank(position, 6, "D-west") is None
    after = board("jumps").run("plank 6 west-D").position.with_pawn("blue", "west")
    assert set(options.moves(after, "red", "jump")) == {"D-west"}


def test_removing_and_turn_order():
    assert set(options.removable_pieces(board("removing").position, "red")) == {
        "A-west",
        "A-B",
        "C",
    }
    assert board("order").run("move").position.pawns == {"red": "west", "blue": "A-B"}
