"""A pupil's code as text: its lines, and an answer as Python that runs on its own."""

import ast
import hashlib
import inspect
import linecache
import sys
import textwrap
from collections.abc import Iterator
from itertools import chain, islice
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

from rd_widgets.rules.cards import FULL_HAND, Card

_PLAIN = (type(None), type(...), bool, int, float, str, Card, list, tuple, set, dict)
_MOST_PARTS = 800
_BIGGEST_PART = 1500  # bytes


class SourceLine(NamedTuple):
    """A line of a pupil's file or notebook cell."""

    file: str
    number: int

    @property
    def text(self) -> str:
        """What is written there, if Python still knows."""
        return linecache.getline(self.file, self.number).rstrip()


def lines_of(code: CodeType) -> list[SourceLine]:
    """The lines of a function."""
    try:
        texts, first = inspect.getsourcelines(code)
    except (OSError, SyntaxError):
        return []
    return [SourceLine(code.co_filename, first + offset) for offset in range(len(texts))]


def first_blank(code: CodeType) -> SourceLine | None:
    """The first line of a function that still has a `...` to fill in."""
    lines = lines_of(code)
    blanks = [
        node.lineno
        for node in _nodes(_text(lines))
        if isinstance(node, ast.Constant) and node.value is ...
    ]
    return lines[min(blanks) - 1] if blanks else None


def has_blank(value: object) -> bool:
    """Whether a value is, or holds, a `...`."""
    return any(part is ... for part in _parts(value))


def is_plain(value: object) -> bool:
    """Whether a value is small data that `repr` writes as Python."""
    parts = _parts(value)
    sizes = (sys.getsizeof(part) for part in parts if isinstance(part, str | int))
    is_small = len(parts) < _MOST_PARTS and max(sizes, default=0) < _BIGGEST_PART
    return is_small and all(isinstance(part, _PLAIN) for part in parts)


def run_source(source: str, namespace: dict[str, Any] | None = None) -> dict[str, Any]:
    """Run Python as a notebook runs a cell, so that its lines can be shown afterwards."""
    namespace = {"__name__": "__main__"} if namespace is None else namespace
    file = f"<cell {hashlib.sha256(source.encode()).hexdigest()[:12]}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    exec(compile(source, file, "exec"), namespace)
    return namespace


def standalone(name: str, answer: object) -> str:
    """Python that gives `name` this answer, with the helpers, values and imports that it uses."""
    home = answer.__globals__ if isinstance(answer, FunctionType) else {}
    imports: set[str] = set()
    blocks: list[str] = []
    seen = {name}

    def add(name: str, value: object) -> None:
        is_own = isinstance(value, FunctionType) and value.__globals__ is home
        if not is_own and (statement := _import_of(name, value)):
            imports.add(statement)
            return
        text = _definition(name, value) if is_own else _assignment(name, value)
        for used in sorted({node.id for node in _nodes(text) if isinstance(node, ast.Name)} - seen):
            seen.add(used)
            if is_own and used in home:
                add(used, home[used])
            elif used in FULL_HAND:
                imports.add(f"from rd_widgets import {used}")
        blocks.append(text)

    add(name, answer)
    return "\n\n".join(filter(None, ["\n".join(sorted(imports)), *blocks]))


def _definition(name: str, function: Any) -> str:
    text = _text(lines_of(function.__code__))
    is_alias = text and function.__name__ not in (name, "<lambda>")
    return f"{text}\n\n{name} = {function.__name__}" if is_alias else text


def _assignment(name: str, value: object) -> str:
    return f"{name} = {value!r}" if is_plain(value) else ""


def _import_of(name: str, value: object) -> str | None:
    if isinstance(value, ModuleType):
        statement, own_name = f"import {value.__name__}", value.__name__
    else:
        own_name = getattr(value, "__name__", "")
        # random.random is a method of a hidden object, and does not know its module.
        module = getattr(value, "__module__", None) or "random"
        if module == "__main__" or getattr(sys.modules.get(module), own_name, name) is not value:
            return None
        module = "rd_widgets" if module == Card.__module__ and own_name in FULL_HAND else module
        statement = f"from {module} import {own_name}"
    return statement if own_name == name else f"{statement} as {name}"


def _parts(value: object) -> list[object]:
    """A value and what is inside it, cut short if it is huge or holds itself."""
    parts = [value]
    for part in parts:
        inside = part.choices if isinstance(part, Card) else part
        if isinstance(inside, dict):
            inside = chain(inside, inside.values())
        elif not isinstance(inside, list | tuple | set):
            continue
        parts.extend(islice(inside, _MOST_PARTS - len(parts)))
    return parts


def _text(lines: list[SourceLine]) -> str:
    return textwrap.dedent("\n".join(line.text for line in lines))


def _nodes(text: str) -> Iterator[ast.AST]:
    try:
        return ast.walk(ast.parse(text))
    except SyntaxError:  # a lambda's lines can be the middle of a longer statement
        return iter(())
