"""What the kinds whose answer is a function have in common."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from rd_widgets.common.text import Message
from rd_widgets.execution.asking import definition_of
from rd_widgets.execution.code_errors import CodeFailedError
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.learning.exercises.exercise import BrokenExerciseError, Exercise
from rd_widgets.learning.exercises.verdict import Verdict

Function = Callable[..., object]


@dataclass(frozen=True, eq=False, kw_only=True)
class NamedFunction(Exercise):
    """Its answer is a function of its own name or, from the widget, a text that defines one."""

    def mark(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        if isinstance(answer, str) and not self.in_page:
            judge = partial(self._mark_cell, seeds=seeds)
            return self.advised(judge(answer), answer, judge)
        return self.mark_value(answer, seeds)

    def mark_value(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        try:
            if not callable(answer):
                reason = Message("exercise.not_a_function", name=self.name)
                return Verdict.failed(Mistake.NOT_A_FUNCTION, reason)
            return self._blaming_a_helper(answer, self._judged(answer, seeds))
        except CodeFailedError as failure:
            return Verdict.of_error(failure.error)
        except BrokenExerciseError as broken:
            return broken.verdict()

    @abstractmethod
    def _judged(self, function: Function, seeds: Sequence[int]) -> Verdict: ...

    def _missing(self) -> Message:
        return Message("exercise.function_missing", name=self.name)

    def _blaming_a_helper(self, answer: Function, verdict: Verdict) -> Verdict:
        """The verdict, unless it is a failure in which one of `helpers` ran and is itself wrong.

        They are tried in order, so a file lists each before those that call it.
        """
        if verdict.passed or (verdict.error and verdict.error.mistake.is_runaway):
            return verdict
        calls = [verdict.call, *(call for tried in verdict.attempts for _, call in tried.calls)]
        ran = {each for call in calls if call for each in call.functions}
        for helper in self.helpers:
            function = getattr(answer, "__globals__", {}).get(helper.name)
            if definition_of(function) in ran and not (own := helper.mark(function)):
                reason = Message(
                    "exercise.helper_fails", name=self.name, helper=helper.name, cause=own.reason
                )
                label = Message("exercise.helper_label", helper=helper.name)
                return replace(own, reason=reason, mistake_label=label, error=None)
        return verdict
