"""One pupil at one exercise whose answer is text: the draft, the help and the last run."""

from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.exercises.exercise import Exercise
from rd_widgets.learning.exercises.verdict import Verdict
from rd_widgets.learning.exercises.whole_program import WholeProgram
from rd_widgets.learning.work.attempts import Help
from rd_widgets.learning.work.exercise_work import editor_of
from rd_widgets.learning.work.standing import passed_text
from rd_widgets.learning.work.store import Store
from rd_widgets.teaching.marking.checking import judged


class Answering:
    """Hints count from 1. After the author's own come the answer's lines, to put in order."""

    def __init__(self, store: Store, course: Course, exercise: Exercise) -> None:
        self.exercise = exercise
        self.is_order = isinstance(exercise, WholeProgram) and exercise.is_order
        self.offers_model = not course.lesson_of(exercise.name).is_test
        self.lines = exercise.lines_to_order() if isinstance(exercise, WholeProgram) else ()
        starter = exercise.starter.rstrip("\n")
        if self.is_order and starter == "\n".join(self.lines):  # they wait below the program
            starter = ""
        self.editor = editor_of(store, course, exercise, starter)
        self.open_hint = 0
        self.is_sorting = self.is_order
        self.shows_model = False
        self.verdict: Verdict | None = None
        self.text_run = ""  # that the verdict is about
        self._unsaved_run: Verdict | None = None

    @property
    def hint_count(self) -> int:
        """With no hint of its own, an exercise offers its lines only if its file says so."""
        exercise = self.exercise
        is_offered = exercise.hints or (
            isinstance(exercise, WholeProgram) and exercise.hands_out_lines
        )
        return len(exercise.hints) + bool(is_offered and len(self.lines) > 1 and not self.is_order)

    @property
    def hints_given(self) -> int:
        return min(self.editor.work.help.hints, self.hint_count)

    @property
    def is_lines_hint_open(self) -> bool:
        return self.open_hint > len(self.exercise.hints)

    @property
    def passed_text(self) -> str:
        return passed_text(self.editor.work, self.exercise)

    @property
    def model_answer(self) -> str:
        """It is empty until the pupil has passed, in a test or a contest, and in a pupils' copy."""
        is_earned = self.passed_text and self.offers_model
        return (self.exercise.answer or "").rstrip("\n") if is_earned else ""

    def run(self) -> Verdict:
        """Judge the text that is shown. `save` keeps the result."""
        self.text_run = self.model_answer if self.shows_model else self.editor.text
        self.verdict = judged(self.exercise, self.text_run)
        self._unsaved_run = None if self.shows_model else self.verdict
        return self.verdict

    def save(self) -> None:
        """Keep the last run, or else what has been typed."""
        verdict, self._unsaved_run = self._unsaved_run, None
        if verdict is None:
            self.editor.type(self.editor.text)
        else:
            self.editor.run(self.text_run, verdict.passed, verdict.reason)

    def next_hint(self) -> None:
        """Open one more hint or, when there is none, the last one again."""
        self.editor.take_help(Help(hints=min(self.hints_given + 1, self.hint_count)))
        self.open_hint = self.hints_given

    def read_hint(self, number: int) -> None:
        """Open a hint that has been given, or none with 0."""
        self.open_hint = min(number, self.hints_given)

    def sort_lines(self, is_wanted: bool) -> None:
        """Change between typing and putting lines in order, once the last hint has been given."""
        is_given = is_wanted and self.hints_given > len(self.exercise.hints)
        if is_given:
            self.editor.put(self.editor.text)  # the lines are about to take its place
            self.editor.take_help(Help(lines=True))
        self.is_sorting, self.open_hint = self.is_order or is_given, 0

    def show_model(self, is_wanted: bool) -> None:
        self.shows_model = is_wanted and bool(self.model_answer)
        self.verdict, self.open_hint = None, 0
        if self.shows_model:
            self.editor.take_help(Help(model=True))

    def start_again(self) -> None:
        self.verdict = None
        self.editor.put(self.editor.starter)

    def bring_back(self, text: str) -> None:
        """Go on with one of the pupil's tries."""
        self.verdict, self.is_sorting, self.shows_model = None, self.is_order, False
        self.editor.choose(text)
