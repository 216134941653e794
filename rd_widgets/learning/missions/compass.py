"""Making any puzzle a mission's river: which span lies in which direction, and the heading."""

import math
from itertools import pairwise

from rd_widgets.learning.missions.river import Direction, Heading, MissionRiver, Neighbours
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.rules.frozen import FrozenDict
from rd_widgets.rules.geometry import Point
from rd_widgets.rules.names import ends, is_span, span_name
from rd_widgets.rules.position import Position


def river_of(puzzle: Puzzle) -> MissionRiver:
    """A line of islands is followed round its bends. On any other board, the pawn must turn."""
    position, space = puzzle.position, puzzle.position.pawns[puzzle.you]
    if line := _line(puzzle):
        neighbours = FrozenDict(
            pair
            for west, east in pairwise(line)
            for pair in (
                (Heading(west, Direction.EAST), east),
                (Heading(east, Direction.WEST), west),
            )
        )
        here = [end for end in line if end in ends(space)]
        if here:
            return MissionRiver(puzzle, neighbours, Heading(here[-1], Direction.EAST))
    neighbours = _by_compass(position)
    if not is_span(space):
        return MissionRiver(puzzle, neighbours, heading_at(space, neighbours, position))
    points = position.board.points
    front, back = sorted(ends(space), key=lambda end: math.dist(points[end], points[puzzle.goal]))
    direction = _directions(points[back], points[front])[0]
    return MissionRiver(puzzle, neighbours, Heading(front, direction))


def heading_at(village: str, neighbours: Neighbours, position: Position) -> Heading:
    """Along a plank from a village, or else along any span."""

    def merit(heading: Heading) -> tuple[bool, bool]:
        far_end = neighbours.get(heading)
        return bool(far_end), span_name(village, far_end or "") in position.planks

    return max((Heading(village, direction) for direction in Direction), key=merit)


def _line(puzzle: Puzzle) -> list[str]:
    """Home, every island and the goal in order, if they make a line with no square corners."""
    board = puzzle.position.board
    home, goal = puzzle.position.seats[puzzle.you]
    line, left = [home], set(board.islands)
    while left:
        near = [name for name in sorted(left) if span_name(line[-1], name) in board.spans]
        if not near:
            return []
        line.append(min(near, key=lambda name: board.gap(span_name(line[-1], name))))
        left.remove(line[-1])
    if span_name(line[-1], goal) not in board.spans:
        return []
    line.append(goal)
    steps = [_offset(board.points[a], board.points[b]) for a, b in pairwise(line)]
    if all(0 in step for step in steps):
        return []  # a grid, which the compass suits, straight or not
    x, y = _offset(board.points[home], board.points[goal])
    spans = [span for span in board.spans.values() if span.a in line and span.b in line]
    return line if len(spans) == len(steps) or all(dx * x + dy * y > 0 for dx, dy in steps) else []


def _by_compass(position: Position) -> Neighbours:
    """Each span takes the nearest free direction at each end. Laid and short spans choose first."""
    board, neighbours = position.board, {}
    for span in sorted(board.spans, key=lambda s: (s not in position.planks, board.gap(s))):
        for here, there in (ends(span), ends(span)[::-1]):
            for direction in _directions(board.points[here], board.points[there]):
                if Heading(here, direction) not in neighbours:
                    neighbours[Heading(here, direction)] = there
                    break
    return FrozenDict(neighbours)


def _directions(start: Point, end: Point) -> list[Direction]:
    """Those that lead towards a point, the best first."""
    x, y = _offset(start, end)
    progress = {each: each.vector[0] * x + each.vector[1] * y for each in Direction}
    return sorted((each for each in Direction if progress[each] > 0), key=lambda d: -progress[d])


def _offset(start: Point, end: Point) -> Point:
    return end[0] - start[0], end[1] - start[1]
