"""An answer as Python that runs on its own."""

import ast
import sys
from types import FunctionType, ModuleType
from typing import Any

from rd_widgets.execution.sources import lines_of, nodes_of, text_of
from rd_widgets.execution.values import is_plain
from rd_widgets.rules.cards import FULL_HAND, Card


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
        for used in sorted(
            {node.id for node in nodes_of(text) if isinstance(node, ast.Name)} - seen
        ):
            seen.add(used)
            if is_own and used in home:
                add(used, home[used])
            elif used in FULL_HAND:
                imports.add(f"from rd_widgets import {used}")
        blocks.append(text)

    add(name, answer)
    return "\n\n".join(filter(None, ["\n".join(sorted(imports)), *blocks]))


def _definition(name: str, function: Any) -> str:
    text = text_of(lines_of(function.__code__))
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
