"""The sandbox's pages for teachers: the board, the players, the words, and checking and sharing."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

from rd_widgets.drawing.markup import tag
from rd_widgets.editing import board_editor, puzzle_edits
from rd_widgets.editing.sandbox import Sandbox
from rd_widgets.phrases import counted
from rd_widgets.puzzle.model import Puzzle
from rd_widgets.puzzle.reading import from_toml
from rd_widgets.puzzle.walkthrough import walkthrough
from rd_widgets.rules.cards import FULL_HAND, round_and_slot
from rd_widgets.rules.geometry import PLANK_NUMBERS
from rd_widgets.widgets.controls import set_options, show, write
from rd_widgets.widgets.panel import BackgroundTask, Panel
from rd_widgets.widgets.parts.file_saver import FileSaver
from rd_widgets.widgets.parts.toolbar import Toolbar

if TYPE_CHECKING:
    from rd_widgets.solver import Solution

PROMPTS = {
    "Players": "Choose a player, and set where it lives and what it has.",
    "Words": "Name the puzzle, and say how many rounds it allows.",
    "Share": "Check finds the par. Then save the puzzle, or send its share code.",
}


class Editor:
    """Four `pages` that change a sandbox's puzzle."""

    def __init__(self, panel: Panel, sandbox: Sandbox) -> None:
        self._panel, self._sandbox, self._controls = panel, sandbox, panel.controls
        self._background = BackgroundTask(panel)
        self._shown: tuple[Puzzle, str] | None = None
        self.board_editor = board_editor.BoardEditor()
        self._tools = Toolbar(self._controls, "", board_editor.TOOLS, self.board_editor.use)
        advice = 'To start with only two villages, choose "A blank river" above.'
        self.pages = {
            "Board": self._column(self._tools.widget, self._controls.html(advice, css="rd-note")),
            "Players": self._players_page(),
            "Words": self._words_page(),
            "Share": self._share_page(),
        }

    def show(self) -> None:
        """Bring the pages up to date. Text that was refused stays in its box, to be mended."""
        puzzle, colour = self._sandbox.puzzle, self._sandbox.player
        self._tools.show([self.board_editor.tool])
        self._check.description = "Checking…" if self._background.is_running else "Check"
        if self._shown != (puzzle, colour):
            if self._shown and self._shown[0].fingerprint != puzzle.fingerprint:
                write(self._verdict)
            self._shown = puzzle, colour
            self._code.value = ""
            self._saver.forget()
            self._show_player(puzzle, colour)
            self._fields["title"].value, self._fields["brief"].value = puzzle.title, puzzle.brief
            self._fields["hints"].value = "\n".join(puzzle.hints)
        self._fields["rounds"].value = puzzle.rounds
        self._fields["supply"].value = puzzle.position.supply
        set_options(self._home, puzzle.position.board.villages, puzzle.position.seats[colour].home)
        set_options(self._goal, puzzle.position.board.villages, puzzle.position.seats[colour].goal)

    def _players_page(self) -> widgets.Box:
        controls, sandbox = self._controls, self._sandbox
        self._who = controls.dropdown("Player", [], lambda: sandbox.use(colour=self._who.value))
        self._home = controls.dropdown("Home", [], lambda: self._set_player(home=self._home.value))
        self._goal = controls.dropdown("Goal", [], lambda: self._set_player(goal=self._goal.value))
        self._first = controls.dropdown(
            "First player", [], lambda: self._set(first=self._first.value)
        )
        self._planks = Toolbar(controls, "Reserve", PLANK_NUMBERS, self._toggle_plank)
        self._hand = Toolbar(controls, "Hand", FULL_HAND, self._toggle_card)
        self._script = controls.text(
            "Script",
            lambda: self._set_player(script=_lines(self._script.value)),
            rows=3,
            placeholder="One round a line, such as: wait; dragon red; move A-B",
        )
        self._remove = controls.button(
            "Remove this rival",
            lambda: sandbox.change(puzzle_edits.without_rival(sandbox.puzzle, sandbox.player)),
        )
        return self._column(
            controls.box(self._who, controls.button("Add a rival", self._add_rival), self._remove),
            controls.box(self._home, self._goal, self._first),
            *(self._planks.widget, self._hand.widget, self._script),
        )

    def _words_page(self) -> widgets.Box:
        controls = self._controls
        self._fields = {
            "title": controls.text("Title", partial(self._set_field, "title")),
            "rounds": controls.field(widgets.IntText, "Rounds", partial(self._set_field, "rounds")),
            "supply": controls.field(widgets.IntText, "Supply", partial(self._set_field, "supply")),
            "brief": controls.text("Brief", partial(self._set_field, "brief"), rows=2),
            "hints": controls.text(
                "Hints",
                partial(self._set_field, "hints"),
                4,
                placeholder="One a line, gentlest first",
            ),
        }
        *short, brief, hints = self._fields.values()
        return self._column(controls.box(*short), brief, hints)

    def _share_page(self) -> widgets.Box:
        controls = self._controls
        self._check = controls.button("Check", self._ask_solver, css="rd-primary")
        self._verdict = controls.html()
        self._code = controls.text("Share code", rows=3)
        self._saver = FileSaver(self._panel, "my-puzzle.toml", lambda: self._checked().to_toml())
        return self._column(
            *(self._check, self._verdict, self._saver.widget),
            controls.copyable(
                self._code,
                controls.button("Make share code", self._make_code),
                controls.upload("Open a puzzle file", self._open),
            ),
            controls.html('Pupils open either with rd.play("…").', css="rd-note"),
        )

    def _show_player(self, puzzle: Puzzle, colour: str) -> None:
        seats = puzzle.position.seats
        labels = {each: f"{each} ({'you' if each == puzzle.you else 'rival'})" for each in seats}
        set_options(self._who, [(label, each) for each, label in labels.items()], colour)
        set_options(self._first, seats, puzzle.first)
        self._planks.show(puzzle.position.reserves[colour])
        self._hand.show(puzzle.cards)
        rounds = str(puzzle.scripts.get(colour, "")).split("\n") if colour in puzzle.scripts else []
        self._script.value = "\n".join(line or "wait" for line in rounds)
        show(self._hand.widget, colour == puzzle.you)
        show(self._script, colour != puzzle.you)
        show(self._remove, colour != puzzle.you)

    def _column(self, *children: widgets.Widget) -> widgets.Box:
        return self._controls.box(*children, css="rd-column")

    def _checked(self) -> Puzzle:
        return puzzle_edits.checked(self._sandbox.puzzle)

    def _set(self, **settings: object) -> None:
        self._sandbox.change(puzzle_edits.with_settings(self._sandbox.puzzle, **settings))

    def _set_field(self, key: str) -> None:
        value = self._fields[key].value
        self._set(**{key: _lines(value) if key == "hints" else value})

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

    def _open(self, text: str) -> None:
        self._sandbox.open(from_toml(text))
        self.board_editor.use()

    def _make_code(self) -> None:
        self._code.value = self._checked().share_code()

    def _ask_solver(self) -> None:
        from rd_widgets.solver import solve

        puzzle = self._checked()
        write(self._verdict)
        self._background.start(
            lambda stop: solve(puzzle, stop=stop), partial(self._show_verdict, puzzle)
        )

    def _show_verdict(self, puzzle: Puzzle, solution: "Solution | None") -> None:
        if puzzle.fingerprint != self._sandbox.puzzle.fingerprint:
            write(self._verdict, "The puzzle changed meanwhile. Check it again.")
            return
        self._sandbox.change(replace(self._sandbox.puzzle, par=solution.par if solution else None))
        if solution is None:
            write(self._verdict, f"There is no solution in {counted(puzzle.rounds, 'round')}.")
            return
        answer = walkthrough(puzzle, solution.program)
        needed, _ = round_and_slot(solution.par)
        spare = f" It needs only {counted(needed, 'round')}." if needed < puzzle.rounds else ""
        write(self._verdict, tag("b", f"Par is {solution.par}."), spare, answer)


def _lines(text: str) -> list[str]:
    return [line for line in text.splitlines() if line.strip()]


def _toggled(items: Sequence[Any], item: object) -> list[Any]:
    return [each for each in items if each != item] if item in items else [*items, item]
