"""The same seeded games under two sets of rules, and what they show with 95% confidence."""

import threading
from collections.abc import Callable, Sequence
from enum import Enum, auto
from math import sqrt
from statistics import mean, stdev
from typing import NamedTuple

from rd_widgets.bots.bot_player import TIME_LIMIT
from rd_widgets.bots.fixtures import PlayedGame, Referee, schedule
from rd_widgets.bots.standings import Z, confidence_interval
from rd_widgets.bots.tournament import MOST_GAMES, entered
from rd_widgets.common.errors import RiverError, within
from rd_widgets.common.text import Message, quoted
from rd_widgets.common.text.user_text import whole_number
from rd_widgets.rules.standard import COLOURS_PLAYING, starting_position
from rd_widgets.rules.switches import Rules

_FEWEST_GAMES = 10  # below this, the interval of a mean says little

GamePair = tuple[PlayedGame, PlayedGame]


class Estimate(NamedTuple):
    """What some games gave, and its 95% confidence interval. With no games there is no `value`."""

    value: float | None
    low: float
    high: float


class Trend(Enum):
    """How the second of two estimates compares with the first."""

    LESS = auto()
    UNCLEAR = auto()
    MORE = auto()

    @classmethod
    def between(cls, first: Estimate, second: Estimate) -> "Trend":
        """It is unclear for as long as the two intervals overlap."""
        if second.high < first.low:
            return cls.LESS
        return cls.MORE if second.low > first.high else cls.UNCLEAR


def _mean_rounds(games: Sequence[PlayedGame]) -> Estimate:
    """Student's interval. Two terms of its series give t to within 0.2% from ten games on."""
    rounds, freedom = [game.rounds for game in games], len(games) - 1
    t = Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)
    middle, spread = mean(rounds), t * stdev(rounds) / sqrt(len(rounds))
    return Estimate(middle, max(0, middle - spread), middle + spread)


def _share_drawn(games: Sequence[PlayedGame]) -> Estimate:
    return _share([game.winner is None for game in games])


def _share_won_by_first(games: Sequence[PlayedGame]) -> Estimate:
    return _share([game.winner == game.fixture.first for game in games if game.winner])


def _share(cases: Sequence[bool]) -> Estimate:
    if not cases:
        return Estimate(None, 0, 1)
    return Estimate(mean(cases), *confidence_interval(sum(cases), len(cases)))


MEASURES: dict[str, Callable[[Sequence[PlayedGame]], Estimate]] = {
    "length": _mean_rounds,
    "draws": _share_drawn,
    "first": _share_won_by_first,
}


def estimates(pairs: Sequence[GamePair]) -> dict[str, tuple[Estimate, Estimate]]:
    """Each of the `MEASURES`, under the first rules and under the second."""
    first, second = zip(*pairs, strict=True)
    return {name: (measure(first), measure(second)) for name, measure in MEASURES.items()}


def end_alike(pairs: Sequence[GamePair]) -> bool:
    """Whether each game has the same winner and the same length under both sets of rules."""
    return all((old.winner, old.rounds) == (new.winner, new.rounds) for old, new in pairs)


class Experiment:
    """Bots at one table. Each of the `fixtures` is to be played under both sets of `rules`."""

    def __init__(
        self,
        bots: object,
        rules: tuple[Rules, Rules],
        games: object,
        seed: object,
        side: str,
        trust: bool = False,
    ) -> None:
        self.entrants, self.rules, self._side = entered(bots, trust), rules, side
        if len(self.entrants) not in COLOURS_PLAYING:
            raise RiverError(Message("what_if.bot_count", count=len(self.entrants)))
        self.seats = len(starting_position(len(self.entrants), side).seats)  # refuses a wrong side
        count = within("games", games, _FEWEST_GAMES, MOST_GAMES)
        if (number := whole_number(seed)) is None:
            raise RiverError(Message("tournament.bad_seed", seed=quoted(seed)))
        self.fixtures = schedule(list(self.entrants), self.seats, count, number)

    def play(self, part: slice, stop: threading.Event) -> list[GamePair]:
        """Some of the fixtures, so that a page can show progress without a thread."""
        first, second = (Referee(self.entrants, self._side, r, TIME_LIMIT) for r in self.rules)
        return [(first.play(f), second.play(f)) for f in self.fixtures[part] if not stop.is_set()]
