"""A pupil's search through a puzzle's states, drawn on the board one opened state at a time."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from rd_widgets.common.errors import ProgramError
from rd_widgets.common.markup import tag
from rd_widgets.common.text import Message
from rd_widgets.drawing.highlights import Highlight
from rd_widgets.learning.exercises.verdict import StateSearchTrace
from rd_widgets.puzzles.states import PuzzleState
from rd_widgets.rules.position import Position
from rd_widgets.widgets.base.controls import write
from rd_widgets.widgets.base.panel import Panel
from rd_widgets.widgets.checks.search_replay import VISITED, SearchReplay
from rd_widgets.widgets.parts.board import BoardView

_MOST_SHOWN = 2000


class StateSearchView(SearchReplay[StateSearchTrace]):
    """Each space has the number of opened states in which the pawn stood there."""

    def __init__(self, panel: Panel, traces: Sequence[StateSearchTrace]) -> None:
        controls = panel.controls
        self._board, self._caption = BoardView(panel), controls.html(css="rd-story")
        columns = controls.columns([self._board.widget], [self._caption])
        super().__init__(panel, traces, self._board, columns)

    def _show_step(self, step: int) -> None:
        puzzle, opened = self.trace.puzzle, self._opened[:step]
        way, state = opened[-1] if opened else ("", puzzle.start())
        stood = Counter(each.position.pawns[puzzle.you] for _, each in opened)
        counts = [Highlight(space, VISITED, f"{count}×") for space, count in stood.items()]
        self._board.show(state.position, counts)
        count = Message("replay.state_opened", number=len(opened), count=len(self.trace.opened))
        reached = Message("replay.reached_by", way=way) if way else Message("replay.first_state")
        legend = Message("replay.state_counts")
        write(self._caption, tag("p", tag("b", count, " "), reached), tag("p", legend))

    def _read_steps(self) -> list[Position]:
        states = {"": self.trace.puzzle.start()}
        self._opened: list[tuple[str, PuzzleState]] = []
        for way in self.trace.opened[:_MOST_SHOWN]:
            before, _, last = way.rpartition("; ")
            with suppress(KeyError, ProgramError):  # the search skipped a state, or made one up
                states[way] = states.get(way) or states[before].after(last)
                self._opened.append((way, states[way]))
        return [state.position for _, state in self._opened]
