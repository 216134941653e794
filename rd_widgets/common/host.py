"""What this Python can do. One that runs in a browser has neither threads nor processes."""

import os
import sys
from contextlib import suppress
from pathlib import Path


def runs_in_browser() -> bool:
    """Whether this is Python compiled for the web, where no thread or process can start."""
    return sys.platform in ("emscripten", "wasi")


def usable_cores() -> int:
    """How many cores there are to use. A container, such as Binder's, sees more than it may use."""
    affinity = getattr(os, "sched_getaffinity", None)
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        cores = min(cores, -(-quota // period))
    return cores


def seconds_waiting_for_a_core() -> float:
    """How long this thread has been ready to run while others had the cores. Only Linux tells."""
    with suppress(OSError, ValueError, IndexError):
        return int(Path("/proc/thread-self/schedstat").read_bytes().split()[1]) / 1e9
    return 0.0
