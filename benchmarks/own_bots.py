"""What a tournament adds to its games, for a user's own function and for the same bot as a file.

The yardstick is the same fixtures, played by `Match` with no time limit. All is CPU, on one core.
"""

import tempfile
import time
from pathlib import Path

import rd_widgets as rd
from rd_widgets.execution.sandbox import machine

GAMES = 100
BOTS = {
    "five fixed cards": "def program(view): return 'dragon; stone2; plank2; move2; plank'",
    "calls greedy": "from rd_widgets.bots import greedy\n"
    "def program(view): return greedy.program(view)",
    "chooses too": "from rd_widgets.bots import greedy\n"
    "def program(view): return greedy.program(view)\n"
    "def choose(view): return view.random.choice(view.options)",
}


def timed(bot: object) -> tuple[float, object]:
    began = time.process_time()
    standings = rd.tournament({"mine": bot}, "greedy", games=GAMES, cores=1, progress=False)
    assert not standings.forfeits
    return time.process_time() - began, standings


if __name__ == "__main__":
    machine.prepare()
    for label, text in BOTS.items():
        exec(text, cell := {"__name__": "__main__"})
        bot = rd.bots.Bot(cell["program"], cell.get("choose"))
        timed(bot)  # fills the engine's caches
        seconds, standings = timed(bot)
        began = time.process_time()
        for fixture, *_ in standings.records:
            players = [bot if name == "mine" else name for name in fixture.seats.values()]
            rd.bots.Match(players, first=fixture.first, seed=fixture.seed).play()
        games = time.process_time() - began
        with tempfile.TemporaryDirectory() as scratch:
            (file := Path(scratch, "mine.py")).write_text(text)
            as_file, _ = timed(file)
        print(
            f"{label:17} games {games:.2f} s, as a function {seconds / games:.2f} times "
            f"(target: 2), as a file {as_file / games:.1f} times"
        )
