"""The sandbox widget: a free board for exploring the rules, with the puzzle editor beside it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from rd_widgets.drawing.highlights import Highlight
from rd_widgets.drawing.markup import tag
from rd_widgets.drawing.scene import bounds
from rd_widgets.drawing.theme import called
from rd_widgets.editing import puzzle_edits
from rd_widgets.editing.clicks import Click
from rd_widgets.editing.sandbox import TOOLS, Sandbox
from rd_widgets.narration import narrate
from rd_widgets.puzzle.catalogue import load_puzzle, puzzle_names
from rd_widgets.puzzle.model import Puzzle
from rd_widgets.rules.cards import cards_in_hand
from rd_widgets.rules.position import WOOD, Position
from rd_widgets.widgets.controls import set_options, show, write
from rd_widgets.widgets.editor import PROMPTS, Editor
from rd_widgets.widgets.panel import Panel
from rd_widgets.widgets.parts.board import BoardView
from rd_widgets.widgets.parts.canvas import ASPECT
from rd_widgets.widgets.parts.drawer import Drawer, OverlayPicker, Tabs
from rd_widgets.widgets.parts.focus import next_to_press
from rd_widgets.widgets.parts.hand import HandView, ReserveView
from rd_widgets.widgets.parts.replay import Replay
from rd_widgets.widgets.parts.toolbar import Toolbar

if TYPE_CHECKING:
    from rd_widgets.graphs import Graph

_ELSEWHERE = "Another board…"
_STARTS: dict[str, Callable[[], Puzzle]] = {
    "The standard board": puzzle_edits.on_standard_board,
    "All stones laid": partial(puzzle_edits.on_standard_board, side="stones"),
    "The open side": partial(puzzle_edits.on_standard_board, side="open"),
    "A blank river": puzzle_edits.blank,
}


class SandboxPanel(Panel):
    """From a cell, `position`, `walk_graph`, `build_graph` and `puzzle` follow the clicks."""

    def __init__(self, start: Puzzle, *, editor: bool = True) -> None:
        super().__init__()
        self._sandbox = Sandbox(start, "" if start.brief else TOOLS[0])
        self._latest = ""  # what the last click did
        controls, do = self.controls, self._do
        self._heading = controls.html(css="rd-heading")
        self._board = BoardView(self, self._click)
        self._replay = Replay(self, self._board, start.position)
        self._overlay = OverlayPicker(controls)
        self._colour = controls.dropdown(
            "Colour", [], lambda: do(Sandbox.use, None, self._colour.value)
        )
        self._tools = Toolbar(controls, "", TOOLS, partial(do, Sandbox.use))
        self._reserve = ReserveView(controls, partial(do, Sandbox.pick))
        self._hand = HandView(controls, partial(do, Sandbox.try_card))
        self._waste = controls.button("Waste it on purpose", self._waste_plank)
        self._drawer = Drawer(controls)
        self._editor = Editor(self, self._sandbox) if editor else None
        play = controls.box(
            controls.box(self._colour, self._tools.widget),
            *(self._reserve.widget, self._waste),
            *(controls.html("Or try a card, by the rules:", css="rd-note"), self._hand.widget),
            css="rd-column",
        )
        self._tabs = Tabs(controls, {"Play": play, **(self._editor.pages if self._editor else {})})
        self._start = controls.dropdown(
            "Start from", [_ELSEWHERE, *_STARTS, *puzzle_names()], self._open
        )
        show(self._tabs.bar, editor)
        show(self._start, editor)
        history = controls.box(
            controls.button("Undo", partial(do, Sandbox.undo)),
            controls.button("Redo", partial(do, Sandbox.redo)),
            controls.button("Reset", partial(do, Sandbox.open, start)),
            self._start,
        )
        left = self._board.widget, self._overlay.widget
        right = self.prompt, history, self._tabs.widget
        self.lay_out(self._heading, controls.columns(left, right), self._drawer.widget)

    @property
    def position(self) -> Position:
        """The board as it is now."""
        return self._sandbox.position

    @property
    def walk_graph(self) -> "Graph":
        """The position's spaces as a networkx graph."""
        return self.position.walk_graph()

    @property
    def build_graph(self) -> "Graph":
        """The position's supports and possible spans as a networkx graph."""
        return self.position.build_graph()

    @property
    def puzzle(self) -> Puzzle:
        """The puzzle in the editor, ready for `rd.play`."""
        return puzzle_edits.checked(self._sandbox.puzzle)

    def picture(self) -> str:
        return self.position._repr_svg_()

    def refresh(self) -> None:
        sandbox, position, puzzle = self._sandbox, self.position, self._sandbox.puzzle
        if not self._replay.is_playing:
            self._show_board()
        self.say(tag("i", self._latest, " ") if self._latest else "", self._instruction())
        title = puzzle.title if puzzle.brief or self._tabs.current != "Play" else "Sandbox"
        par = f"Par {puzzle.par}." if puzzle.par else ""
        write(self._heading, tag("span", title, css="rd-title"), par, tag("p", puzzle.brief))
        colours = [(called(colour), colour) for colour in position.seats]
        set_options(self._colour, [*colours, ("Nobody (wood)", WOOD)], sandbox.colour)
        self._start.value = _ELSEWHERE
        self._tools.show([] if sandbox.trial else [sandbox.tool])
        self._reserve.show(sandbox.colour, sandbox.reserve, position.supply, sandbox.chooser)
        self._hand.show(cards_in_hand(sandbox.player, position.seats))
        show(self._waste, sandbox.trial and sandbox.chooser and sandbox.chooser.fits_nowhere)
        self._drawer.show(position, sandbox.events)
        if self._editor:
            self._editor.show()

    def _show_board(self) -> None:
        sandbox, page, board = self._sandbox, self._tabs.current, self._board
        highlights: tuple[Highlight, ...] = ()
        takes_point = False
        if page == "Play":
            highlights, takes_point = (
                sandbox.highlights,
                bool(sandbox.chooser and sandbox.chooser.takes_point),
            )
        needed = bounds(self.position.board)
        if page == "Board" and self._editor:
            board_editor = self._editor.board_editor
            highlights, takes_point = (
                board_editor.highlights(sandbox.puzzle),
                board_editor.takes_point,
            )
            # The view holds still under the mouse for as long as everything fits in it.
            if not (board.box and board.box.holds(needed)):
                board.box = needed.grown(25).widened(ASPECT)
        else:
            board.box = None
        overlay = self._overlay.highlights(self.position, sandbox.player)
        board.show(self.position, (*overlay, *highlights), takes_point=takes_point)

    def _instruction(self) -> str:
        if self._tabs.current == "Board" and self._editor:
            return self._editor.board_editor.prompt
        return PROMPTS.get(self._tabs.current) or self._sandbox.prompt

    def _do(self, change: Callable[..., object], *arguments: object) -> None:
        """Apply one of `Sandbox`'s methods, and play whatever happens if a card did it."""
        sandbox = self._sandbox
        before, known = self.position, len(sandbox.events)
        by_card = change is Sandbox.try_card or sandbox.trial
        self._replay.pause()
        self._latest = ""
        if self._editor:
            self._editor.board_editor.use()
        change(sandbox, *arguments)
        if by_card and change not in (Sandbox.undo, Sandbox.redo):
            self._latest = " ".join(map(narrate, sandbox.events[known:]))
            self._replay.load(before, sandbox.events[known:])
            self._replay.play()
        if change in (Sandbox.try_card, Sandbox.pick, Sandbox.click):
            self.guide_focus(next_to_press(sandbox.chooser))

    def _click(self, click: Click) -> None:
        if self._tabs.current == "Board" and self._editor:
            self._sandbox.change(self._editor.board_editor.click(self._sandbox.puzzle, click))
        elif self._tabs.current == "Play":
            self._do(Sandbox.click, click)

    def _waste_plank(self) -> None:
        if chooser := self._sandbox.chooser:
            self._do(Sandbox.answer, (chooser.held,))

    def _open(self) -> None:
        name = self._start.value
        if name != _ELSEWHERE:
            self._board.box = None
            self._do(Sandbox.open, _STARTS[name]() if name in _STARTS else load_puzzle(name))
