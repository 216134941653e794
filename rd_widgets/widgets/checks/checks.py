"""The widgets that answer a pupil's code: a check's verdict, and a trial of a plan."""

from collections.abc import Callable, Sequence
from functools import partial

from rd_widgets.common.markup import tag
from rd_widgets.common.text import Message, Wording, say, sentences
from rd_widgets.execution.code_errors import CodeError
from rd_widgets.execution.guard import Call
from rd_widgets.learning.exercises.exercise import Exercise
from rd_widgets.learning.exercises.verdict import Verdict
from rd_widgets.learning.plans.attempts import PlanAttempt
from rd_widgets.learning.work.store import Store
from rd_widgets.screens.tried import Tried
from rd_widgets.teaching.marking.checking import TriedScript
from rd_widgets.widgets.base.controls import show, write
from rd_widgets.widgets.checks.attempts import AttemptsView
from rd_widgets.widgets.checks.cases import cases_table
from rd_widgets.widgets.checks.listing import listing, printout
from rd_widgets.widgets.checks.panel import CoursePanel
from rd_widgets.widgets.checks.search import SearchView
from rd_widgets.widgets.checks.state_search import StateSearchView
from rd_widgets.widgets.work.bar import WorkBar


class CheckPanel(CoursePanel):
    """A verdict, with whatever evidence it has. `unsaved` tells how to save the answer."""

    def __init__(
        self,
        exercise: Exercise,
        verdict: Verdict,
        tried: TriedScript,
        store: Store,
        tries: Callable[[], Tried] | None = None,
        *,
        unsaved: Message | None = None,
    ) -> None:
        super().__init__()
        controls = self.controls
        self._verdict, self._objection = verdict, tried.objection
        self._tries = None
        self._search: SearchView | StateSearchView | None = None
        if verdict.searches:
            self._search = SearchView(self, verdict.searches)
        elif verdict.state_searches:
            self._search = StateSearchView(self, verdict.state_searches)
        self._code = controls.html(css="rd-listing rd-follows")
        self._printed = controls.html(css="rd-printed rd-follows")
        parts = [WorkBar(self, store, self.prompt, tries).widget]
        if unsaved:
            parts.append(controls.html(unsaved, css="rd-note"))
        if tried.objection:
            warning = Message("check.not_markable", reason=tried.objection)
            parts.append(controls.html(warning, css="rd-warning"))
        if exercise.puzzle and exercise.puzzle.brief:
            parts.append(controls.html(exercise.puzzle.brief, css="rd-brief"))
        if verdict.cases:
            parts.append(controls.html(lambda: cases_table(verdict.cases), css="rd-cases"))
        parts += [self._code, self._printed]
        if verdict.attempts:
            told = next((each for each in verdict.attempts if not each.passed), None)
            if verdict.reason == verdict.attempts[0].reason:
                told = verdict.attempts[0]
            self._tries = AttemptsView(self, verdict.attempts, told)
        parts += [view.widget for view in (self._tries, self._search) if view]
        if tried.script and not verdict.error and (file := exercise.download(tried.script)):
            name, download = file[0], partial(self.bridge.download, *file)
            parts.append(
                controls.box(controls.button(Message("check.download", file=name), download))
            )
        self.lay_out(*parts)

    def refresh(self) -> None:
        verdict = self._verdict
        if self._objection:
            word, tone = Message("check.not_ready"), "unsure"
        elif verdict.passed:
            word, tone = Message("check.passed"), "good"
        else:
            word, tone = Message("check.not_yet"), "bad"
        self.show_prompt(tag("b", word, " "), verdict.reason, tone=tone)
        for view in (self._tries, self._search):
            if view:
                view.show()
        if self._search:
            self._show_call(self._search.trace.call, self._search.trace.error)
        else:
            self._show_call(verdict.call or Call(), verdict.error)

    def in_words(self) -> Wording:
        if self._objection:
            warning = Message("check.not_markable", reason=self._objection)
            return sentences(Message("check.not_ready"), warning)
        return self._verdict.in_full

    def picture(self) -> str | None:
        return next((tried.result._repr_svg_() for tried in self._verdict.attempts), None)

    def _show_call(self, call: Call, error: CodeError | None) -> None:
        lines = error.lines if error and not self._tries else ()  # a replay has its own listing
        code = listing(call.functions, lines, faulty=True) if lines else ""
        write(self._code, code)
        show(self._code, code)
        write(self._printed, printout(call.printed))
        show(self._printed, call.printed)


class TrialPanel(CoursePanel):
    """A plan's `attempts` under one sentence that sums them up. It has `passed` if they all did."""

    def __init__(self, attempts: Sequence[PlanAttempt], summary: Wording) -> None:
        super().__init__()
        self.attempts, self.summary = tuple(attempts), str(summary)
        self.passed = all(tried.passed for tried in attempts)
        self._tries = AttemptsView(
            self, attempts, attempts[0] if summary == attempts[0].reason else None
        )
        self.lay_out(self.prompt, self._tries.widget)

    def refresh(self) -> None:
        self.show_prompt(self.summary, tone="good" if self.passed else "bad")
        self._tries.show()

    def in_words(self) -> Wording:
        failures = (
            say("attempt.labelled", label=each.label, reason=each.reason)
            for each in self.attempts
            if each.label and not each.passed and str(each.reason) != self.summary
        )
        return "\n".join([self.summary, *failures])

    def picture(self) -> str:
        return self.attempts[0].result._repr_svg_()
