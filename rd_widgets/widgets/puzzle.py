"""The puzzle widget: click a program together, run it, and watch."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

from rd_widgets.drawing.highlights import fault_highlights
from rd_widgets.drawing.markup import tag
from rd_widgets.drawing.overlays import OverlayKind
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
from rd_widgets.text import Message, say
from rd_widgets.widgets import puzzle_status
from rd_widgets.widgets.background import BackgroundTask
from rd_widgets.widgets.controls import show, write
from rd_widgets.widgets.panel import Panel
from rd_widgets.widgets.parts.board import BoardView
from rd_widgets.widgets.parts.drawer import Drawer, OverlayPicker, Tab
from rd_widgets.widgets.parts.focus import next_to_press
from rd_widgets.widgets.parts.hand import HandView, ReserveView
from rd_widgets.widgets.parts.owner_line import OwnerLine
from rd_widgets.widgets.parts.program_text import ProgramText
from rd_widgets.widgets.parts.replay import Replay
from rd_widgets.widgets.parts.slots import SlotsView
from rd_widgets.widgets.parts.work import WorkView

if TYPE_CHECKING:
    from rd_widgets.solver import Hint

_OVERLAYS = list(OverlayKind)[:4]  # the others would give the answer away


class PuzzlePanel(Panel):
    """One puzzle. From a cell, read or set `program` and `result`, or call `run` and `hint`."""

    def __init__(self, puzzle: Puzzle, store: Store, starter: object = "") -> None:
        self._workspace = workspace = PuzzleWorkspace(puzzle, store, starter)
        super().__init__()
        self.puzzle, self._store = puzzle, store
        self._watched: Result | None = None  # the run on the board; None while editing
        self._stars_before_run = 0  # shown until a run ends, so as not to tell its end early
        self._help = BackgroundTask(self, workspace.help_subject)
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
        tabs = {
            "program": Tab(Message("puzzle_widget.program_tab"), self._text.widget),
            "work": Tab(Message("my_work.title"), WorkView(self, store).widget),
        }
        self._drawer = Drawer(controls, tabs)
        self._advice = controls.html(css="rd-advice rd-hidden")
        self._hint = controls.button("", self._ask_for_hint, css="rd-hint")
        self._model = controls.button(Message("puzzle_widget.model_answer"), self._ask_for_model)
        left = self._board.widget, self._replay.widget, self._overlay.widget
        right = (
            *(self.prompt, self._hand.widget, self._reserve.widget, self._slots.widget),
            controls.box(*self._edit_buttons(), self._hint, self._model, css="rd-row rd-tools"),
            self._advice,
        )
        self.listen(store.changes, self._follow_store)
        self.watch(store.changes, lambda: (workspace.work.hints, workspace.work.stars))
        owner = OwnerLine(self, store, self._heading)
        self.lay_out(owner.widget, controls.columns(left, right), self._drawer.widget)

    @property
    def program(self) -> Program:
        """The cards in the slots, up to the first empty one. Set it to notation or Python lists."""
        return self._workspace.editor.draft.program

    @program.setter
    def program(self, written: object) -> None:
        self._load(written)
        self.update()

    @property
    def result(self) -> Result:
        """What `program` does. Set it to a result of this puzzle to see how that run ended."""
        return self._workspace.result

    @result.setter
    def result(self, result: Result) -> None:
        if not isinstance(result, Result) or result.position.board != self.puzzle.position.board:
            raise RiverError(Message("puzzle_widget.wrong_result"))
        cards = [e.cards[self.puzzle.you] for e in result.events if isinstance(e, Revealed)]
        self.program = Program.of([c for c in cards if c != WAIT], self.puzzle.hand.per_round)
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
        self._store.reload()
        hint = self._workspace.take_hint(self._workspace.hint_search()(None))
        self.act(lambda: self._show_hint(hint))
        return hint

    def picture(self) -> str:
        return self.puzzle._repr_svg_()

    def refresh(self) -> None:
        editor, work, you = self._workspace.editor, self._workspace.work, self.puzzle.you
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
        stars = self._stars_before_run if self._watched and not self._shows_end else work.stars
        write(self._heading, puzzle_status.heading(self.puzzle, stars))
        show(self._model, stars)
        if self._help.is_running:
            self._hint.description = say("puzzle_widget.thinking")
        else:
            label = "puzzle_widget.hint_again" if work.hints else "puzzle_widget.hint"
            self._hint.description = say(label, count=work.hints)

    @property
    def _shows_end(self) -> bool:
        return self._replay.timeline.at_end and not self._replay.is_playing

    def _edit_buttons(self) -> list[widgets.Button]:
        def button(label: str, tip: str, *change: Any) -> widgets.Button:
            action = partial(self._edit, *change)
            return self.controls.button(Message(label), action, tip=Message(tip) if tip else "")

        starter = self._workspace.starter
        return [
            button("puzzle_widget.earlier", "puzzle_widget.earlier_tip", ProgramEditor.shift, -1),
            button("puzzle_widget.later", "puzzle_widget.later_tip", ProgramEditor.shift, 1),
            button("puzzle_widget.delete", "puzzle_widget.delete_tip", ProgramEditor.delete),
            button("puzzle_widget.undo", "", ProgramEditor.undo),
            button("puzzle_widget.redo", "", ProgramEditor.redo),
            button("puzzle_widget.reset", "puzzle_widget.reset_tip", ProgramEditor.load, starter),
        ]

    def _show_draft(self, editor: ProgramEditor) -> None:
        chooser = editor.chooser
        overlay = self._overlay.highlights(editor.position, self.puzzle.you)
        self._board.show(editor.position, (*overlay, *(chooser.highlights if chooser else ())))
        prompt, tone = puzzle_status.editing_prompt(editor)
        self.show_prompt(prompt, tone=tone)
        self._slots.show(editor.draft, editor.cursor, marked=editor.is_previewed)
        self._replay.show_controls()
        self._drawer.show(editor.position, editor.events)

    def _show_run(self, result: Result) -> None:
        timeline, is_over = self._replay.timeline, self._shows_end
        faults = fault_highlights(result.faults if is_over else ())
        self._replay.show((*self._overlay.highlights(timeline.position, self.puzzle.you), *faults))
        if is_over:
            verdict = puzzle_status.verdict(self.puzzle, result, self._workspace.stars_for(result))
            self.show_prompt(verdict, tone="good" if result.solved else "bad")
        else:
            self.show_prompt(
                narrate(timeline.shown[-1]) if timeline.at else Message("replay.start")
            )
        self._slots.show(self._workspace.editor.draft, None, timeline.revealed)
        self._drawer.show(timeline.position, timeline.shown, result.reason if is_over else None)

    def _follow_store(self) -> bool:
        if has_changed := self._workspace.follow_store():
            self._help.cancel()
            self._stop_watching()
            show(self._advice, False)
        return has_changed

    def _edit(self, change: Callable[..., object], *arguments: object, guide: bool = False) -> None:
        """Apply one of `ProgramEditor`'s methods."""
        self._store.reload_for_same_pupil()
        editor = self._workspace.editor
        before = editor.draft
        self._stop_watching()
        change(editor, *arguments)
        if editor.draft != before:
            self._help.cancel()
            self.after_redraw(self._workspace.save_draft)  # a slow disk must not hold up the board
        if guide:
            self.guide_focus(next_to_press(editor.chooser, is_done=editor.cursor is None))

    def _load(self, written: object) -> None:
        self._edit(ProgramEditor.load, Draft.read(self.puzzle, written))

    def _watch(self) -> None:
        self._store.reload_for_same_pupil()
        if self._watched:
            return
        if not any(self._workspace.editor.draft.cards):
            raise RiverError(Message("puzzle_widget.nothing_to_run"))
        self._workspace.editor.note_run()
        try:
            result = self._workspace.result
        except ProgramError as error:
            raise ProgramError(Message("puzzle_widget.mend_first", cause=error.reason)) from None
        self._watched, self._stars_before_run = result, self._workspace.work.stars
        self._replay.load(self.puzzle.position, result.events)
        self._workspace.save_solution(result)

    def _stop_watching(self) -> None:
        self._watched = None
        self._replay.load(self.puzzle.position, ())

    def _ask_for_hint(self) -> None:
        self._store.reload_for_same_pupil()
        if not self._help.is_running:
            workspace = self._workspace
            self._help.start(
                workspace.hint_search(), lambda found: self._show_hint(workspace.take_hint(found))
            )

    def _show_hint(self, hint: "Hint") -> None:
        number = Message("puzzle_widget.hint_number", number=hint.number)
        self._advise(tag("b", number, " "), hint.reason)
        if hint.index is not None and hint.index < len(self._workspace.editor.draft.cards):
            self._edit(ProgramEditor.select, hint.index)

    def _ask_for_model(self) -> None:
        def show_answer(program: Program) -> None:
            self._workspace.count_model_answer()
            heading = tag("b", Message("puzzle_widget.model_answer_heading"))
            self._advise(heading, walkthrough(self.puzzle, program))

        self._store.reload_for_same_pupil()
        self._help.start(self._workspace.find_model_answer, show_answer)

    def _advise(self, *parts: object) -> None:
        write(self._advice, *parts)
        show(self._advice, True)
