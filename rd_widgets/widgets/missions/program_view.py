"""An exercise whose answer is a program that asks and prints, and a pupil's own project."""

from markupsafe import Markup

from rd_widgets.common.markup import tag
from rd_widgets.common.templates import Macros
from rd_widgets.common.text import Message
from rd_widgets.learning.course_files.briefs import markdown_html
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.exercises.kinds.program import ProgramExercise
from rd_widgets.learning.exercises.kinds.project import Project
from rd_widgets.learning.exercises.verdict import Verdict
from rd_widgets.learning.work.scratch import KeptFiles
from rd_widgets.learning.work.store import Store
from rd_widgets.screens import views
from rd_widgets.screens.console_runs import runs_of
from rd_widgets.screens.film import Film
from rd_widgets.screens.river_films import Beginning
from rd_widgets.widgets.missions.typed_view import TypedView

_MACROS = Macros(__name__, run_button=views.run_button)


class _ConsoleView(TypedView):
    def __init__(self, store: Store, course: Course, exercise: ProgramExercise | Project) -> None:
        super().__init__(store, course, exercise)
        self._console = runs_of(exercise)

    def regions(self) -> views.Regions:
        return super().regions() | {"rivers": self._console.tabs()}

    def film(self) -> Film:
        return self._console.film

    def handlers(self) -> views.Handlers:
        return {**super().handlers(), **self._console.handlers()}

    def change_language(self) -> None:
        self._console.change_language()

    def _try_by_hand(self, begin: Beginning = "end") -> None:
        work = self._work
        text = work.model_answer if work.shows_model else work.editor.text
        self._console.start_by_hand(text, begin)

    def _clear_runs(self) -> None:
        self._console.clear()

    def _notice(self) -> Markup:
        work, passed = self._work, self._passed_text()
        onwards = views.next_button() if passed else None
        checked = work.model_answer if work.shows_model else passed
        return self._console.notice_by_hand(checked, onwards) or super()._notice()

    def _evidence(self) -> Markup:
        return Markup()


class ProgramView(_ConsoleView):
    """Run tries every case."""

    _exercise: ProgramExercise

    def handlers(self) -> views.Handlers:
        return {**super().handlers(), "by_hand": lambda _: self._try_by_hand()}

    def _run(self, begin: Beginning) -> None:
        super()._run(begin)
        assert self._work.verdict is not None
        self._console.load(self._work.verdict, self._work.text_run, begin)

    def _brief(self) -> Markup:
        exercise = self._exercise
        text, demands = markdown_html(exercise.brief, exercise.folder), exercise.demands()
        return views.brief(text, goals=demands) if text or demands else Markup()

    def _run_buttons(self) -> Markup:
        asks = any(case.typed for case in self._exercise.cases)
        return _MACROS.run_buttons(asks, any(r.draws for r in self._exercise.expectation().runs))

    def _as_told(self, verdict: Verdict) -> Verdict:
        return self._console.of_open_case(verdict)

    def _invitation(self) -> Message:
        if any(case.typed for case in self._exercise.cases):
            return Message("console.invite_typed")
        return Message("screen.invite_run")


class ProjectView(_ConsoleView):
    """Run lets the pupil type, and handing in has a button of its own."""

    _exercise: Project

    def __init__(self, store: Store, course: Course, exercise: Project) -> None:
        super().__init__(store, course, exercise)
        self._own_runs = self._console
        self._files = KeptFiles(store, course, exercise.name)
        self.follow()

    def save(self) -> None:
        super().save()
        self._files.save(self._own_runs.changed_files)

    def follow(self) -> None:
        super().follow()
        if (files := self._files.news()) is not None:
            self._own_runs.set_files(files)

    def handlers(self) -> views.Handlers:
        return {
            **super().handlers(),
            "run": lambda _: self._try_by_hand(),
            "step": lambda _: self._try_by_hand("step"),
            "hand_in": lambda _: self._hand_in(),
            "reset_files": lambda _: self._console.set_files({}),
        }

    def _clear_runs(self) -> None:
        """The model answer must not read or change the pupil's files."""
        self._console = runs_of(self._exercise) if self._work.shows_model else self._own_runs
        super()._clear_runs()

    def _hand_in(self) -> None:
        self._run("end")
        self._console.clear()

    def _brief(self) -> Markup:
        project = self._exercise
        text, rubric = markdown_html(project.brief, project.folder), project.rubric_html()
        task = tag(
            "div",
            text,
            views.goals(list(project.goal.demands())),
            rubric,
            css="rd-prose rd-project",
        )
        return views.brief(task)

    def _run_buttons(self) -> Markup:
        return _MACROS.project_buttons(not self._work.shows_model, self._console.changed_files)

    def _notice(self) -> Markup:
        work, verdict = self._work, self._work.verdict
        if self._console.by_hand or work.shows_model:
            return super()._notice()
        if verdict is not None and not verdict.passed:
            why = Message("project.first_files") if self._console.changed_files else None
            return views.failure_notice(verdict.reason, verdict.error, why)
        if handed_in := work.passed_text if verdict is None else work.text_run:
            id = "project.handed_in" if handed_in == work.editor.text else "project.changed_since"
            # It is not yet called right.
            return views.notice(Message(id), tone="neutral", beside=views.next_button())
        return super()._notice()
