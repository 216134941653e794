"""Decisions a second in random four-player games, beside python-chess's random moves a second.

Only choices on the board count as decisions. Dealing the programs, dragons, falls and wasted cards
all cost time and count for nothing.

The engine is timed bare, by CPU. Then four `random` bots play through `rd.tournament` on one core,
timed by the clock, with a saved game for each.
"""

import random
import statistics
import time

import chess

import rd_widgets as rd
from rd_widgets.rules.cards import SLOTS, cards_in_hand, repeated_card
from rd_widgets.rules.standard import DRAW_AFTER_ROUNDS, starting_position
from rd_widgets.rules.state import State


def random_rounds(rng: random.Random, colour: str, seated: list[str]) -> list:
    hand = cards_in_hand(colour, seated)
    draws = (rng.sample(hand, SLOTS) for _ in range(2000))
    return [cards for cards in draws if not repeated_card(cards)]


START = starting_position(4)
ROUNDS = {c: random_rounds(random.Random(c), c, list(START.seats)) for c in START.seats}


def river_game(rng: random.Random) -> int:
    state, decisions = State.start(START, "yellow"), 0
    for _ in range(DRAW_AFTER_ROUNDS):
        for cards in zip(*[rng.choice(rounds) for rounds in ROUNDS.values()], strict=True):
            state, _ = state.reveal(dict(zip(ROUNDS, cards, strict=True)))
            while state.decision:
                state, _ = state.choose(rng.choice(state.decision.options))
                decisions += 1
            if state.winner:
                return decisions
    return decisions


def chess_game(rng: random.Random) -> int:
    board, moves = chess.Board(), 0
    while moves < 200 and (legal := list(board.legal_moves)):
        board.push(rng.choice(legal))
        moves += 1
    return moves


def rate(game, rng: random.Random) -> float:
    began, count = time.process_time(), 0
    while (spent := time.process_time() - began) < 0.5:
        count += game(rng)
    return count / spent


def tournament_rate(seed: int) -> float:
    standings = rd.tournament(["random"] * 4, games=100, seed=seed, cores=1, progress=False)
    return standings.decisions / standings.seconds


if __name__ == "__main__":
    rng = random.Random(1)
    runs = [(rate(river_game, rng), rate(chess_game, rng), tournament_rate(n)) for n in range(7)]
    bare, theirs, bots = map(statistics.median, zip(*runs, strict=True))
    print(f"python-chess {theirs:8,.0f} moves a second")
    print(f"engine       {bare:8,.0f} decisions, {bare / theirs:.2f} times (target: 1, aim: 3)")
    print(f"tournament   {bots:8,.0f} decisions, {bots / theirs:.2f} times (target: 0.6)")
