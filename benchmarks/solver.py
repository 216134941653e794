"""The solver's time on the recorded cases and on the empty standard board, and its memory."""

import json
import time
from pathlib import Path

import psutil

from rd_widgets.puzzle.reading import from_data, from_toml
from rd_widgets.solver import solve

CASES = Path(__file__).parent.parent / "tests" / "cases" / "solver.jsonl"
CROSSINGS = [("west", "east"), ("northwest", "southeast"), ("northeast", "southwest")]


def cases() -> None:
    lines = [json.loads(line) for line in CASES.read_text(encoding="utf-8").splitlines()]
    began, right = time.process_time(), 0
    for case in lines:
        solution = solve(from_toml(case["puzzle"]))
        right += (solution and solution.par) == case["par"]
    spent = time.process_time() - began
    print(f"{right} of {len(lines)} cases right in {spent:.1f} s of CPU (target: all, in 10 s)")


def lone_pawn(home: str, goal: str) -> None:
    you = {"colour": "pink", "home": home, "goal": goal}
    puzzle = from_data({"format": 1, "title": "Alone", "rounds": 4, "board": "delta", "you": you})
    began = time.process_time()
    par = solve(puzzle).par
    spent = time.process_time() - began
    print(f"lone pawn, {home} to {goal}: par {par} in {spent:.1f} s of CPU (target: 10 s)")


def peak_megabytes() -> float:
    try:
        import resource
    except ImportError:  # Windows
        return psutil.Process().memory_info().peak_wset / 2**20
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if psutil.MACOS else 2**10)


if __name__ == "__main__":
    cases()
    for crossing in CROSSINGS:
        lone_pawn(*crossing)
    print(f"peak memory {peak_megabytes():.0f} MB (target: 300 MB)")
