"""The puzzle widget: click a program together, run it, and watch."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from rd_widgets.classroom.store import Store
from rd_widgets.drawing.marks import fault_marks
from rd_widgets.drawing.markup import tag
from rd_widgets.drawing.overlays import OVERLAYS
from rd_widgets.errors import ProgramError, RiverError
from rd_widgets.puzzle.model import Puzzle
from rd_widgets.puzzle.runs import Result
from rd_widgets.puzzle.walkthrough import walkthrough
from rd_widgets.rules.cards import WAIT, Program, cards_in_hand
from rd_widgets.rules.events import Revealed
from rd_widgets.rules.narration import narrate
from rd_widgets.widgets import puzzle_words as words
from rd_widgets.widgets.kit import show, write
from rd_widgets.widgets.panel import Errand, Panel
from rd_widgets.widgets.parts.board import BoardView
from rd_widgets.widgets.parts.drawer import Drawer, OverlayPicker
from rd_widgets.widgets.parts.focus import next_to_press
from rd_widgets.widgets.parts.hand import HandView, ReserveView
from rd_widgets.widgets.parts.program_text import ProgramText
from rd_widgets.widgets.parts.replay import Replay
from rd_widgets.widgets.parts.slots import SlotsView
from rd_widgets.widgets.parts.work import WorkView
from rd_widgets.workbench.composer import Composer
from rd_widgets.workbench.desk import Desk
from rd_widgets.workbench.draft import Draft

if TYPE_CHECKING:
    from rd_widgets.solver.hinting import Hint

_OVERLAYS = list(OVERLAYS)[:4]  # the others would give the answer away


class PuzzlePanel(Panel):
    """One puzzle. From a cell, read or set `program` and `result`, or call `run` and `hint`."""

    def __init__(self, puzzle: Puzzle, store: Store, starter: object = "") -> None:
        self._desk = desk = Desk(puzzle, store, starter)
        super().__init__()
        self.puzzle = puzzle
        self._watched: Result | None = None  # the run on the board; None while editing
        self._stars = desk.work.stars  # lags behind, so as not to tell the end of a run early
        self._errand = Errand(self)
        kit, edit = self.kit, self._edit
        self._heading = kit.html(css="rd-heading")
        self._board = BoardView(self, partial(edit, Composer.click, guide=True))
        self._replay = Replay(self, self._board, puzzle.position, on_use=self._watch)
        self._overlay = OverlayPicker(kit, _OVERLAYS)
        self._hand = HandView(kit, partial(edit, Composer.place, guide=True))
        self._reserve = ReserveView(kit, partial(edit, Composer.pick, guide=True))
        self._waste = kit.button(
            "Waste it on purpose", partial(edit, Composer.waste_plank, guide=True)
        )
        self._slots = SlotsView(kit, puzzle, partial(edit, Composer.select))
        self._text = ProgramText(kit, self._load)
        self._work = WorkView(self, store, self._take_up_stored_work)
        self._drawer = Drawer(kit, {"Program": self._text.widget, "My work": self._work.widget})
        self._advice = kit.html(css="rd-advice rd-hidden")
        self._hint = kit.button("Hint", self._ask_for_hint, css="rd-hint")
        self._model = kit.button("Model answer", self._ask_for_model_answer)
        tools = kit.box(
            kit.button("⇠ Earlier", partial(edit, Composer.shift, -1), tip="Move the card earlier"),
            kit.button("Later ⇢", partial(edit, Composer.shift, 1), tip="Move the card later"),
            kit.button("Delete", partial(edit, Composer.delete), tip="Take the card back"),
            kit.button("Undo", partial(edit, Composer.undo)),
            kit.button("Redo", partial(edit, Composer.redo)),
            kit.button("Reset", partial(edit, Composer.load, desk.starter), tip="Start again"),
            *(self._hint, self._model),
            css="rd-row rd-tools",
        )
        left = self._board.widget, self._replay.widget, self._overlay.widget
        right = (
            self.prompt,
            self._hand.widget,
            self._reserve.widget,
            self._waste,
            self._slots.widget,
        )
        self.lay_out(
            self._heading,
            self._work.warning,
            kit.columns(left, (*right, tools, self._advice)),
            self._drawer.widget,
        )

    @property
    def program(self) -> Program:
        """The cards in the slots, up to the first empty one. Set it to notation or Python lists."""
        return self._desk.composer.draft.program

    @program.setter
    def program(self, written: object) -> None:
        self._load(written)
        self.act(lambda: None)

    @property
    def result(self) -> Result:
        """What `program` does. Set it to a result of this puzzle to see how that run ended."""
        return self._desk.result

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
        hint = self._desk.take_hint(self._desk.find_hint())
        self.act(lambda: self._show_hint(hint))
        return hint

    def picture(self) -> str:
        return self.puzzle._repr_svg_()

    def refresh(self) -> None:
        desk, composer, you = self._desk, self._desk.composer, self.puzzle.you
        if self._watched:
            self._show_run(self._watched)
        else:
            self._show_draft(composer)
        chooser = None if self._watched else composer.chooser
        position = self._replay.timeline.position if self._watched else composer.position
        round = () if composer.cursor is None else composer.draft.round_of(composer.cursor)
        used = [card.name for at in round if (card := composer.draft.cards[at])]
        hand = [c for c in cards_in_hand(you, position.seats) if c.name in self.puzzle.cards]
        self._hand.show(hand, used)
        self._reserve.show(you, position.reserves[you], position.supply, chooser)
        self._text.show(composer.draft)
        desk.save()  # after the board, so that a slow disk does not hold up the picture
        self._work.show()
        write(self._heading, words.heading(self.puzzle, self._stars))
        show(self._waste, chooser and chooser.fits_nowhere)
        show(self._model, self._stars)
        taken = f" ({desk.work.hints})" if desk.work.hints else ""
        self._hint.description = "Thinking…" if self._errand.is_running else f"Hint{taken}"

    def _show_draft(self, composer: Composer) -> None:
        chooser = composer.chooser
        overlay = self._overlay.marks(composer.position, self.puzzle.you)
        self._board.show(composer.position, (*overlay, *(chooser.marks if chooser else ())))
        prompt, tone = words.editing_prompt(composer)
        self.say(prompt, tone=tone)
        self._slots.show(composer.draft, composer.cursor)
        self._replay.show_controls()
        self._drawer.show(composer.position, composer.events)

    def _show_run(self, result: Result) -> None:
        timeline = self._replay.timeline
        is_over = timeline.at_end and not self._replay.is_playing
        faults = fault_marks(result.faults if is_over else ())
        self._replay.show((*self._overlay.marks(timeline.position, self.puzzle.you), *faults))
        if is_over:
            self._stars = self._desk.work.stars
            verdict = words.verdict(self.puzzle, result, self._desk.stars_for(result))
            self.say(verdict, tone="good" if result.solved else "bad")
        else:
            self.say(narrate(timeline.shown[-1]) if timeline.at else "This is the start.")
        self._slots.show(self._desk.composer.draft, None, timeline.revealed)
        self._drawer.show(timeline.position, timeline.shown, result.message if is_over else "")

    def _edit(self, change: Callable[..., object], *arguments: object, guide: bool = False) -> None:
        """Apply one of `Composer`'s methods."""
        self._check_owner()
        composer = self._desk.composer
        before = composer.draft
        self._stop_watching()
        change(composer, *arguments)
        if composer.draft != before:
            self._errand.cancel()  # a hint for the old program would mislead
        if guide:
            self.guide_focus(next_to_press(composer.chooser, is_done=composer.cursor is None))

    def _load(self, written: object) -> None:
        self._edit(Composer.load, Draft.read(self.puzzle, written))

    def _watch(self) -> None:
        if self._watched:
            return
        self._check_owner()
        if not any(self._desk.composer.draft.cards):
            raise RiverError("There is nothing to run yet. Pick a card first.")
        try:
            self._watched = self._desk.result
        except ProgramError as error:
            raise ProgramError(f"Mend the card marked ! first. In {error}") from None
        self._desk.record(self._watched)
        self._replay.load(self.puzzle.position, self._watched.events)

    def _stop_watching(self) -> None:
        self._watched = None
        self._stars = self._desk.work.stars
        self._replay.load(self.puzzle.position, ())

    def _check_owner(self) -> None:
        if self._desk.has_changed_hands:
            self._take_up_stored_work()
            raise RiverError(
                "The work here was cleared or swapped, so the puzzle has started afresh."
            )

    def _take_up_stored_work(self) -> None:
        before = self._desk.work
        self._desk.take_up_stored_work()
        if self._desk.work != before:
            self._stop_watching()
            show(self._advice, False)

    def _ask_for_hint(self) -> None:
        if not self._errand.is_running:
            desk = self._desk
            self._errand.start(desk.find_hint, lambda it: self._show_hint(desk.take_hint(it)))

    def _show_hint(self, hint: "Hint") -> None:
        self._advise(tag("b", f"Hint {hint.number}. "), hint.text)
        if hint.index is not None and hint.index < len(self._desk.composer.draft.cards):
            self._edit(Composer.select, hint.index)

    def _ask_for_model_answer(self) -> None:
        def show_answer(program: Program) -> None:
            self._desk.count_model_answer()
            self._advise(tag("b", "One shortest program:"), walkthrough(self.puzzle, program))

        self._errand.start(self._desk.find_model_answer, show_answer)

    def _advise(self, *parts: object) -> None:
        write(self._advice, *parts)
        show(self._advice, True)
