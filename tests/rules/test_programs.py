"""Programs in notation and in Python: as people write them, and when they are wrong."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rd_widgets import dragon, move, move2, plank, plank2, stone, stone2
from rd_widgets.common.errors import ProgramError
from rd_widgets.rules.cards import CHOICES, FULL_HAND, Card, Program
from rd_widgets.rules.programs import Hand
from rd_widgets.rules.standard import DELTA, OPEN_DELTA
from tests.rules.tables import table

BOARD = table("islands").board
CLEAN = "stone2 A B; plank2 2 A-west 3 A-B; move2 A-B; dragon blue; plank 4 B-C\nmove B-C"
PYTHON = [
    [stone2("A", "B"), plank2(2, "west-A", 3, "A-B"), move2("A-B"), dragon(), plank(4, "B-C")],
    [move("B-C")],
]


def read(program, others=("blue",), cards=FULL_HAND, board=BOARD):
    return Hand(board, "red", others, cards).read_program(program, rounds=2)


@pytest.mark.parametrize(
    "written",
    [
        pytest.param(CLEAN.upper(), id="capitals"),
        pytest.param(CLEAN.replace("A-west", "west-A"), id="span reversed"),
        pytest.param(CLEAN.replace("-", " - "), id="spaces round the dash"),
        pytest.param(CLEAN.replace("-", "–"), id="en dash"),
        pytest.param("\n " + CLEAN.replace(" ", " \t").replace("\n", ";\n\n") + ";", id="spacing"),
        pytest.param(CLEAN.replace(" ", "\u00a0"), id="non-breaking spaces"),
        pytest.param(CLEAN.replace(";", ","), id="commas between cards"),
        pytest.param(CLEAN.replace("A B", "A, B").replace("t 3", "t, 3"), id="between choices"),
        pytest.param("Round 1: " + CLEAN.replace("\n", "\nround 2:\n"), id="round labels"),
        pytest.param(CLEAN.replace("move2", "move 2").replace("stone2", "stone 2"), id="move 2"),
        pytest.param(CLEAN.replace(" 3 ", " 3.0 ").replace(" 4 ", ' "4" '), id="numbers"),
        pytest.param("\ufeff" + CLEAN.replace("\n", "\r\n"), id="from Windows"),
        pytest.param("# plan\n" + CLEAN.replace("\n", " # then; jump\n"), id="comments"),
        pytest.param(CLEAN.replace("dragon blue", "dragon"), id="the only rival"),
        pytest.param(f"```text\n{CLEAN}\n```\n", id="fenced"),
        pytest.param(PYTHON, id="Python lists"),
        pytest.param(CLEAN.split("\n"), id="a string a round"),
        pytest.param(repr(PYTHON), id="Python as text"),
        pytest.param(f"from rd_widgets import *\n\nprogram = {PYTHON}", id="with its import"),
        pytest.param(repr(PYTHON).replace("move(", "rd.move("), id="with rd."),
        pytest.param(repr(PYTHON).replace('"B-C"', "“B-C”"), id="with curly quotes"),
    ],
)
def test_a_program_as_people_write_it(written):
    assert str(read(written)) == CLEAN


def test_one_round_needs_no_outer_list_and_an_edge_is_a_span():
    assert str(read([plank("2", ("west", "a")), move()])) == "plank 2 A-west; move"


def test_plank_2_always_means_plank_number_2():
    assert read("plank 2").cards == (plank(2),)


def test_on_the_open_side_a_stone_takes_a_point():
    program = read("stone 120,180, stone2 1, 2 3,4", board=OPEN_DELTA)
    assert program.cards == (stone((120, 180)), stone2((1, 2), (3, 4)))
    with pytest.raises(ProgramError, match="like 120,180"):
        read("stone A", board=OPEN_DELTA)


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("\n\nmvoe A-B", 'line 3: There is no card called "mvoe". Did you mean "move"?'),
        ("move wets", 'There is no island or village "wets". Did you mean "west"?'),
        ("move; jump; move", "move is played twice."),
        ("dragon; dragon blue", "only one dragon"),
        ("dragon red", 'You cannot send a dragon at yourself. Use "dragon blue".'),
        ("dragon pink", "Pink is not playing."),
        ("dragon bleu", 'Did you mean "blue"?'),
        ("wait", "Only the rivals in a puzzle can wait."),
        ("move\njump", "line 1: This round has 1 card, but it needs 5."),
        ("move; jump; stone; plank; move2; remove", "6 cards, but there is room for 5"),
        ("move; jump; stone; plank; move2\n" * 3, "line 3: This puzzle allows only 2 rounds."),
        ("stone A B", "For two, use stone2."),
        ("move A", "Pawns never stand on an island such as A."),
        ("stone west", "west is a village, and stones go on islands."),
        ("stone A-B", "A stone goes on one island"),
        ("remove west", "Only a plank or a stone can be removed."),
        ("move A-a", "two different ends"),
        ("move A-B-C", "A span looks like A-B."),
        ("plank 7", "There is no plank 7. Planks are numbered 1 to 6."),
        ("plank 2.5", 'There is no plank "2.5".'),
        ("plank A-B", 'Name the plank before its span, as in "plank 3 A-B".'),
        ("plank 3 A", "a span with two ends"),
        ("Round 2: move", "line 1: This says round 2, but it is round 1."),
        ("move; " * 400, "line 1: This line is too long."),
        ("#" * 300_000, "over the limit of 256 KB"),
        ("[[move(west)]]", 'Put quotes round a name, like this: "west".'),
        ("[[move('west')", "a bracket, comma or quote is out of place"),
        ("[[__import__('os').getcwd()]]", "is not a card"),
        ([[move]], "move needs brackets to become a card"),
        ([[plank(True)]], 'There is no plank "True".'),
        ([[move(10**5000)]], "There is no island or village"),
        ([[move()], 3], "round 1: This round has 1 card"),
        ([3], 'A round is a list of cards, not "3".'),
        (None, "A program is text or a list of rounds"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "Python",
)
def test_a_wrong_program_gets_one_message(written, message):
    with pytest.raises(ProgramError) as error:
        read(written)
    assert message in str(error.value)


def test_a_card_must_be_in_the_hand():
    with pytest.raises(ProgramError, match=r"jump is not in your hand\. You have move and move2"):
        read("jump", cards=("move", "move2"))


def test_a_dragon_needs_a_rival_and_with_two_it_needs_a_colour():
    with pytest.raises(ProgramError, match="no rival"):
        read("dragon", others=())
    with pytest.raises(ProgramError, match='Use "dragon blue" or "dragon green"'):
        read("dragon", others=("blue", "green"))


@st.composite
def programs(draw):
    spans, islands = list(DELTA.spans), list(DELTA.islands)
    pools = {"island": islands, "number": range(1, 7), "span": spans, "colour": ["blue"]}
    pools |= {"space": [*spans, *DELTA.villages], "piece": spans + islands}
    cards = []
    for name in [*draw(st.permutations(FULL_HAND))[:5], *draw(st.permutations(FULL_HAND))[:5]]:
        choices = [draw(st.sampled_from(pools[kind])) for kind in CHOICES[name]]
        cards.append(Card(name, tuple(choices[: draw(st.integers(int(name == "dragon"), 4))])))
    return Program.of(cards[: draw(st.integers(0, 10))], 5)


@settings(derandomize=True, deadline=None)
@given(programs())
def test_notation_and_python_round_trip(program):
    for written in (str(program), repr(program), program, str(program).replace(";", ",")):
        assert read(written, board=DELTA) == program
