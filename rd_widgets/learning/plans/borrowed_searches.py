"""Noticing a function that leaves its search to networkx or to the view."""

from rd_widgets.execution.guard import Call
from rd_widgets.learning.plans import view

_SEARCH_MODULES = tuple(
    f"networkx.algorithms.{name}" for name in ("traversal", "shortest_paths", "simple_paths")
)


def uses_networkx_search(call: Call) -> bool:
    return any(module.startswith(_SEARCH_MODULES) for module, _ in call.library_calls)


def uses_views_search(call: Call) -> bool:
    return (view.__name__, "ahead") in call.library_calls
