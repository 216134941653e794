"""Predictions: a pupil locks in one option, and the truth is then found by running the thing."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rd_widgets.common.text import Message
from rd_widgets.execution.guard import run_guarded
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.execution.sources import run_source
from rd_widgets.learning.courses.exercise import Exercise
from rd_widgets.learning.courses.verdict import Verdict
from rd_widgets.learning.plans.attempts import Attempt
from rd_widgets.learning.plans.trials import Trial, as_it_stands


@dataclass(frozen=True, kw_only=True)
class Prediction(Exercise):
    """A question about a `program` on the puzzle, or about some `code`.

    `read` picks the true option's id from the program's attempts. Without it, that id is what the
    code prints, with spaces between the lines.
    """

    kind = "prediction"

    question: str
    options: Mapping[str, str]  # the words for each id. Only the id is stored.
    why: str
    code: str = ""
    program: str = ""
    trial: Trial = as_it_stands
    read: Callable[[tuple[Attempt, ...]], str] | None = None

    def mark(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        """The answer is an option's id or, as a teacher would type it, its words."""
        chosen = next((id for id, words in self.options.items() if answer in (id, words)), None)
        if chosen is None:
            reason = Message("exercise.choose_an_option", options=map(repr, self.options.values()))
            return Verdict.failed(Mistake.NO_PREDICTION, reason)
        return self._judged(chosen)

    def _judged(self, chosen: str) -> Verdict:
        attempts = tuple(self.trial(self.program, self.river())) if self.program else ()
        truth = self.read(attempts) if self.read else self._printed()
        return self._compared(chosen, truth, attempts=attempts)

    def _compared(self, chosen: str, truth: str, **evidence: Any) -> Verdict:
        if chosen == truth:
            return Verdict(True, self.why, **evidence)
        reason = Message("exercise.true_option", option=self.options[truth], why=self.why)
        label = Message("exercise.predicted", option=self.options[chosen])
        return Verdict(False, reason, label, **evidence)

    def _printed(self) -> str:
        return " ".join(run_guarded(run_source, self.code).printed.split())


def literal_options(*values: str) -> dict[str, str]:
    """Options that are the same in any language, such as numbers or what some code prints."""
    return {value: value for value in values}
