"""The runs of one program on the screen: a tab for each case, and one where the pupil types."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from markupsafe import Markup

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import encodable
from rd_widgets.common.templates import Macros
from rd_widgets.common.text import Message
from rd_widgets.execution.code_errors import CodeError
from rd_widgets.learning.console.cases import (
    LONGEST_REPLY,
    MOST_REPLIES,
    ConsoleCase,
    ConsoleRun,
)
from rd_widgets.learning.console.judging import JudgedRun, verdict_label
from rd_widgets.learning.console.runner import trace_of
from rd_widgets.learning.console.steps import ConsoleTrace
from rd_widgets.learning.course_files.picture_key import ProgramPicture
from rd_widgets.learning.exercises.kinds.program import ProgramExercise
from rd_widgets.learning.exercises.kinds.project import Project
from rd_widgets.learning.exercises.lone_runs import error_in_run
from rd_widgets.learning.exercises.verdict import Verdict
from rd_widgets.screens import views
from rd_widgets.screens.console_film import console_film
from rd_widgets.screens.console_pictures import RunPictures
from rd_widgets.screens.river_films import Beginning
from rd_widgets.screens.ticks import tick

_MACROS = Macros(__name__, tick=tick)


class ConsoleRuns:
    """`examples` are the model's runs on the seen cases. A run by hand starts from `given`.

    It is run again from its start for each reply, so no kernel ever has to wait for a key.
    If it `keeps_files`, each run by hand starts with the files that the last one left.
    """

    def __init__(
        self,
        picture: ProgramPicture,
        given: ConsoleCase,
        examples: Sequence[ConsoleRun] = (),
        *,
        keeps_files: bool = False,
    ) -> None:
        self._keeps_files, self._first_files = keeps_files, given.files
        self._picture, self._given, self._examples = picture, given, examples
        self._current = 0
        self.by_hand: ConsoleRun | None = None  # if that is what is shown
        self.clear()

    @property
    def changed_files(self) -> dict[str, str]:
        return {
            n: text for n, text in self._given.files.items() if self._first_files.get(n) != text
        }

    def set_files(self, changed: Mapping[str, str]) -> None:
        """The others are as the exercise gives them."""
        self._given = replace(self._given, files={**self._first_files, **changed})
        self.clear()

    def clear(self) -> None:
        """Show the cases as they are before a run."""
        self._judged: Sequence[JudgedRun] = ()
        self._verdict: Verdict | None = None
        self._source = ""
        self.open(self._own_current(), "end")

    def load(self, verdict: Verdict, source: str, begin: Beginning) -> None:
        """Show the runs of a program. The first that failed opens."""
        seen = [run for run in verdict.runs if run.is_seen]
        unseen = [run for run in verdict.runs if run.error and not run.is_seen]
        self._judged, self._verdict, self._source = [*seen, *unseen[:1]], verdict, source
        failures = (at for at, run in enumerate(self._judged) if run.error)
        self.open(next(failures, self._own_current()), begin)

    def open(self, index: int, begin: Beginning = "play") -> None:
        self._current, self.by_hand = index, None
        if index < len(self._judged):
            wanted, got, error, _ = self._judged[index]
            error = self._told(error)
            self.show(self._source, got.case, begin, wanted=wanted, error=error)
            return
        example = self._examples[index] if self._examples else None
        case = example.case if example else self._given
        still = ConsoleTrace.unstepped(case)
        pictures = RunPictures(self._picture, None, still.run).of
        self._draw(still, pictures, wanted=example)

    def show(
        self,
        source: str,
        case: ConsoleCase,
        begin: Beginning,
        *,
        wanted: ConsoleRun | None = None,
        error: CodeError | None = None,
    ) -> None:
        """One run, in which nobody types."""
        trace = trace_of(source, case, is_endless=bool(error and error.mistake.is_runaway))
        pictures = RunPictures(self._picture, source, trace.run).of
        self._draw(trace, pictures, source=source, wanted=wanted, error=error, begin=begin)

    def start_by_hand(self, source: str, begin: Beginning = "end") -> None:
        """With the files and variables of the open case, and with new random numbers."""
        case = self._examples[self._own_current()].case if self._examples else self._given
        self._run_by_hand(source, replace(case, typed=(), seed=Random().getrandbits(32)), begin)

    def reply(self, text: str) -> None:
        if self.by_hand and self.by_hand.is_waiting:
            case = self.by_hand.case
            typed = with_reply(case.typed, text)
            self._run_by_hand(self._source_by_hand, replace(case, typed=typed), "end")

    def resume_by_hand(self, source: str, typed: tuple[str, ...], seed: int) -> None:
        """For a host that keeps nothing from one reply to the next."""
        self._run_by_hand(source, replace(self._given, typed=typed, seed=seed), "end")

    def _run_by_hand(self, source: str, case: ConsoleCase, begin: Beginning) -> None:
        trace = trace_of(source, case)
        pictures = RunPictures(self._picture, source, trace.run).of
        self._source_by_hand = source
        error = trace.run.error and error_in_run(source, case)
        self.by_hand = replace(trace.run, error=error)
        if self._keeps_files:
            self._given = replace(self._given, files=trace.run.files)
        self._draw(trace, pictures, source=source, error=error, begin=begin, takes_replies=True)

    def change_language(self) -> None:
        """Draw the same run again, at its end."""
        self.film = self._drawing(begin="end")

    def _draw(self, *run: Any, **options: Any) -> None:
        self._drawing = partial(console_film, *run, **options)
        self.film = self._drawing()

    def handlers(self) -> views.Handlers:
        return {"case": lambda index: self.open(int(index)), "reply": self.reply}

    def tabs(self) -> Markup:
        unseen = [run.wanted for run in self._judged if not run.is_seen]
        passes = [not run.error for run in self._judged]
        current = None if self.by_hand else self._current
        return _MACROS.tabs(self._examples, unseen, passes, current) if self._examples else Markup()

    def notice_by_hand(self, passed: str = "", onwards: Markup | None = None) -> Markup | None:
        """`passed` is a program that needs no more checking."""
        if (run := self.by_hand) is None:
            return None
        if run.error:
            return views.failure_notice(run.error.message, run.error)
        if run.is_waiting:
            return views.waiting_notice(onwards)
        is_unchecked = self._examples and self._source_by_hand != passed
        ended = Message("console.try_ended" if is_unchecked else "console.ended")
        return views.notice(ended, beside=onwards)

    def of_open_case(self, verdict: Verdict) -> Verdict:
        """A failure is told for the case that is open, if it failed there too."""
        run = self._judged[self._current] if self._current < len(self._judged) else None
        first = next((each for each in self._judged if each.error), None)
        if run and run.error and run is not first:
            return Verdict.of_error(run.error, verdict_label(run.got))
        return verdict

    def _told(self, error: CodeError | None) -> CodeError | None:
        """The verdict may be about how it is written, or have better advice than its first run."""
        first = next((each.error for each in self._judged if each.error), None)
        return self._verdict.error if self._verdict is not None and error is first else error

    def _own_current(self) -> int:
        return self._current if self._current < len(self._examples) else 0


def runs_of(exercise: ProgramExercise | Project) -> ConsoleRuns:
    """Raises `BrokenExerciseError`."""
    if isinstance(exercise, Project):
        return ConsoleRuns(exercise.picture, exercise.case, keeps_files=True)
    return ConsoleRuns(exercise.picture, exercise.cases[0], exercise.expectation().runs)


def with_reply(typed: tuple[str, ...], text: str) -> tuple[str, ...]:
    """Raises `RiverError`."""
    if len(typed) >= MOST_REPLIES or len(text) > LONGEST_REPLY:
        raise RiverError(Message("console.typing_limits", most=MOST_REPLIES, longest=LONGEST_REPLY))
    return (*typed, encodable(text))
