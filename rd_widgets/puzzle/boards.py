"""Reading the board of a puzzle file, and the limits on its size."""

import unicodedata
from collections.abc import Mapping
from itertools import combinations

from rd_widgets.errors import PuzzleError
from rd_widgets.phrases import quoted, suggestion
from rd_widgets.rules.board import Board
from rd_widgets.rules.geometry import SUPPORT_SPACING, Point, distance_squared
from rd_widgets.rules.names import fold, is_name
from rd_widgets.rules.notation import whole_number
from rd_widgets.rules.standard import DELTA
from rd_widgets.toml_tables import TomlTable

MAX_ISLANDS = 100
MAX_VILLAGES = 12
MAX_COORDINATE = 2000


def read_board(file: TomlTable) -> Board:
    """The standard board, or the file's own villages and islands."""
    if "board" in file:
        if "villages" in file or "islands" in file:
            raise file.error("board", "Use either this key or [villages] and [islands], not both.")
        if (name := file.text("board")).casefold() != "delta":
            advice = suggestion(name, ["delta"])
            raise file.error("board", f"There is no board {quoted(name)}. {advice}")
        return DELTA
    villages = _read_points(file, "villages", file.value("villages"), MAX_VILLAGES)
    islands = _read_points(file, "islands", file.value("islands", {}), MAX_ISLANDS)
    for (a, here), (b, there) in combinations([*villages, *islands], 2):
        if fold(a) == fold(b):
            raise PuzzleError(f"The names {a} and {b} must differ by more than letter case.")
        if distance_squared(here, there) < SUPPORT_SPACING**2:
            raise PuzzleError(
                f"{a} and {b} are too close. They must be at least {SUPPORT_SPACING} apart."
            )
    return Board.of(dict(villages), dict(islands))


def _read_points(file: TomlTable, key: str, section: object, limit: int) -> list[tuple[str, Point]]:
    if not isinstance(section, Mapping):
        raise file.error(key, f"This must be a section, [{key}], with lines like A = [70, 60].")
    if len(section) > limit:
        raise file.error(key, f"There are {len(section)}, and the limit is {limit} {key}.")
    points = []
    for written, value in section.items():
        name = unicodedata.normalize("NFC", written).strip()
        if not is_name(name):
            raise file.error(
                key, f"{quoted(name)} is not a name. Use a letter, then letters or digits."
            )
        match [whole_number(part) for part in value] if isinstance(value, list) else None:
            case [int(x), int(y)] if 0 <= min(x, y) <= max(x, y) <= MAX_COORDINATE:
                points.append((name, (x, y)))
            case _:
                raise file.error(
                    f"{key}.{name}",
                    f"Coordinates are two whole numbers from 0 to {MAX_COORDINATE}, like [70, 60].",
                )
    return points
