"""Proving that a `while` never ends: it comes round again with nothing new to steer by.

The guard cannot tell that of a loop with a `break`, or one that sets what its condition reads.
"""

import ast
from collections.abc import Iterable, Iterator
from types import FrameType
from typing import NamedTuple

from rd_widgets.execution.sources import nodes_of
from rd_widgets.execution.values import is_plain

# A loop made of only these reads no reply, file or random number, and changes only variables.
_FUNCTIONS = {"abs", "float", "int", "len", "max", "min", "print", "round", "str"}
_PARTS = (
    *(ast.While, ast.If, ast.Assign, ast.AugAssign, ast.Expr, ast.Return),
    *(ast.Break, ast.Continue, ast.Pass, ast.Name, ast.Constant, ast.Tuple, ast.Slice),
    *(ast.BinOp, ast.BoolOp, ast.UnaryOp, ast.Compare, ast.JoinedStr, ast.FormattedValue),
    *(ast.operator, ast.boolop, ast.unaryop, ast.cmpop, ast.expr_context),
)


class _WatchedLoop(NamedTuple):
    lines: range
    names: set[str]
    steering: list[str]  # the variables that decide which of its lines run


class Repeats:
    """Is shown each line that runs, with none left out."""

    def __init__(self, text: str) -> None:
        nodes = list(nodes_of(text))
        can_catch = any(isinstance(node, ast.Try) for node in nodes)  # an error may be the way out
        self._loops = {} if can_catch else dict(_calculating_loops(nodes))
        self._states: dict[int, set[object]] = {}  # of each loop that is going round

    def is_repeat(self, frame: FrameType, line: int) -> bool:
        self._states = {n: seen for n, seen in self._states.items() if line in self._loops[n].lines}
        if not (loop := self._loops.get(line)):
            return False
        variables = frame.f_globals | dict(frame.f_locals)
        if not all(is_plain(variables.get(name)) for name in loop.names):
            self._states.clear()
            return False
        state = frame, frame.f_lasti, repr([variables.get(name) for name in loop.steering])
        if state in (seen := self._states.setdefault(line, set())):
            return True
        seen.add(state)
        return False


def _calculating_loops(nodes: list[ast.AST]) -> Iterator[tuple[int, _WatchedLoop]]:
    for loop in (node for node in nodes if isinstance(node, ast.While)):
        if all(map(_only_calculates, parts := list(ast.walk(loop)))):
            lines = range(loop.lineno, (loop.end_lineno or 0) + 1)
            yield loop.lineno, _WatchedLoop(lines, _names_in([loop]), list(_steering(parts)))


def _only_calculates(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Name(name)):
            return name in _FUNCTIONS
        case ast.Subscript(ctx=ast.Load()):
            return True
    return isinstance(node, _PARTS)


def _steering(parts: list[ast.AST]) -> set[str]:
    """An index may run past the end, and `+=` may change a list that has a second name."""
    names = _names_in(part.test for part in parts if isinstance(part, ast.While | ast.If))
    names |= _names_in(part for part in parts if isinstance(part, ast.Subscript))
    names |= _names_in(part.value for part in parts if isinstance(part, ast.AugAssign))
    assignments = [part for part in parts if isinstance(part, ast.Assign)]
    while new := _names_in(a.value for a in assignments if names & _names_in(a.targets)) - names:
        names |= new
    return names


def _names_in(nodes: Iterable[ast.AST]) -> set[str]:
    return {part.id for node in nodes for part in ast.walk(node) if isinstance(part, ast.Name)}
