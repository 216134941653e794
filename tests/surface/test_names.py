"""A plain import gives every public name, `help` lists them first, and editors complete them."""

import pydoc
import re
import subprocess
import sys

import jedi
import pytest

import rd_widgets as rd
from tests.source_files import PACKAGE
from tests.surface.manual import MEMBERS


def fresh(code):
    return subprocess.check_output([sys.executable, "-c", code], text=True).split()


@pytest.mark.parametrize(
    "name",
    [
        "graphs.cheapest_way",
        *(f"bots.{bot}.program" for bot in ("random", "greedy", "planner", "expert")),
    ],
)
def test_a_plain_import_reaches_the_public_modules(name):
    assert fresh(f"import rd_widgets as rd; print(callable(rd.{name}))") == ["True"]


@pytest.mark.parametrize(
    "line",
    [
        "from rd_widgets import dragon, jump, move, move2, plank, plank2, remove, stone, stone2",
        "from rd_widgets.bots import Bot, Match, View, greedy, planner, random",
        "from rd_widgets.graphs import cheapest_way, shortest_way, weak_planks",
    ],
)
def test_an_import_that_users_were_taught_still_works(line):
    assert fresh(line) == []


def test_a_plain_import_loads_next_to_nothing():
    loaded = fresh("import sys, rd_widgets; print(*sys.modules)")
    ours = {name.removeprefix("rd_widgets.") for name in loaded if name.startswith("rd_widgets.")}
    assert ours == {"common", "common.hidden_libraries", "common.public_names"}


def test_a_star_hides_none_of_a_pupils_own_names():
    own = dict.fromkeys(["random", "greedy", "planner", "expert", "bots", "graphs"], "mine")
    namespace = dict(own)
    exec("from rd_widgets import *\nfrom rd_widgets.bots import *", namespace)
    assert namespace.items() >= own.items()
    assert namespace.keys() >= {"move", "solve", "Match"}


def test_a_misspelt_name_is_an_error():
    with pytest.raises(AttributeError, match="'rd_widgets' has no attribute 'slove'"):
        rd.slove  # noqa: B018


@pytest.mark.parametrize("source", ["rd", "rd.bots", "rd.graphs"])
def test_help_begins_with_exactly_the_public_names(source):
    page = pydoc.render_doc(eval(source), renderer=pydoc.plaintext)
    opening = re.split(r"^(?:PACKAGE CONTENTS|CLASSES|FUNCTIONS)$", page, flags=re.M)[0]
    listed = re.findall(rf"(?:^ {{8}}|, ){source}\.(\w+)(?=[ ,])", opening, re.M)
    assert sorted(listed) == sorted(MEMBERS[source])


@pytest.fixture(scope="module")
def completions(tmp_path_factory):
    """What an editor offers, having read the code and run none of it."""
    jedi.settings.cache_directory = str(tmp_path_factory.mktemp("jedi"))
    where = {"project": jedi.Project(PACKAGE.parent), "environment": jedi.InterpreterEnvironment()}
    return lambda source: jedi.Script(f"import rd_widgets as rd\n{source}.", **where).complete()


@pytest.mark.parametrize("source", MEMBERS)
def test_an_editor_completes_every_public_member(source, completions):
    assert MEMBERS[source]
    assert MEMBERS[source] - {each.name for each in completions(source)} == set()


def test_an_editor_shows_the_examples(completions):
    offered = {each.name: each for each in completions("rd")}
    assert [name for name in rd.__all__ if ">>>" not in offered[name].docstring()] == []
