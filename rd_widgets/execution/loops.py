"""The loops round a line that is running, and whether anything in them could end them."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from rd_widgets.execution.sources import Definition, SourceLine, lines_of, nodes_of, text_of

_WAYS_OUT = (ast.Break, ast.Return, ast.Raise, ast.Yield, ast.Global, ast.Nonlocal)
_ENDLESS_SOURCES = ("count", "cycle")
_GROWING_METHODS = ("append", "extend", "insert")


class Loop(NamedTuple):
    line: SourceLine
    is_open: bool  # whether it could go on for ever, as a `for` over a fixed list cannot
    is_stuck: bool  # whether nothing can be seen that would end it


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
                is_stuck = is_open and not is_in_try and _is_stuck(node)
                loops.append(Loop(lines[node.lineno - 1], is_open, is_stuck))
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


def _is_stuck(loop: ast.AST) -> bool:
    if any(isinstance(node, _WAYS_OUT) for node in ast.walk(loop)):
        return False
    if not isinstance(loop, ast.While):
        return True
    body = [node for statement in loop.body for node in ast.walk(statement)]
    condition = list(ast.walk(loop.test))
    for node in condition:
        match node:
            case ast.Call(ast.Attribute()) | ast.Call(args=[_, *_]) | ast.NamedExpr():
                return False
    named = {node.id for node in condition if isinstance(node, ast.Name)}
    return named.isdisjoint(name for node in body for name in _may_change(node))


def _may_change(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Name(name, ast.Store() | ast.Del()):
            yield name
        case ast.Attribute(ast.Name(name)) | ast.Subscript(ast.Name(name)):
            yield name
        case ast.Call(function, arguments) if getattr(function, "id", "") != "print":
            yield from (each.id for each in arguments if isinstance(each, ast.Name))
