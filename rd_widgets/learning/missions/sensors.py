"""What the pawn sees from where it stands. The public properties that `SENSORS` names are those."""

from typing import NamedTuple

from rd_widgets.learning.missions.river import DIRECTIONS, Direction, Heading, MissionRiver
from rd_widgets.rules.names import ends, is_span, span_name
from rd_widgets.rules.position import Position


class Outlook(NamedTuple):
    """The pawn's view. A place that is not there is the empty string."""

    river: MissionRiver
    position: Position
    space: str
    heading: Heading
    came_from: str = ""

    @property
    def ahead(self) -> str:
        """The next span, laid or not, or the village at the end of the plank."""
        front, direction = self.heading
        far_end = self.river.neighbours.get(self.heading)
        span = span_name(front, far_end) if far_end else ""
        if front in self.position.board.islands or front == self.space or span == self.space:
            return span
        back = self._direction_of_own_plank
        return front if back is None or direction == back.turned(2) else ""

    @property
    def far_end(self) -> str:
        """The island or village at the far end of the span ahead."""
        return self.river.neighbours[self.heading] if is_span(self.ahead) else ""

    @property
    def behind(self) -> str:
        """The space that the pawn came from or, once it has turned round, the one at its back."""
        if self.ahead in (self.space, self.came_from) or not self.came_from:
            return self._looking_back().ahead
        return self.came_from

    def turned(self, quarters: int) -> "Outlook":
        river, position, space, heading, came_from = self
        return Outlook(river, position, space, heading.turned(quarters), came_from)

    def advanced(self) -> "Outlook":
        """The view after one step ahead, whether or not that step can be taken."""
        ahead = self.ahead
        if not ahead:
            return self
        heading = Heading(self.far_end or ahead, self.heading.direction)
        came_from = self.behind if ahead == self.space else self.space
        there = self._replace(space=ahead, heading=heading, came_from=came_from)
        back = there._direction_of_own_plank
        if back is None:
            return there
        return there._replace(heading=Heading(heading.front, back.turned(2)))

    @property
    def at_goal(self) -> bool:
        return self.space == self.river.puzzle.goal

    @property
    def water_ahead(self) -> bool:
        return not self.way_ahead and not self.at_goal

    @property
    def needs_stone(self) -> bool:
        return bool(self.far_end) and self.far_end not in self.position.supports

    @property
    def rival_ahead(self) -> bool:
        return self.ahead != self.space and bool(self.position.pawns_on(self.ahead))

    @property
    def gap(self) -> int:
        return self.position.board.gap(self.ahead) if is_span(self.ahead) else 0

    @property
    def reserve(self) -> tuple[int, ...]:
        return self.position.reserves[self.river.puzzle.you]

    @property
    def plank_behind(self) -> bool:
        return self.behind in self.position.planks

    @property
    def way_ahead(self) -> bool:
        ahead = self.ahead
        return ahead in self.position.planks or ahead in self.position.board.villages

    @property
    def way_left(self) -> bool:
        return self.turned(-1).way_ahead

    @property
    def way_right(self) -> bool:
        return self.turned(1).way_ahead

    @property
    def _direction_of_own_plank(self) -> Direction | None:
        """As seen from its front end."""
        front = self.heading.front
        for direction in DIRECTIONS:
            other = self.river.neighbours.get(Heading(front, direction))
            if other and span_name(front, other) == self.space:
                return direction
        return None

    def _looking_back(self) -> "Outlook":
        """Straight out from the end of the plank that the pawn has its back to."""
        back = self._direction_of_own_plank
        if back is None or self.ahead == self.space:
            return self.turned(2)
        other = next(end for end in ends(self.space) if end != self.heading.front)
        return self._replace(heading=Heading(other, back))
