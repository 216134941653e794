"""A cell's top-level statements, and the names that each sets, changes and uses. Nothing is run."""

import ast
import re
import symtable
import warnings
from collections.abc import Iterator
from typing import NamedTuple

_MAGIC = re.compile(r"^([ \t]*)(?:[%!].*|[\w.]+\?\??[ \t]*)$", re.MULTILINE)
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
_REPLACING = (*_DEFINITIONS, ast.Assign, ast.Import, ast.ImportFrom)
_CHANGING_METHODS = {
    *("append", "extend", "insert", "pop", "remove", "clear", "sort", "reverse", "add", "discard"),
    *("update", "setdefault", "add_node", "add_edge", "add_edges_from", "remove_edge"),
}


class Statement(NamedTuple):
    text: str
    sets: frozenset[str]  # whatever these names held before no longer matters
    changes: frozenset[str]
    uses: frozenset[str]
    is_definition: bool = False  # then it changes and uses names only when it is called
    changes_arguments: bool = False
    imports_all: bool = False


Cell = tuple[Statement, ...]


def read_cell(source: str) -> Cell | None:
    """The statements of a cell, less IPython's own commands. None when it is not Python."""
    for text in (source, _MAGIC.sub(r"\1pass", source)):
        try:
            with warnings.catch_warnings(action="ignore"):
                lines = text.encode().splitlines(keepends=True)
                return tuple(_statement(node, lines) for node in ast.parse(text).body)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
    return None


def _statement(node: ast.stmt, lines: list[bytes]) -> Statement:
    text = _text_of(node, lines)
    table = symtable.symtable(text, "<cell>", "exec")
    bound = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
    inner = [symbol for child in _descendants(table) for symbol in child.get_symbols()]
    uses = {s.get_name() for s in table.get_symbols() if s.is_referenced()}
    uses |= {s.get_name() for s in inner if s.is_global()}
    changed = {name for part in ast.walk(node) if (name := _changed_by(part))}
    changes = changed & uses | {s.get_name() for s in inner if s.is_global() and s.is_assigned()}
    sets = bound if isinstance(node, _REPLACING) else set()
    return Statement(
        text,
        frozenset(sets),
        frozenset((changes | bound) - sets),
        frozenset(uses),
        is_definition=isinstance(node, _DEFINITIONS),
        changes_arguments=any(s.is_parameter() and s.get_name() in changed for s in inner),
        imports_all=isinstance(node, ast.ImportFrom) and node.names[0].name == "*",
    )


def _text_of(node: ast.stmt, lines: list[bytes]) -> str:
    first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
    *whole, last = lines[first - 1 : node.end_lineno]
    return b"".join([*whole, last[: node.end_col_offset]])[node.col_offset :].decode()


def _descendants(table: symtable.SymbolTable) -> Iterator[symtable.SymbolTable]:
    for child in table.get_children():
        yield child
        yield from _descendants(child)


def _changed_by(node: ast.AST) -> str | None:
    """The name whose value `name.append(x)` or `name[0] = x` changes."""
    match node:
        case ast.Call(ast.Attribute(owner, method)) if method in _CHANGING_METHODS:
            pass
        case ast.Subscript(owner, ctx=ast.Store() | ast.Del()):
            pass
        case _:
            return None
    while isinstance(owner, ast.Subscript):
        owner = owner.value
    return owner.id if isinstance(owner, ast.Name) else None
