"""Measures every bundled puzzle's difficulty, and writes the file from which the picker reads it.

With `new`, it measures only the puzzles that the file lacks.
"""

import statistics
import sys
import time

from rd_widgets.puzzles.catalogue import chapters, load_puzzle
from rd_widgets.puzzles.difficulty import MEASURED, difficulty, measure

if __name__ == "__main__":
    level_of = difficulty if sys.argv[1:] == ["new"] else measure
    lines, slowest = ["# By fingerprint. `python -m benchmarks.difficulty` writes this file."], 0.0
    for chapter in chapters():
        levels = []
        for puzzle in map(load_puzzle, chapter.paths):
            began = time.process_time()
            levels.append(level_of(puzzle))
            slowest = max(slowest, time.process_time() - began)
            lines.append(f"{puzzle.fingerprint} = {levels[-1]}  # {puzzle.name}")
        print(f"{chapter.title:24} mean {statistics.mean(levels):.1f}", *levels)
    print(f"The slowest took {slowest:.1f} s of CPU.")
    MEASURED.write_text("\n".join([*lines, ""]), encoding="utf-8")
