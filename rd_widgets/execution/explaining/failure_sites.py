"""Where a running program failed: the expression, the code round it and the variables it had."""

import ast
import builtins
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from types import TracebackType
from typing import Any

from rd_widgets.execution.explaining.edits import line_at, with_node
from rd_widgets.execution.explaining.tokens import parsed
from rd_widgets.execution.sources import source_in
from rd_widgets.rules import cards

_COLLECTIONS = (list, tuple, str, dict)
_SCOPES = (ast.FunctionDef, ast.Lambda, ast.GeneratorExp, ast.ListComp, ast.SetComp, ast.DictComp)


class ViewBase:
    """Marks what a pupil's function is given to look at, so that errors can name its parts."""

    __slots__ = ()


@dataclass(frozen=True)
class FailureSite:
    """With no source to read, it has no nodes, and what is said about it is less exact."""

    given: Mapping[str, object] | None = None  # the names that a whole program started with
    variables: Mapping[str, object] = field(default_factory=dict)
    path: tuple[ast.AST, ...] = ()  # from the file's tree down to the node that failed
    source: str = ""

    @classmethod
    def at(cls, entry: TracebackType, given: Mapping[str, object] | None) -> "FailureSite":
        frame = entry.tb_frame
        extra = {k: v for k, v in frame.f_builtins.items() if vars(builtins).get(k) is not v}
        tree = parsed(source := source_in(frame.f_code.co_filename))
        span = next(islice(frame.f_code.co_positions(), entry.tb_lasti // 2, None), None)
        path = _path_to(span, tree) if tree and span and None not in span else ()
        return cls(given, {**extra, **frame.f_globals, **frame.f_locals}, path, source)

    @property
    def node(self) -> ast.AST | None:
        return self.path[-1] if self.path else None

    @property
    def parent(self) -> ast.AST | None:
        return self.path[-2] if len(self.path) > 1 else None

    @property
    def line(self) -> int:
        return int(getattr(self.node, "lineno", 0))

    @property
    def line_text(self) -> str:
        return line_at(self.source, self.line)

    def with_node(self, text: str) -> str:
        """The program, with other text in the place of what failed."""
        return with_node(self.source, self.path[-1], text)

    @property
    def commands(self) -> list[str]:
        """The functions that a program was given to act and to look with."""
        given = (self.given or {}).items()
        return [n for n, v in given if callable(v) and n[:1] != "_" and not _is_of_cards(v)]

    @property
    def uses_cards(self) -> bool:
        """Whether advice about cards and cells can help. In a mission it would only confuse."""
        if self.given is None:
            return True
        has_commands = not set(self.commands).isdisjoint(cards.FULL_HAND)
        return not has_commands and any(map(_is_of_cards, self.variables.values()))

    def value_of(self, node: ast.AST) -> object:
        """None unless it can be known without running any of the pupil's code again."""
        match node:
            case ast.Name(name):
                return self.variables.get(name, vars(builtins).get(name))
            case ast.Constant(value):
                return value
            case ast.Attribute(inner, name) if isinstance(view := self.value_of(inner), ViewBase):
                return getattr(view, name, None) if name in public_names(view) else None
            case ast.Call(ast.Name("len"), [inner]) if "len" not in self.variables:
                items: Any = self.value_of(inner)
                return len(items) if type(items) in _COLLECTIONS else None
            case ast.UnaryOp(ast.USub(), inner):
                return self.value_of(ast.BinOp(ast.Constant(0), ast.Sub(), inner))
            case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
                one, other = self.value_of(left), self.value_of(right)
                if type(one) is int and type(other) is int:
                    return one + other if isinstance(sign, ast.Add) else one - other
            case ast.Subscript(owner, inner):
                items, index = self.value_of(owner), self.value_of(inner)
                if type(items) in _COLLECTIONS and type(index) in (int, str):
                    with suppress(LookupError, TypeError):
                        return items[index]
        return None

    def names_made(self) -> dict[str, int]:
        """Each name that the program gives a value, with the first line that does."""
        made: dict[str, int] = {}
        for node in ast.walk(self.path[0]) if self.path else ():
            if name := _name_made_by(node):
                made.setdefault(name, node.lineno)  # type: ignore[attr-defined]
        return made

    def outer_names(self) -> list[str]:
        """Those of the functions round its scope, whose frame has only the ones that it uses."""
        scopes = [node for node in self.path[:-1] if isinstance(node, _SCOPES)]
        nodes = (node for scope in scopes[:-1] for node in ast.walk(scope))
        return [name for node in nodes if (name := _name_made_by(node))]

    def bindings(self, name: str) -> Iterator[tuple[ast.Name | ast.FunctionDef | ast.arg, str]]:
        """Each place that gives a name a value, with its function, or "" for the top level."""
        waiting = [(self.path[0], "")] if self.path else []
        while waiting:
            node, function = waiting.pop()
            match node:
                case ast.Name(found, ast.Store()) | ast.FunctionDef(found) | ast.arg(found):
                    if found == name:
                        yield node, function
            inner = node.name if isinstance(node, ast.FunctionDef) else function
            waiting += [(child, inner) for child in ast.iter_child_nodes(node)][::-1]


def _name_made_by(node: ast.AST) -> str:
    match node:
        case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.arg(name):
            return name
    return ""


def public_names(owner: object) -> list[str]:
    return [name for name in dir(owner) if not name.startswith("_")]


def _is_of_cards(value: object) -> bool:
    """Whether a value is the function that makes a card, or the package that has them."""
    if isinstance(value, type(cards)):
        return value.__name__ == cards.__name__.partition(".")[0]
    return any(value is getattr(cards, name) for name in cards.FULL_HAND)


def _path_to(span: tuple[int | None, ...], tree: ast.AST) -> tuple[ast.AST, ...]:
    """Down to the smallest node that holds all of an instruction's span."""
    line, end_line, column, end_column = (number or 0 for number in span)

    def holds(node: ast.AST) -> bool:
        if not isinstance(node, ast.stmt | ast.expr):
            return any(map(holds, ast.iter_child_nodes(node)))
        end = (node.end_lineno or 0, node.end_col_offset or 0)
        return (node.lineno, node.col_offset) <= (line, column) and (end_line, end_column) <= end

    path = [tree]
    while inner := next(filter(holds, ast.iter_child_nodes(path[-1])), None):
        path.append(inner)
    return tuple(path)
