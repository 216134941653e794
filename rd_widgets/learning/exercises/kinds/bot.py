"""A pupil's bot, which plays the whole game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from rd_widgets.bots.actions import Leave
from rd_widgets.bots.match import Match
from rd_widgets.bots.protocol import GameView
from rd_widgets.common.text import Message
from rd_widgets.execution.asking import ask, seeded
from rd_widgets.execution.code_errors import CodeFailedError
from rd_widgets.execution.guard import Call, noting_variables
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.learning.course_files.exercise_file import ExerciseFile
from rd_widgets.learning.exercises.named_function import Function, NamedFunction
from rd_widgets.learning.exercises.verdict import Verdict
from rd_widgets.rules.cards import SLOTS, Card
from rd_widgets.rules.events import Revealed

Rounds = list[tuple[Card, ...]]

# A table of four has neither colour of a table of two, so it finds the most and gets the longest.
_ROUNDS_AT_TABLE = {3: 1, 4: 5, 5: 1, 6: 1}
_IMAGINE = (GameView.__module__, GameView.imagine.__name__)


@dataclass
class _GuardedBot:
    """A pupil's `program` function as a bot, under the loop guard."""

    function: Function
    last: Call = field(default_factory=Call)

    def program(self, view: GameView) -> Any:
        with noting_variables(False):
            self.last = call = ask(self.function, view)
        if call.error:
            raise CodeFailedError(call.error)
        return call.value


@dataclass(frozen=True, eq=False, kw_only=True)
class Contest(NamedFunction):
    """A bot that must never forfeit, and must win so many `games` against a built-in one.

    It must also begin a game at each bigger table, as a class tournament may seat it there.
    Marking plays the same games as the pupil saw, so that luck never takes a pass away.
    """

    kind = "bot"
    bundled_keys = ("against", "games", "wins", "objection", "must_imagine")
    time_factor = 6  # it plays dozens of whole games

    against: str
    games: int
    wins: int = 0
    objection: Callable[[Rounds], str] | None = None  # to the whole rounds that it played
    must_imagine: bool = False  # such a bot is written for a table of two

    @classmethod
    def read(cls, file: ExerciseFile) -> Self:
        return cls(
            **file.shared,
            against=file.table.text("against"),
            games=file.table.value("games"),
            wins=file.table.value("wins", 0),
            objection=file.optional_hook("objection"),
            must_imagine=file.table.switch("must_imagine"),
        )

    def download(self, script: str) -> tuple[str, str]:
        """A file for a tournament, which looks for `program`."""
        return f"{self.name}.py", f"{script}\n\n\nprogram = {self.name}\n"

    def prepare(self, seeds: Sequence[int]) -> None:
        """A first game also works out the board's spans and the opening routes."""
        Match([self.against, "greedy"], seed=0).play()

    def _judged(self, function: Function, seeds: Sequence[int]) -> Verdict:
        bot = _GuardedBot(function)
        wins = 0
        rounds: Rounds = []
        for seed in range(self.games):
            seat = (seed + 1) % 2
            match = Match([self.against, bot] if seat else [bot, self.against], seed=seed)
            with seeded(seed):
                match.play()
            if match.forfeits:
                return _forfeit(match, Message("exercise.game", number=seed + 1), bot.last)
            if self.must_imagine and _IMAGINE not in bot.last.library_calls:
                return Verdict.failed(Mistake.TASK_NOT_DONE, Message("exercise.not_imagined"))
            colour = list(match.start.seats)[seat]
            wins += match.winner == colour
            rounds += _rounds_of(match, colour)
            if self.must_imagine and seed + 1 - wins > self.games - self.wins:  # its games are slow
                reason = Message(
                    "exercise.too_many_losses", lost=seed + 1 - wins, most=self.games - self.wins
                )
                return Verdict.failed(Mistake.TOO_FEW_WINS, reason, call=bot.last)
        verdict = replace(self._verdict(wins, rounds), call=bot.last)
        is_for_any_table = verdict.passed and not self.must_imagine
        forfeit = _forfeit_at_bigger_table(bot) if is_for_any_table else None
        return verdict if forfeit is None else forfeit

    def _verdict(self, wins: int, rounds: Rounds) -> Verdict:
        score = {"name": self.name, "wins": wins, "games": self.games, "rival": self.against}
        if self.objection and (objection := self.objection(rounds)):
            return Verdict.failed(Mistake.TASK_NOT_DONE, objection)
        if wins < self.wins:
            reason = Message("exercise.too_few_wins", needed=self.wins, **score)
            return Verdict.failed(Mistake.TOO_FEW_WINS, reason)
        return Verdict(True, Message("exercise.enough_wins", **score))


def _forfeit_at_bigger_table(bot: _GuardedBot) -> Verdict | None:
    for seats, rounds in _ROUNDS_AT_TABLE.items():
        match = Match([*["random"] * (seats - 1), bot], seed=seats)
        with seeded(seats):
            while match.round <= rounds and not match.forfeits and match.step():
                pass
        if match.forfeits:
            return _forfeit(match, Message("exercise.bigger_table", seats=seats), bot.last)
    return None


def _forfeit(match: Match, game: Message, last: Call) -> Verdict:
    error = next(each.error for each in match.actions if isinstance(each, Leave) and each.error)
    round = match.forfeits[0].round
    reason = Message("exercise.forfeit", game=game, round=round, cause=error.message)
    position = match.state.position
    return Verdict(False, reason, error.label, position, last.error, call=last, cause=error.mistake)


def _rounds_of(match: Match, colour: str) -> Rounds:
    cards: dict[int, list[Card]] = {}
    for event in match.events:
        if isinstance(event, Revealed):
            cards.setdefault(event.round, []).append(event.cards[colour])
    return [tuple(round) for round in cards.values() if len(round) == SLOTS]
