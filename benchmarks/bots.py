"""How strong the built-in bots are in two-player games on each side, and how long they think.

    python -m benchmarks.bots [planner] [expert]

`planner` measures greedy too. With no name, both parts run.
"""

import sys
import time
from collections import Counter

from rd_widgets.bots import Match, greedy, random
from rd_widgets.bots.tournament import tournament
from rd_widgets.rules.cards import SLOTS
from rd_widgets.rules.standard import SIDES

BUILDING = ["stone2", "plank2", "move2", "move", "dragon"]
# Of 720 orders of good cards, these did best against planner: on islands, and with stones laid.
HARD_LINES = ["dragon; move2; stone2; move; plank2", "dragon; plank; move2; plank2; move"]


def fixed(line):
    return lambda view: line


def cycle(rounds, draw):
    """A bot that draws so many programs for each game, and plays them in turn."""

    class Cycle:
        programs = ()

        def program(self, view):
            self.programs = self.programs or [draw(view) for _ in range(rounds)]
            return self.programs[(view.round - 1) % rounds]

    return Cycle


def shuffler(view):
    return view.random.sample(BUILDING, SLOTS)


def copier(view):
    last_round = [cards[view.rivals[0]].name for cards in view.history[-SLOTS:]]
    return last_round or greedy.program(view)


# Expert was not tuned on these. Greedy makes their choices.
HELD_OUT = {
    **{line: fixed(line) for line in HARD_LINES},
    "any fixed program": cycle(1, random.program),
    "a cycle of two": cycle(2, shuffler),
    "a cycle of three": cycle(3, shuffler),
    "a shuffler": shuffler,
    "a copier": copier,
}


def report_wins(bot, name, rival, side, games):
    entered = {bot: bot, name: rival}
    result = tournament(entered, games=games, seed=1, side=side, cores=1, progress=False)
    low, high = result.intervals[bot]
    print(
        f"{side:8} {bot:8} beats {name} in {result.wins[bot]} of {games}, {result.rates[bot]:.1%} "
        f"({low:.1%} to {high:.1%}), {result.draws} draws, {len(result.forfeits)} forfeits, "
        f"{result.seconds:.0f} s"
    )


def report_thinking(bot, players, side, games):
    """A bot's CPU seconds in a round against greedy: its program and all its choices together."""
    spent = Counter()
    for seed in range(games):
        match = Match([bot] + ["greedy"] * (players - 1), side=side, seed=seed)
        colour = match.playing[0]
        while not match.is_over:
            decision = match.state.decision
            is_thinking = colour in ((decision.colour,) if decision else match.to_program[:1])
            round, began = match.round, time.process_time()
            match.step()
            if is_thinking:
                spent[seed, round] += time.process_time() - began
    print(
        f"{side:8} {bot} thinks {spent.total() / len(spent):.2f} s a round among {players}, "
        f"at most {max(spent.values()):.2f} s in {len(spent)} rounds (target: at most 1 s)"
    )


def measure_planner(side):
    report_wins("greedy", "random (target: 95%)", "random", side, 200)
    report_wins("planner", "greedy (target: 70%)", "greedy", side, 200)
    for players, games in ((2, 20), (6, 5)):
        report_thinking("planner", players, side, games)


def measure_expert(side):
    report_wins("expert", "planner (target: 70%)", "planner", side, 100)
    for name, rival in HELD_OUT.items():
        report_wins("expert", name, rival, side, 30)
    for line in HARD_LINES:
        report_wins("planner", line, fixed(line), side, 30)
    for players, games in ((2, 10), (3, 3), (4, 3), (5, 3), (6, 3)):
        report_thinking("expert", players, side, games)


if __name__ == "__main__":
    parts = {"planner": measure_planner, "expert": measure_expert}
    Match(["greedy", "random"], side="open", seed=0).play()  # imports are not thinking
    for part in sys.argv[1:] or parts:
        for side in SIDES:
            parts[part](side)
