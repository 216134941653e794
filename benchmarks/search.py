"""A puzzle's `after` calls a second, beside python-chess's random moves a second, by CPU.

Each bundled puzzle gets a breadth-first search of up to 3,000 calls. The time includes `actions`
and the set of seen states. Random play lists every action for each call, as the chess game does.
"""

import random
import statistics
import time
from collections import deque

import rd_widgets as rd
from benchmarks.engine import chess_game, rate


def search(puzzle) -> int:
    calls, to_do = 0, deque([puzzle.start()])
    seen = set(to_do)
    while to_do and calls < 3000:
        state = to_do.popleft()
        for action in state.actions():
            calls += 1
            if (following := state.after(action)) not in seen:
                seen.add(following)
                to_do.append(following)
    return calls


def random_play(puzzle, rng: random.Random) -> int:
    state = puzzle.start()
    while actions := state.actions():
        state = state.after(rng.choice(actions))
    return state.slots


def calls_a_second(play, *arguments) -> float:
    began, calls = time.process_time(), 0
    while (spent := time.process_time() - began) < 0.02:
        calls += play(*arguments)
    return calls / spent


if __name__ == "__main__":
    rng, puzzles = random.Random(1), [rd.load_puzzle(name) for name in rd.puzzle_names()]
    theirs = statistics.median(rate(chess_game, rng) for _ in range(3))
    print(f"python-chess {theirs:8,.0f} moves a second")
    for name, rates in (
        ("search", [calls_a_second(search, each) for each in puzzles]),
        ("random play", [calls_a_second(random_play, each, rng) for each in puzzles]),
    ):
        median, least = statistics.median(rates), min(rates)
        print(f"{name:12} {median:8,.0f}: {median / theirs:.2f} times, least {least / theirs:.2f}")
