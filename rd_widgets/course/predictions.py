"""Predictions: a pupil locks in one option, and the truth is then found by running the thing."""

from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from io import StringIO

from rd_widgets.course.exercise import Exercise, Verdict
from rd_widgets.execution.sources import run_source
from rd_widgets.phrases import listed
from rd_widgets.plans.attempts import Attempt
from rd_widgets.plans.trials import Trial, as_it_stands


@dataclass(frozen=True, kw_only=True)
class Prediction(Exercise):
    """A question about a `program` on the puzzle, or about some `code`.

    `read` picks the true option from the program's attempts. Without it, the true option is what
    the code prints, with spaces between the lines.
    """

    question: str
    options: tuple[str, ...]
    why: str
    code: str = ""
    program: str = ""
    trial: Trial = as_it_stands
    read: Callable[[tuple[Attempt, ...]], str] | None = None

    def mark(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        if answer not in self.options:
            sentence = f"Choose one of {listed(map(repr, self.options), 'or')}."
            return Verdict(False, sentence, "no prediction")
        attempts = tuple(self.trial(self.program, self.river())) if self.program else ()
        truth = self.read(attempts) if self.read else self._printed()
        if answer == truth:
            return Verdict(True, self.why, attempts=attempts)
        message = f'The answer is "{truth}". {self.why}'
        return Verdict(False, message, f"predicted {answer}", attempts=attempts)

    def _printed(self) -> str:
        with redirect_stdout(StringIO()) as printed:
            run_source(self.code)
        return " ".join(printed.getvalue().split())
