"""Exact geometry on whole numbers: no rounding ever decides whether a plank fits."""

from math import isqrt

Point = tuple[int, int]

PLANK_NUMBERS = (1, 2, 3, 4, 5, 6)
CLEARANCE = 10
SUPPORT_SPACING = 20


def plank_length(number: int) -> int:
    """How long a plank is."""
    return 30 + 10 * number


def distance_squared(a: Point, b: Point) -> int:
    """The square of the distance between two points."""
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def gap(a: Point, b: Point) -> int:
    """The distance between two points, rounded up: a plank this long reaches, no shorter does."""
    squared = distance_squared(a, b)
    return isqrt(squared - 1) + 1 if squared else 0


def shortest_plank(length: int) -> int | None:
    """The lowest plank number that reaches across a gap, if any does."""
    for number in PLANK_NUMBERS:
        if plank_length(number) >= length:
            return number
    return None


def crosses(a: Point, b: Point, c: Point, d: Point) -> bool:
    """Whether the segments a-b and c-d cut through each other. Sharing an end does not count."""
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = a, b, c, d
    if ((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)) * (
        (bx - ax) * (dy - ay) - (by - ay) * (dx - ax)
    ) >= 0:
        return False  # c and d are on the same side of a-b
    return ((dx - cx) * (ay - cy) - (dy - cy) * (ax - cx)) * (
        (dx - cx) * (by - cy) - (dy - cy) * (bx - cx)
    ) < 0


def is_near(point: Point, a: Point, b: Point, distance: int = CLEARANCE) -> bool:
    """Whether a point is closer than `distance` to the segment a-b."""
    x, y = point[0] - a[0], point[1] - a[1]
    run, rise = b[0] - a[0], b[1] - a[1]
    along = x * run + y * rise
    if along <= 0:
        return x * x + y * y < distance * distance
    length_squared = run * run + rise * rise
    if along >= length_squared:
        return distance_squared(point, b) < distance * distance
    across = x * rise - y * run
    return across * across < distance * distance * length_squared
