"""A run or a game as steps that can be walked through in both directions."""

from collections.abc import Sequence

from rd_widgets.rules.events import Event, Revealed
from rd_widgets.rules.position import Position


class Timeline:
    """Events, `at` so many steps in. Turning up a slot's cards is part of the step that follows."""

    def __init__(self, start: Position, events: Sequence[Event] = ()) -> None:
        self.start = start
        self.events = tuple(events)
        self.at = 0
        self._ends = [0] + [
            count
            for count, event in enumerate(self.events, 1)
            if not isinstance(event, Revealed) or count == len(self.events)
        ]

    @property
    def steps(self) -> int:
        """How many steps there are in all."""
        return len(self._ends) - 1

    @property
    def at_end(self) -> bool:
        return self.at == self.steps

    @property
    def shown(self) -> tuple[Event, ...]:
        """The events so far."""
        return self.events[: self._ends[self.at]]

    @property
    def position(self) -> Position:
        """The position after the events so far."""
        return self._after(self._ends[self.at])

    @property
    def position_before(self) -> Position:
        """The position before the latest event."""
        return self._after(max(0, self._ends[self.at] - 1))

    @property
    def revealed(self) -> Revealed | None:
        """The slot that is being played."""
        return next((e for e in reversed(self.shown) if isinstance(e, Revealed)), None)

    def seek(self, step: int) -> None:
        """Go to a step, or to the nearest that there is."""
        self.at = max(0, min(step, self.steps))

    def _after(self, count: int) -> Position:
        return self.events[count - 1].after if count else self.start
