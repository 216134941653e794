"""The code and the catalogue agree, and the catalogue has all the English."""

import ast
import re
import tomllib

import jinja2
import pytest
from jinja2 import nodes

from rd_widgets.common.text.messages import CATALOGUE, template
from tests.source_files import PACKAGE, TREES

IDS = {
    f"{path.stem}.{key}"
    for path in CATALOGUE.glob("*.toml")
    for key in tomllib.loads(path.read_text(encoding="utf-8"))
}
CLASSES = {n.name for t in TREES.values() for n in ast.walk(t) if isinstance(n, ast.ClassDef)}
CLASSES.add("View")  # the public name of GameView
CLASSES |= {"Graph", "Converter"}  # networkx's and cattrs', in annotations
MACROS = {
    path.relative_to(PACKAGE).as_posix(): jinja2.Environment().parse(path.read_text("utf-8"))
    for path in PACKAGE.rglob("*.jinja")
}
CONTENT = ("content/courses/", "learning/work/format_1.py")
PROSE = re.compile(r"\b[A-Z][a-z]*,? [a-z]+\b|\b[a-z]+ [a-z]+[.?!:](\s|$)|^[A-Z][a-z]+…?$")


def calls():
    for module, tree in TREES.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("Message", "say"):
                yield module, node
    for module, tree in MACROS.items():
        for node in tree.find_all(nodes.Call):
            if getattr(node.node, "name", "") == "say":
                keywords = [ast.keyword(each.key, ast.Name("")) for each in node.kwargs]
                id = as_python(node.args[0])
                yield module, ast.Call(ast.Name("say"), [id], keywords, lineno=node.lineno)


def as_python(id):
    """The first argument of a macro's `say`, in the forms that `ids_of` knows."""
    match id:
        case nodes.Const(value=value):
            return ast.Constant(value)
        case nodes.CondExpr(expr1=one, expr2=other):
            return ast.IfExp(ast.Name(""), as_python(one), as_python(other))
        case nodes.Concat(nodes=[start, *_]):
            return ast.JoinedStr([as_python(start)])
    return ast.Name("")


def ids_of(node):
    """The ids that the first argument of a call may be."""
    match node:
        case ast.Constant(id):
            return {id}
        case ast.IfExp(_, one, other):
            return ids_of(one) | ids_of(other)
        case ast.JoinedStr([ast.Constant(start), *_]):
            return {id for id in IDS if id.startswith(start)} or {start}
    return set()


def test_each_message_exists_and_is_given_the_arguments_of_its_template():
    for module, call in calls():
        given = {keyword.arg for keyword in call.keywords}
        for id in ids_of(call.args[0]):
            assert id in IDS, f"{module}:{call.lineno}"
            needed = {name for _, name, *_ in template(id) if name}
            is_exact = isinstance(call.args[0], ast.Constant)
            is_right = needed == given if is_exact else needed <= given
            assert is_right or None in given, f"{module}:{call.lineno}: {id} takes {needed}"


def test_every_message_is_used():
    used = {id for _, call in calls() for id in ids_of(call.args[0])}
    used |= {getattr(node, "value", "") for tree in TREES.values() for node in constants(tree)}
    for page in PACKAGE.rglob("*.html"):
        for name, is_start in re.findall(r'"(\w+\.\w+)"( ~)?', page.read_text(encoding="utf-8")):
            used |= {id for id in IDS if id.startswith(name)} if is_start else {name}
    assert IDS - used == set()


def constants(tree):
    """The strings of a module, less its docstrings and what it tells programmers alone."""
    for node in ast.iter_child_nodes(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            if not isinstance(tree, ast.Expr):
                yield node
        elif not is_for_programmers(node):
            yield from constants(node)


def is_for_programmers(node):
    match node:
        case ast.Call(ast.Name("AssertionError" | "TypeVar") | ast.Attribute(ast.Name("_log"))):
            return True
        case ast.Assign([ast.Name("__all__")]) | ast.keyword("zlib_dictionary"):
            return True
    return False


@pytest.mark.parametrize("module", [name for name in TREES if not name.startswith(CONTENT)])
def test_no_sentence_or_label_is_written_outside_the_catalogue(module):
    lines = (PACKAGE / module).read_text(encoding="utf-8").splitlines()
    assert [
        node.value
        for node in constants(TREES[module])
        if PROSE.search(node.value) and node.value not in CLASSES
        if "# not ours" not in lines[node.lineno - 1]  # what Python or a library says
    ] == []


def test_no_words_are_written_in_a_macro():
    for module, tree in MACROS.items():
        markup = "".join(node.data for node in tree.find_all(nodes.TemplateData))
        text = re.sub(r"<style>.*?</style>|<[^>]*>", "", markup)
        assert not re.findall(r"[A-Za-z]{2,}", text), module
