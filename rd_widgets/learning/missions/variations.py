"""A program with one part of it knocked out. If it still works, that part did not matter."""

import ast
from enum import Enum, auto
from typing import Any, NamedTuple

END_RUN, WRAP = "__end_run__", "__wrap__"  # functions that a varied program is given


class Knock(Enum):
    END_THERE = auto()  # which shows whether it is ever reached
    DROP = auto()
    TRUE = auto()  # for an expression; `DROP` makes it None
    ALWAYS = auto()
    NEVER = auto()
    FIRST_TURN = auto()
    LAST_TURN = auto()
    NO_ELSE = auto()
    FIRST_OPERAND = auto()
    OTHER_OPERANDS = auto()


class Variation(NamedTuple):
    """A node is named by its kind and its count among those, which every Python agrees on."""

    kind: str
    count_before: int
    knock: Knock

    @classmethod
    def of(cls, node: ast.AST, nodes: list[ast.AST], knock: Knock) -> "Variation":
        """`nodes` are in the order of `ast.walk`."""
        alike = [each for each in nodes if type(each) is type(node)]
        return cls(type(node).__name__, alike.index(node), knock)


# What takes the place of a node's field, with `_` for what was there.
_TEMPLATES: dict[tuple[type[ast.AST], Knock], tuple[str, str]] = {
    (ast.If, Knock.ALWAYS): ("test", "(_, True)[1]"),
    (ast.If, Knock.NEVER): ("test", "(_, False)[1]"),
    (ast.IfExp, Knock.ALWAYS): ("test", "(_, True)[1]"),
    (ast.IfExp, Knock.NEVER): ("test", "(_, False)[1]"),
    (ast.For, Knock.NEVER): ("iter", "(_, ())[1]"),
    (ast.For, Knock.FIRST_TURN): ("iter", "__import__('itertools').islice(_, 1)"),
    (ast.For, Knock.LAST_TURN): ("iter", "[*_][-1:]"),
    (ast.While, Knock.NEVER): ("test", "(_, False)[1]"),
}


def varied(tree: ast.Module, variation: Variation) -> ast.Module:
    """It changes the tree that it is given."""
    nodes = [node for node in ast.walk(tree) if type(node).__name__ == variation.kind]
    target, knock = nodes[variation.count_before], variation.knock

    class Changer(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> Any:
            if node is target and not isinstance(node, ast.arg):
                return _changed(node, knock)
            if isinstance(node, ast.FunctionDef) and target in ast.walk(node.args):
                first = f"{END_RUN}()" if knock is Knock.END_THERE else f"{target.arg} = None"  # type: ignore[attr-defined]
                if isinstance(target, ast.arg):
                    node.body.insert(0, _statement(first, node))
                    return node
            return self.generic_visit(node)

    return ast.fix_missing_locations(Changer().visit(tree))  # type: ignore[no-any-return]


def with_wrapper(tree: ast.Module, function: str) -> ast.Module:
    """Each function of this name is decorated with `WRAP`."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and node.name == function:
            node.decorator_list.insert(0, ast.copy_location(ast.Name(WRAP, ast.Load()), node))
    return tree


def _changed(node: Any, knock: Knock) -> Any:
    if (type(node), knock) in _TEMPLATES:
        field, template = _TEMPLATES[type(node), knock]
        setattr(node, field, _filled(template, getattr(node, field)))
        return node
    return _expression(node, knock) if isinstance(node, ast.expr) else _statements(node, knock)


def _expression(node: Any, knock: Knock) -> Any:
    match knock:
        case Knock.FIRST_OPERAND:
            return node.values[0]
        case Knock.OTHER_OPERANDS:
            return node.values[1] if len(node.values) == 2 else ast.BoolOp(node.op, node.values[1:])
        case Knock.END_THERE:
            return _filled(f"{END_RUN}()", node)
    return ast.copy_location(ast.Constant(True if knock is Knock.TRUE else None), node)


def _statements(node: Any, knock: Knock) -> Any:
    stand_in = _statement(f"{END_RUN}()" if knock is Knock.END_THERE else "pass", node)
    match node, knock:
        case ast.FunctionDef(), _:
            node.body = [stand_in]
        case ast.While(), Knock.FIRST_TURN:
            turns = _filled("[0][:1 if _ else 0]", node.test)
            loop = ast.For(ast.Name("__turn__", ast.Store()), turns, node.body, node.orelse)
            return ast.copy_location(loop, node)
        case ast.If(), Knock.NO_ELSE:
            node.orelse = []
        case ast.Return(ast.expr() as value), Knock.DROP:
            node.value = _filled("(_, None)[1]", value)
        case _:
            return stand_in
    return node


def _filled(template: str, original: ast.expr) -> Any:
    class Filler(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> Any:
            if isinstance(node, ast.Name) and node.id == "_":
                return original
            return ast.copy_location(self.generic_visit(node), original)

    return Filler().visit(ast.parse(template, mode="eval").body)


def _statement(text: str, place: ast.AST) -> ast.stmt:
    (statement,) = ast.parse(text).body
    for node in ast.walk(statement):
        ast.copy_location(node, place)
    return statement
