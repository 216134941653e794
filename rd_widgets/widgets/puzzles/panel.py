"""The puzzle widget: click a program together, run it, and watch."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, sentences
from rd_widgets.drawing.highlights import fault_highlights
from rd_widgets.drawing.overlays import OverlayKind
from rd_widgets.learning.work.store import Store
from rd_widgets.puzzles.days import day_of
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.puzzles.runs import Result
from rd_widgets.rules.cards import WAIT, Program, cards_in_hand
from rd_widgets.rules.events import Event, Revealed
from rd_widgets.rules.narration import narrate
from rd_widgets.screens.tried import Tried
from rd_widgets.widgets.base.controls import REPEATS, write
from rd_widgets.widgets.base.panel import Panel
from rd_widgets.widgets.parts.board import BoardView
from rd_widgets.widgets.parts.draft import Draft
from rd_widgets.widgets.parts.drawer import Drawer, OverlayPicker, Tab
from rd_widgets.widgets.parts.focus import next_to_press
from rd_widgets.widgets.parts.hand import HandView, ReserveView
from rd_widgets.widgets.parts.replay import Replay
from rd_widgets.widgets.parts.slots import SlotsView
from rd_widgets.widgets.puzzles import status as puzzle_status
from rd_widgets.widgets.puzzles.daily import DailyResult
from rd_widgets.widgets.puzzles.help import PuzzleHelp
from rd_widgets.widgets.puzzles.program_editor import ProgramEditor
from rd_widgets.widgets.puzzles.program_text import ProgramText
from rd_widgets.widgets.puzzles.workspace import PuzzleWorkspace
from rd_widgets.widgets.work.bar import WorkBar

if TYPE_CHECKING:
    from rd_widgets.puzzles.solver import Hint

_OVERLAYS = list(OverlayKind)[:4]  # the others would give the answer away


class PuzzlePanel(Panel):
    """One puzzle. From a cell, read or set `program` and `result`, or call `run` and `hint`."""

    def __init__(
        self, puzzle: Puzzle, store: Store, starter: object = "", *, is_generated: bool = False
    ) -> None:
        workspace = PuzzleWorkspace(puzzle, store, starter, is_generated=is_generated)
        super().__init__()
        self.add_class("rd-puzzle")
        self._workspace = workspace
        self.puzzle, self._store = puzzle, store
        self._watched: Result | None = None  # the run on the board; None while editing
        self._stars_before_run = 0  # shown until a run ends, so as not to tell its end early
        self._help = PuzzleHelp(self, workspace, store, self._point_at)
        controls, edit = self.controls, self._edit
        self._heading = controls.html(css="rd-heading")
        self._board = BoardView(self, partial(self._choose, ProgramEditor.click))
        self._replay = Replay[Event](self, self._board, puzzle.position, on_use=self._watch)
        self._overlay = OverlayPicker(controls, _OVERLAYS)
        self._hand = HandView(controls, partial(edit, ProgramEditor.place, guide=True))
        self._reserve = ReserveView(
            controls,
            partial(self._choose, ProgramEditor.pick),
            partial(self._choose, ProgramEditor.waste_plank),
        )
        self._slots = SlotsView(controls, puzzle, partial(edit, ProgramEditor.select))
        self._text = ProgramText(controls, self._load)
        tabs = {
            "program": Tab(Message("puzzle_widget.program_tab"), self._text.widget),
            "hints": Tab(Message("puzzle_widget.hints_tab"), self._help.history),
        }
        self._drawer = Drawer(controls, tabs)
        words = controls.html(sentences(*puzzle_status.board_in_words(puzzle)), css="rd-unseen")
        left = words, self._board.widget, self._replay.widget, self._overlay.widget
        day = day_of(puzzle.name)
        self._daily = DailyResult(controls, day) if day else None
        messages = self.prompt, *self._help.messages, *([self._daily.widget] if self._daily else [])
        right = (
            controls.box(*messages, css="rd-column rd-messages"),
            *(self._hand.widget, self._reserve.widget, self._slots.widget),
            controls.box(*self._edit_buttons(), *self._help.buttons, css="rd-row rd-tools"),
        )
        self.listen(store.changes, self._follow_store)
        self.watch(store.changes, lambda: (workspace.work.hints, workspace.work.stars))
        tried = Tried(workspace.saved, self._bring_back)
        bar = WorkBar(self, store, self._heading, lambda: tried)
        self.lay_out(bar.widget, controls.columns(left, right), self._drawer.widget)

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
        """Play the program on the board from the start, as the Run button does.

        >>> widget = rd.play("first-steps", "move A-west; move2 east")
        >>> widget.run().solved
        True
        """
        self._stop_watching()
        self._watch()
        self.act(self._replay.play)
        return self.result

    def hint(self) -> "Hint":
        """The next hint, as the Hint button gives it, but with no question about its cost.

        >>> print(rd.play("first-steps").hint().text)
        Pawns stand on planks and in villages, never on stones. Count the steps.
        """
        self._store.reload()
        hint = self._help.take_hint_now()
        self.update()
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
        framed = self._framed_index
        round = () if framed is None else editor.draft.round_of(framed)
        used = [card.name for at in round if (card := editor.draft.cards[at])]
        hand = [c for c in cards_in_hand(you, position.seats) if c.name in self.puzzle.cards]
        self._hand.show(hand, position.rules, used)
        self._reserve.show(you, position.reserves[you], position.supply, chooser)
        self._text.show(editor.draft)
        stars = self._stars_before_run if self._watched and not self._shows_end else work.stars
        write(self._heading, puzzle_status.heading(self.puzzle, stars))
        if self._daily:
            saved = self._workspace.saved.work
            self._daily.show(self._store.progress, saved, is_solved=bool(stars))
        self._help.show(is_editing=not self._watched, is_solved=bool(stars))

    @property
    def _shows_end(self) -> bool:
        return self._replay.timeline.at_end and not self._replay.is_playing

    @property
    def _playing(self) -> tuple[int, int] | None:
        """The round and slot that a run has come to, or at which it has stopped."""
        if self._watched and self._shows_end:
            return self._watched.round, self._watched.slot
        revealed = self._replay.timeline.revealed
        return (revealed.round, revealed.slot) if revealed else None

    @property
    def _framed_index(self) -> int | None:
        """The slot that is framed on the screen, on which every edit acts."""
        if not self._watched:
            return self._workspace.editor.cursor
        (round, slot), size = self._playing or (1, 1), self.puzzle.hand.per_round
        return (round - 1) * size + min(slot, size) - 1

    def _edit_buttons(self) -> list[widgets.Button]:
        def button(label: str, tip: str, *change: Any, css: str = "") -> widgets.Button:
            action = partial(self._edit, *change)
            return self.controls.button(Message(label), action, css, Message(tip) if tip else "")

        starter, stepper = self._workspace.starter, partial(button, css=REPEATS)
        return [
            stepper("puzzle_widget.earlier", "puzzle_widget.earlier_tip", ProgramEditor.shift, -1),
            stepper("puzzle_widget.later", "puzzle_widget.later_tip", ProgramEditor.shift, 1),
            button("puzzle_widget.delete", "puzzle_widget.delete_tip", ProgramEditor.delete),
            stepper("puzzle_widget.undo", "", ProgramEditor.undo),
            stepper("puzzle_widget.redo", "", ProgramEditor.redo),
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
            verdict = puzzle_status.verdict(self._workspace, result)
            self.show_prompt(verdict, tone="good" if result.solved else "bad")
        else:
            self.show_prompt(
                narrate(timeline.shown[-1]) if timeline.at else Message("replay.start")
            )
        self._slots.show(self._workspace.editor.draft, None, self._playing or (1, 1))
        self._drawer.show(timeline.position, timeline.shown, result.reason if is_over else None)

    def _follow_store(self) -> bool:
        if has_changed := self._workspace.follow_store():
            self._help.clear()
            self._stop_watching()
        return has_changed

    def _edit(self, change: Callable[..., object], *arguments: object, guide: bool = False) -> None:
        """Apply one of `ProgramEditor`'s methods."""
        self._store.reload()
        editor = self._workspace.editor
        before = editor.draft
        if self._watched:
            editor.select(self._framed_index)
        edited = editor.cursor
        change(editor, *arguments)  # if it is refused, a run goes on
        self._stop_watching()
        if editor.draft != before:
            self._help.interrupt()
            if (onward := self._help.slot_to_go_on_in(before, edited)) is not None:
                editor.select(onward)
            self.after_redraw(self._workspace.save_draft)  # a slow disk must not hold up the board
        if guide:
            self.guide_focus(next_to_press(editor.chooser, is_done=editor.cursor is None))

    def _choose(self, change: Callable[..., object], *arguments: object) -> None:
        """A click on the board or the reserve. They offer nothing while they show a run."""
        if not self._watched:
            self._edit(change, *arguments, guide=True)
        elif not self._replay.is_playing and not (self._shows_end and self._watched.solved):
            raise RiverError(Message("program_editor.no_slot_selected"))

    def _point_at(self, index: int | None) -> None:
        if index is not None:
            self._edit(ProgramEditor.select, index)
        elif self._watched:  # a program that works has no card to replace
            self._edit(ProgramEditor.select, None if self._watched.solved else self._framed_index)

    def _load(self, written: object) -> None:
        self._edit(ProgramEditor.load, Draft.read(self.puzzle, written))

    def _bring_back(self, text: str) -> None:
        self._workspace.saved.choose(text)
        self._edit(ProgramEditor.load, self._workspace.draft_of(text))

    def _watch(self) -> None:
        self._store.reload()
        if self._watched:
            return
        if not any(self._workspace.editor.draft.cards):
            raise RiverError(Message("puzzle_widget.nothing_to_run"))
        self._workspace.editor.note_run()
        result = self._workspace.run()
        if result.solved:
            self._help.clear()
        self._help.interrupt()
        self._watched, self._stars_before_run = result, self._workspace.work.stars
        self._replay.load(self.puzzle.position, result.events)
        self._workspace.save_run(result)

    def _stop_watching(self) -> None:
        self._watched = None
        self._replay.load(self.puzzle.position, ())
