"""Who plays whom in a tournament, and the referee that plays one game."""

from collections import Counter
from itertools import permutations
from random import Random
from typing import NamedTuple

from rd_widgets.bots.actions import Forfeit
from rd_widgets.bots.bot_player import BotPlayer
from rd_widgets.bots.entrants import Entrant
from rd_widgets.bots.match import Match
from rd_widgets.rules.standard import COLOURS_PLAYING
from rd_widgets.rules.switches import Rules


class Fixture(NamedTuple):
    """One game of a tournament, before it is played."""

    number: int
    seats: dict[str, str]  # each colour's bot, by its name in the tournament
    first: str
    seed: int


class PlayedGame(NamedTuple):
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


class Referee(NamedTuple):
    """Plays fixtures among these `entrants`. Each game has fresh copies of its bots."""

    entrants: dict[str, Entrant]
    side: str
    rules: Rules
    seconds: float

    def play(self, fixture: Fixture) -> PlayedGame:
        players = [BotPlayer(self.entrants[name], self.seconds) for name in fixture.seats.values()]
        try:
            match = Match(
                players, side=self.side, first=fixture.first, seed=fixture.seed, rules=self.rules
            ).play()
        finally:
            for player in players:
                player.close()
        forfeits, saved = tuple(match.forfeits), match.to_json()
        return PlayedGame(fixture, match.winner, match.round, match.decisions, forfeits, saved)

    def for_one(self, fixture: Fixture) -> "Referee":
        return self._replace(entrants={n: self.entrants[n] for n in fixture.seats.values()})
