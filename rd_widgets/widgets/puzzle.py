"""The puzzle widget: click a program together, run it, and watch."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from rd_widgets.drawing.highlights import fault_highlights
from rd_widgets.drawing.markup import tag
from rd_widgets.drawing.overlays import OVERLAYS
from rd_widgets.editing.draft import Draft
from rd_widgets.editing.program_editor import ProgramEditor
from rd_widgets.editing.puzzle_workspace import PuzzleWorkspace
from rd_widgets.errors import ProgramError, RiverError
from rd_widgets.narration import narrate
from rd_widgets.progress.store import Store
from rd_widgets.puzzle.model import Puzzle
from rd_widgets.puzzle.runs import Result
from rd_widgets.puzzle.walkthrough import walkthrough
from rd_widgets.rules.cards import WAIT, Program, cards_in_hand
from rd_widgets.rules.events import Event, Revealed
from rd_widgets.widgets import puzzle_status
from rd_widgets.widgets.controls import show, write
from rd_widgets.widgets.panel import BackgroundTask, Panel
from rd_widgets.widgets.parts.board import BoardView
from rd_widgets.widgets.parts.drawer import Drawer, OverlayPicker, Tab
from rd_widgets.widgets.parts.focus import next_to_press
from rd_widgets.widgets.parts.hand import HandView, ReserveView
from rd_widgets.widgets.parts.program_text import ProgramText
from rd_widgets.widgets.parts.replay import Replay
from rd_widgets.widgets.parts.slots import SlotsView
from rd_widgets.widgets.parts.work import WorkView

if TYPE_CHECKING:
    from rd_widgets.solver.hinting import Hint

_OVERLAYS = list(OVERLAYS)[:4]  # the others would give the answer away


class PuzzlePanel(Panel):
    """One puzzle. From a cell, read or set `program` and `result`, or call `run` and `hint`."""

    def __init__(self, puzzle: Puzzle, store: Store, starter: object = "") -> None:
        self._workspace = workspace = PuzzleWorkspace(puzzle, store, starter)
        super().__init__()
        self.puzzle = puzzle
        self._watched: Result | None = None  # the run on the board; None while editing
        self._stars = workspace.work.stars  # lags behind, so as not to tell the end of a run early
        self._background = BackgroundTask(self)
        controls, edit = self.controls, self._edit
        self._heading = controls.html(css="rd-heading")
        self._board = BoardView(self, partial(edit, ProgramEditor.click, guide=True))
        self._replay = Replay[Event](self, self._board, puzzle.position, on_use=self._watch)
        self._overlay = OverlayPicker(controls, _OVERLAYS)
        self._hand = HandView(controls, partial(edit, ProgramEditor.place, guide=True))
        self._reserve = ReserveView(
            controls,
            partial(edit, ProgramEditor.pick, guide=True),
            partial(edit, ProgramEditor.waste_plank, guide=True),
        )
        self._slots = SlotsView(controls, puzzle, partial(edit, ProgramEditor.select))
        self._text = ProgramText(controls, self._load)
        self._work = WorkView(self, store, self._take_up_stored_work)
        self._drawer = Drawer(
            controls,
            {
                "program": Tab("Program", self._text.widget),
                "work": Tab("My work", self._work.widget),
            },
        )
        self._advice = controls.html(css="rd-advice rd-hidden")
        self._hint = controls.button("Hint", self._ask_for_hint, css="rd-hint")
        self._model = controls.button("Model answer", self._ask_for_model_answer)
        tools = controls.box(
            controls.button(
                "⇠ Earlier", partial(edit, ProgramEditor.shift, -1), tip="Move the card earlier"
            ),
            controls.button(
                "Later ⇢", partial(edit, ProgramEditor.shift, 1), tip="Move the card later"
            ),
            controls.button(
                "Delete", partial(edit, ProgramEditor.delete), tip="Take the card back"
            ),
            controls.button("Undo", partial(edit, ProgramEditor.undo)),
            controls.button("Redo", partial(edit, ProgramEditor.redo)),
            controls.button(
                "Reset", partial(edit, ProgramEditor.load, workspace.starter), tip="Start again"
            ),
            *(self._hint, self._model),
            css="rd-row rd-tools",
        )
        left = self._board.widget, self._replay.widget, self._overlay.widget
        right = (
            self.prompt,
            self._hand.widget,
            self._reserve.widget,
            self._slots.widget,
        )
        self.lay_out(
            self._heading,
            self._work.warning,
            controls.columns(left, (*right, tools, self._advice)),
            self._drawer.widget,
        )

    @property
    def program(self) -> Program:
        """The cards in the slots, up to the first empty one. Set it to notation or Python lists."""
        return self._workspace.editor.draft.program

    @program.setter
    def program(self, written: object) -> None:
        self._load(written)
        self.act(lambda: None)

    @property
    def result(self) -> Result:
        """What `program` does. Set it to a result of this puzzle to see how that run ended."""
        return self._workspace.result

    @result.setter
    def result(self, result: Result) -> None:
        if not isinstance(result, Result) or result.position.board != self.puzzle.position.board:
            raise RiverError("Set result to what this puzzle's run(...) returned.")
        cards = [e.cards[self.puzzle.you] for e in result.events if isinstance(e, Revealed)]
        self._load(Program.of([c for c in cards if c != WAIT], self.puzzle.hand.per_round))
        self._watch()
        self.act(lambda: self._replay.timeline.seek(len(result.events)))

    def run(self) -> Result:
        """Play the program on the board from the start, as the Run button does."""
        self._stop_watching()
        self._watch()
        self.act(self._replay.play)
        return self.result

    def hint(self) -> "Hint":
        """The next hint, as the Hint button gives it."""
        hint = self._workspace.take_hint(self._workspace.find_hint())
        self.act(lambda: self._show_hint(hint))
        return hint

    def picture(self) -> str:
        return self.puzzle._repr_svg_()

    def refresh(self) -> None:
        workspace, editor, you = self._workspace, self._workspace.editor, self.puzzle.you
        if self._watched:
            self._show_run(self._watched)
        else:
            self._show_draft(editor)
        chooser = None if self._watched else editor.chooser
        position = self._replay.timeline.position if self._watched else editor.position
        round = () if editor.cursor is None else editor.draft.round_of(editor.cursor)
        used = [card.name for at in round if (card := editor.draft.cards[at])]
        hand = [c for c in cards_in_hand(you, position.seats) if c.name in self.puzzle.cards]
        self._hand.show(hand, used)
        self._reserve.show(you, position.reserves[you], position.supply, chooser)
        self._text.show(editor.draft)
        workspace.save()  # after the board, so that a slow disk does not hold up the picture
        self._work.show()
        write(self._heading, puzzle_status.heading(self.puzzle, self._stars))
        show(self._model, self._stars)
        taken = f" ({workspace.work.hints})" if workspace.work.hints else ""
        self._hint.description = "Thinking…" if self._background.is_running else f"Hint{taken}"

    def _show_draft(self, editor: ProgramEditor) -> None:
        chooser = editor.chooser
        overlay = self._overlay.highlights(editor.position, self.puzzle.you)
        self._board.show(editor.position, (*overlay, *(chooser.highlights if chooser else ())))
        prompt, tone = puzzle_status.editing_prompt(editor)
        self.say(prompt, tone=tone)
        self._slots.show(editor.draft, editor.cursor)
        self._replay.show_controls()
        self._drawer.show(editor.position, editor.events)

    def _show_run(self, result: Result) -> None:
        timeline = self._replay.timeline
        is_over = timeline.at_end and not self._replay.is_playing
        faults = fault_highlights(result.faults if is_over else ())
        self._replay.show((*self._overlay.highlights(timeline.position, self.puzzle.you), *faults))
        if is_over:
            self._stars = self._workspace.work.stars
            verdict = puzzle_status.verdict(self.puzzle, result, self._workspace.stars_for(result))
            self.say(verdict, tone="good" if result.solved else "bad")
        else:
            self.say(narrate(timeline.shown[-1]) if timeline.at else "This is the start.")
        self._slots.show(self._workspace.editor.draft, None, timeline.revealed)
        self._drawer.show(timeline.position, timeline.shown, result.message if is_over else "")

    def _edit(self, change: Callable[..., object], *arguments: object, guide: bool = False) -> None:
        """Apply one of `ProgramEditor`'s methods."""
        self._check_owner()
        editor = self._workspace.editor
        before = editor.draft
        self._stop_watching()
        change(editor, *arguments)
        if editor.draft != before:
            self._background.cancel()  # a hint for the old program would mislead
        if guide:
            self.guide_focus(next_to_press(editor.chooser, is_done=editor.cursor is None))

    def _load(self, written: object) -> None:
        self._edit(ProgramEditor.load, Draft.read(self.puzzle, written))

    def _watch(self) -> None:
        if self._watched:
            return
        self._check_owner()
        if not any(self._workspace.editor.draft.cards):
            raise RiverError("There is nothing to run yet. Pick a card first.")
        try:
            self._watched = self._workspace.result
        except ProgramError as error:
            raise ProgramError(f"Mend the card marked ! first. In {error}") from None
        self._workspace.record(self._watched)
        self._replay.load(self.puzzle.position, self._watched.events)

    def _stop_watching(self) -> None:
        self._watched = None
        self._stars = self._workspace.work.stars
        self._replay.load(self.puzzle.position, ())

    def _check_owner(self) -> None:
        if self._workspace.has_changed_hands:
            self._take_up_stored_work()
            raise RiverError(
                "The work here was cleared or swapped, so the puzzle has started afresh."
            )

    def _take_up_stored_work(self) -> None:
        before = self._workspace.work
        self._workspace.take_up_stored_work()
        if self._workspace.work != before:
            self._stop_watching()
            show(self._advice, False)

    def _ask_for_hint(self) -> None:
        if not self._background.is_running:
            workspace = self._workspace
            self._background.start(
                workspace.find_hint, lambda it: self._show_hint(workspace.take_hint(it))
            )

    def _show_hint(self, hint: "Hint") -> None:
        self._advise(tag("b", f"Hint {hint.number}. "), hint.text)
        if hint.index is not None and hint.index < len(self._workspace.editor.draft.cards):
            self._edit(ProgramEditor.select, hint.index)

    def _ask_for_model_answer(self) -> None:
        def show_answer(program: Program) -> None:
            self._workspace.count_model_answer()
            self._advise(tag("b", "One shortest program:"), walkthrough(self.puzzle, program))

        self._background.start(self._workspace.find_model_answer, show_answer)

    def _advise(self, *parts: object) -> None:
        write(self._advice, *parts)
        show(self._advice, True)
