"""Time and memory of loading, running and solving, at the usual size and at ten times that.

The usual puzzle has 10 islands and 2 rounds; the limits are 100 and 20. Each size gets a process of
its own, so that its peak memory is its own. Needs Linux or macOS, for `resource`.
"""

import resource
import subprocess
import sys
import time

from rd_widgets import solve
from rd_widgets.puzzles.reading import from_toml
from rd_widgets.puzzles.solver import NotKnownError

SIZES = [(10, 2), (100, 2), (10, 20), (100, 20)]
SECONDS_TO_SOLVE = 60
IDLE_ROUND = "stone {0}; remove {0}; jump; move; move2\n"


def river(islands: int, rounds: int) -> str:
    """Rows of two islands: a river three planks wide, and as long as it needs to be."""
    points = (f"I{n} = [{70 + n % 2 * 50}, {20 + n // 2 * 35}]" for n in range(islands))
    return "\n".join(
        [
            f'format = 1\ntitle = "Scale"\nrounds = {rounds}',
            "[villages]\nwest = [20, 20]\neast = [170, 160]\n[islands]",
            *points,
            '[you]\ncolour = "red"\nhome = "west"\ngoal = "east"',
        ]
    )


def timed(job):
    began = time.process_time()
    return job(), 1000 * (time.process_time() - began)


def shortest(puzzle) -> str:
    try:
        solution = solve(puzzle, time_limit=SECONDS_TO_SOLVE)
    except NotKnownError:
        return "not known"
    return f"par {solution.par}" if solution else "no solution"


def measure(islands: int, rounds: int) -> None:
    puzzle, load = timed(lambda: from_toml(river(islands, rounds)))
    _, spans = timed(lambda: puzzle.position.board.spans)
    result, run = timed(lambda: puzzle.run(IDLE_ROUND.format("I0") * rounds))
    assert result.outcome == "out_of_rounds", result.message
    answer, solving = timed(lambda: shortest(puzzle))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    print(
        f"{islands:7} {rounds:6} {load + spans:8.1f} {run:7.1f} {solving:9.0f} "
        f"{megabytes:8.0f}  {answer}"
    )


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(*map(int, sys.argv[1:]))
    else:
        print("islands rounds  load ms  run ms  solve ms  peak MB", flush=True)
        for size in SIZES:
            subprocess.run([sys.executable, __file__, *map(str, size)], check=True)
