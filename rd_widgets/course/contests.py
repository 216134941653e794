"""Exercises in which a pupil's bot plays the whole game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from rd_widgets.bots.match import Match
from rd_widgets.bots.protocol import View
from rd_widgets.course.exercise import Exercise, Verdict
from rd_widgets.course.functions import seeded
from rd_widgets.errors import RiverError
from rd_widgets.execution import code_errors
from rd_widgets.execution.guard import Call, call
from rd_widgets.rules.cards import SLOTS, Card
from rd_widgets.rules.events import Revealed

Rounds = list[tuple[Card, ...]]


@dataclass
class _Guarded:
    """A pupil's `program` function as a bot, under the loop guard."""

    function: Callable[..., object]
    last: Call = field(default_factory=Call)

    def program(self, view: View) -> Any:
        self.last = made = call(self.function, view)
        if made.value is None and not made.slip:
            made.slip = code_errors.no_return(self.function, made.last_line)
        if made.slip:
            raise RiverError(made.slip.sentence)
        return made.value


@dataclass(frozen=True, kw_only=True)
class Contest(Exercise):
    """A bot that must never forfeit, and must win so many `games` against a built-in one.

    Unseen games can only fail a bot by a forfeit, so that luck never takes a pass away.
    """

    against: str
    games: int
    wins: int = 0
    objection: Callable[[Rounds], str] | None = None  # to the whole rounds that it played

    def mark(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        if not callable(answer):
            return self.not_a_function()
        bot = _Guarded(answer)
        wins = 0
        rounds: Rounds = []
        for number, seed in enumerate([*range(self.games), *seeds], 1):
            seat = number % 2
            match = Match([self.against, bot] if seat else [bot, self.against], seed=seed)
            with seeded(seed):
                match.play()
            if match.forfeits:
                return _forfeit(match, number, bot.last)
            if number <= self.games:
                colour = list(match.start.seats)[seat]
                wins += match.winner == colour
                rounds += _rounds_of(match, colour)
        return replace(self._verdict(wins, rounds), call=bot.last)

    def _verdict(self, wins: int, rounds: Rounds) -> Verdict:
        score = f"{self.name} won {wins} of {self.games} games against {self.against}"
        if self.objection and (objection := self.objection(rounds)):
            return Verdict(False, objection, "task not done")
        if wins < self.wins:
            return Verdict(False, f"{score}. It needs {self.wins}.", "too few wins")
        return Verdict(True, f"{score}, and never broke a rule.")


def bot_file(name: str, code: str) -> str:
    """A bot's stand-alone source as a file for a tournament, which looks for `program`."""
    return f"{code}\n\n\nprogram = {name}\n"


def _forfeit(match: Match, number: int, last: Call) -> Verdict:
    _, round, report = match.forfeits[0]
    cause = last.slip or report.partition("not legal. ")[2] or report
    message = f"Game {number}, round {round}. {cause}"
    kind = last.slip.kind if last.slip else "illegal program"
    return Verdict(False, message, kind, match.state.position, last.slip, call=last)


def _rounds_of(match: Match, colour: str) -> Rounds:
    cards: dict[int, list[Card]] = {}
    for event in match.events:
        if isinstance(event, Revealed):
            cards.setdefault(event.round, []).append(event.cards[colour])
    return [tuple(round) for round in cards.values() if len(round) == SLOTS]
