"""Answering a search's requests with clingo as WebAssembly, which is scripted in Lua.

`browser_clingo.lua` reads a request on each line, and prints a line in answer.
"""

from collections.abc import Generator
from importlib import import_module
from importlib.resources import files

from rd_widgets.puzzles.solver.dialogue import OPTIONS, Assume, Dialogue, FoundModel, Ground, Solve
from rd_widgets.puzzles.solver.limits import Limit

_FIRST_SLICE_CONFLICTS = 300
_SLICE_GROWTH = 1.1


def converse(rules: str, dialogue: Dialogue, limit: Limit) -> None:
    """Answer each request until there are no more."""
    lines = _lines(dialogue)
    ending: BaseException | None = None

    def next_line(answer: str = "") -> str:
        """An error must not unwind through clingo, so it ends the script and is raised after."""
        nonlocal ending
        try:
            limit.check()
            return "\t".join(lines.send(answer) if answer else next(lines))
        except BaseException as error:
            ending = error
            return "end"

    script = files(__package__).joinpath("browser_clingo.lua").read_text(encoding="utf-8")
    clingo = import_module("rd_widgets_clingo")  # from hosting/site/static/python.js
    errors = clingo.run(f"#script (lua)\n{script}#end.\n{rules}", " ".join(OPTIONS), next_line)
    if not isinstance(ending, StopIteration):
        raise ending or AssertionError(f"clingo ended early: {errors}")


def _lines(dialogue: Dialogue) -> Generator[list[str], str, None]:
    found = None
    while True:
        try:
            request, found = dialogue.send(found), None
        except StopIteration:
            return
        match request:
            case Ground(name, facts, parts):
                yield ["ground", name, facts, *(" ".join(map(str, part)) for part in parts)]
            case Assume(atom, is_true):
                yield ["assign" if is_true else "release", atom]
            case Solve():
                found = yield from _solve(request)


def _solve(request: Solve) -> Generator[list[str], str, FoundModel | None]:
    """With no thread to watch the limit, solving to the end goes in slices."""
    conflicts = request.conflicts or _FIRST_SLICE_CONFLICTS
    bound = "" if request.most_cost is None else f"opt,{request.most_cost}"
    while True:
        match (yield ["solve", str(conflicts), bound, *request.keeping]).split("\t"):
            case ["model", cost, *atoms]:
                return FoundModel(atoms, int(cost))
            case ["unknown"] if request.conflicts is None:
                # clingo keeps only some of what it learnt, so a hard proof needs longer slices.
                conflicts = round(conflicts * _SLICE_GROWTH)
            case _:
                return None
