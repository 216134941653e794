"""The puzzle that users get: a definition that can be run, saved, shared and shown."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from rd_widgets.common.text import Message, say
from rd_widgets.drawing.inspectable import InspectablePosition
from rd_widgets.drawing.pictured import HasPicture
from rd_widgets.puzzles import runs, writing
from rd_widgets.puzzles.definition import PuzzleDefinition
from rd_widgets.puzzles.difficulty import difficulty
from rd_widgets.puzzles.sharing import SHARE_CODE
from rd_widgets.puzzles.states import ListedCard, PuzzleState
from rd_widgets.rules.cards import WAIT, Program


@dataclass(frozen=True, repr=False)
class Puzzle(PuzzleDefinition, HasPicture):
    """Reach your goal in so many rounds. The fields are those of `PuzzleDefinition`."""

    if TYPE_CHECKING:  # it is made with any `Position`, and keeps one that has its graphs

        @property  # type: ignore[misc]
        def position(self) -> InspectablePosition: ...

    @property
    def difficulty(self) -> int:
        """From 1 to 5. For a puzzle of your own it is measured, which can take a second or two."""
        return difficulty(self)

    def run(self, program: object) -> runs.Result:
        """Play a program, written as text or as Python lists, and say how it ended.

        It may also be a solution from `rd.solve`, or a list of the actions that a search took.

        A program that is written wrongly raises `ProgramError`. A card that cannot be played
        only ends the run, and the result's `message` says why.

        >>> result = rd.load_puzzle("first-steps").run("move A-west; move2 east")
        >>> result.solved
        True
        >>> print(result.message)
        Solved! You reached east in round 1, slot 2.
        """
        if isinstance(program, list | tuple) and all(isinstance(it, ListedCard) for it in program):
            program = Program.of([card for card in program if card != WAIT], self.hand.per_round)
        return runs.run(self, self.read(program))

    def start(self) -> PuzzleState:
        """The state before the first card, from which you can search.

        >>> state = rd.load_puzzle("first-steps").start()
        >>> [state.after(action).position.pawns["red"] for action in state.actions()]
        ['A-west', 'A-west', 'A-east']
        """
        return PuzzleState(self)

    def to_toml(self) -> str:
        """The text of this puzzle's file.

        >>> text = rd.load_puzzle("first-steps").to_toml()
        >>> 'title = "First steps"' in text
        True
        """
        return writing.to_toml(self)

    def share_code(self) -> str:
        """A short code that `rd.play` and `rd.load_puzzle` open.

        >>> code = rd.load_puzzle("first-steps").share_code()
        >>> rd.load_puzzle(code).title
        'First steps'
        """
        return SHARE_CODE.pack(self.to_toml())

    def __repr__(self) -> str:
        return say("puzzle.repr", title=self.title, goal=self.goal, rounds=self.rounds)

    def _svg(self, animated: bool) -> str:
        from rd_widgets.drawing.svg import position_svg

        brief = self.brief or Message("puzzle.default_brief", goal=self.goal, rounds=self.rounds)
        caption = say("puzzle.caption", title=self.title, brief=brief)
        return position_svg(self.position, caption=caption)
