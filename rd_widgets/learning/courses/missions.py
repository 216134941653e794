"""Missions as exercises: a program's text, tried on several rivers."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random

from rd_widgets.common.text import Message
from rd_widgets.execution.code_errors import too_long
from rd_widgets.execution.guard import seeded
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.learning.courses.exercise import BrokenExerciseError, Exercise, river_label
from rd_widgets.learning.courses.verdict import Verdict
from rd_widgets.learning.missions.causes import with_likely_cause
from rd_widgets.learning.missions.goals import MissionGoal
from rd_widgets.learning.missions.pictures import PLAIN_RIVER
from rd_widgets.learning.missions.river import MissionRiver
from rd_widgets.learning.missions.river_sets import RiverSet
from rd_widgets.learning.missions.session import MissionSession
from rd_widgets.learning.missions.trace import Trace
from rd_widgets.learning.missions.vocabulary import VOCABULARY
from rd_widgets.puzzles.model import Puzzle

_SHUFFLES = 20


@dataclass(frozen=True, kw_only=True)
class Mission(Exercise):
    """Its answer is the text of a top-level program."""

    kind = "mission"
    is_text = True

    river_set: RiverSet
    offered: tuple[str, ...] = VOCABULARY  # the commands and sensors
    goal: MissionGoal = field(default_factory=MissionGoal)
    printed: tuple[str, ...] = ()  # on each seen river, where there is no answer to run
    lines: tuple[str, ...] = ()  # to put in order, where there is no answer to take them from
    hands_out_lines: bool = False  # whether a pupil's copy offers them, as the last hint
    allows_fixed_list: bool = False  # whether plain commands, one after another, may pass

    @property
    def rivers(self) -> tuple[MissionRiver, ...]:
        """Those that pupils see."""
        return self.river_set.seen

    @property
    def has_board(self) -> bool:
        """False for one that only prints, whose river is a stand-in."""
        return self.goal.arrive or [river.picture for river in self.rivers] != [PLAIN_RIVER]

    def river(self, number: int = 1) -> Puzzle:
        self.check_river_number(number, self.river_set.count)
        return self.rivers[number - 1].puzzle

    def prepare(self, seeds: Sequence[int]) -> None:
        _ = self.river_set.seen, self.river_set.unseen(seeds)

    def mark(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        if not isinstance(answer, str):
            return Verdict.failed(Mistake.NO_ANSWER, Message("mission.not_text"))
        if error := too_long(answer):
            return Verdict.of_error(error)
        return self._verdict(answer, (*self.rivers, *self._unseen_rivers(seeds)))

    def passes_unseen(self, answer: object, seeds: Sequence[int]) -> bool:
        rivers = self._unseen_rivers(seeds)
        return not rivers or self._verdict(str(answer), rivers).passed

    def _unseen_rivers(self, seeds: Sequence[int]) -> Sequence[MissionRiver]:
        can_judge = self.answer is not None or not self.goal.prints
        return self.river_set.unseen(seeds if can_judge else ())

    def _verdict(self, answer: str, rivers: Sequence[MissionRiver]) -> Verdict:
        traces = []
        for number, river in enumerate(rivers, 1):
            try:
                expected = self.expected_output(river)
            except BrokenExerciseError as broken:
                return broken.verdict()
            trace = self.goal.judged(self.run(answer, river), answer, expected)
            trace = with_likely_cause(trace, answer, self.offered)
            traces.append(replace(trace, label=river_label(number, len(self.rivers))))
            if trace.error and trace.error.mistake.is_runaway:
                break
        id = "mission.works_on_all" if len(rivers) > 1 else "mission.works"
        return Verdict.of_traces(traces, Message(id, count=len(rivers)))

    def run(self, text: str, river: MissionRiver) -> Trace:
        """One run, with no look at the goal."""
        with seeded(0):
            return MissionSession(river, self.offered).run(text)

    def expected_output(self, river: MissionRiver) -> str:
        """What must be printed on one of its rivers. Raises `BrokenExerciseError`."""
        if not self.goal.prints:
            return ""
        if self.answer is None:
            for seen, printed in zip(self.rivers, self.printed, strict=False):
                if seen is river:
                    return printed
            raise BrokenExerciseError(self.name, Message("exercise.nothing_to_compare"))
        trace = self.run(self.answer, river)
        if trace.error:
            raise BrokenExerciseError(self.name, trace.error.message)
        return trace.printed

    def lines_to_order(self, seed: int = 0) -> tuple[str, ...]:
        """The answer's lines, shuffled and without their indents. There are none without one."""
        return self._shuffled((), seed)

    def _shuffled(self, more: Sequence[str], seed: int) -> tuple[str, ...]:
        """A copy's are shuffled already, and another shuffle could put them right."""
        lines = (*(self.lines or code_lines(self.answer or "")), *more)
        is_shuffled = self.answer is None and not more and not seed
        return lines if is_shuffled else shuffled(lines, f"{self.name} {seed}")


@dataclass(frozen=True, kw_only=True)
class OrderMission(Mission):
    """Lines to put in order and indent. The result is run, so any order that works passes."""

    kind = "order"

    distractors: tuple[str, ...] = ()  # lines that the answer does not need

    def lines_to_order(self, seed: int = 0) -> tuple[str, ...]:
        return self._shuffled(self.distractors, seed)


def code_lines(text: str) -> tuple[str, ...]:
    """A program's lines without their indents, less blank lines and comments."""
    lines = map(str.strip, text.split("\n"))
    return tuple(line for line in lines if line and not line.startswith("#"))


def shuffled(lines: Sequence[str], seed: str) -> tuple[str, ...]:
    """In another order, if there is one, from which the seed does not lead back to theirs."""
    random, mixed = Random(seed), sorted(lines)
    for _ in range(_SHUFFLES):
        random.shuffle(mixed)
        if mixed != list(lines):
            break
    return tuple(mixed)
