"""Turning a written choice into the board's own spelling of it."""

from rd_widgets.errors import ProgramError
from rd_widgets.phrases import quoted, suggestion
from rd_widgets.rules.board import Board
from rd_widgets.rules.cards import COLOURS, Choice, ChoiceKind
from rd_widgets.rules.geometry import PLANK_NUMBERS, Point
from rd_widgets.rules.names import is_span, span_name
from rd_widgets.rules.notation import tidy, whole_number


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
        raise ProgramError(f"A stone goes on one island, but {place} is a span.")
    if kind == "span" and not is_span(place):
        raise ProgramError(f"A plank goes on a span with two ends, like A-B, but {place} is one.")
    if kind == "space" and place in board.islands:
        raise ProgramError(
            f"Pawns never stand on an island such as {place}. Name a plank, like A-B, or a village."
        )
    if kind == "piece" and place in board.villages:
        raise ProgramError(f"{place} is a village. Only a plank or a stone can be removed.")
    return place


def read_plank_number(written: object) -> int:
    """A number from 1 to 6."""
    number = whole_number(written)
    if number is not None and number in PLANK_NUMBERS:
        return number
    if number is None and isinstance(written, str | tuple) and is_span(text := _as_text(written)):
        raise ProgramError(f"Name the plank before its span, as in {quoted(f'plank 3 {text}')}.")
    shown = quoted(written) if number is None else number
    raise ProgramError(f"There is no plank {shown}. Planks are numbered 1 to 6.")


def read_colour(written: object) -> str:
    """One of the six colours."""
    colour = _as_text(written).casefold()
    if colour not in COLOURS:
        raise ProgramError(f"{quoted(written)} is not a colour. {suggestion(colour, COLOURS)}")
    return colour


def read_island(board: Board, written: object) -> str:
    """An island's name."""
    name = board.find(text := _as_text(written))
    if name is None:
        raise ProgramError(f"There is no island {quoted(text)}. {suggestion(text, board.islands)}")
    if name in board.villages:
        raise ProgramError(f"{name} is a village, and stones go on islands.")
    return name


def read_place(board: Board, written: object) -> str:
    """A village, an island or a span."""
    text = _as_text(written)
    parts = text.split("-")
    if len(parts) > 2 or not all(parts):
        raise ProgramError(f"{quoted(text)} is not a name or a span. A span looks like A-B.")
    names = [_read_support(board, part) for part in parts]
    if len(names) == 1:
        return names[0]
    if names[0] == names[1]:
        raise ProgramError(f"A span needs two different ends, but {text} has the same one twice.")
    return span_name(*names)


def _read_support(board: Board, text: str) -> str:
    if name := board.find(text):
        return name
    raise ProgramError(
        f"There is no island or village {quoted(text)}. {suggestion(text, board.points)}"
    )


def _read_point(written: object) -> Point:
    parts = written.split(",") if isinstance(written, str) else written
    match parts:
        case (x, y) if (x := whole_number(x)) is not None and (y := whole_number(y)) is not None:
            return x, y
    raise ProgramError(f"A stone goes on a point here, like 120,180, not on {quoted(written)}.")


def _as_text(written: object) -> str:
    """A name or span as text. A pair of names, as networkx gives an edge, is a span."""
    match written:
        case (str(a), str(b)):
            return tidy(f"{a}-{b}")
    return tidy(written) if isinstance(written, str) else quoted(written).strip('"')
