"""A pupil's own tests: a function of asserts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from rd_widgets.common.text import Message
from rd_widgets.execution.asking import ask
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.execution.places import Outside
from rd_widgets.learning.course_files.exercise_file import ExerciseFile
from rd_widgets.learning.exercises.named_function import Function, NamedFunction
from rd_widgets.learning.exercises.verdict import Case, Verdict


@dataclass(frozen=True, eq=False, kw_only=True)
class TestsExercise(NamedFunction):
    """It must let `model` through, and catch each of the `broken` functions."""

    kind = "tests"
    bundled_keys = ("model", "broken")

    model: Function
    broken: Mapping[str, Function]  # by a clue to what is wrong

    @classmethod
    def read(cls, file: ExerciseFile) -> Self:
        return cls(**file.shared, model=file.hook("model"), broken=file.hook("broken"))

    def _judged(self, function: Function, seeds: Sequence[int]) -> Verdict:
        call = ask(function, Outside(self.model), needs_value=False)
        if error := call.error:
            if error.mistake is Mistake.ASSERT_FAILED:
                error = error._replace(reason=Message("exercise.test_is_wrong"))
            return Verdict.of_error(error, call=call)
        caught, let_through = Message("exercise.caught"), Message("exercise.let_through")
        rows = [Case(Message("exercise.right_function"), let_through, let_through, True)]
        missed = []
        for number, (clue, broken) in enumerate(self.broken.items(), 1):
            is_caught = self._catches(function, broken)
            tried = Message("exercise.broken_function", number=number)
            rows.append(Case(tried, caught, caught if is_caught else let_through, is_caught))
            if not is_caught:
                missed.append(Message("exercise.bug_not_caught", number=number, clue=clue))
        if missed:
            return Verdict.failed(Mistake.BUG_NOT_CAUGHT, missed[0], cases=tuple(rows))
        return Verdict(True, Message("exercise.catches_all"), cases=tuple(rows))

    def _catches(self, test: Function, broken: Function) -> bool:
        """A test that fails although it met no wrong value has caught nothing."""
        differences = []

        def compared(*arguments: object) -> object:
            differences.append(True)  # until both have answered
            value = broken(*arguments)
            differences[-1] = value != self.model(*arguments)
            return value

        return bool(ask(test, Outside(compared), needs_value=False).error) and any(differences)
