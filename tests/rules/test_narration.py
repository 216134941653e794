"""The words that a pupil reads."""

from collections import namedtuple

import pytest

from rd_widgets.rules.events import Won
from rd_widgets.rules.narration import describe, narrate
from rd_widgets.rules.refusals import Refusal, Rule, refuse_plank
from tests.rules.tables import BRIDGE, play, table, turn_up


@pytest.mark.parametrize("rule", Rule)
def test_every_rule_has_a_title_and_a_sentence(rule):
    assert str(Refusal(rule).title)[0].isupper()
    sentence = str(Refusal(rule, "A-B", ("A",), 2, 58).message())
    assert sentence[0].isupper()
    assert sentence.endswith((".", "!"))


def test_a_short_plank_is_measured_unless_the_game_is_played_by_eye():
    refusal = refuse_plank(table("islands", islands={"A": (158, 200)}), 2, "A-west")
    assert str(refusal.message()) == "Plank 2 is 50 long and this gap is 58. Plank 3 reaches."
    assert str(refusal.message(lengths=False)) == "Plank 2 is too short for this gap."


@pytest.mark.parametrize(
    ("card", "line"),
    [
        (["stone", "N"], "Red puts a stone on N."),
        (["plank", 5, "A-D"], "Red lays plank 5 on A-D."),
        (["move", "A-west"], "Red steps to A-west."),
        (["move2", "west"], "Red walks over A-west to west."),
        (["jump", "C-east"], "Red jumps over B-C to C-east."),
        (["remove", "D"], "Red takes stone D off the board."),
        (["remove", "C-east"], "Red takes plank 6 off C-east. It floats away."),
        (
            ["plank", 1],
            "Red wastes the plank card. Plank 1 fits nowhere, so it goes back to the reserve.",
        ),
    ],
)
def test_the_log_tells_each_card(card, line):
    position = table("islands", BRIDGE, stones="A B C D", red="A-B", blue="B-C")
    assert str(narrate(play(position, *card)[1][0])) == line


def test_the_log_tells_dragons_and_falls():
    _, events = turn_up(table("islands"), red="dragon blue", green="move2", blue="stone")
    assert [str(narrate(event)) for event in events] == [
        "Round 1, slot 1. Red plays first.",
        "Red's dragon cancels Blue's stone card.",
        "Green cannot move. There is no free space to step onto. Splash! Back to north.",
    ]


def test_an_unknown_event_is_an_error_and_not_a_win():
    flooded = namedtuple("Flooded", Won._fields)(table("islands"), "red")
    with pytest.raises(AssertionError, match="Flooded"):
        narrate(flooded)


def test_a_position_can_be_read_aloud():
    lines = list(map(str, describe(table("islands", "A-west", stones="A", red="A-west"))))
    assert lines[0] == (
        "Red is on A-west and must reach east. Its home is west. "
        "Planks in reserve: 1, 2, 3, 4, 5 and 6."
    )
    assert lines[3:] == [
        "Stones: A.",
        "Empty islands: B, C, D, N, S.",
        "Planks: A-west (wood 6).",
        "The supply has 26 stones.",
    ]
