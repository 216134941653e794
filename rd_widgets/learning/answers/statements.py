"""A cell's top-level statements, and the names that each sets, changes and uses. Nothing is run."""

import ast
import symtable
import warnings
from collections.abc import Iterator
from copy import deepcopy
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from rd_widgets.execution.places import is_sandboxed
from rd_widgets.execution.sources import tree_of
from rd_widgets.learning.answers.cells import as_python
from rd_widgets.learning.courses.check_calls import checks_in

_CHANGING_METHODS = {"pop", "popleft", "popitem", "setdefault"}  # others are called as statements
_SHOWING_CALLS = {
    *("print", "display", "help", "draw", "plot", "show", "check", "exercise", "watch", "play"),
    *("my_work", "game", "sandbox", "tournament", "whoever_starts", "any_one_dragon"),
}
_COMPREHENSIONS = ("listcomp", "setcomp", "dictcomp")


class StatementKind(Enum):
    DEFINITION = auto()
    IMPORT = auto()
    IMPORT_FOR_ALL = auto()  # any later statement may depend on it
    SHOWING = auto()  # only puts something on the screen
    OTHER = auto()


class Statement(NamedTuple):
    text: str
    first_line: int
    kind: StatementKind
    sets: frozenset[str]  # whatever these names held before no longer matters
    changes: frozenset[str]  # by a definition, only when it is called
    uses: frozenset[str]
    uses_when_called: frozenset[str]  # in the functions that it makes
    changes_arguments: bool
    checks: frozenset[str]  # the exercises that it names in `rd.check`


Cell = tuple[Statement, ...]


def read_cell(source: str) -> Cell | None:
    """The statements of a cell. None when it is not Python."""
    return _read_cell(source, is_sandboxed())


@lru_cache(maxsize=1024)
def _read_cell(source: str, _is_sandboxed: bool) -> Cell | None:
    text = as_python(source)
    if text is None or (tree := tree_of(text)) is None:
        return None
    lines = text.encode().splitlines(keepends=True)
    try:
        with warnings.catch_warnings(action="ignore"):
            return tuple(_statement(node, lines) for node in tree.body)
    except (SyntaxError, RecursionError, MemoryError):
        return None


def _statement(node: ast.stmt, lines: list[bytes]) -> Statement:
    first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
    *whole, last = lines[first - 1 : node.end_lineno]
    text = b"".join([*whole, last[: node.end_col_offset]])[node.col_offset :].decode()
    table = _symbols(text, node)
    bound = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
    uses = {s.get_name() for s in table.get_symbols() if s.is_referenced()}
    inner = list(_inner_symbols(table, runs_at_once=True))
    uses |= {s.get_name() for s, at_once in inner if s.is_global() and at_once}
    later = {s.get_name() for s, at_once in inner if s.is_global() and not at_once}
    changed = {name for part in ast.walk(node) for name in _changed_by(part)}
    assigned = {s.get_name() for s, _ in inner if s.is_global() and s.is_assigned()}
    kind = _kind(node)
    is_assignment = isinstance(node, ast.Assign | ast.AnnAssign) and node.value
    sets = bound if is_assignment or kind is not StatementKind.OTHER else set()
    return Statement(
        text,
        first,
        kind,
        frozenset(sets),
        frozenset((changed & (uses | later) | assigned | bound) - sets),
        # A generator may run at once or later.
        frozenset(uses if kind is StatementKind.DEFINITION else uses | later),
        frozenset(later),
        changes_arguments=any(s.is_parameter() and s.get_name() in changed for s, _ in inner),
        checks=frozenset(checks_in(text)),
    )


def _symbols(text: str, node: ast.stmt) -> symtable.SymbolTable:
    try:
        return symtable.symtable(text, "<cell>", "exec")
    except SyntaxError:  # the tree may be from the sandbox's newer Python
        plain = ast.unparse(_WithoutFStrings().visit(deepcopy(node)))
        return symtable.symtable(plain, "<cell>", "exec")


class _WithoutFStrings(ast.NodeTransformer):
    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.Tuple:
        return ast.Tuple([*map(self.visit, node.values)])

    def visit_FormattedValue(self, node: ast.FormattedValue) -> ast.Tuple:
        return ast.Tuple([self.visit(each) for each in (node.value, node.format_spec) if each])


def _kind(node: ast.stmt) -> StatementKind:
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return StatementKind.DEFINITION
        case ast.ImportFrom(names=[ast.alias("*")]) | ast.ImportFrom("__future__"):
            return StatementKind.IMPORT_FOR_ALL
        case ast.Expr(ast.Call() as call) if _called(call) == "setrecursionlimit":
            return StatementKind.IMPORT_FOR_ALL
        case ast.Import() | ast.ImportFrom():
            return StatementKind.IMPORT
        case ast.Expr(ast.Call() as call) if _called(call) in _SHOWING_CALLS:
            return StatementKind.SHOWING
    return StatementKind.OTHER


def _inner_symbols(
    table: symtable.SymbolTable, *, runs_at_once: bool
) -> Iterator[tuple[symtable.Symbol, bool]]:
    for child in table.get_children():
        is_function = isinstance(child, symtable.Function)
        at_once = runs_at_once and (not is_function or child.get_name() in _COMPREHENSIONS)
        yield from ((symbol, at_once) for symbol in child.get_symbols())
        yield from _inner_symbols(child, runs_at_once=at_once)


def _changed_by(node: ast.AST) -> Iterator[str]:
    """The names whose values `a.append(x)`, `a[0] = x` or `nx.add_path(a, places)` may change."""
    owners: list[ast.expr] = []
    match node:
        case ast.Expr(ast.Call(ast.Attribute(owner)) as c) if _called(c) not in _SHOWING_CALLS:
            owners = [owner, *c.args[:1]]
        case ast.Call(ast.Attribute(owner, method)) if method in _CHANGING_METHODS:
            owners = [owner]
        case ast.Subscript(owner, ctx=ast.Store() | ast.Del()):
            owners = [owner]
        case ast.Attribute(owner, ctx=ast.Store() | ast.Del()):
            owners = [owner]
    for owner in owners:
        while isinstance(owner, ast.Subscript | ast.Attribute):
            owner = owner.value
        if isinstance(owner, ast.Name):
            yield owner.id


def _called(call: ast.Call) -> str:
    return getattr(call.func, "attr", "") or getattr(call.func, "id", "")
