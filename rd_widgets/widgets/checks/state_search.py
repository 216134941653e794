"""A pupil's search through a puzzle's states, drawn on the board one opened state at a time."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from rd_widgets.common.errors import ProgramError
from rd_widgets.common.markup import tag
from rd_widgets.common.text import Message
from rd_widgets.drawing.highlights import Highlight
from rd_widgets.learning.exercises.verdict import StateSearchTrace
from rd_widgets.learning.plans.steps import Pause
from rd_widgets.puzzles.states import PuzzleState
from rd_widgets.widgets.base.controls import write
from rd_widgets.widgets.base.panel import Panel
from rd_widgets.widgets.checks.search import VISITED
from rd_widgets.widgets.checks.thumbnails import Thumbnail, ThumbnailStrip
from rd_widgets.widgets.parts.board import BoardView
from rd_widgets.widgets.parts.replay import PlayVerb, Replay

_MOST_SHOWN = 2000


class StateSearchView:
    """Each space has the number of opened states in which the pawn stood there."""

    def __init__(self, panel: Panel, traces: Sequence[StateSearchTrace]) -> None:
        controls = panel.controls
        self._traces = traces
        thumbnails = [
            Thumbnail(each.label, each.puzzle.position, not each.error) for each in traces
        ]
        self._thumbnails = ThumbnailStrip(controls, thumbnails, self._load)
        self._board, self._caption = BoardView(panel), controls.html(css="rd-story")
        self._replay: Replay[Pause] = Replay(
            panel, self._board, traces[0].puzzle.position, verb=PlayVerb.PLAY
        )
        self.widget = controls.box(
            self._thumbnails.widget,
            self._replay.widget,
            controls.columns([self._board.widget], [self._caption]),
            css="rd-column rd-search",
        )
        self._load()

    @property
    def trace(self) -> StateSearchTrace:
        """The search on show."""
        return self._traces[self._thumbnails.current]

    def show(self) -> None:
        puzzle, opened = self.trace.puzzle, self._opened[: self._replay.timeline.at]
        way, state = opened[-1] if opened else ("", puzzle.start())
        stood = Counter(each.position.pawns[puzzle.you] for _, each in opened)
        counts = [Highlight(space, VISITED, f"{count}×") for space, count in stood.items()]
        self._board.show(state.position, counts)
        count = Message("replay.state_opened", number=len(opened), count=len(self.trace.opened))
        reached = Message("replay.reached_by", way=way) if way else Message("replay.first_state")
        legend = Message("replay.state_counts")
        write(self._caption, tag("p", tag("b", count, " "), reached), tag("p", legend))
        self._thumbnails.show()
        self._replay.show_controls()

    def _load(self) -> None:
        puzzle = self.trace.puzzle
        states = {"": puzzle.start()}
        self._opened: list[tuple[str, PuzzleState]] = []
        for way in self.trace.opened[:_MOST_SHOWN]:
            before, _, last = way.rpartition("; ")
            with suppress(KeyError, ProgramError):  # the search skipped a state, or made one up
                states[way] = states.get(way) or states[before].after(last)
                self._opened.append((way, states[way]))
        steps = [Pause(state.position) for _, state in self._opened]
        self._replay.load(puzzle.position, steps, at=len(steps))
