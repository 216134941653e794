"""The puzzle editor's tools for the board: add, move, rename and delete islands and villages."""

from enum import Enum
from statistics import mode

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, sentences
from rd_widgets.drawing.highlights import Highlight
from rd_widgets.drawing.theme import LIT, WHITE
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.rules.board import Board
from rd_widgets.rules.geometry import Point
from rd_widgets.widgets.base.clicks import Click
from rd_widgets.widgets.sandbox import puzzle_edits


class BoardTool(Enum):
    """What a click does to the board's islands and villages."""

    ADD_ISLAND = "add_island"
    ADD_VILLAGE = "add_village"
    MOVE = "move"
    RENAME = "rename"
    DELETE = "delete"

    @property
    def label(self) -> Message:
        return Message(f"editor.tool_{self.value}")


class BoardEditor:
    """A tool, and the support that has been picked to be moved or renamed."""

    def __init__(self) -> None:
        self.tool = BoardTool.ADD_ISLAND
        self._moving = ""
        self._naming: Point | None = None  # by its point, which outlasts its name

    @property
    def prompt(self) -> Message:
        """What to do next."""
        if self._moving:
            return Message("editor.click_destination", support=self._moving)
        return Message(f"editor.click_to_{self.tool.value}")

    @property
    def takes_point(self) -> bool:
        """Whether any point of the water can be clicked."""
        return bool(self._moving) or self.tool in (BoardTool.ADD_ISLAND, BoardTool.ADD_VILLAGE)

    @property
    def is_moving(self) -> bool:
        return bool(self._moving)

    def use(self, tool: BoardTool) -> None:
        self.tool, self._naming = tool, None
        self.cancel_move()

    def cancel_move(self) -> None:
        """Leave the support that was picked up where it is."""
        self._moving = ""

    def being_renamed(self, puzzle: Puzzle) -> str:
        """The support that was picked to be renamed, if any."""
        points = puzzle.position.board.points
        return next((name for name, at in points.items() if at == self._naming), "")

    def highlights(self, puzzle: Puzzle) -> tuple[Highlight, ...]:
        """The supports that can be clicked, or the one that is being moved."""
        if self.takes_point:
            return (Highlight(self._moving, WHITE),) if self._moving else ()
        picked = self.being_renamed(puzzle)
        return tuple(
            Highlight(name, WHITE if name == picked else LIT, style="option")
            for name in puzzle.position.board.points
        )

    def click(self, puzzle: Puzzle, click: Click) -> Puzzle:
        """The puzzle after a click."""
        if self._moving:
            moved = puzzle_edits.with_support_moved(puzzle, self._moving, click.point)
            self._moving = ""
            return moved
        if self.tool is BoardTool.ADD_ISLAND:
            return puzzle_edits.with_support(puzzle, "islands", click.point)
        if self.tool is BoardTool.ADD_VILLAGE:
            return puzzle_edits.with_support(puzzle, "villages", click.point)
        if (name := click.locate(puzzle.position.board)) is None:
            raise RiverError(sentences(Message("choosing.only_water"), self.prompt))
        if self.tool is BoardTool.DELETE:
            return puzzle_edits.without_support(puzzle, name)
        if self.tool is BoardTool.RENAME:
            self._naming = puzzle.position.board.points[name]
        else:
            self._moving = name
        return puzzle


def slide(before: Board, after: Board) -> Point:
    """How far a whole board has slid to make room at its edge. The view must slide with it."""
    moves = [
        (x - before.points[name][0], y - before.points[name][1])
        for name, (x, y) in after.points.items()
        if name in before.points
    ]
    return mode(moves) if moves and (0, 0) not in moves else (0, 0)
