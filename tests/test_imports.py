"""Imports run one way, and only the widgets know about Jupyter."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import rd_widgets

PACKAGE = Path(rd_widgets.__file__).parent
LAYERS = [
    *("errors", "phrases", "files", "codes", "isolation", "rules", "graphs", "drawing", "puzzle"),
    *(
        "solver",
        "bots",
        "learner",
        "course",
        "classroom",
        "workbench",
        "widgets",
        "cli",
        "__main__",
    ),
]
# A position shows itself and gives its graphs. It imports these only inside those methods.
CONVENIENCES = {"rules/position.py": {"graphs", "drawing"}}
MODULES = [
    path.relative_to(PACKAGE).as_posix()
    for path in sorted(PACKAGE.rglob("*.py"))
    if path != PACKAGE / "__init__.py"
]


def imports_of(module):
    for node in ast.walk(ast.parse((PACKAGE / module).read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def layer_of(module):
    return module.split("/")[0].removesuffix(".py")


def test_no_module_imports_a_later_layer():
    upward = {
        (module, name[1])
        for module in MODULES
        for name in imports_of(module)
        if name[0] == "rd_widgets"
        and name[1:]
        and name[1] in LAYERS[LAYERS.index(layer_of(module)) + 1 :]
        and name[1] not in CONVENIENCES.get(module, ())
    }
    assert not upward


def test_only_the_widgets_import_widget_libraries():
    libraries = {"ipywidgets", "ipycanvas", "anywidget", "traitlets"}
    users = {layer_of(m) for m in MODULES for name in imports_of(m) if name[0] in libraries}
    assert users == {"widgets"}


@pytest.mark.parametrize("code", ["import rd_widgets", "from rd_widgets import load_puzzle, move"])
def test_heavy_libraries_load_only_when_needed(code):
    listing = subprocess.check_output(
        [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    )
    assert not {b"networkx", b"ipywidgets", b"clingo"} & set(listing.split())
