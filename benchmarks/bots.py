"""How strong the bots are over 200 two-player games on each side, and how long planner thinks."""

import time
from collections import Counter

from rd_widgets.bots import Match
from rd_widgets.bots.tournament import tournament
from rd_widgets.rules.standard import SIDES

GAMES = 200
TARGETS = [("greedy", "random", 0.95), ("planner", "greedy", 0.70)]


def thinking(players: int, side: str, games: int) -> list[float]:
    """Planner's CPU seconds in each round: its program and all its choices together."""
    spent = Counter()
    for seed in range(games):
        match = Match(["planner"] + ["greedy"] * (players - 1), side=side, seed=seed)
        planner = match.playing[0]
        while not match.is_over:
            decision = match.state.decision
            is_thinking = planner in ((decision.colour,) if decision else match.to_program[:1])
            round, began = match.round, time.process_time()
            match.step()
            if is_thinking:
                spent[seed, round] += time.process_time() - began
    return list(spent.values())


if __name__ == "__main__":
    for side in SIDES:
        for bot, rival, target in TARGETS:
            result = tournament(bot, rival, games=GAMES, seed=1, side=side, progress=False)
            low, high = result.intervals[bot]
            print(
                f"{side:8} {bot:8} beats {rival:7} {result.rates[bot]:6.1%} "
                f"({low:.1%} to {high:.1%}; target: {target:.0%}), {result.draws} draws, "
                f"{len(result.forfeits)} forfeits, {result.seconds:.0f} s"
            )
    Match(["greedy", "random"], side="open", seed=0).play()  # imports are not thinking
    for side in SIDES:
        for players, games in ((2, 20), (6, 5)):
            rounds = thinking(players, side, games)
            print(
                f"{side:8} planner thinks {sum(rounds) / len(rounds):.2f} s a round among "
                f"{players}, at most {max(rounds):.2f} s (target: at most 1 s)"
            )
