"""Referees on several cores. Each is this module, run as a process that plays what it is sent.

No bot's code runs in one but in a sandbox, so the pickles that pass are all this package's own.
`multiprocessing` is no use here, since it would run a user's script again in each process.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Generator, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from queue import SimpleQueue

from rd_widgets.bots.fixtures import Fixture, PlayedGame, Referee
from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message
from rd_widgets.execution.threads import share_out


def played_on_cores(
    referee: Referee, fixtures: Sequence[Fixture], cores: int
) -> Generator[PlayedGame, None, None]:
    """The games, as they end."""
    idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()

    def play(fixture: Fixture) -> PlayedGame:
        process = idle.get()
        assert process.stdin
        assert process.stdout
        try:
            pickle.dump((referee.for_one(fixture), fixture), process.stdin)
            process.stdin.flush()
            game: PlayedGame = pickle.load(process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            raise RiverError(Message("tournament.referee_stopped")) from None
        finally:
            idle.put(process)
        return game

    with ExitStack() as stack:
        for _ in range(min(cores, len(fixtures))):
            idle.put(process := _started())
            stack.callback(_end, process)
        yield from stack.enter_context(closing(share_out(fixtures, play, cores)))


def _started() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])},
        start_new_session=True,  # Ctrl+C is for the process that started it
    )


def _end(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    with suppress(OSError), process:
        pass


if __name__ == "__main__":
    with suppress(EOFError):
        while True:
            referee, fixture = pickle.load(sys.stdin.buffer)
            pickle.dump(referee.play(fixture), sys.stdout.buffer)
            sys.stdout.flush()
