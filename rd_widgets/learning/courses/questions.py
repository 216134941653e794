"""The questions of a course folder: a prediction, and a written answer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rd_widgets.common.text import Message, quoted
from rd_widgets.execution.code_errors import CodeError
from rd_widgets.execution.guard import seeded
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.learning.courses.exercise import BrokenExerciseError, Exercise
from rd_widgets.learning.courses.predictions import Prediction
from rd_widgets.learning.courses.seals import unseal
from rd_widgets.learning.courses.verdict import Verdict
from rd_widgets.learning.missions.goals import MissionGoal
from rd_widgets.learning.missions.pictures import plain_river
from rd_widgets.learning.missions.river import MissionRiver
from rd_widgets.learning.missions.river_sets import RiverSet
from rd_widgets.learning.missions.session import MissionSession
from rd_widgets.learning.missions.trace import CommandPlayed, Trace
from rd_widgets.learning.missions.vocabulary import VOCABULARY
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.rules.events import Moved, PlankLaid, StonePlaced

_ENDINGS = {
    Mistake.STOPPED_TOO_SOON: "stops",
    Mistake.NEVER_CALLED: "stops",
    Mistake.FELL_IN: "falls",
    Mistake.PAST_THE_GOAL: "too_far",
    Mistake.COMMAND_REFUSED: "refused",
    Mistake.NO_SUCH_PLANK: "refused",
    Mistake.RIVAL_ARRIVED_FIRST: "loses",
}


def _ending(trace: Trace) -> str:
    error = MissionGoal().judged(trace, "").error
    if error is None:
        return "arrives"
    return "endless" if error.mistake.is_runaway else _ENDINGS.get(error.mistake, "error")


def _count(kind: type[Moved | PlankLaid | StonePlaced]) -> Callable[[Trace], str]:
    def count(trace: Trace) -> str:
        played = (step.action for step in trace.steps if isinstance(step.action, CommandPlayed))
        events = (event for command in played for event in command.events)
        you = trace.river.puzzle.you
        return str(sum(isinstance(e, kind) and e.colour == you for e in events))

    return count


# What a prediction can ask about a run. Each gives the id of the true option.
ASKS: Mapping[str, Callable[[Trace], str]] = {
    "printed": lambda trace: _ending(trace) if trace.error else " ".join(trace.printed.split()),
    "ending": _ending,
    "place": lambda trace: trace.end.position.pawns[trace.river.puzzle.you],
    "moves": _count(Moved),
    "planks": _count(PlankLaid),
    "stones": _count(StonePlaced),
}


def usual_asks(has_river: bool) -> str:
    """What a prediction asks about if it does not say."""
    return "ending" if has_river else "printed"


@dataclass(frozen=True, kw_only=True)
class FolderPrediction(Prediction):
    """The truth is what `asks` finds in a run of `code` or, without that, the stated `answer`."""

    river_set: RiverSet | None = None  # of one river, if the code is a mission's program
    asks: str = ""  # a key of ASKS
    sealed: str = ""  # a pupil's copy has this in place of `answer` and `why`

    @property
    def mission_river(self) -> MissionRiver | None:
        return self.river_set.seen[0] if self.river_set else None

    def river(self, number: int = 1) -> Puzzle:
        if not (river := self.mission_river):
            return super().river(number)
        self.check_river_number(number, 1)
        return river.puzzle

    @cached_property
    def trace(self) -> Trace:
        """The run of the code."""
        river = self.mission_river or plain_river()
        with seeded(0):
            return MissionSession(river, VOCABULARY if self.river_set else ()).run(self.code)

    def truth(self) -> str:
        """The true option's id. Raises `BrokenExerciseError`."""
        if not self.asks:
            opening = (id for id in self.options if unseal(self.sealed, self.name, id) is not None)
            if (stated := self.answer or next(opening, None)) is None:
                raise BrokenExerciseError(self.name, Message("exercise.nothing_to_compare"))
            return stated
        found = ASKS[self.asks](self.trace)
        for id, words in self.options.items():
            if found in (" ".join(id.split()), " ".join(words.split())):
                return id
        cause = Message("exercise.not_among_options", truth=quoted(found))
        raise BrokenExerciseError(self.name, cause)

    def _judged(self, chosen: str) -> Verdict:
        try:
            truth = self.truth()
        except BrokenExerciseError as broken:
            return broken.verdict()
        traces = (self.trace,) if self.river_set and self.code else ()
        explained = replace(self, why=self.why or unseal(self.sealed, self.name, truth) or "")
        return explained._compared(chosen, truth, traces=traces)


@dataclass(frozen=True, kw_only=True)
class WrittenAnswer(Exercise):
    """Only a teacher can judge it. A pass says no more than that something was written."""

    kind = "written"
    is_text = True

    def mark(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        if not isinstance(answer, str) or answer.strip() in ("", "...", self.starter.strip()):
            reason = Message("exercise.nothing_written")
            return Verdict.of_error(CodeError(Mistake.NOT_FINISHED, reason))
        return Verdict(True, Message("exercise.written"))


@dataclass(frozen=True, kw_only=True)
class WrittenValue(Exercise):
    """A written answer that is the value of a variable, for a lesson that is a notebook."""

    kind = WrittenAnswer.kind

    def mark(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        return WrittenAnswer(self.name, self.title).mark(answer)
