"""Noticing a function that leaves its search to networkx or to the view."""

from pathlib import Path

import networkx as nx

from rd_widgets.execution.guard import Call
from rd_widgets.learning.plans import view

NETWORKX = Path(nx.__file__).parent
_SEARCH_FILES = tuple(
    str(NETWORKX / "algorithms" / name) for name in ("traversal", "shortest_paths", "simple_paths")
)


def uses_networkx_search(call: Call) -> bool:
    return any(file.startswith(_SEARCH_FILES) for file, _ in call.library_calls)


def uses_views_search(call: Call) -> bool:
    return (view.__file__, "ahead") in call.library_calls
