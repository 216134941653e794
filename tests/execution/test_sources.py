import pytest

from rd_widgets import move, plank
from rd_widgets.execution.sources import run_source
from rd_widgets.execution.standalone import standalone
from tests.pupil_code import written


def test_a_saved_function_brings_what_it_uses_and_nothing_else():
    plan = written("""
        import networkx as nx
        import rd_widgets as rd
        from collections import deque
        from random import choice, random
        LENGTHS = {1: 40}
        OPENING = [stone("A")]
        unused = "a secret"
        def helper(n):
            return LENGTHS[n] if n == 1 else helper(n - 1) + 10
        double = lambda n: 2 * n
        def plan(n, opening=OPENING):
            # my comment
            size = len(deque(nx.path_graph(3))) + choice([0]) + int(random())
            return [*opening, move(), rd.plank(size), double(helper(n))]
    """)
    source = standalone("plan", plan)
    assert run_source(source)["plan"](2) == plan(2)
    assert "# my comment" in source
    assert "secret" not in source


def test_an_answer_under_another_name_is_saved_under_the_exercises():
    plan = written("def mine(n):\n    return n and mine(n - 1) + 1\nplan = mine")
    assert run_source(standalone("plan", plan))["plan"](3) == 3


@pytest.mark.parametrize("value", [170, "it's", [[plank(3, "A-B")], [move("east")]], [2, ...]])
def test_a_value_is_saved_as_python(value):
    assert run_source(standalone("answer", value))["answer"] == value


def test_what_cannot_be_written_out_is_not_saved():
    endless = []
    endless.append(endless)
    assert standalone("answer", object()) == standalone("answer", endless) == ""
    assert standalone("answer", 10**9999) == standalone("answer", ["long" * 10**6]) == ""
