"""New puzzles from a seed, each with proven `rounds` and `par`."""

import threading
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

import networkx as nx

from rd_widgets.common.errors import PuzzleError, RiverError, interrupted_briefly, within
from rd_widgets.common.text import Message, quoted, say, suggestion
from rd_widgets.common.text.user_text import whole_number
from rd_widgets.graphs import build_graph
from rd_widgets.puzzles.catalogue import PuzzleSource, load_puzzle
from rd_widgets.puzzles.difficulty import HARDEST, measure, remember
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.puzzles.reading import from_data
from rd_widgets.puzzles.solver.limits import Limit
from rd_widgets.puzzles.solver.solving import shortest
from rd_widgets.puzzles.solver.themes import THEMES, PuzzleSketch
from rd_widgets.puzzles.solver.twists import add_twists
from rd_widgets.puzzles.writing import FORMAT
from rd_widgets.rules.cards import SLOTS, round_and_slot, slot_number
from rd_widgets.rules.switches import USUAL_RULES, Rules, WrittenRules, read_rules

MOST_ROUNDS = 4
MOST_PUZZLES = 200
_MOST_ROUNDS_WHILE_WAITING = 3
_MOST_FAILURES = 400  # sketches in a row that may be rejected
_TWISTS = {1: 0, 2: 1, 3: 2, 4: 3, 5: 3}  # by difficulty


class PuzzleOrder(NamedTuple):
    """What is asked of each new puzzle."""

    rounds: int
    theme: str
    par: int | None = None
    difficulty: int | None = None
    rules: Rules = USUAL_RULES


@interrupted_briefly()
def generate(
    seed: int | str = 1,
    rounds: int = 2,
    count: int = 1,
    theme: str | None = None,
    par: int | None = None,
    on_progress: Callable[[int, int], object] | None = None,
    *,
    difficulty: int | None = None,
    rules: WrittenRules = None,
) -> list[Puzzle]:
    """Different puzzles of one par, which need all their rounds. A seed always gives the same.

    Without a `par`, it is whichever first turns up `count` times. `difficulty` is from 1 to 5.
    `rules` is a dictionary of what-if switches. `on_progress` is called with how many are ready
    and how many are wanted.

    >>> puzzles = rd.generate(seed=1, rounds=1, count=2)
    >>> len(puzzles)
    2
    >>> rd.solve(puzzles[0]).par == puzzles[0].par
    True
    """
    rounds = within("rounds", rounds, 1, MOST_ROUNDS)
    count = within("count", count, 1, MOST_PUZZLES)
    if par is not None:
        par = _par_within(rounds, par)
    if difficulty is not None:
        difficulty = within("difficulty", difficulty, 1, HARDEST)
    if theme is None:
        theme = "mixed" if difficulty else "building"
    if (name := str(theme).strip().casefold()) not in THEMES:
        advice = suggestion(name, THEMES)
        raise RiverError(Message("solver.unknown_theme", theme=quoted(theme), advice=advice))
    by_par: dict[int | None, list[Puzzle]] = defaultdict(list)
    order = PuzzleOrder(rounds, name, par, difficulty, read_rules(rules))
    found, ready = _proven(seed, order, Limit()), list[Puzzle]()
    while len(ready) < count:
        puzzle = next(found)
        alike = by_par[puzzle.par]
        alike.append(puzzle)
        if len(alike) > len(ready):
            ready = alike.copy()
            if on_progress:
                on_progress(len(ready), count)
    digits = max(2, len(str(count)))
    return [
        replace(puzzle, title=f"{puzzle.title} {number}", name=f"{name}-{number:0{digits}}")
        for number, puzzle in enumerate(ready, 1)
    ]


def another_like(
    puzzle: PuzzleSource, seed: int | str, *, stop: threading.Event | None = None
) -> Puzzle:
    """A new puzzle on the same theme and rules, and of as many rounds, up to three."""
    model = load_puzzle(puzzle)
    rounds = min(model.rounds, _MOST_ROUNDS_WHILE_WAITING)
    order = PuzzleOrder(rounds, _theme_of(model), rules=model.rules)
    found = _proven(f"{seed} {model.fingerprint}", order, Limit(stop=stop))
    return next(new for new in found if shape(new) != shape(model))


def shape(puzzle: Puzzle) -> Hashable:
    """What stays the same when a puzzle is moved, turned, mirrored or renamed."""
    position = puzzle.position
    roles = {colour: seat for seat, colour in enumerate(position.seats)}

    def pawns(space: str) -> list[int]:
        return [roles[colour] for colour in position.pawns_on(space)]

    graph = build_graph(position)
    for name, node in graph.nodes.items():
        seats = [(home == name, goal == name) for home, goal in position.seats.values()]
        node["label"] = str((node["kind"], seats, pawns(name)))
    for edge in graph.edges.values():
        plank = position.planks.get(edge["span"])
        edge["label"] = str(
            (edge["needs"], plank and roles.get(plank.owner, -1), pawns(edge["span"]))
        )
    board = nx.weisfeiler_lehman_graph_hash(graph, edge_attr="label", node_attr="label")
    scripts = tuple(card.name for script in puzzle.scripts.values() for card in script.cards)
    return board, position.reserves[puzzle.you], puzzle.hand.playable, scripts


def _proven(seed: object, order: PuzzleOrder, limit: Limit) -> Iterator[Puzzle]:
    """The sketches that the solver passes, and no two of one shape."""
    rng = Random(f"{seed} {order.rounds} {order.theme}")
    shapes: set[Hashable] = set()
    failures = 0
    while (failures := failures + 1) <= _MOST_FAILURES:
        limit.check()
        puzzle = draft(rng, order)
        if puzzle and shape(puzzle) not in shapes and (par := par_if_fit(puzzle, order, limit)):
            failures = 0
            shapes.add(shape(puzzle))
            yield replace(puzzle, par=par)
    id = "solver.too_few_of_par" if order.par else "solver.too_few"
    raise RiverError(
        Message("solver.too_few_so_hard" if order.difficulty else id, **order._asdict())
    )


def par_if_fit(puzzle: Puzzle, order: PuzzleOrder, limit: Limit) -> int | None:
    """A draft's par, if it is all that was ordered."""
    # Most sketches are too easy, which a few tries show sooner than the solver can.
    if (level := order.difficulty) and level > 1 and measure(puzzle, 1) == 1:
        return None
    best = shortest(puzzle, limit=limit, latest=order.par, natural=False)
    if not best or round_and_slot(best.par)[0] < order.rounds or order.par not in (None, best.par):
        return None
    deed = THEMES[order.theme].deed
    if deed and shortest(puzzle, limit=limit, without=[deed], natural=False):
        return None
    if level:
        if measure(puzzle, level, limit.check) != level:
            return None
        remember(puzzle, level)
    return best.par


def draft(rng: Random, order: PuzzleOrder) -> Puzzle | None:
    """A sketch as a puzzle, unless its planks cross or crowd a stone."""
    theme, name = THEMES[order.theme], order.theme
    sketch = PuzzleSketch(rng, order.rounds, theme.extra_spans)
    if theme.adapt:
        theme.adapt(sketch)
    if twists := _TWISTS[order.difficulty] if order.difficulty else 2 * (name == "mixed"):
        add_twists(sketch, twists)
    words = {
        "title": say(f"theme.{name}_title"),
        "brief": say("theme.mixed_brief" if twists else f"theme.{name}_brief"),
        "hints": [say(f"theme.{name}_hint")],
    }
    data = {"format": FORMAT, "concepts": [theme.concept], "rules": order.rules.changed}
    try:
        return from_data({**data, **words, **sketch.to_data()})
    except PuzzleError:
        return None


def _theme_of(puzzle: Puzzle) -> str:
    """The theme of a puzzle's first concept that has one. Failing that, go by who is playing."""
    themes = {theme.concept: name for name, theme in THEMES.items() if name != "mixed"}
    themes["forced cards"] = "falls"
    known = (themes[concept] for concept in puzzle.concepts if concept in themes)
    return next(known, "rivals" if puzzle.rivals else "building")


def _par_within(rounds: int, written: object) -> int:
    """A par in the last of so many rounds."""
    par, low, high = whole_number(written), slot_number(rounds, 1), slot_number(rounds, SLOTS)
    if par is not None and low <= par <= high:
        return par
    value = quoted(written)
    raise RiverError(Message("solver.bad_par", rounds=rounds, low=low, high=high, value=value))
