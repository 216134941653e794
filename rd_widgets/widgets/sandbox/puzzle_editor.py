"""The sandbox's puzzle editor: pages for the board, the players, the words, and sharing."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

from rd_widgets.common.errors import PuzzleError
from rd_widgets.common.markup import tag
from rd_widgets.common.text import Message, say, sentences
from rd_widgets.learning.work.autosaves import Autosave
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.puzzles.reading import from_toml
from rd_widgets.puzzles.walkthrough import walkthrough
from rd_widgets.rules.cards import FULL_HAND, round_and_slot
from rd_widgets.rules.geometry import PLANK_NUMBERS
from rd_widgets.widgets.base.background import BackgroundTask
from rd_widgets.widgets.base.controls import self_labelled, set_options, show, write
from rd_widgets.widgets.base.panel import Panel
from rd_widgets.widgets.parts.file_opener import FileOpener
from rd_widgets.widgets.parts.file_saver import FileSaver
from rd_widgets.widgets.parts.saved_files import PUZZLES
from rd_widgets.widgets.sandbox import puzzle_edits
from rd_widgets.widgets.sandbox.board_editor import BoardEditor, BoardTool
from rd_widgets.widgets.sandbox.state import Sandbox
from rd_widgets.widgets.sandbox.toolbar import Toolbar
from rd_widgets.widgets.sandbox.typed_fields import NUMBER_FIELDS, EditorField, TypedFields

if TYPE_CHECKING:
    from rd_widgets.puzzles.solver import Solution


class PuzzleEditor:
    """Four pages that change a sandbox's puzzle."""

    def __init__(self, panel: Panel, sandbox: Sandbox, board_editor: BoardEditor) -> None:
        self._panel, self._controls = panel, panel.controls
        self._sandbox, self._board_editor = sandbox, board_editor
        self.typed = TypedFields(sandbox)
        self._background = BackgroundTask(
            panel,
            lambda: sandbox.puzzle.fingerprint,
            lambda: self._give_verdict(Message("editor.changed_meanwhile")),
        )
        self._verdicts: dict[tuple[str, int | None], tuple[object, ...]] = {}
        self._shown: tuple[Puzzle, str, bool] | None = None
        self._opener = FileOpener(panel, PUZZLES, Message("editor.open_file"), self._open)
        self._autosaves: dict[int, Autosave] = defaultdict(self._opener.new_autosave)
        self.notices = self._opener.notices
        self.board_page = self._make_board_page()
        self.players_page = self._make_players_page()
        self.words_page = self._make_words_page()
        self.share_page = self._make_share_page()

    def show(self) -> None:
        """Bring the pages up to date. Text that was refused stays in its box, to be mended."""
        puzzle, colour = self._sandbox.puzzle, self._sandbox.player
        is_whole = not self.typed.refused
        self._tools.show([self._board_editor.tool])
        self._check.description = say(
            "editor.checking" if self._background.is_running else "editor.check"
        )
        if self._shown != (puzzle, colour, is_whole):
            self._shown = puzzle, colour, is_whole
            self._code.value = ""
            self._saver.forget()
            self._show_player(puzzle, colour)
        is_checked = is_whole and self._verdicts
        verdict = self._verdicts.get((puzzle.fingerprint, puzzle.par), ()) if is_checked else ()
        write(self._verdict, *verdict)
        for key, box in self._fields.items():
            self._show_field(box, EditorField(key))
        self._show_field(self._script, EditorField("script", colour))
        support = self._board_editor.being_renamed(puzzle)
        self._name.description = say("editor.new_name", support=support)
        self._show_field(self._name, EditorField("name", support))
        show(self._naming, support)
        villages = self_labelled(puzzle.position.board.villages)
        set_options(self._home, villages, puzzle.position.seats[colour].home)
        set_options(self._goal, villages, puzzle.position.seats[colour].goal)

    def follow_change(self) -> None:
        """Call this whenever an action has changed the puzzle, or had its text refused."""
        self._opener.withdraw_offer()
        self.typed.try_again()
        self._panel.after_redraw(self._autosave)

    def _make_board_page(self) -> widgets.Box:
        labels = {tool: tool.label for tool in BoardTool}
        self._tools = Toolbar(self._controls, labels, self._board_editor.use)
        advice = Message("editor.start_blank", entry=Message("sandbox.start_blank"))
        self._name = self._controls.text("", self._rename)
        # Leaving the box is what sends its text, so the button has nothing left to do.
        use_name = self._controls.button(Message("editor.use_name"), lambda: None)
        self._naming = self._controls.box(self._name, use_name)
        return self._column(
            self._tools.widget, self._naming, self._controls.html(advice, css="rd-note")
        )

    def _make_players_page(self) -> widgets.Box:
        controls, sandbox = self._controls, self._sandbox
        self._player = controls.dropdown(
            Message("editor.player"), {}, lambda: sandbox.use(colour=self._player.value)
        )
        self._home = controls.dropdown(
            Message("editor.home"), {}, lambda: self._set_player(home=self._home.value)
        )
        self._goal = controls.dropdown(
            Message("editor.goal"), {}, lambda: self._set_player(goal=self._goal.value)
        )
        self._first = controls.dropdown(
            Message("editor.first_player"), {}, lambda: self._set(first=self._first.value)
        )
        self._planks = Toolbar(
            controls, self_labelled(PLANK_NUMBERS), self._toggle_plank, Message("editor.reserve")
        )
        self._hand = Toolbar(
            controls, self_labelled(FULL_HAND), self._toggle_card, Message("editor.hand")
        )
        self._script = controls.text(
            Message("editor.script"),
            lambda: self.typed.enter(EditorField("script", sandbox.player), self._script.value),
            rows=3,
            placeholder=Message("editor.script_example"),
        )
        self._remove = controls.button(
            Message("editor.remove_rival"),
            lambda: sandbox.change(puzzle_edits.without_rival(sandbox.puzzle, sandbox.player)),
        )
        return self._column(
            controls.box(
                self._player,
                controls.button(Message("editor.add_rival"), self._add_rival),
                self._remove,
            ),
            controls.box(self._home, self._goal, self._first),
            *(self._planks.widget, self._hand.widget, self._script),
        )

    def _make_words_page(self) -> widgets.Box:
        controls = self._controls
        self._fields = {
            "title": controls.text(Message("editor.title"), partial(self._set_field, "title")),
            "rounds": controls.text(Message("editor.rounds"), partial(self._set_field, "rounds")),
            "supply": controls.text(Message("editor.supply"), partial(self._set_field, "supply")),
            "brief": controls.text(
                Message("editor.brief"), partial(self._set_field, "brief"), rows=2
            ),
            "hints": controls.text(
                Message("editor.hints"),
                partial(self._set_field, "hints"),
                rows=4,
                placeholder=Message("editor.hints_example"),
            ),
        }
        for key in NUMBER_FIELDS:  # a box for numbers would turn 2.5 into 2 without a word
            self._fields[key].add_class("rd-short-field")
        *short, brief, hints = self._fields.values()
        return self._column(controls.box(*short), brief, hints)

    def _make_share_page(self) -> widgets.Box:
        controls = self._controls
        self._check = controls.button(Message("editor.check"), self._start_check, css="rd-primary")
        self._verdict = controls.html()
        self._code = controls.text(Message("editor.share_code"), rows=3)
        self._saver = FileSaver(
            self._panel, "my-puzzle.toml", lambda: self.typed.checked_puzzle().to_toml()
        )
        return self._column(
            *(self._check, self._verdict, self._saver.widget, self._opener.widget),
            controls.copyable(
                self._code,
                controls.button(Message("editor.make_share_code"), self._make_code),
            ),
            controls.html(Message("editor.how_pupils_open"), css="rd-note"),
        )

    def _show_player(self, puzzle: Puzzle, colour: str) -> None:
        seats = puzzle.position.seats
        players = {
            each: Message("editor.you" if each == puzzle.you else "editor.rival", colour=each)
            for each in seats
        }
        set_options(self._player, players, colour)
        set_options(self._first, self_labelled(seats), puzzle.first)
        self._planks.show(puzzle.position.reserves[colour])
        self._hand.show(puzzle.cards)
        show(self._hand.widget, colour == puzzle.you)
        show(self._script, colour != puzzle.you)
        show(self._remove, colour != puzzle.you)

    def _column(self, *children: widgets.Widget) -> widgets.Box:
        return self._controls.box(*children, css="rd-column")

    def _show_field(self, box: Any, field: EditorField) -> None:
        box.value = self.typed.value(field)
        (box.add_class if field in self.typed.refused else box.remove_class)("rd-refused")

    def _rename(self) -> None:
        if support := self._board_editor.being_renamed(self._sandbox.puzzle):
            self.typed.enter(EditorField("name", support), self._name.value)

    def _autosave(self) -> None:
        state = self._sandbox.history.now
        if state.is_changed:
            with suppress(PuzzleError):  # no puzzle file can hold it, so the last that could stays
                text = puzzle_edits.checked(state.puzzle).to_toml()
                self._opener.keep(self._autosaves[state.opening], text)

    def _set(self, **settings: object) -> None:
        self._sandbox.change(puzzle_edits.with_settings(self._sandbox.puzzle, **settings))

    def _set_field(self, key: str) -> None:
        self.typed.enter(EditorField(key), self._fields[key].value)

    def _set_player(self, **settings: object) -> None:
        sandbox = self._sandbox
        sandbox.change(puzzle_edits.with_player(sandbox.puzzle, sandbox.player, **settings))

    def _toggle_plank(self, number: int) -> None:
        reserve = self._sandbox.position.reserves[self._sandbox.player]
        self._set_player(planks=_toggled(reserve, number))

    def _toggle_card(self, name: str) -> None:
        self._set_player(hand=_toggled(self._sandbox.puzzle.cards, name))

    def _add_rival(self) -> None:
        self._sandbox.change(puzzle_edits.with_rival(self._sandbox.puzzle))
        self._sandbox.use(colour=self._sandbox.puzzle.rivals[-1])

    def _open(self, text: str, autosave: Autosave) -> None:
        self._sandbox.open(from_toml(text))
        self._autosaves.setdefault(self._sandbox.history.now.opening, autosave)
        self.typed.refused.clear()
        self._board_editor.cancel_move()

    def _make_code(self) -> None:
        self._code.value = self.typed.checked_puzzle().share_code()

    def _start_check(self) -> None:
        from rd_widgets.puzzles.solver import solve

        puzzle = self.typed.checked_puzzle()
        self._give_verdict()
        self._background.start(
            lambda stop: solve(puzzle, stop=stop), partial(self._show_verdict, puzzle)
        )

    def _show_verdict(self, puzzle: Puzzle, solution: "Solution | None") -> None:
        self._sandbox.change(replace(self._sandbox.puzzle, par=solution.par if solution else None))
        if solution is None:
            self._give_verdict(Message("editor.no_solution", rounds=puzzle.rounds))
            return
        answer = walkthrough(puzzle, solution.program)
        needed, _ = round_and_slot(solution.par)
        par = tag("b", Message("editor.par", par=solution.par))
        spare = (
            Message("editor.needs_fewer_rounds", rounds=needed) if needed < puzzle.rounds else None
        )
        self._give_verdict(sentences(par, spare), answer)

    def _give_verdict(self, *parts: object) -> None:
        """It is shown only while the puzzle plays as it does now, and has the same par."""
        puzzle = self._sandbox.puzzle
        self._verdicts[puzzle.fingerprint, puzzle.par] = parts


def _toggled(items: Sequence[Any], item: object) -> list[Any]:
    return [each for each in items if each != item] if item in items else [*items, item]
