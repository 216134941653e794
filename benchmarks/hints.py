"""The slowest hint on each bundled puzzle, for programs that go astray early, late or never."""

import random
import statistics
import time

from rd_widgets import hints, load_puzzle, puzzle_names, solve
from rd_widgets.puzzles.catalogue import load_puzzles
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.rules.cards import Card, Program


def go_astray(puzzle: Puzzle, cards: tuple[Card, ...], rng: random.Random) -> Program:
    """Some cards, and then legal ones at random until the run ends."""
    per_round = puzzle.hand.per_round
    while puzzle.run(Program.of(cards, per_round)).outcome == "unfinished":
        used = [card.name for card in cards[len(cards) // per_round * per_round :]]
        name = rng.choice([name for name in puzzle.hand.playable if name not in used])
        card = Card(name, (rng.choice(puzzle.rivals),) if name == "dragon" else ())
        while decision := puzzle.run(Program.of((*cards, card), per_round)).state.decision:
            if decision.place != len(card.choices):  # the engine made a forced choice in between
                return Program.of((*cards, card), per_round)
            card = Card(name, (*card.choices, rng.choice(decision.options)))
        cards = (*cards, card)
    return Program.of(cards, per_round)


def slowest_hint(puzzle: Puzzle) -> float:
    rng, best = random.Random(puzzle.name), solve(puzzle).program
    strays = [go_astray(puzzle, best.cards[: len(best.cards) * n // 4], rng) for n in range(4)]
    times = []
    for program in ["", best, *strays]:
        ladder = hints(puzzle, count=len(puzzle.hints))
        for _ in ("where it goes wrong", "a card"):
            began = time.process_time()
            ladder.next(program)
            times.append(time.process_time() - began)
    return max(times)


def report(names: list[str], target: int) -> None:
    slowest = {name: slowest_hint(load_puzzle(name)) for name in names}
    for name in sorted(slowest, key=slowest.get, reverse=True)[:8]:
        print(f"{name:24} {slowest[name]:.2f} s of CPU (target: {target} s)")
    print(f"{'median puzzle':24} {statistics.median(slowest.values()):.2f} s of CPU")


if __name__ == "__main__":
    late_chapters = ("master", "what-if", "expert")
    advanced = [each.name for chapter in late_chapters for each in load_puzzles(chapter)]
    report([name for name in puzzle_names() if name not in advanced], target=1)
    report(advanced, target=3)
