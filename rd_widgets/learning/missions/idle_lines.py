"""Lines that make no difference to what a program does, and so are no use of what is in them.

In any doubt a line counts: to fail an honest program is worse than to pass a dummy line.
"""

import ast
from collections import defaultdict
from collections.abc import Collection, Sequence

from rd_widgets.learning.missions.vocabulary import SENSORS

ONLY_GIVE_A_VALUE = frozenset(
    (*SENSORS, "abs", "bool", "int", "len", "list", "max", "min", "range", "sorted", "str", "sum")
)
_CAN_BE_IDLE = (
    *(ast.Expr, ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Pass),
    *(ast.If, ast.While, ast.For, ast.FunctionDef),
)

_Need = ast.AST | str  # a statement, or the value of a name


def working_nodes(nodes: Sequence[ast.AST], without_effect: Collection[str]) -> list[ast.AST]:
    """Those of each statement that acts, or that one which acts needs.

    `nodes` are a program's, parents first. Calling a function `without_effect` is not acting.
    """
    if not nodes:
        return []
    module = nodes[0]
    statement_of, function_of = {module: module}, {module: module}
    needs: defaultdict[_Need, list[_Need]] = defaultdict(list)
    for parent in nodes:
        outer = statement_of[parent]
        function = parent if isinstance(parent, ast.FunctionDef) else function_of[parent]
        for node in ast.iter_child_nodes(parent):
            statement = node if isinstance(node, ast.stmt) else outer
            statement_of[node], function_of[node] = statement, function
            match node:
                case ast.Name(name, ast.Load()):
                    needs[statement].append(name)
                case ast.Name(name) | ast.FunctionDef(name):
                    needs[name].append(statement)
                case ast.Pass():
                    needs[outer].append(node)
            if statement is node:
                needs[node].append(outer)
            # A line in a `try` may be there for its error, and a class's names are read after dots.
            if isinstance(outer, ast.Try | ast.ClassDef) or _acts(node, without_effect):
                needs[function].append(statement)
    needed = _reached(module, needs)
    return [node for node in nodes if statement_of[node] in needed]


def _acts(node: ast.AST, without_effect: Collection[str]) -> bool:
    match node:
        case ast.Call(ast.Name(name), keywords=keywords) if name in without_effect:
            return any(keyword.arg == "key" for keyword in keywords)
        case ast.Call() | ast.Yield() | ast.YieldFrom() | ast.FunctionDef(decorator_list=[_, *_]):
            return True
        case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
            return True
        case ast.AugAssign(value=ast.List()):  # the list may have another name too
            return True
    return isinstance(node, ast.stmt) and not isinstance(node, _CAN_BE_IDLE)


def _reached(start: _Need, needs: dict[_Need, list[_Need]]) -> set[_Need]:
    reached, waiting = {start}, [start]
    while waiting:
        new = set(needs.get(waiting.pop(), ())) - reached
        reached |= new
        waiting += new
    return reached
