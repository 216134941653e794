"""What this Python can do. One that runs in a browser has neither threads nor processes."""

import os
import sys
from contextlib import suppress
from pathlib import Path


def runs_in_browser() -> bool:
    """Whether this is Python compiled for the web, where no thread or process can start."""
    return sys.platform in ("emscripten", "wasi")


def runs_in_sandbox() -> bool:
    """Whether this is the Python inside the sandbox, which is like a browser's."""
    return sys.platform == "wasi"


def usable_cores() -> int:
    """How many cores there are to use. A container, such as Binder's, sees more than it may use."""
    affinity = getattr(os, "sched_getaffinity", None)
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        cores = min(cores, -(-quota // period))
    return cores
