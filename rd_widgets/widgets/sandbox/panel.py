"""The sandbox widget: a free board for exploring the rules, with the puzzle editor beside it."""

from enum import Enum
from functools import partial
from typing import TYPE_CHECKING

from rd_widgets.common.markup import tag
from rd_widgets.common.text import Message, Wording, sentences
from rd_widgets.drawing.highlights import Highlight
from rd_widgets.drawing.inspectable import InspectablePosition
from rd_widgets.drawing.scene import TALLEST_ASPECT, bounds
from rd_widgets.drawing.theme import colour_label
from rd_widgets.puzzles.catalogue import load_puzzle, puzzle_names
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.rules.cards import Card, cards_in_hand
from rd_widgets.rules.events import Event
from rd_widgets.rules.narration import narrate
from rd_widgets.rules.position import WOOD
from rd_widgets.rules.switches import Rules
from rd_widgets.widgets.base.clicks import Click
from rd_widgets.widgets.base.controls import (
    REPEATS,
    Action,
    self_labelled,
    set_options,
    show,
    write,
)
from rd_widgets.widgets.base.panel import Panel
from rd_widgets.widgets.parts.board import BoardView
from rd_widgets.widgets.parts.drawer import Drawer, OverlayPicker, Tab, Tabs
from rd_widgets.widgets.parts.focus import next_to_press
from rd_widgets.widgets.parts.hand import HandView, ReserveView
from rd_widgets.widgets.parts.replay import Replay
from rd_widgets.widgets.parts.switches import SwitchesView
from rd_widgets.widgets.sandbox import puzzle_edits
from rd_widgets.widgets.sandbox.board_editor import BoardEditor, slide
from rd_widgets.widgets.sandbox.puzzle_editor import PuzzleEditor
from rd_widgets.widgets.sandbox.state import Sandbox, SandboxTool
from rd_widgets.widgets.sandbox.toolbar import Toolbar

if TYPE_CHECKING:
    from rd_widgets.graphs import Graph


class SandboxTab(Enum):
    """The pages for playing and for the switches, and those of the puzzle editor."""

    PLAY = "play"
    RULES = "rules"
    BOARD = "board"
    PLAYERS = "players"
    WORDS = "words"
    SHARE = "share"

    @property
    def label(self) -> Message:
        return Message(f"sandbox.tab_{self.value}")


class StartingBoard(Enum):
    """The entries that come before the bundled puzzles in the list of boards to start from."""

    ANOTHER = "another"  # what the list shows while it is closed
    STANDARD = "standard"
    STONES = "stones"
    OPEN = "open"
    BLANK = "blank"

    @property
    def label(self) -> Message:
        return Message(f"sandbox.start_{self.value}")


class SandboxPanel(Panel):
    """From a cell, `position`, `walk_graph`, `build_graph` and `puzzle` follow the clicks."""

    def __init__(
        self, start: Puzzle, *, editor: bool = True, tab: SandboxTab = SandboxTab.PLAY
    ) -> None:
        super().__init__()
        self._sandbox = sandbox = Sandbox(start, None if start.brief else SandboxTool.STONE)
        self._board_editor = BoardEditor()
        self._drawn = start.position.board
        self._card_events: tuple[Event, ...] = ()  # of the last click, if it played a card
        controls = self.controls
        self._heading = controls.html(css="rd-heading")
        self._board = BoardView(self, self._click)
        self._replay: Replay[Event] = Replay(self, self._board, start.position)
        self._overlay = OverlayPicker(controls)
        self._colour = controls.dropdown(Message("sandbox.colour"), {}, self._use_colour)
        self._tools = Toolbar(controls, {tool: tool.label for tool in SandboxTool}, self._use_tool)
        self._reserve = ReserveView(controls, self._pick_plank, self._waste_plank)
        self._hand = HandView(controls, self._try_card)
        self._switches = SwitchesView(controls, self._set_rules, explained=True)
        self._drawer = Drawer(controls)
        self._editor = PuzzleEditor(self, sandbox, self._board_editor) if editor else None
        self._tabs = self._make_tabs()
        self._tabs.open(tab)
        starts: dict[StartingBoard | str, Wording] = {each: each.label for each in StartingBoard}
        starts.update(self_labelled(puzzle_names()))
        self._start = controls.dropdown(Message("sandbox.start_from"), starts, self._start_from)
        show(self._start, editor)
        history = controls.box(
            controls.button(Message("sandbox.undo"), self._undo, REPEATS),
            controls.button(Message("sandbox.redo"), partial(self._change, sandbox.redo), REPEATS),
            controls.button(Message("sandbox.reset"), partial(self._open, start)),
            self._start,
        )
        left = self._board.widget, self._overlay.widget
        right = self.prompt, history, self._tabs.widget
        notices = self._editor.notices if self._editor else ()
        self.add_class("rd-sandbox")
        self.lay_out(self._heading, *notices, controls.columns(left, right), self._drawer.widget)

    @property
    def position(self) -> InspectablePosition:
        """The board as it is now."""
        return InspectablePosition(*self._sandbox.position)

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
        if self._editor:
            return self._editor.typed.checked_puzzle()
        return puzzle_edits.checked(self._sandbox.puzzle)

    def picture(self) -> str:
        return self.position._repr_svg_()

    def act(self, action: Action) -> None:
        def followed_by_editor() -> None:
            before = self._sandbox.puzzle
            action()
            if self._editor and (self._sandbox.puzzle is not before or self._editor.typed.refused):
                self._editor.follow_change()

        super().act(followed_by_editor)

    def refresh(self) -> None:
        sandbox, position = self._sandbox, self.position
        if not self._replay.is_playing:
            self._show_board()
        story = sentences(*map(narrate, self._card_events))
        complaint = self._editor.typed.complaint if self._editor else None
        # A prompt that grows as a box is left would move the tab that is being clicked.
        is_form = self._tabs.current not in (SandboxTab.PLAY, SandboxTab.BOARD)
        self.show_prompt(
            tag("p", tag("b", complaint)) if complaint else None,
            tag("i", story, " ") if self._card_events else None,
            None if complaint and is_form else self._instruction(),
            tone="bad" if complaint else "",
        )
        self._show_heading()
        colours = {colour: colour_label(colour) for colour in position.seats}
        set_options(self._colour, colours | {WOOD: Message("sandbox.wood")}, sandbox.colour)
        self._start.value = StartingBoard.ANOTHER
        self._tools.show([sandbox.tool] if sandbox.tool and not sandbox.trial else [])
        self._reserve.show(
            sandbox.colour,
            sandbox.reserve,
            position.supply,
            sandbox.chooser,
            may_waste=sandbox.trial is not None,
        )
        self._hand.show(cards_in_hand(sandbox.player, position.seats), position.rules)
        self._switches.show(position.rules)
        self._drawer.show(position, sandbox.events)
        if self._editor:
            self._editor.show()

    def _make_tabs(self) -> Tabs[SandboxTab]:
        controls = self.controls
        pages = {
            SandboxTab.PLAY: controls.box(
                controls.box(self._colour, self._tools.widget),
                self._reserve.widget,
                controls.html(Message("sandbox.try_a_card"), css="rd-note"),
                self._hand.widget,
                css="rd-column",
            ),
            SandboxTab.RULES: self._switches.widget,
        }
        if editor := self._editor:
            pages |= {
                SandboxTab.BOARD: editor.board_page,
                SandboxTab.PLAYERS: editor.players_page,
                SandboxTab.WORDS: editor.words_page,
                SandboxTab.SHARE: editor.share_page,
            }
        return Tabs(controls, {tab: Tab(tab.label, page) for tab, page in pages.items()})

    def _show_heading(self) -> None:
        puzzle = self._sandbox.puzzle
        is_puzzle = puzzle.brief or self._tabs.current not in (SandboxTab.PLAY, SandboxTab.RULES)
        title = puzzle.title if is_puzzle else Message("sandbox.title")
        par = Message("sandbox.par", par=puzzle.par) if puzzle.par else None
        write(self._heading, tag("span", title, css="rd-title"), par, tag("p", puzzle.brief))

    def _show_board(self) -> None:
        sandbox, tab, board = self._sandbox, self._tabs.current, self._board
        highlights: tuple[Highlight, ...] = ()
        takes_point = False
        if tab is SandboxTab.PLAY:
            highlights = sandbox.highlights
            takes_point = bool(sandbox.chooser and sandbox.chooser.takes_point)
        if tab is SandboxTab.BOARD:
            highlights = self._board_editor.highlights(sandbox.puzzle)
            takes_point = self._board_editor.takes_point
            # The view holds still under the mouse for as long as everything fits in it.
            needed = bounds(self.position.board)
            if board.box:
                right, down = slide(self._drawn, self.position.board)
                board.box = board.box._replace(
                    left=board.box.left + right, top=board.box.top + down
                )
            if not (board.box and board.box.holds(needed)):
                board.box = needed.grown(25).widened(TALLEST_ASPECT)
        else:
            board.box = None
        self._drawn = self.position.board
        overlay = self._overlay.highlights(self.position, sandbox.player)
        board.show(self.position, (*overlay, *highlights), takes_point=takes_point)

    def _instruction(self) -> Message:
        match self._tabs.current:
            case SandboxTab.PLAY:
                return self._sandbox.prompt
            case SandboxTab.RULES:
                return Message("sandbox.rules_prompt", play=SandboxTab.PLAY.label)
            case SandboxTab.BOARD:
                return self._board_editor.prompt
            case SandboxTab.PLAYERS:
                return Message("editor.players_prompt")
            case SandboxTab.WORDS:
                return Message("editor.words_prompt")
            case SandboxTab.SHARE:
                return Message("editor.share_prompt")

    def _change(self, change: Action) -> None:
        """Change the sandbox, after ending any animation and any move of an island."""
        self._replay.stop()
        self._card_events = ()
        self._board_editor.cancel_move()
        change()

    def _undo(self) -> None:
        """A move of an island that has begun, or text that was refused, goes first."""
        if self._board_editor.is_moving and self._tabs.current is SandboxTab.BOARD:
            self._board_editor.cancel_move()
        elif self._editor and self._editor.typed.refused:
            self._change(self._editor.typed.refused.popitem)
        else:
            self._change(self._sandbox.undo)

    def _play(self, change: Action) -> None:
        """Make a change that is part of playing a card: its events are told and animated."""
        before, known = self.position, len(self._sandbox.events)
        self._change(change)
        self._card_events = self._sandbox.events[known:]
        self._replay.load(before, self._card_events)
        self._replay.play()

    def _focus_on_next_choice(self) -> None:
        self.guide_focus(next_to_press(self._sandbox.chooser))

    def _use_colour(self) -> None:
        self._change(lambda: self._sandbox.use(colour=self._colour.value))

    def _set_rules(self) -> None:
        self._change(lambda: self._sandbox.set_rules(self._switches.chosen))

    def _use_tool(self, tool: SandboxTool) -> None:
        self._change(lambda: self._sandbox.use(tool))

    def _try_card(self, card: Card) -> None:
        self._play(lambda: self._sandbox.try_card(card))
        self._focus_on_next_choice()

    def _pick_plank(self, number: int) -> None:
        self._change(lambda: self._sandbox.pick(number))
        self._focus_on_next_choice()

    def _waste_plank(self) -> None:
        if chooser := self._sandbox.chooser:
            self._play(lambda: self._sandbox.answer((chooser.held,)))

    def _click(self, click: Click) -> None:
        sandbox = self._sandbox
        if self._tabs.current is SandboxTab.BOARD:
            sandbox.change(self._board_editor.click(sandbox.puzzle, click))
        elif self._tabs.current is SandboxTab.PLAY:
            apply = self._play if sandbox.trial else self._change
            apply(lambda: sandbox.click(click))
            self._focus_on_next_choice()

    def _start_from(self) -> None:
        if self._start.value is not StartingBoard.ANOTHER:
            self._board.box = None
            self._open(_starting_puzzle(self._start.value, self.position.rules))

    def _open(self, puzzle: Puzzle) -> None:
        self._change(lambda: self._sandbox.open(puzzle))
        if self._editor:
            self._editor.typed.refused.clear()


def _starting_puzzle(chosen: StartingBoard | str, rules: Rules) -> Puzzle:
    """An entry in the list of boards: a bundled puzzle as it is, or a bare board under `rules`."""
    return load_puzzle(chosen) if isinstance(chosen, str) else _bare_board(chosen).with_rules(rules)


def _bare_board(chosen: StartingBoard) -> Puzzle:
    match chosen:
        case StartingBoard.BLANK:
            return puzzle_edits.blank()
        case StartingBoard.STONES:
            return puzzle_edits.on_standard_board(side="stones")
        case StartingBoard.OPEN:
            return puzzle_edits.on_standard_board(side="open")
    return puzzle_edits.on_standard_board()
