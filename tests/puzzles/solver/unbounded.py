"""Par from rules.lp alone: every island, span and slot, and nothing that the bounds tell."""

from importlib.resources import files

from clingo import Control, Function, Number

from rd_widgets.puzzles.solver import encoding
from rd_widgets.puzzles.solver.dialogue import OPTIONS
from rd_widgets.rules.cards import SLOTS

RULES = files("rd_widgets.puzzles.solver").joinpath("rules.lp").read_text(encoding="utf-8")


def unbounded_way(puzzle, without):
    """Par and its cards, or None."""
    board = puzzle.position.board
    facts = [
        *encoding.position_facts(puzzle, puzzle.position, [*board.islands], [*board.spans]),
        *map(encoding.ban, without),
    ]
    control, parts, time = Control(OPTIONS), [("base",), ("position", 0)], 0
    control.add("base", [], RULES)
    for slot in range(1, puzzle.rounds * SLOTS + 1):
        facts += encoding.slot_facts(puzzle, slot)
        for turn in encoding.turns(puzzle, slot):
            time += 1
            facts += encoding.turn_facts(turn, time)
            parts += [("turn", time, slot), ("position", time)]
        parts += [(f"facts{slot}",), ("slot", slot), ("horizon", slot, time)]
        control.add(f"facts{slot}", [], "".join(facts))
        control.ground([(name, [*map(Number, numbers)]) for name, *numbers in parts])
        facts, parts = [], []
        control.assign_external(Function("by", [Number(slot)]), True)
        with control.solve(yield_=True) as models:
            for model in models:
                return slot, _cards(puzzle, map(str, model.symbols(shown=True)))
        control.release_external(Function("by", [Number(slot)]))
    return None


def _cards(puzzle, atoms):
    deeds = [*map(encoding.read_deed, atoms)]
    slots = sorted(deed.slot for deed in deeds if deed.name == "play")
    any_span = next(iter(puzzle.position.board.spans))
    return [encoding.card_of([d for d in deeds if d.slot == slot], any_span) for slot in slots]
