"""The saved-game format: how a game began, and every step since. It is data, and never run."""

import json
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, assert_never

from rd_widgets.bots.actions import Choose, GameAction, Leave, PutDown, TurnUp
from rd_widgets.bots.entrants import BUILT_IN, PERSON, Entrant
from rd_widgets.common.errors import RiverError
from rd_widgets.common.stored_json import JsonFormat
from rd_widgets.common.text import Message, quoted, suggestion
from rd_widgets.rules.cards import Card, choice_text
from rd_widgets.rules.standard import starting_position
from rd_widgets.rules.switches import Rules, read_rules

SAVED_GAME = JsonFormat(
    kind="rd-widgets game",
    version=2,
    limit=1024 * 1024,
    name=Message("saved_game.name"),
    other_kind=Message("saved_game.other_kind"),
    cut_short=Message("saved_game.cut_short"),
    wrong_version=Message("saved_game.wrong_version"),
    newer_version=Message("saved_game.newer_version"),
)

SavedStep = tuple[str, ...]

_OWN_BOT = "bot:"  # comes before the name of a bot that is not built in
_TYPES: dict[str, tuple[type, str]] = {
    "players": (list, "saved_game.must_be_list"),
    "side": (str, "saved_game.must_be_text"),
    "first": (str, "saved_game.must_be_colour"),
    "seed": (int, "saved_game.must_be_number"),
    "by_eye": (bool, "saved_game.must_be_boolean"),
    "steps": (list, "saved_game.must_be_list"),
}


class Settings(NamedTuple):
    """How a game began."""

    players: Sequence[str]
    side: str
    first: str
    seed: int
    by_eye: bool
    rules: Rules


def saved_name(bot: Entrant | None) -> str:
    """How the player in a seat is written down. A person has no bot."""
    if bot is None:
        return PERSON
    return bot.name if bot.name == bot.source else _OWN_BOT + bot.name


def saved_player(name: str) -> Entrant | str:
    """The inverse of `saved_name`, as near as data allows: greedy stands in for a pupil's bot."""
    return Entrant(name.removeprefix(_OWN_BOT), "greedy") if name.startswith(_OWN_BOT) else name


def to_json(settings: Settings, actions: Iterable[GameAction]) -> str:
    """The text of a saved game, with one step a line."""
    data = SAVED_GAME.header | settings._asdict() | {"rules": settings.rules.changed}
    if not data["rules"]:  # format 2 adds only that key, so earlier releases can open the rest
        data["format"] = 1
        del data["rules"]
    head = json.dumps(data).removesuffix("}")
    steps = ",".join(_line(_step(action)) for action in actions)
    return f'{head}, "steps": [{steps}\n]}}\n'


def from_json(text: str) -> tuple[Settings, list[SavedStep]]:
    """A saved game whose shape is right. Whether it keeps the rules shows when it is replayed."""
    _, data = SAVED_GAME.parse(text)
    try:
        rules = read_rules(data.pop("rules", None))
        _check(data)
    except RiverError as error:
        raise RiverError(Message("saved_game.unplayable", cause=error.reason)) from None
    steps = list(map(tuple, data.pop("steps")))
    return Settings(**data, rules=rules), steps


def _step(action: GameAction) -> SavedStep:
    match action:
        case Choose():
            return "choose", choice_text(action.choice)
        case TurnUp():
            return ("reveal",)
        case PutDown():
            return "program", action.colour, "; ".join([_card_text(card) for card in action.cards])
        case Leave():
            return "forfeit", action.colour, action.report
    assert_never(action)


def _card_text(card: Card) -> str:
    return str(card) if card.choices else card.name


@lru_cache(maxsize=1024)
def _line(step: SavedStep) -> str:
    return f"\n{json.dumps(step)}"


def _check(data: dict[str, Any]) -> None:
    for key in sorted(data.keys() - _TYPES.keys()):
        advice = suggestion(key, _TYPES)
        raise RiverError(Message("saved_game.unknown_key", key=quoted(key), advice=advice))
    for key, (wanted, id) in _TYPES.items():
        if type(data.get(key)) is not wanted:
            raise RiverError(Message(id, key=key))
    known = (PERSON, *BUILT_IN)
    for name in data["players"]:
        if name not in known and not (isinstance(name, str) and name.startswith(_OWN_BOT)):
            advice = suggestion(name, known)
            raise RiverError(Message("saved_game.unknown_player", name=quoted(name), advice=advice))
    for step in data["steps"]:
        if not isinstance(step, list) or not all(isinstance(word, str) for word in step):
            raise RiverError(Message("saved_game.not_a_step", step=quoted(step)))
    colours = starting_position(len(data["players"]), data["side"]).seats
    if data["first"] not in colours:
        raise RiverError(Message("saved_game.first_not_playing", colours=colours))
