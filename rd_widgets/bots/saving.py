"""The saved-game format: how a game began, and every step since. It is data, and never run."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from rd_widgets.bots.entrants import BUILT_IN, PERSON, Entrant
from rd_widgets.errors import RiverError
from rd_widgets.files import too_big
from rd_widgets.phrases import listed, quoted, suggestion
from rd_widgets.rules.standard import starting_position

FORMAT = 1
MAX_BYTES = 1024 * 1024
_OWN_BOT = "bot:"  # comes before the name of a bot that is not built in

Step = tuple[str, ...]

_KIND = "rd-widgets game"
_DAMAGED = "This saved game is damaged."
_TYPES: dict[str, tuple[type, str]] = {
    "players": (list, "a list"),
    "side": (str, "text"),
    "first": (str, "a colour"),
    "seed": (int, "a whole number"),
    "by_eye": (bool, "true or false"),
    "steps": (list, "a list"),
}


class Saved(NamedTuple):
    """A saved game whose shape is right. Whether it keeps the rules shows when it is replayed."""

    players: tuple[str, ...]
    side: str
    first: str
    seed: int
    by_eye: bool
    steps: list[Step]


def saved_name(bot: Entrant | None) -> str:
    """How the player in a seat is written down. A person has no bot."""
    if bot is None:
        return PERSON
    return bot.name if bot.name == bot.recipe else _OWN_BOT + bot.name


def saved_player(name: str) -> Entrant | str:
    """The inverse of `saved_name`, as near as data allows: greedy stands in for a pupil's bot."""
    return Entrant(name.removeprefix(_OWN_BOT), "greedy") if name.startswith(_OWN_BOT) else name


def to_json(saved: Saved) -> str:
    """The text of a saved game, with one step a line."""
    head = {"kind": _KIND, "format": FORMAT} | saved._asdict()
    del head["steps"]
    steps = ",".join(f"\n{json.dumps(step)}" for step in saved.steps)
    return f'{json.dumps(head)[:-1]}, "steps": [{steps}\n]}}\n'


def from_json(text: str) -> Saved:
    """The saved game in a text. Raises `RiverError` if there is none."""
    data = _parse(text)
    with blame("It"):
        for key in sorted(data.keys() - {"kind", "format", *_TYPES}):
            raise RiverError(f"There is no key {quoted(key)}. {suggestion(key, _TYPES)}")
        for key, (wanted, described) in _TYPES.items():
            if type(data.get(key)) is not wanted:
                raise RiverError(f'"{key}" must be {described}.')
        known = (PERSON, *BUILT_IN)
        for name in data["players"]:
            if name not in known and not (isinstance(name, str) and name.startswith(_OWN_BOT)):
                raise RiverError(f"There is no player {quoted(name)}. {suggestion(name, known)}")
        for step in data["steps"]:
            if not isinstance(step, list) or not all(isinstance(word, str) for word in step):
                raise RiverError(f"{quoted(step)} is not a step.")
        colours = starting_position(len(data["players"]), data["side"]).seats
        if data["first"] not in colours:
            raise RiverError(f'"first" must be {listed(colours, "or")}.')
    data |= {"players": tuple(data["players"]), "steps": list(map(tuple, data["steps"]))}
    return Saved(*(data[key] for key in Saved._fields))


@contextmanager
def blame(part: str) -> Iterator[None]:
    """Report a refusal as damage to a part of the saved game."""
    try:
        yield
    except RiverError as error:
        raise RiverError(f"{_DAMAGED} {part} cannot be played: {error}") from None


def _parse(text: str) -> dict[str, Any]:
    if len(text) > MAX_BYTES:
        raise RiverError(too_big("The saved game", MAX_BYTES))
    try:
        data = json.loads(text.lstrip("\ufeff"))
    except (ValueError, RecursionError):
        if _KIND in text:
            raise RiverError(f"{_DAMAGED} Part of it is missing or has been changed.") from None
        data = None
    if not isinstance(data, dict) or data.get("kind") != _KIND:
        raise RiverError("This is not a saved game.")
    version = data.get("format")
    if type(version) is not int or version < FORMAT:
        raise RiverError(f'{_DAMAGED} "format" must be {FORMAT}.')
    if version > FORMAT:
        raise RiverError("This game was saved by a newer rd-widgets. Upgrade to open it.")
    return data
