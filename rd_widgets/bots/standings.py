"""A tournament's result: win rates with their confidence intervals, as data, text and a chart."""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from statistics import NormalDist, mean
from typing import Any, NamedTuple

from markupsafe import Markup

from rd_widgets.bots.chart import Bar, chart_svg, in_words
from rd_widgets.bots.fixtures import PlayedGame
from rd_widgets.bots.match import Match
from rd_widgets.common.errors import RiverError
from rd_widgets.common.markup import html, tag
from rd_widgets.common.text import Message, quoted
from rd_widgets.rules.standard import DRAW_AFTER_ROUNDS
from rd_widgets.rules.switches import USUAL_RULES, Rules

Z = NormalDist().inv_cdf(0.975)  # standard deviations to either end of a 95% interval
_REPORTS_PER_BOT = 3


class ForfeitReport(NamedTuple):
    """Why a bot forfeited a game."""

    bot: str
    game: int
    round: int
    report: str


def confidence_interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate. It stays sensible at no wins and at no losses."""
    middle = wins + Z**2 / 2
    spread = Z * sqrt(wins * (games - wins) / games + Z**2 / 4)
    return max(0, (middle - spread) / (games + Z**2)), min(1, (middle + spread) / (games + Z**2))


@dataclass(frozen=True, repr=False)
class Standings:
    """How a tournament went. Each dictionary is by bot name."""

    names: tuple[str, ...]
    records: tuple[PlayedGame, ...]
    side: str
    seed: int
    seconds: float
    rules: Rules = USUAL_RULES

    @cached_property
    def wins(self) -> dict[str, int]:
        """Games won, the wins by forfeit included."""
        won = Counter(game.fixture.seats[game.winner] for game in self.records if game.winner)
        return {name: won[name] for name in self.names}

    @cached_property
    def played(self) -> dict[str, int]:
        """Games played."""
        sat = Counter(name for game in self.records for name in game.fixture.seats.values())
        return {name: sat[name] for name in self.names}

    @property
    def rates(self) -> dict[str, float]:
        """The share of its games that each bot won. A draw is not a win."""
        return {name: self.wins[name] / self.played[name] for name in self.names}

    @property
    def intervals(self) -> dict[str, tuple[float, float]]:
        """The 95% confidence interval of each win rate."""
        return {
            name: confidence_interval(self.wins[name], self.played[name]) for name in self.names
        }

    @property
    def draws(self) -> int:
        """Games that reached the round cap, or that every bot forfeited."""
        return sum(game.winner is None for game in self.records)

    @property
    def decisions(self) -> int:
        """Choices made on the board, in all the games."""
        return sum(game.decisions for game in self.records)

    @property
    def forfeits(self) -> list[ForfeitReport]:
        """Every forfeit, with its report."""
        return [
            ForfeitReport(game.fixture.seats[colour], game.fixture.number, round, report)
            for game in self.records
            for colour, round, report in game.forfeits
        ]

    @property
    def games(self) -> list[dict[str, Any]]:
        """A row for each game, ready for `pandas.DataFrame`. Each colour's column has its bot."""
        return [
            {
                "game": game.fixture.number,
                **game.fixture.seats,
                "first": game.fixture.seats[game.fixture.first],
                "winner": game.fixture.seats[game.winner] if game.winner else None,
                "rounds": game.rounds,
                "decisions": game.decisions,
                "forfeits": len(game.forfeits),
                "seed": game.fixture.seed,
            }
            for game in self.records
        ]

    def __iter__(self) -> Iterator[dict[str, Any]]:
        """A row for each bot, best first, so `pandas.DataFrame(standings)` is the table."""
        for name, wins, played, low, high in self._bars():
            rate = self.rates[name]
            yield {
                "bot": name,
                "wins": wins,
                "played": played,
                "rate": rate,
                "low": low,
                "high": high,
            }

    def game(self, number: int) -> Match:
        """One of the games, counted from 1, to look at or to save.

        >>> standings = rd.tournament("greedy", "random", games=2, progress=False)
        >>> print(standings.game(1).outcome)
        Black wins in round 6.
        """
        if not isinstance(number, int) or not 1 <= number <= len(self.records):
            raise RiverError(
                Message("tournament.no_such_game", number=quoted(number), games=len(self.records))
            )
        return Match.from_json(self.records[number - 1].saved)

    def to_dict(self) -> dict[str, Any]:
        """The result as plain data, ready for JSON.

        >>> data = rd.tournament("greedy", "random", games=2, progress=False).to_dict()
        >>> data["games"], data["rates"]
        (2, {'greedy': 1.0, 'random': 0.0})
        """
        return {
            "games": len(self.records),
            "seed": self.seed,
            "side": self.side,
            "round_cap": DRAW_AFTER_ROUNDS,
            "wins": dict(self.wins),
            "played": dict(self.played),
            "rates": self.rates,
            "intervals": {name: list(ends) for name, ends in self.intervals.items()},
            "draws": self.draws,
            "forfeits": [report._asdict() for report in self.forfeits],
            "mean_rounds": mean(game.rounds for game in self.records),
            "decisions": self.decisions,
            "seconds": round(self.seconds, 3),
            **({"rules": self.rules.changed} if self.rules.changed else {}),
        }

    def chart(self) -> str:
        """The win rates as SVG."""
        return chart_svg(self._bars())

    def __repr__(self) -> str:
        width = max(map(len, self.names))
        rows = []
        for bar in self._bars():
            padding = " " * (len("100%") - len(f"{bar.wins / bar.games:.0%}"))
            rows.append(f"{bar.name:{width}}  {padding}{bar.figures}")
        return "\n".join([*rows, "", *map(str, self._notes())])

    def _repr_html_(self) -> str:
        # JupyterLab strips inline SVG from a notebook that was handed in, but keeps a picture.
        source = f"data:image/svg+xml;base64,{b64encode(self.chart().encode()).decode()}"
        picture = Markup('<img src="{}" alt="{}"/>').format(source, in_words(self._bars()))
        return str(html(picture, *(tag("p", note) for note in self._notes())))

    def _bars(self) -> list[Bar]:
        rates, intervals = self.rates, self.intervals
        return [
            Bar(name, self.wins[name], self.played[name], *intervals[name])
            for name in sorted(self.names, key=lambda name: -rates[name])
        ]

    def _notes(self) -> list[Message]:
        summary = Message(
            "tournament.summary",
            games=len(self.records),
            side=self.side,
            seed=self.seed,
            seconds=self.seconds,
            draws=self.draws,
            rounds=DRAW_AFTER_ROUNDS,
        )
        notes = [*filter(None, [self.rules.notice]), summary, Message("tournament.intervals")]
        games: dict[str, dict[str, list[int]]] = {name: {} for name in self.names}
        for bot, game, _, report in self.forfeits:
            games[bot].setdefault(report, []).append(game)
        for bot, reports in games.items():
            ranked = sorted(reports.items(), key=lambda item: -len(item[1]))
            for report, lost in ranked[:_REPORTS_PER_BOT]:
                id = "tournament.forfeited_several" if lost[1:] else "tournament.forfeited_one"
                notes.append(Message(id, bot=bot, count=len(lost), first=lost[0], report=report))
            if rest := sum(len(lost) for _, lost in ranked[_REPORTS_PER_BOT:]):
                notes.append(Message("tournament.forfeited_others", bot=bot, count=rest))
        return notes
