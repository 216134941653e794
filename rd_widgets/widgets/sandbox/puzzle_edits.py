"""Changes to a puzzle. Each edits the keys of its file and reads them back, so each is checked."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count, product
from string import ascii_uppercase
from typing import Any

from rd_widgets.common.errors import PuzzleError
from rd_widgets.common.text import Message, Wording, quoted, say
from rd_widgets.common.toml_tables import TomlKeyError
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.puzzles.reading import MAX_COORDINATE, from_data
from rd_widgets.puzzles.writing import FORMAT, to_data
from rd_widgets.rules.cards import CHOICES, COLOURS, Card, Program
from rd_widgets.rules.frozen import FrozenDict
from rd_widgets.rules.geometry import Point
from rd_widgets.rules.names import is_name, supports_of
from rd_widgets.rules.standard import starting_position

_VILLAGE_NAMES = ("west", "east", "north", "south", "harbour", "mill", "market", "temple")


def on_standard_board(players: int = 6, side: str = "islands") -> Puzzle:
    """The start of the whole game, as a puzzle to be edited."""
    position = starting_position(players, side)
    return Puzzle(
        say("puzzle_edit.new_title"), position, rounds=3, first=next(iter(position.seats))
    )


def blank() -> Puzzle:
    """Two villages, and water between them."""
    return from_data(
        {
            "format": FORMAT,
            "title": say("puzzle_edit.new_title"),
            "rounds": 2,
            "villages": {"west": [50, 130], "east": [270, 130]},
            "you": {"colour": "red", "home": "west", "goal": "east"},
        }
    )


def checked(puzzle: Puzzle) -> Puzzle:
    """The puzzle as its file would be read. Raises `PuzzleError` if it could not be."""
    return _read(_data(puzzle))


def with_settings(puzzle: Puzzle, **settings: object) -> Puzzle:
    """Other values for top-level keys, such as `title` or `rounds`."""
    if "title" in settings and not str(settings["title"]).strip():
        raise PuzzleError(Message("puzzle_edit.no_title"))
    return _read(_data(puzzle) | settings)


def with_player(puzzle: Puzzle, colour: str, **settings: object) -> Puzzle:
    """Other values for one player's keys, such as `home` or `script`."""
    data = _data(puzzle)
    player = next(each for each in _players(data) if each["colour"] == colour)
    if settings.get("home") == player["goal"] or settings.get("goal") == player["home"]:
        settings = {"home": player["goal"], "goal": player["home"]}  # turns the player round
    player.update(settings)
    return _read(data)


def with_rival(puzzle: Puzzle) -> Puzzle:
    """One more rival, in a free village if there is one, and heading for the farthest."""
    board, seats = puzzle.position.board, puzzle.position.seats
    free = [colour for colour in ("blue", "green", *COLOURS) if colour not in seats]
    if not free:
        raise PuzzleError(Message("puzzle_edit.no_colour_left"))
    homes = [seat.home for seat in seats.values()]
    home = min(board.villages, key=lambda village: (homes.count(village), village != puzzle.goal))
    goal = max(board.villages, key=lambda village: board.gap(f"{home}-{village}"))
    data = _data(puzzle)
    data.setdefault("rivals", []).append({"colour": free[0], "home": home, "goal": goal})
    return _read(data)


def without_rival(puzzle: Puzzle, colour: str) -> Puzzle:
    """One rival fewer. Its planks on the board become wood."""
    for rival, script in puzzle.scripts.items():
        if Card("dragon", (colour,)) in script.cards:
            name = Message(f"colour.{colour}")
            raise PuzzleError(Message("puzzle_edit.named_in_script", rival=rival, name=name))
    if puzzle.cards == ("dragon",) and puzzle.rivals == (colour,):
        raise PuzzleError(Message("puzzle_edit.only_a_dragon"))
    data = _data(puzzle)
    data["rivals"] = [rival for rival in data["rivals"] if rival["colour"] != colour]
    data["planks"] = [re.sub(f"^{colour} ", "wood ", plank) for plank in data.get("planks", [])]
    if data.get("first") == colour:
        del data["first"]
    return _read(data)


def with_support(puzzle: Puzzle, section: str, point: Point) -> Puzzle:
    """One more of the `islands` or `villages`, with the next free name."""
    names = _island_names() if section == "islands" else _village_names()
    name = next(name for name in names if not puzzle.position.board.find(name))
    data = _data(puzzle)
    data[section][name] = list(point)
    return _read(_within_limits(data))


def with_support_moved(puzzle: Puzzle, name: str, point: Point) -> Puzzle:
    """An island or a village somewhere else. Its planks must still fit."""
    data = _data(puzzle)
    data["islands" if name in data["islands"] else "villages"][name] = list(point)
    return _read(_within_limits(data))


def with_support_renamed(puzzle: Puzzle, old: str, new: str) -> Puzzle:
    """An island or a village under another name, in every piece, seat and script."""
    new = unicodedata.normalize("NFC", new).strip()
    if not is_name(new):
        raise PuzzleError(Message("puzzle_file.not_a_name", name=quoted(new)))
    if (other := puzzle.position.board.find(new)) not in (None, old):
        raise PuzzleError(Message("puzzle_edit.name_in_use", name=other))
    scripts = {rival: _renamed_in(script, old, new) for rival, script in puzzle.scripts.items()}
    data = _data(replace(puzzle, scripts=FrozenDict(scripts)))
    for section in ("villages", "islands"):
        data[section] = {_renamed(name, old, new): at for name, at in data[section].items()}
    data["stones"] = [_renamed(stone, old, new) for stone in data.get("stones", [])]
    planks = (plank.rpartition(" ") for plank in data.get("planks", []))
    data["planks"] = [f"{piece} {_renamed(span, old, new)}" for piece, _, span in planks]
    for player in _players(data):
        for key in player.keys() & {"home", "goal", "at"}:
            player[key] = _renamed(player[key], old, new)
    return _read(data)


def without_support(puzzle: Puzzle, name: str) -> Puzzle:
    """An island or a village gone, with its stone and planks. Pawns that stood there go home."""
    for rival, script in puzzle.scripts.items():
        if _renamed_in(script, name, "") != script:
            raise PuzzleError(Message("puzzle_edit.named_in_script", rival=rival, name=name))
    position = puzzle.position
    for colour, seat in position.seats.items():
        if name in seat:
            raise PuzzleError(Message("puzzle_edit.village_in_use", village=name, colour=colour))
        space = position.pawns[colour]
        if name in supports_of(space):
            position = position.with_pawn(colour, seat.home)
    for span in position.supports.get(name, ()):
        position = position.without_plank(span)
    data = _data(replace(puzzle, position=position))
    data["stones"] = [stone for stone in data.get("stones", []) if stone != name]
    del data["islands" if name in data["islands"] else "villages"][name]
    return _read(data)


def _renamed(place: str, old: str, new: str) -> str:
    return "-".join(new if name == old else name for name in place.split("-"))


def _renamed_in(script: Program, old: str, new: str) -> Program:
    def renamed(card: Card) -> Card:
        choices = (
            choice if kind in ("number", "colour") else _renamed(str(choice), old, new)
            for kind, choice in zip(CHOICES[card.name], card.choices, strict=True)
        )
        return Card(card.name, tuple(choices))

    return Program(tuple(map(renamed, cards)) for cards in script)


def _within_limits(data: dict[str, Any]) -> dict[str, Any]:
    """The water on screen goes on past the coordinates that a file allows, so the board slides."""
    points = [*data["villages"].values(), *data["islands"].values()]
    for axis in (0, 1):
        low, high = min(at[axis] for at in points), max(at[axis] for at in points)
        if high - low > MAX_COORDINATE:
            raise PuzzleError(Message("puzzle_edit.too_big"))
        for point in points:
            point[axis] -= min(low, 0) + max(high - MAX_COORDINATE, 0)
    return data


def _data(puzzle: Puzzle) -> dict[str, Any]:
    board = puzzle.position.board
    if board.is_open:
        raise PuzzleError(Message("puzzle_edit.open_side"))
    for colour, (_, goal) in puzzle.position.seats.items():
        if puzzle.position.pawns[colour] == goal:
            raise PuzzleError(Message("puzzle_edit.pawn_in_goal", colour=colour))
    data = to_data(puzzle)
    data.pop("board", None)
    for section, points in (("villages", board.villages), ("islands", board.islands)):
        data[section] = {name: list(point) for name, point in points.items()}
    return data


def _read(data: dict[str, Any]) -> Puzzle:
    try:
        return from_data(data)
    except TomlKeyError as error:
        raise PuzzleError(_for_the_editor(error, data)) from None


def _for_the_editor(error: TomlKeyError, data: dict[str, Any]) -> Wording:
    """The editor shows no file, so name a setting or a rival's script, and no other key."""
    match error.path:
        case ("rivals", int(number), "script"):
            id = "puzzle_edit.in_part_of_script" if error.part else "puzzle_edit.in_script"
            rival = data["rivals"][number - 1]["colour"]
            return Message(id, rival=rival, part=error.part, cause=error.cause)
        case (str(key),) if key != "planks":
            return Message("puzzle_edit.in_setting", setting=key.title(), cause=error.cause)
    return error.cause


def _players(data: dict[str, Any]) -> Iterable[dict[str, Any]]:
    return [data["you"], *data.get("rivals", [])]


def _island_names() -> Iterator[str]:
    for suffix, letter in product(["", *range(1, 10)], ascii_uppercase):
        yield f"{letter}{suffix}"


def _village_names() -> Iterator[str]:
    yield from _VILLAGE_NAMES
    yield from (f"village{number}" for number in count(1))
