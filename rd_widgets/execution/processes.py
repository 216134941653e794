"""Work on other cores. Each process is this module, which makes the calls that it is sent.

Other people's code runs in one only in a sandbox, so the pickles that pass are this package's own.
`multiprocessing` is no use here, since it would run a user's script again in each process.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import ParamSpec, TypeVar

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message
from rd_widgets.execution.threads import in_worker

P = ParamSpec("P")
T = TypeVar("T")


class OtherProcess:
    """For one thread at a time. If it ends early, the user is told what `stopped` says."""

    def __init__(self, stopped: Message) -> None:
        self._stopped = stopped
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])},
            start_new_session=True,  # Ctrl+C is for the process that started it
        )

    def call(self, function: Callable[P, T], *arguments: P.args, **named: P.kwargs) -> T:
        """Raises `RiverError`."""
        assert self._process.stdin
        assert self._process.stdout
        try:
            pickle.dump((function, arguments, named), self._process.stdin)
            self._process.stdin.flush()
            result: T = pickle.load(self._process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            raise RiverError(self._stopped) from None
        return result

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError), self._process:
            pass


def _serve() -> None:
    with suppress(EOFError):
        while True:
            function, arguments, named = pickle.load(sys.stdin.buffer)
            pickle.dump(function(*arguments, **named), sys.stdout.buffer)
            sys.stdout.flush()


if __name__ == "__main__":
    in_worker(_serve)
