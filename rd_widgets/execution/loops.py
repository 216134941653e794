"""The loops round a line that is running, and whether anything in them could end them."""

import ast
from collections.abc import Iterable, Iterator, Mapping
from types import FrameType
from typing import NamedTuple

from rd_widgets.execution.sources import (
    Definition,
    SourceLine,
    is_pupils_file,
    lines_of,
    nodes_of,
    source_in,
    text_of,
)

_WAYS_OUT = (ast.Break, ast.Return, ast.Raise, ast.Yield, ast.Global, ast.Nonlocal)
_ENDLESS_SOURCES = ("count", "cycle")
_GROWING_METHODS = ("append", "extend", "insert")


class Loop(NamedTuple):
    line: SourceLine
    is_open: bool  # whether it could go on for ever, as a `for` over a fixed list cannot
    looks_stuck: bool  # whether nothing in its own lines would end it
    condition: frozenset[str]  # the names that it reads

    def is_stuck_in(self, frame: FrameType) -> bool:
        """Whether nothing elsewhere would end it either."""
        if not self.looks_stuck:
            return False
        variables = frame.f_globals | dict(frame.f_locals)
        nodes = nodes_of(source_in(self.line.file))
        shared = {n for it in nodes if isinstance(it, ast.Global | ast.Nonlocal) for n in it.names}
        names = _with_what_functions_read(self.condition, variables)
        return names.isdisjoint(shared) and all(_is_fixed(variables.get(name)) for name in names)


def loops_round(function: Definition, number: int) -> list[Loop]:
    """Those of a function that hold a line, from the outermost."""
    lines = lines_of(function)
    at = number - function.first_line + 1
    loops, is_in_try = [], False
    for node in nodes_of(text_of(lines)):
        if isinstance(node, ast.stmt | ast.expr) and node.lineno <= at <= (node.end_lineno or 0):
            is_in_try |= isinstance(node, ast.Try)  # an error may be the way out
            if isinstance(node, ast.For | ast.While | ast.ListComp | ast.SetComp | ast.DictComp):
                is_open = _is_open(node)
                looks_stuck = is_open and not is_in_try and _looks_stuck(node)
                loops.append(Loop(lines[node.lineno - 1], is_open, looks_stuck, _condition(node)))
    return loops


def _is_open(loop: ast.AST) -> bool:
    if isinstance(loop, ast.While):
        return True
    match getattr(loop, "generators", [loop])[0].iter:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return name in _ENDLESS_SOURCES
        case ast.Name(name):
            methods = (node for node in ast.walk(loop) if isinstance(node, ast.Attribute))
            growing = (node.value for node in methods if node.attr in _GROWING_METHODS)
            return any(getattr(owner, "id", "") == name for owner in growing)
    return False


def _looks_stuck(loop: ast.AST) -> bool:
    if any(isinstance(node, _WAYS_OUT) for node in ast.walk(loop)):
        return False
    if not isinstance(loop, ast.While):
        return True
    body = [node for statement in loop.body for node in ast.walk(statement)]
    for node in ast.walk(loop.test):
        match node:
            case ast.Call(ast.Attribute()) | ast.Call(args=[_, *_]) | ast.NamedExpr():
                return False
    return _condition(loop).isdisjoint(name for node in body for name in _may_change(node))


def _condition(loop: ast.AST) -> frozenset[str]:
    nodes = ast.walk(loop.test) if isinstance(loop, ast.While) else ()
    return frozenset(node.id for node in nodes if isinstance(node, ast.Name))


def _with_what_functions_read(names: Iterable[str], variables: Mapping[str, object]) -> set[str]:
    found, waiting = set[str](), set(names)
    while waiting:
        found.add(name := waiting.pop())
        code = getattr(variables.get(name), "__code__", None)
        if code and is_pupils_file(code.co_filename):
            waiting |= {*code.co_names, *code.co_freevars} - found
    return found


def _is_fixed(value: object) -> bool:
    """A list, for one, may be changed under a second name, or by a function."""
    return value is None or callable(value) or isinstance(value, str | int | float)


def _may_change(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Name(name, ast.Store() | ast.Del()):
            yield name
        case ast.Attribute(ast.Name(name)) | ast.Subscript(ast.Name(name)):
            yield name
        case ast.Call(function, arguments) if getattr(function, "id", "") != "print":
            yield from (each.id for each in arguments if isinstance(each, ast.Name))
