"""A puzzle's par under two sets of rules."""

from typing import TYPE_CHECKING

from markupsafe import Markup

from rd_widgets.common.markup import html, tag
from rd_widgets.common.text import Message
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.puzzles.walkthrough import walkthrough
from rd_widgets.widgets.base.background import BackgroundTask
from rd_widgets.widgets.base.controls import show, write
from rd_widgets.widgets.checks.attempts import facts, round_of_cards
from rd_widgets.widgets.parts.board import BoardView
from rd_widgets.widgets.what_if.panel import Poll, WhatIfPanel, guides

if TYPE_CHECKING:
    from rd_widgets.puzzles.solver import Solution

_OUTCOMES = ("lower", "same", "higher", "none")


class ParPanel(WhatIfPanel):
    """The reader predicts which way par moves. Then the solver finds both."""

    def __init__(self, old: Puzzle, new: Puzzle) -> None:
        poll = Poll(
            Message("what_if.ask_par"), {id: Message(f"what_if.option_{id}") for id in _OUTCOMES}
        )
        super().__init__(old.title, (old.rules, new.rules), [poll])
        controls = self.controls
        self._puzzles = old, new
        self._solutions: list[Solution | None] = []
        self._background = BackgroundTask(self, lambda: None)
        self._boards = [BoardView(self, tells_rules=False) for _ in self._puzzles]
        self._answers = [controls.html() for _ in self._puzzles]
        task = Message("what_if.task", you=old.you, goal=old.goal)
        rounds = range(1, old.rounds + 1) if old.scripts else ()
        self._scripts = controls.html(
            lambda: html(*(tag("div", round_of_cards(old, round, ())) for round in rounds)),
            css="rd-scripts",
        )
        self.lay_out(
            self.heading,
            controls.html(task, " ", lambda: facts(old, old.position)),
            self.side_by_side([board.widget for board in self._boards], self._answers),
            *(self._scripts, self.asking, self.prompt),
        )

    def picture(self) -> str:
        return self._puzzles[1]._repr_svg_()

    def reveal(self) -> None:
        from rd_widgets.puzzles.solver import solve

        puzzles = self._puzzles
        self._background.start(
            lambda stop: [solve(puzzle, stop=stop) for puzzle in puzzles], self._solutions.extend
        )

    def refresh(self) -> None:
        super().refresh()
        for side, puzzle in enumerate(self._puzzles):
            position = puzzle.position
            if self._solutions:
                solution = self._solutions[side]
                position = puzzle.run(solution.program).position if solution else position
                write(self._answers[side], _answer(puzzle, solution))
            elif side == 0 and puzzle.par:
                write(self._answers[side], tag("b", Message("editor.par", par=puzzle.par)))
            self._boards[side].show(position, guides(puzzle, position))
        show(self._scripts, self._scripts.value and not self._solutions)
        if self._solutions:
            old, new = (solution.par if solution else None for solution in self._solutions)
            outcome, news = _outcome(old, new)
            tone = "good" if self.is_right(outcome) else ""
            self.show_prompt(self.verdict(outcome), " ", news, tone=tone)
        elif self.is_locked:
            self.show_prompt(Message("what_if.solving"))


def _answer(puzzle: Puzzle, solution: "Solution | None") -> Markup:
    if solution is None:
        return tag("b", Message("editor.no_solution", rounds=puzzle.rounds))
    par = tag("b", Message("editor.par", par=solution.par), " ")
    heading = Message("puzzle_widget.model_answer_heading")
    return html(par, heading, walkthrough(puzzle, solution.program))


def _outcome(old: int | None, new: int | None) -> tuple[str, Message]:
    """The option that is right, and what happened."""
    if new is None:
        return "none", Message("what_if.par_lost" if old else "what_if.par_never")
    if old is None:
        return "lower", Message("what_if.par_found", new=new)
    outcome = "same" if new == old else "lower" if new < old else "higher"
    return outcome, Message(f"what_if.par_{outcome}", old=old, new=new)
