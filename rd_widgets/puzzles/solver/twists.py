"""Troubles to add to a sketch, so that the first plan that comes to mind is less likely to work."""

from collections.abc import Callable

from rd_widgets.puzzles.solver.themes import PuzzleSketch, limit_reserve
from rd_widgets.rules.cards import FULL_HAND, SLOTS
from rd_widgets.rules.names import ends

_RIVALS = ("blue", "green")


def add_twists(sketch: PuzzleSketch, count: int) -> None:
    """Deal a full hand with no plank to spare, and add so many different troubles."""
    if len(sketch.reserve) > len(sketch.gaps):
        limit_reserve(sketch)
    sketch.hand = FULL_HAND
    for twist in sketch.rng.sample(_TWISTS, count):
        twist(sketch)


def _misplace_plank(sketch: PuzzleSketch) -> None:
    """One of your planks lies beside the route, or on a part of it that you need first."""
    if not sketch.reserve:
        return
    number = sketch.rng.choice(sketch.reserve)
    places = [*_free_side_spans(sketch), *(s for s in sketch.route if _is_wood(sketch, s))]
    if spans := [span for span in places if sketch.board.spans[span].needs <= number]:
        sketch.reserve.remove(number)
        sketch.planks[sketch.rng.choice(spans)] = f"red {number}"


def _empty_supply(sketch: PuzzleSketch) -> None:
    """The last stone that the route needs lies on another island."""
    on_route = {end for span in sketch.route for end in ends(span)}
    beside = [name for name in sketch.board.islands if name not in on_route]
    sketch.stones.update(sketch.rng.sample(beside, min(1, len(beside))))
    sketch.supply = max(0, len(on_route - {"west", "east"} - sketch.all_stones()) - 1)


def _add_false_trail(sketch: PuzzleSketch) -> None:
    """Wood beside the route, which tempts you, or crowds a stone."""
    spans = _free_side_spans(sketch)
    for span in sketch.rng.sample(spans, min(2, len(spans))):
        sketch.planks[span] = sketch.wood(span)


def _add_walker(sketch: PuzzleSketch) -> None:
    """A rival stands on the route, and steps along it towards you."""
    taken = {sketch.at, *(rival["at"] for rival in sketch.rivals)}
    if spans := [span for span in sketch.route[1:] if span in sketch.planks and span not in taken]:
        at = sketch.rng.choice(spans)
        before = sketch.route[: sketch.route.index(at)][::-1]
        _add_rival(sketch, at, [f"move {span}" for span in before[: sketch.rounds]])


def _add_wrecker(sketch: PuzzleSketch) -> None:
    """A rival removes a plank of the route in each round."""
    spans = [sketch.rng.choice(sketch.route) for _ in range(sketch.rounds)]
    _add_rival(sketch, "east", [f"remove {span}" for span in spans])


def _add_dragon(sketch: PuzzleSketch) -> None:
    _add_rival(sketch, "east", ["dragon red"] * sketch.rounds)


def _add_rival(sketch: PuzzleSketch, at: str, cards: list[str]) -> None:
    """One card in each round. If every seat is taken, the last rival plays them as well."""
    if len(sketch.rivals) < len(_RIVALS) and (at != "east" or not sketch.rivals):
        sketch.add_rival(at, [], _RIVALS[len(sketch.rivals)])
    rival = sketch.rivals[-1]
    rounds = [line.split("; ") for line in rival["script"]] or [[]]
    rival["script"] = []
    for number in range(sketch.rounds):
        slots = [*rounds[number % len(rounds)], *["wait"] * SLOTS][:SLOTS]
        for card in cards[number : number + 1]:
            free = [index for index, other in enumerate(slots) if other == "wait"]
            slots[sketch.rng.choice(free)] = card
        rival["script"].append("; ".join(slots))


def _free_side_spans(sketch: PuzzleSketch) -> list[str]:
    return [span for span in sketch.side_spans() if span not in sketch.planks]


def _is_wood(sketch: PuzzleSketch, span: str) -> bool:
    return sketch.planks.get(span, "").startswith("wood")


_TWISTS: tuple[Callable[[PuzzleSketch], None], ...] = (
    *(_misplace_plank, _empty_supply, _add_false_trail),
    *(_add_walker, _add_wrecker, _add_dragon),
)
