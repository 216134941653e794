"""Turning a written choice into the board's own spelling of it."""

from rd_widgets.common.errors import ProgramError
from rd_widgets.common.text import Message, quoted, suggestion
from rd_widgets.common.text.user_text import shortened, whole_number
from rd_widgets.rules.board import Board
from rd_widgets.rules.cards import COLOURS, Choice, ChoiceKind
from rd_widgets.rules.geometry import PLANK_NUMBERS, Point
from rd_widgets.rules.names import is_span, span_name
from rd_widgets.rules.notation import tidy


def read_choice(board: Board, kind: ChoiceKind, written: object) -> Choice:
    """A choice of the given kind. Raises `ProgramError` if it could never be one."""
    if kind == "number":
        return read_plank_number(written)
    if kind == "colour":
        return read_colour(written)
    if kind == "island" and board.is_open:
        return _read_point(written)
    if kind == "island" and not is_span(_as_text(written)):
        return read_island(board, written)
    place = read_place(board, written)
    if kind == "island":
        raise ProgramError(Message("choice.stone_on_span", span=place))
    if kind == "span" and not is_span(place):
        raise ProgramError(Message("choice.plank_on_support", name=place))
    if kind == "space" and place in board.islands:
        raise ProgramError(Message("choice.pawn_on_island", island=place))
    if kind == "piece" and place in board.villages:
        raise ProgramError(Message("choice.village_removed", village=place))
    return place


def read_plank_number(written: object) -> int:
    """A number from 1 to 6."""
    number = whole_number(written)
    if number is not None and number in PLANK_NUMBERS:
        return number
    if number is None and isinstance(written, str | tuple) and is_span(text := _as_text(written)):
        raise ProgramError(Message("choice.span_before_number", example=quoted(f"plank 3 {text}")))
    shown = quoted(written) if number is None else number
    raise ProgramError(Message("choice.unknown_plank", plank=shown))


def read_colour(written: object) -> str:
    """One of the six colours."""
    colour = _as_text(written).casefold()
    if colour not in COLOURS:
        advice = suggestion(colour, COLOURS)
        raise ProgramError(Message("choice.unknown_colour", word=quoted(written), advice=advice))
    return colour


def read_island(board: Board, written: object) -> str:
    """An island's name."""
    name = board.find(text := _as_text(written))
    if name is None:
        advice = suggestion(text, board.islands)
        raise ProgramError(Message("choice.unknown_island", word=quoted(text), advice=advice))
    if name in board.villages:
        raise ProgramError(Message("choice.stone_on_village", village=name))
    return name


def read_place(board: Board, written: object) -> str:
    """A village, an island or a span."""
    text = _as_text(written)
    parts = text.split("-")
    if len(parts) > 2 or not all(parts):
        raise ProgramError(Message("choice.not_a_place", word=quoted(text)))
    names = [_read_support(board, part) for part in parts]
    if len(names) == 1:
        return names[0]
    if names[0] == names[1]:
        raise ProgramError(Message("choice.same_ends", span=text))
    return span_name(*names)


def _read_support(board: Board, text: str) -> str:
    if name := board.find(text):
        return name
    advice = suggestion(text, board.points)
    raise ProgramError(Message("choice.unknown_support", word=quoted(text), advice=advice))


def _read_point(written: object) -> Point:
    parts = written.split(",") if isinstance(written, str) else written
    match parts:
        case (x, y) if (x := whole_number(x)) is not None and (y := whole_number(y)) is not None:
            return x, y
    raise ProgramError(Message("choice.not_a_point", word=quoted(written)))


def _as_text(written: object) -> str:
    """A name or span as text. A pair of names, as networkx gives an edge, is a span."""
    match written:
        case (str(a), str(b)):
            return tidy(f"{a}-{b}")
    return tidy(written) if isinstance(written, str) else shortened(written)
