"""Reading syntax that is newer than this Python, with the sandbox's parser. No code is run."""

import ast
import json
import re
import sys
from dataclasses import dataclass
from typing import Any

from rd_widgets.execution.code_errors import LONGEST_PROGRAM, CodeFailedError
from rd_widgets.execution.places import SandboxSupply

PYTHON = (3, 14)  # the sandbox's, and the site's

# What came after 3.11: freer f-strings, t-strings, type parameters, and `except A, B`.
_MAY_BE_NEWER = re.compile(r"""\b(?i:r?[ft]r?)["']|\b(type|def|class) +\w+ *[\[=]|\bexcept\b.*,""")
_OLDER_KINDS = {"TemplateStr": "JoinedStr", "Interpolation": "FormattedValue"}  # not ours
_SECONDS = 1


@dataclass(frozen=True)
class _TreeReport:
    tree: str  # JSON


def read_in_sandbox(text: str, supply: SandboxSupply) -> ast.Module | None:
    """The tree, in the nodes that this Python has."""
    if sys.version_info >= PYTHON or len(text) > LONGEST_PROGRAM or not _MAY_BE_NEWER.search(text):
        return None
    sandbox = supply.new()
    try:
        tree: ast.Module | None = _node(
            json.loads(sandbox.call(_parse_inside, text, seconds=_SECONDS).tree)
        )
    except (CodeFailedError, RecursionError):
        return None
    finally:
        sandbox.close()
    return tree


def _node(data: Any) -> Any:
    match data:
        case list():
            return [*map(_node, data)]
        case {"literal": text}:
            return ... if text == repr(...) else ast.literal_eval(text)
        case {"node": kind, **fields}:
            return getattr(ast, kind)(**{str(name): _node(each) for name, each in fields.items()})
    return data


def _parse_inside(text: str) -> _TreeReport:
    try:
        return _TreeReport(json.dumps(_data(ast.parse(text))))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return _TreeReport(json.dumps(None))


def _data(node: Any) -> Any:
    if isinstance(node, list):
        return [*map(_data, node)]
    if not isinstance(node, ast.AST):
        return {"literal": repr(node)} if isinstance(node, bytes | type(...) | complex) else node
    kind, fields = type(node).__name__, dict(vars(node))
    if kind == "TypeAlias":
        kind, fields["targets"] = ast.Assign.__name__, [fields.pop("name")]
    if "type_params" in fields:
        fields["type_params"] = []
    fields.pop("str", None)  # which only a t-string's parts have
    return {"node": _OLDER_KINDS.get(kind, kind), **{n: _data(v) for n, v in fields.items()}}
