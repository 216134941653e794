"""One pupil at one exercise whose answer is text: the draft, the hints and the last run."""

from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.exercises.exercise import Exercise
from rd_widgets.learning.exercises.kinds.mission import Mission
from rd_widgets.learning.exercises.kinds.order import OrderMission
from rd_widgets.learning.exercises.kinds.written import WrittenAnswer
from rd_widgets.learning.exercises.verdict import Verdict
from rd_widgets.learning.work.store import Store
from rd_widgets.teaching.marking.checking import unseen_failure
from rd_widgets.widgets.missions.saved_answer import SavedAnswer


class Answering:
    """Hints count from 1. If a mission has any, the last is its answer's lines to order."""

    def __init__(self, store: Store, course: Course, exercise: Exercise) -> None:
        self.exercise = exercise
        self.is_order = isinstance(exercise, OrderMission)
        self._is_in_test = course.lesson_of(exercise.name).is_test
        self.lines = exercise.lines_to_order() if isinstance(exercise, Mission) else ()
        starter = exercise.starter.rstrip("\n")
        if self.is_order and starter == "\n".join(self.lines):  # they wait below the program
            starter = ""
        self.draft = SavedAnswer(store, course, exercise.name, starter)
        self.hints_given = 0
        self.open_hint = 0
        self.is_sorting = self.is_order
        self.shows_model = False
        self.verdict: Verdict | None = None
        self.text_run = ""  # that the verdict is about

    @property
    def hint_count(self) -> int:
        hints = len(self.exercise.hints)
        return hints + (len(self.lines) > 1 and not self.is_order) if hints else 0

    @property
    def is_lines_hint_open(self) -> bool:
        return self.open_hint > len(self.exercise.hints)

    @property
    def model_answer(self) -> str:
        """It is empty until the pupil has passed, in a test, and in a copy that has none."""
        is_earned = self.draft.passed_text and not self._is_in_test
        return (self.exercise.answer or "").rstrip("\n") if is_earned else ""

    def run(self) -> Verdict:
        """Judge the text that is shown, as marking will. `save` keeps the result."""
        self.text_run = self.model_answer if self.shows_model else self.draft.text
        self.verdict = self.exercise.mark(self.text_run)
        if self.verdict and (failure := unseen_failure(self.exercise, self.text_run)) is not None:
            self.verdict = failure
        return self.verdict

    def save(self) -> None:
        """Keep the draft, as a pass if it has just passed. A written answer needs no run."""
        if isinstance(self.exercise, WrittenAnswer):
            self.draft.save(self.draft.text, passed=self.exercise.mark(self.draft.text).passed)
            return
        is_judged = not self.shows_model and self.text_run == self.draft.text
        self.draft.save(self.draft.text, passed=is_judged and bool(self.verdict))

    def next_hint(self) -> None:
        """Open one more hint or, when there is none, the last one again."""
        self.hints_given = min(self.hints_given + 1, self.hint_count)
        self.open_hint = self.hints_given

    def read_hint(self, number: int) -> None:
        """Open a hint that has been given, or none with 0."""
        self.open_hint = min(number, self.hints_given)

    def sort_lines(self, is_wanted: bool) -> None:
        """Change between typing and putting lines in order, once the last hint has been given."""
        is_offered = self.hints_given > len(self.exercise.hints)
        self.is_sorting = self.is_order or (is_wanted and is_offered)
        self.open_hint = 0

    def show_model(self, is_wanted: bool) -> None:
        self.shows_model = is_wanted and bool(self.model_answer)
        self.verdict, self.open_hint = None, 0

    def start_again(self) -> None:
        self._replace(self.draft.starter)

    def take_passed_back(self) -> None:
        if self.draft.passed_text:
            self.is_sorting = self.is_order
            self._replace(self.draft.passed_text)

    def _replace(self, text: str) -> None:
        self.verdict = None
        self.draft.save(text)
