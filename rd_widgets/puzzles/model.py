"""The puzzle that users get: a definition that can be run, saved, shared and shown."""

from dataclasses import dataclass

from rd_widgets.common.text import Message, say
from rd_widgets.puzzles import runs, writing
from rd_widgets.puzzles.definition import PuzzleDefinition
from rd_widgets.puzzles.sharing import SHARE_CODE


@dataclass(frozen=True, repr=False)
class Puzzle(PuzzleDefinition):
    """Reach your goal in so many rounds. The fields are those of `PuzzleDefinition`."""

    def run(self, program: object) -> runs.Result:
        """Play a program, in notation or Python lists, and say how it ended."""
        return runs.run(self, self.read(program))

    def to_toml(self) -> str:
        """The text of this puzzle's file."""
        return writing.to_toml(self)

    def share_code(self) -> str:
        """A short code that `rd.play` and `rd.load_puzzle` open."""
        return SHARE_CODE.pack(self.to_toml())

    def __repr__(self) -> str:
        return say("puzzle.repr", title=self.title, goal=self.goal, rounds=self.rounds)

    def _repr_svg_(self) -> str:
        from rd_widgets.drawing.svg import position_svg

        brief = self.brief or Message("puzzle.default_brief", goal=self.goal, rounds=self.rounds)
        caption = say("puzzle.caption", title=self.title, brief=brief)
        return position_svg(self.position, caption=caption)
