"""How long importing takes in a fresh Python, less the start-up of Python itself."""

import statistics
import subprocess
import sys

STEPS = {
    "import rd_widgets": " (target: 100 ms)",
    "from rd_widgets import stone, plank, move": "",
    "import rd_widgets; rd_widgets.load_puzzle('leapfrog')": "",
}


def milliseconds(statement: str) -> float:
    clock = "time.perf_counter()"
    script = f"import time; began = {clock}; {statement}; print({clock} - began)"
    return 1000 * float(subprocess.check_output([sys.executable, "-c", script]))


if __name__ == "__main__":
    for statement, target in STEPS.items():
        median = statistics.median(milliseconds(statement) for _ in range(11))
        print(f"{median:6.1f} ms  {statement}{target}")
