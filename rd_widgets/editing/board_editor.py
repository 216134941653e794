"""The editor's tools for the board itself: add, move and delete islands and villages."""

from rd_widgets.drawing.highlights import Highlight
from rd_widgets.drawing.theme import WHITE
from rd_widgets.editing import puzzle_edits
from rd_widgets.editing.clicks import Click
from rd_widgets.errors import RiverError
from rd_widgets.puzzle.model import Puzzle

_PROMPTS = {
    "Add island": "Click in the water to add an island.",
    "Add village": "Click in the water to add a village.",
    "Move": "Click the island or village to move.",
    "Delete": "Click the island or village to delete.",
}
TOOLS = tuple(_PROMPTS)


class BoardEditor:
    """A tool, and the support that has been picked up to be moved."""

    def __init__(self) -> None:
        self.tool = TOOLS[0]
        self._carried = ""

    @property
    def prompt(self) -> str:
        return f"Click where {self._carried} should go." if self._carried else _PROMPTS[self.tool]

    @property
    def takes_point(self) -> bool:
        return bool(self._carried) or self.tool.startswith("Add")

    def use(self, tool: str | None = None) -> None:
        self.tool, self._carried = tool or self.tool, ""

    def highlights(self, puzzle: Puzzle) -> tuple[Highlight, ...]:
        if self.takes_point:
            return (Highlight(self._carried, WHITE),) if self._carried else ()
        return tuple(Highlight(name, style="option") for name in puzzle.position.board.points)

    def click(self, puzzle: Puzzle, click: Click) -> Puzzle:
        """The puzzle after a click."""
        if self._carried:
            moved = puzzle_edits.with_support_moved(puzzle, self._carried, click.point)
            self._carried = ""
            return moved
        if self.takes_point:
            return puzzle_edits.with_support(puzzle, f"{self.tool.split()[1]}s", click.point)
        if (name := click.locate(puzzle.position.board)) is None:
            raise RiverError(f"That is only water. {self.prompt}")
        if self.tool == "Delete":
            return puzzle_edits.without_support(puzzle, name)
        self._carried = name
        return puzzle
