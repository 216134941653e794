"""How long a mission takes from Run to its verdict on six rivers, and a course takes to open."""

import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import rd_widgets as rd

TARGET_MILLISECONDS = 300
RUNS = 15
RECIPES = {
    "line": "{ gaps = [6, 12], open = [2, 5] }",
    "maze": '{ shape = "maze", size = [6, 4] }',
}
CROSS = "while not at_goal():\n    if water_ahead():\n        plank()\n    move()"
RIGHT_HAND = (
    "while not at_goal():\n    turn_right()\n"
    "    while not way_ahead():\n        turn_left()\n    move()"
)
PROGRAMS = {
    "lines of 6 to 12 gaps": ("line", CROSS),
    "mazes of 6 by 4": ("maze", RIGHT_HAND),
    "endless loop": ("line", "while True: pass"),
    "endless sensor": ("line", "while not at_goal():\n    water_ahead()"),
    "endless turning": ("maze", "while not at_goal():\n    turn_left()"),
}


def median_milliseconds(work: Callable[[], object]) -> float:
    """Of processor time."""
    times = []
    for _ in range(RUNS):
        began = time.process_time()
        work()
        times.append(1000 * (time.process_time() - began))
    return statistics.median(times)


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (exercises := folder / "exercises").mkdir()
        (folder / "course.toml").write_text('format = 1\nid = "speed"\ntitle = "Speed"')
        for name, recipe in RECIPES.items():
            text = f'format = 1\nkind = "mission"\ntitle = "{name}"\nrecipe = {recipe}'
            (exercises / f"{name}.toml").write_text(text)
        course, slowest = rd.load_course(folder), 0.0
        for label, (name, program) in PROGRAMS.items():
            mark = partial(course.exercises[name].mark, program)
            assert mark().passed != label.startswith("endless"), mark()
            slowest = max(slowest, taken := median_milliseconds(mark))
            print(f"{label:24} {taken:4.0f} ms (target: {TARGET_MILLISECONDS} ms)")
        sample = rd.load_course("first-python").folder / "exercises/right_hand_rule.toml"
        for number in range(100 - len(RECIPES)):
            shutil.copy(sample, exercises / f"copy_{number}.toml")
        taken = median_milliseconds(partial(rd.load_course, folder))
        print(f"{'opening 100 exercises':24} {taken:4.0f} ms")
    return int(slowest > TARGET_MILLISECONDS)


if __name__ == "__main__":
    sys.exit(main())
