"""The solver's time on the recorded cases and on the standard board, and its memory."""

import json
import random
import statistics
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import networkx as nx
import psutil

from rd_widgets.common.errors import PuzzleError
from rd_widgets.puzzles.catalogue import load_puzzle
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.puzzles.reading import from_data, from_toml
from rd_widgets.puzzles.solver import NotKnownError, solve
from rd_widgets.rules.names import span_name
from rd_widgets.rules.switches import SWITCHES

CASES = Path(__file__).parent.parent / "tests" / "cases" / "solver.jsonl"
THREE_PLANKS = CASES.with_name("three-planks.toml")
CROSSINGS = [("west", "east"), ("northwest", "southeast"), ("northeast", "southwest")]
RATIONED = [
    {"rounds": 4, "supply": 3},
    {"rounds": 5, "supply": 2},
    {"rounds": 5, "planks": [5, 6]},
    {"rounds": 4, "planks": [1, 2, 3, 4], "dragon_slot": 2},
]
MIXTURES = range(300)
CONTESTS = range(1000, 1120)  # the solver was tuned on the seeds below 100
RIVALS_DEEDS = ["move", "remove", "build", "dragon"]
TARGET_SECONDS = 10


def crossing(
    rounds, villages=CROSSINGS[0], *, supply=27, rules=(), rival=True, dragon_slot=None, **you
) -> Puzzle:
    """The empty standard board. The rival stays at your goal, and plays no card but its dragon."""
    home, goal = villages
    script = ["wait; " * (dragon_slot - 1) + "dragon pink"] if dragon_slot else []
    black = {"colour": "black", "home": goal, "goal": home, "script": script}
    table = {"board": "delta", "rounds": rounds, "supply": supply, "rules": dict(rules)}
    seats = {"you": {"colour": "pink", "home": home, "goal": goal} | you, "rivals": [black] * rival}
    return from_data({"format": 1, "title": "Crossing"} | table | seats)


def mixture(seed: int) -> dict:
    """Few stones, few planks or both, and sometimes a dragon, a switch or a smaller hand."""
    rng = random.Random(seed)
    drawn = {"rounds": rng.randint(3, 6), "villages": rng.sample(rng.choice(CROSSINGS), 2)}
    if rng.random() < 0.6:
        drawn["supply"] = rng.randint(2, 5)
    if "supply" not in drawn or rng.random() < 0.3:
        drawn["planks"] = sorted(rng.sample(range(1, 7), rng.randint(2, 4)))
    if rng.random() < 0.4:
        drawn["dragon_slot"] = rng.randint(1, 5)
    if rng.random() < 0.4:
        switch = rng.choice(list(SWITCHES))
        drawn["rules"] = {switch: rng.choice(SWITCHES[switch][1:])}
    if rng.random() < 0.3:
        more = rng.sample(["move", "plank2", "stone2", "jump", "dragon"], rng.randint(1, 4))
        drawn["hand"] = ["move2", "plank", "stone", "remove", *more]
    return drawn


def contest(seed: int) -> Puzzle:
    """Few planks, and a rival with part of a bridge who moves, removes, builds or plays dragons."""
    rng = random.Random(seed)
    while True:
        try:
            return from_data({"format": 1, "title": f"Contest {seed}"} | _contest(rng))
        except PuzzleError:  # the bridge crosses itself, or a round has a card twice
            continue


def _contest(rng: random.Random) -> dict:
    board = crossing(1).position.board
    yours, theirs = (rng.sample(pair, 2) for pair in rng.sample(CROSSINGS, 2))

    def route(home: str, goal: str) -> list[str]:
        graph = nx.Graph()
        graph.add_weighted_edges_from((a, b, rng.uniform(1, 3)) for a, b, _ in board.spans.values())
        return nx.shortest_path(graph, home, goal, weight="weight")

    def plank(span: str) -> str:
        return f"{rng.randint(board.spans[span].needs, 6)} {span}"

    supports, laid = route(*theirs), rng.randint(1, 3)
    spans = [span_name(*pair) for pair in pairwise(supports)]
    your_spans = [span_name(*pair) for pair in pairwise(route(*yours))]
    to_build = [
        card
        for island, span in zip(supports[laid + 1 : -1], spans[laid:], strict=False)
        for card in (f"stone {island}", f"plank {plank(span)}")
    ]
    deeds = rng.sample(RIVALS_DEEDS, rng.choice([1, 1, 2, 4]))
    rounds, script = rng.randint(3, 4), []
    for number in range(rounds):
        cards = {
            "move": [f"move {spans[number if number < laid else rng.randrange(laid)]}"],
            "remove": [f"remove {rng.choice([*your_spans, *spans[:laid]])}"],
            "build": to_build[2 * number : 2 * number + 2],
            "dragon": ["dragon pink"],
        }
        line = [card for deed in deeds for card in cards[deed]]
        while len(line) < 5:
            line.insert(rng.randint(0, len(line)), "wait")
        script.append("; ".join(line))
    planks = sorted(rng.sample(range(1, 7), rng.choice([2, 3, 3, 3, 4])))
    return {
        "board": "delta",
        "rounds": rounds,
        "stones": supports[1 : laid + 1],
        "planks": [f"wood {plank(span)}" for span in spans[:laid]],
        "you": {"colour": "pink", "home": yours[0], "goal": yours[1], "planks": planks},
        "rivals": [{"colour": "yellow", "home": theirs[0], "goal": theirs[1], "script": script}],
    }


def timed(puzzle: Puzzle) -> tuple[str, float]:
    began = time.process_time()
    try:
        solution = solve(puzzle, time_limit=2 * TARGET_SECONDS)
        verdict = f"par {solution.par}" if solution else "no solution"
    except NotKnownError:
        verdict = "not known"
    return verdict, time.process_time() - began


def cases() -> None:
    lines = [json.loads(line) for line in CASES.read_text(encoding="utf-8").splitlines()]
    began, right = time.process_time(), 0
    for case in lines:
        solution = solve(from_toml(case["puzzle"]))
        right += (solution and solution.par) == case["par"]
    spent = time.process_time() - began
    print(f"{right} of {len(lines)} cases right in {spent:.1f} s of CPU (target: all, in 4 s)")


def report(name: object, verdict: str, seconds: float) -> None:
    print(f"{name}: {verdict} in {seconds:.1f} s of CPU (target: {TARGET_SECONDS} s)")


def family(name: str, make: Callable[[int], Puzzle], seeds: range) -> None:
    results = {seed: timed(make(seed)) for seed in seeds}
    times = [seconds for verdict, seconds in results.values() if verdict != "not known"]
    in_time = sum(seconds <= TARGET_SECONDS for seconds in times)
    median = statistics.median(times)
    print(f"{in_time} of {len(seeds)} {name} decided in time, median {median:.2f} s. The slowest:")
    for seed in sorted(results, key=lambda seed: -results[seed][1])[:6]:
        report(f"seed {seed}", *results[seed])


def peak_megabytes() -> float:
    try:
        import resource
    except ImportError:  # Windows
        return psutil.Process().memory_info().peak_wset / 2**20
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if psutil.MACOS else 2**10)


if __name__ == "__main__":
    cases()
    lone_pawns = [{"rounds": 4, "villages": pair, "rival": False} for pair in CROSSINGS]
    for arguments in lone_pawns + RATIONED:
        report(arguments, *timed(crossing(**arguments)))
    report(THREE_PLANKS.name, *timed(load_puzzle(THREE_PLANKS)))
    family("mixtures", lambda seed: crossing(**mixture(seed)), MIXTURES)
    family("contests", contest, CONTESTS)
    print(f"peak memory {peak_megabytes():.0f} MB (target: 300 MB)")
