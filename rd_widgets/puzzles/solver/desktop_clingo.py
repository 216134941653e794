"""Answering a search's requests with clingo's Python package."""

from contextlib import suppress
from typing import Any

from clingo import Control, Model, Number, parse_term

from rd_widgets.puzzles.solver.dialogue import OPTIONS, Assume, Dialogue, FoundModel, Ground, Solve
from rd_widgets.puzzles.solver.limits import Limit

_POLL_SECONDS = 0.02


def converse(rules: str, dialogue: Dialogue, limit: Limit) -> None:
    """Answer each request until there are no more."""
    control, found = Control(OPTIONS), None
    control.add("base", [], rules)
    with suppress(StopIteration):
        while True:
            request, found = dialogue.send(found), None
            match request:
                case Ground(name, facts, parts):
                    limit.check()
                    control.add(name, [], facts)
                    calls = [(part, [Number(n) for n in numbers]) for part, *numbers in parts]
                    control.ground([(name, []), *calls])
                case Assume(atom, True):
                    control.assign_external(parse_term(atom), True)
                case Assume(atom):
                    control.release_external(parse_term(atom))
                case Solve():
                    found = _solve(control, request, limit)


def _solve(control: Control, request: Solve, limit: Limit) -> FoundModel | None:
    found = None

    def keep(model: Model) -> None:
        nonlocal found
        found = FoundModel([*map(str, model.symbols(shown=True))], sum(model.cost))

    settings: Any = control.configuration.solve
    settings.solve_limit = str(request.conflicts or "umax")
    if request.most_cost is not None:
        settings.opt_mode = f"opt,{request.most_cost}"
    assumptions = [(parse_term(atom), True) for atom in request.keeping]
    # clingo works on a thread of its own, so this one is free to notice Ctrl-C and limits.
    with control.solve(assumptions, on_model=keep, async_=True) as solving:
        while not solving.wait(_POLL_SECONDS):
            limit.check()
        solving.get()
    return found
