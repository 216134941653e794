"""How long a challenge takes to stop code that would never end."""

import sys
import time

from rd_widgets.execution.sources import run_source
from rd_widgets.learning.courses.bundled import default_course

COURSE = default_course()

TARGET_SECONDS = 2
BODIES = {
    "while True: pass": "while True: pass",
    "inside try/except": "while True:\n     try:\n      while 1: pass\n     except: pass",
    "loop that reads the view": "while view.ahead: pass",
    "endless recursion": "return long_walk(view)",
    "endless printing": "while True: print('hello')",
}


def main() -> int:
    exercise, slowest = COURSE.exercise("long_walk"), 0.0
    for label, body in BODIES.items():
        answer = run_source(f"def long_walk(view):\n    {body}")["long_walk"]
        began = time.perf_counter()
        verdict = exercise.mark(answer)
        seconds = time.perf_counter() - began
        assert verdict.mistake.startswith("endless"), verdict
        slowest = max(slowest, seconds)
        print(f"{label:26} stopped in {seconds:.2f} s (target: {TARGET_SECONDS} s)")
    return int(slowest > TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
