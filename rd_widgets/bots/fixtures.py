"""Who plays whom in a tournament, and the referee that plays one game."""

from collections import Counter
from itertools import permutations
from random import Random
from typing import NamedTuple

from rd_widgets.bots.entrants import Entrant
from rd_widgets.bots.match import Match
from rd_widgets.bots.players import Enclosure
from rd_widgets.bots.table import Forfeit
from rd_widgets.rules.standard import COLOURS_PLAYING

_ENCLOSURES_KEPT = 6  # a full table; each is a process of some 50 MB


class Fixture(NamedTuple):
    """One game of a tournament, before it is played."""

    number: int
    seats: dict[str, str]  # each colour's bot, by its name in the tournament
    first: str
    seed: int


class Record(NamedTuple):
    """One game of a tournament, once it is played."""

    fixture: Fixture
    winner: str | None  # a colour
    rounds: int
    decisions: int
    forfeits: tuple[Forfeit, ...]
    saved: str


def schedule(names: list[str], seats: int, games: int, seed: int) -> list[Fixture]:
    """Each table plays one game for each seat, so its bots all sit everywhere and start once."""
    rng, colours = Random(seed), COLOURS_PLAYING[seats]
    met: Counter[tuple[str, str]] = Counter()
    fixtures = []
    for number in range(games):
        sitting, turn = divmod(number, seats)
        if turn == 0:
            table = _next_table(names, seats, met, rng)
        seated = dict(zip(colours, table[turn:] + table[:turn], strict=True))
        fixtures.append(Fixture(number + 1, seated, colours[sitting % seats], rng.getrandbits(48)))
    return fixtures


def _next_table(
    names: list[str], seats: int, met: Counter[tuple[str, str]], rng: Random
) -> list[str]:
    """The bots that have played least and, among those, have met each other least."""
    waiting, table = rng.sample(names, len(names)), list[str]()
    while len(table) < seats:
        name = min(waiting, key=lambda bot: (met[bot, bot], sum(met[bot, at] for at in table)))
        waiting.remove(name)
        table.append(name)
    met.update([*permutations(table, 2), *zip(table, table, strict=True)])
    return table


_enclosures: dict[str, Enclosure] = {}  # in a referee's process, the least recently used first


def referee(fixture: Fixture, entrants: dict[str, Entrant], side: str, seconds: float) -> Record:
    """Play a game. Pupils' bots are each in a process apart from this one and from each other."""
    players = [entrants[name] for name in fixture.seats.values()]
    match = Match(players, side=side, first=fixture.first, seed=fixture.seed)
    for colour, name in fixture.seats.items():
        if not entrants[name].is_built_in:
            enclosure = _enclosures.pop(name, None) or Enclosure(entrants[name], seconds)
            enclosure.new_game()
            match.players[colour] = _enclosures[name] = enclosure
    for name in list(_enclosures)[:-_ENCLOSURES_KEPT]:
        _enclosures.pop(name).close()
    match.play()
    forfeits = tuple(match.forfeits)
    return Record(fixture, match.winner, match.round, match.decisions, forfeits, match.to_json())
