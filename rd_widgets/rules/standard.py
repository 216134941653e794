"""The standard board, "delta", and how the whole game is set up on it."""

from collections.abc import Iterable

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, quoted, suggestion
from rd_widgets.rules.board import Board
from rd_widgets.rules.cards import COLOURS
from rd_widgets.rules.position import Position, Seat
from rd_widgets.rules.switches import WrittenRules, read_rules

DELTA = Board.of(
    villages={  # clockwise, in the order of COLOURS
        "west": (40, 200), "northwest": (120, 61), "northeast": (280, 61),
        "east": (360, 200), "southeast": (280, 339), "southwest": (120, 339),
    },
    islands={
        "A1": (200, 53),
        "B1": (84, 133), "B2": (127, 127), "B3": (171, 120),
        "B4": (229, 120), "B5": (273, 127), "B6": (316, 133),
        "C1": (101, 173), "C2": (165, 159), "C3": (200, 171), "C4": (235, 159), "C5": (299, 173),
        "D1": (116, 215), "D2": (147, 191), "D3": (175, 214),
        "D4": (225, 214), "D5": (253, 191), "D6": (284, 215),
        "E1": (73, 273), "E2": (145, 265), "E3": (182, 251),
        "E4": (218, 251), "E5": (255, 265), "E6": (327, 273),
        "F1": (173, 299), "F2": (200, 334), "F3": (227, 299),
    },
)  # fmt: skip
OPEN_DELTA = Board.of(DELTA.villages, {}, is_open=True)

SIDES = ("islands", "stones", "open")  # "stones" is the islands side with every stone laid
DRAW_AFTER_ROUNDS = 40

COLOURS_PLAYING = {
    2: ("pink", "black"),
    3: ("pink", "red", "blue"),
    4: ("yellow", "red", "blue", "green"),
    5: COLOURS[1:],
    6: COLOURS,
}


def seats(colours: Iterable[str]) -> list[tuple[str, Seat]]:
    """Each colour's own village on the standard board, and the one opposite."""
    villages = list(DELTA.villages)
    places = {colour: COLOURS.index(colour) for colour in colours}
    return [(colour, Seat(villages[at], villages[at - 3])) for colour, at in places.items()]


def starting_position(players: int, side: str = "islands", rules: WrittenRules = None) -> Position:
    """The table as the whole game begins."""
    if not isinstance(players, int) or players not in COLOURS_PLAYING:
        raise RiverError(Message("position.player_count", players=quoted(players)))
    if side not in SIDES:
        raise RiverError(
            Message("position.unknown_side", side=quoted(side), advice=suggestion(side, SIDES))
        )
    board = OPEN_DELTA if side == "open" else DELTA
    position = Position.empty(board, seats(COLOURS_PLAYING[players]), read_rules(rules))
    if side == "stones":
        for island in board.islands:
            position = position.with_stone(island)
    return position
