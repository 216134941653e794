"""Random games over all player counts and sides, with every position checked.

python -m benchmarks.random_games [GAMES]
"""

import random
import sys
import time
from collections import Counter
from itertools import cycle, product
from pathlib import Path

from rich.progress import track

from rd_widgets.rules.standard import COLOURS_PLAYING, DRAW_AFTER_ROUNDS, SIDES, starting_position

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.rules import invariants


def play(seed: int, players: int, side: str, tally: Counter) -> None:
    rng = random.Random(seed)
    position = starting_position(players, side)
    checked_decision = rng.randrange(100)
    for step, (state, events) in enumerate(
        invariants.random_game(rng, position, DRAW_AFTER_ROUNDS)
    ):
        invariants.check_step(state, events)
        if step == checked_decision and state.decision:
            invariants.check_options(state)
        tally["positions"] += 1
    tally["won"] += bool(state.winner)


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 10_000
    tally, tables = Counter(), cycle(product(COLOURS_PLAYING, SIDES))
    for seed, table in zip(track(range(games), "Playing"), tables, strict=False):
        try:
            play(seed, *table, tally)
        except AssertionError as error:
            tally["broken"] += 1
            print(f"game {seed}, {table}: {error!r}")
    print(f"{games:,} games, {tally['positions']:,} positions, {tally['won']:,} won")
    print(f"{tally['broken']} broke an invariant (target: 0), in {time.process_time():.0f} s")
    sys.exit(bool(tally["broken"]))
