"""Noticing an answer that leaves its work to this package, such as a bot that calls `planner`."""

import ast
from collections.abc import Iterator

from rd_widgets.execution.sources import nodes_of
from rd_widgets.rules.cards import FULL_HAND

_PACKAGE = "rd_widgets"
_FOR_PUPILS = {*FULL_HAND, "look", "RiverError", "ProgramError", "View", "GameView", "build_graph"}
_IMPORTED_BY_STAR = {
    _PACKAGE: ("solve", "hints"),
    f"{_PACKAGE}.bots": ("expert", "planner", "greedy"),
}


def borrowed_names(answer: str, script: str) -> list[str]:
    """The dotted names by which a script uses this package, but for the cards and their like."""
    nodes = list(nodes_of(script))
    imports = dict(_imports(nodes))
    owners = {node.value for node in nodes if isinstance(node, ast.Attribute)}
    mentioned = [[answer], *(_dotted(node) for node in nodes if node not in owners)]
    found = set()
    for first, *rest in filter(None, mentioned):
        path = [*imports.get(first, "").split("."), *rest]
        if path[0] == _PACKAGE and path[1:] and not _FOR_PUPILS.intersection(path):
            found.add(".".join(path))
    return sorted(found)


def _dotted(node: ast.AST) -> list[str]:
    match node:
        case ast.Name(name):
            return [name]
        case ast.Attribute(owner, name) if start := _dotted(owner):
            return [*start, name]
    return []


def _imports(nodes: list[ast.AST]) -> Iterator[tuple[str, str]]:
    """Each name that an import gives, with the dotted name that it stands for."""
    for node in nodes:
        match node:
            case ast.Import(aliases):
                for alias in aliases:
                    top = alias.name.partition(".")[0]
                    yield (alias.asname, alias.name) if alias.asname else (top, top)
            case ast.ImportFrom(str(module), [ast.alias("*")]):
                yield from ((n, f"{module}.{n}") for n in _IMPORTED_BY_STAR.get(module, ()))
            case ast.ImportFrom(str(module), aliases):
                yield from ((each.asname or each.name, f"{module}.{each.name}") for each in aliases)
