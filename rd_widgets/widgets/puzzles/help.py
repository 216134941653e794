"""A puzzle's hints and model answer. Whatever would cost a star asks first."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from markupsafe import Markup

from rd_widgets.common.markup import html, tag, with_english
from rd_widgets.common.text import Message, Wording, say
from rd_widgets.learning.work.store import Store
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.puzzles.stars import MOST_STARS
from rd_widgets.puzzles.walkthrough import walkthrough
from rd_widgets.rules.cards import Program
from rd_widgets.widgets.base.background import BackgroundTask
from rd_widgets.widgets.base.controls import Action, show, write
from rd_widgets.widgets.base.panel import Panel
from rd_widgets.widgets.parts.draft import Draft
from rd_widgets.widgets.parts.focus import HINT, SAFE_ANSWER
from rd_widgets.widgets.parts.pending_question import Question
from rd_widgets.widgets.parts.question import QuestionView
from rd_widgets.widgets.puzzles.workspace import FoundHint, PuzzleWorkspace

if TYPE_CHECKING:
    from rd_widgets.puzzles.solver import Hint


class _Advice(NamedTuple):
    words: Markup
    at: int | None = None  # the index of the slot to act on


class PuzzleHelp:
    """`buttons` ask, `messages` answer, and `history` has every hint so far.

    `point_at` is called before anything is shown, with the index of the slot that it is about.
    """

    def __init__(
        self,
        panel: Panel,
        workspace: PuzzleWorkspace,
        store: Store,
        point_at: Callable[[int | None], object],
    ) -> None:
        self._panel, self._workspace, self._store = panel, workspace, store
        self._point_at = point_at
        self._search = BackgroundTask(panel, workspace.help_subject)
        self._advise: Callable[[Draft], _Advice | None] = lambda _: None
        self._question: Question | None = None
        controls = panel.controls
        self._advice_view = controls.html(css="rd-advice rd-hidden")
        self._question_view = QuestionView(controls)
        self._hint = controls.button("", self._ask_for_hint, css="rd-hint")
        self._model = controls.button(Message("puzzle_widget.model_answer"), self._ask_for_model)
        self.buttons = self._hint, self._model
        self.messages = self._advice_view, self._question_view.widget
        self.history = controls.html(css="rd-words")

    def take_hint_now(self) -> "Hint":
        """The next hint, for a program, which cannot be asked questions."""
        self.interrupt()
        return self._show_hint(self._workspace.hint_search()(None))

    def interrupt(self) -> None:
        """Drop a search or a question, which was about things as they were."""
        self._search.cancel()
        self._question = None

    def clear(self) -> None:
        """Drop the advice too."""
        self.interrupt()
        self._advise = lambda _: None

    def slot_to_go_on_in(self, before: Draft, edited: int | None) -> int | None:
        """Where a hint goes on, if an edit in the slot `edited` has just done a step of it."""
        draft = self._workspace.editor.draft
        if edited is None or draft.lacks_choice(edited):
            return None
        was, now = self._advise(before), self._advise(draft)
        return now.at if was and now and was.at == edited != now.at else None

    def show(self, *, is_editing: bool, is_solved: bool) -> None:
        """Advice is shown only beside a program that it is true of."""
        workspace = self._workspace
        advice = self._advise(workspace.editor.draft) if is_editing else None
        write(self._advice_view, advice and advice.words)
        show(self._advice_view, advice)
        self._question_view.show(self._question)
        show(self._model, is_solved)
        if self._search.is_running:
            self._hint.description = say("puzzle_widget.thinking")
        else:
            label = "puzzle_widget.hint_again" if workspace.work.hints else "puzzle_widget.hint"
            self._hint.description = say(label, count=workspace.work.hints)
        lines = [tag("p", _numbered(*each)) for each in workspace.earlier_hints]
        write(self.history, html(*lines) or Message("puzzle_widget.no_hints_yet"))

    def _ask_for_hint(self) -> None:
        def offer(found: FoundHint) -> None:
            take = partial(self._show_hint, found)
            self._ask_if_it_costs(found.after.cards_given, "puzzle_widget.card_costs", take)

        self._store.reload()
        if not self._search.is_running:
            self._search.start(self._workspace.hint_search(), offer)

    def _ask_for_model(self) -> None:
        find = partial(self._search.start, self._workspace.find_model_answer, self._show_model)
        self._store.reload()
        self._ask_if_it_costs(MOST_STARS, "puzzle_widget.model_costs", find)

    def _ask_if_it_costs(self, cards_given: int, question_id: str, go_on: Action) -> None:
        self._question = None
        if (left := self._workspace.stars_left_after(cards_given)) is None:
            go_on()
            return
        subject = self._workspace.help_subject()

        def answer(is_yes: bool) -> None:
            self._question = None
            self._panel.guide_focus(HINT)
            if is_yes and self._workspace.help_subject() == subject:
                go_on()

        answers = {
            Message("puzzle_widget.show_me"): partial(answer, True),
            Message("puzzle_widget.not_now"): partial(answer, False),
        }
        self._question = Question(Message(question_id, stars=left), answers)
        self._panel.guide_focus(SAFE_ANSWER)

    def _show_hint(self, found: FoundHint) -> "Hint":
        hint = self._workspace.take_hint(found)
        asked_about = self._workspace.editor.draft
        advise = partial(_advice_from, hint, asked_about)
        advice = advise(asked_about)
        self._point_at(advice.at if advice else None)
        self._advise = advise
        return hint

    def _show_model(self, program: Program) -> None:
        self._workspace.count_model_answer()
        self._point_at(None)
        self._advise = lambda _: _Advice(_model_answer(self._workspace.puzzle, program))


def _advice_from(hint: "Hint", asked_about: Draft, draft: Draft) -> _Advice | None:
    """What is left of a hint, for the draft as it is now."""
    if hint.task:
        step = hint.task.next_step(draft.cards)
        return _Advice(_numbered(hint.number, step.words), step.at) if step else None
    is_true = draft == asked_about or hint.number <= len(draft.puzzle.hints)
    return _Advice(_numbered(hint.number, hint.reason), hint.index) if is_true else None


def _model_answer(puzzle: Puzzle, program: Program) -> Markup:
    """In notation, and then how to click any card that wastes a plank."""
    from rd_widgets.puzzles.solver.tasks import PlayCard

    plays = (PlayCard(puzzle, program.cards[:at], card) for at, card in enumerate(program.cards))
    heading = tag("b", Message("puzzle_widget.model_answer_heading"))
    notes = (tag("p", play.words) for play in plays if play.wasting)
    return html(heading, walkthrough(puzzle, program), *notes)


def _numbered(number: int, words: Wording) -> Markup:
    label = Message("puzzle_widget.hint_number", number=number)
    return with_english(lambda: html(tag("b", label, " "), words))
