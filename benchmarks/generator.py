"""A class set of puzzles on each theme, and the wait for "another like this"."""

import time

from rd_widgets import generate, load_puzzle, puzzle_names
from rd_widgets.puzzles.solver import another_like
from rd_widgets.puzzles.solver.themes import THEMES

if __name__ == "__main__":
    for theme in THEMES:
        began = time.process_time()
        puzzles = generate(seed=1, rounds=2, count=30, theme=theme)
        spent = time.process_time() - began
        pars = {puzzle.par for puzzle in puzzles}
        print(
            f"{theme:9} {len(puzzles)} puzzles of par {pars} in {spent:.1f} s of CPU (target: 60 s)"
        )
    waits = []
    for name in puzzle_names():
        began = time.process_time()
        another_like(load_puzzle(name), seed=1)
        waits.append(time.process_time() - began)
    print(f"another like each bundled puzzle: at most {max(waits):.1f} s of CPU")
