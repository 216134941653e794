"""The loops round a line that is running, and whether anything in them could end them."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from rd_widgets.execution.sources import Definition, SourceLine, lines_of, nodes_of, text_of

_WAYS_OUT = (ast.Break, ast.Return, ast.Raise, ast.Yield, ast.Global, ast.Nonlocal)


class Loop(NamedTuple):
    line: SourceLine
    is_while: bool
    is_stuck: bool  # a `while` with no way out, which changes nothing that its condition names


def loops_round(function: Definition, number: int) -> list[Loop]:
    """Those of a function that hold a line, from the outermost."""
    lines = lines_of(function)
    at = number - function.first_line + 1
    around = [
        node
        for node in nodes_of(text_of(lines))
        if isinstance(node, ast.For | ast.While | ast.Try)
        and node.lineno <= at <= (node.end_lineno or 0)
    ]
    loops, is_in_try = [], False
    for node in around:
        if isinstance(node, ast.Try):
            is_in_try = True  # an error may be the way out
        elif isinstance(node, ast.While):
            loops.append(Loop(lines[node.lineno - 1], True, not is_in_try and _is_stuck(node)))
        else:
            loops.append(Loop(lines[node.lineno - 1], False, False))
    return loops


def _is_stuck(loop: ast.While) -> bool:
    body = [node for statement in loop.body for node in ast.walk(statement)]
    condition = list(ast.walk(loop.test))
    if any(isinstance(node, _WAYS_OUT) for node in body):
        return False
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
