"""Writing a puzzle as a file, leaving out whatever has its default value."""

from typing import Any

import tomlkit

from rd_widgets.puzzles.definition import PuzzleDefinition
from rd_widgets.rules.cards import FULL_HAND
from rd_widgets.rules.geometry import PLANK_NUMBERS
from rd_widgets.rules.names import in_order
from rd_widgets.rules.position import STONES, Plank
from rd_widgets.rules.standard import DELTA

FORMAT = 1  # the version of the puzzle file format


def to_data(puzzle: PuzzleDefinition) -> dict[str, Any]:
    """The keys of a puzzle's file: the inverse of `reading.from_data`."""
    position, board = puzzle.position, puzzle.position.board
    planks = position.planks
    data = {
        "format": FORMAT,
        "title": puzzle.title,
        "brief": puzzle.brief or None,
        "rounds": puzzle.rounds,
        "par": puzzle.par,
        "concepts": list(puzzle.concepts) or None,
        "hints": list(puzzle.hints) or None,
        "stones": list(position.stones) or None,
        "planks": [f"{planks[s].owner} {planks[s].number} {s}" for s in in_order(planks)] or None,
        "supply": _unless(position.supply, STONES - len(position.stones)),
        "first": _unless(puzzle.first, puzzle.you),
    }
    data["board"] = "delta" if board == DELTA else None
    data["rules"] = position.rules.changed or None
    if board != DELTA:
        data["villages"] = {name: list(point) for name, point in board.villages.items()}
        data["islands"] = {name: list(point) for name, point in board.islands.items()}
    data["you"] = _player(puzzle, puzzle.you)
    data["rivals"] = [_player(puzzle, rival) for rival in puzzle.rivals] or None
    return _present(data)


def to_toml(puzzle: PuzzleDefinition) -> str:
    """The text of a puzzle's file."""
    data = to_data(puzzle)
    if puzzle.hints:
        data["hints"] = tomlkit.item(data["hints"]).multiline(True)
    return tomlkit.dumps(data)


def _player(puzzle: PuzzleDefinition, colour: str) -> dict[str, Any]:
    position = puzzle.position
    home, goal = position.seats[colour]
    unused = [n for n in PLANK_NUMBERS if Plank(colour, n) not in position.planks.values()]
    script = ["; ".join(map(str, cards)) for cards in puzzle.scripts.get(colour, ())]
    return _present(
        {
            "colour": colour,
            "home": home,
            "goal": goal,
            "at": _unless(position.pawns[colour], home),
            "planks": _unless(list(position.reserves[colour]), unused),
            "hand": _unless(list(puzzle.cards), list(FULL_HAND)) if colour == puzzle.you else None,
            "script": script or None,
        }
    )


def _unless(value: Any, default: Any) -> Any:
    return None if value == default else value


def _present(data: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if value is not None}
