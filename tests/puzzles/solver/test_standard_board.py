"""Few planks on the standard board, where a weak bound leaves clingo too much to prove."""

from pathlib import Path

import pytest

import rd_widgets as rd
from rd_widgets.puzzles.reading import from_data
from tests import cases
from tests.puzzles.solver.comparing import bounds_allow


def crossing(reserve, script, **table):
    you = {"colour": "pink", "home": "west", "goal": "east", "planks": reserve}
    rival = {"colour": "yellow", "home": "northeast", "goal": "southwest", "script": script}
    seats = {"you": you, "rivals": [rival]}
    return from_data({"format": 1, "title": "Few", "board": "delta", "rounds": 3} | seats | table)


def test_a_rival_cannot_be_jumped_where_it_has_not_yet_come():
    puzzle = rd.load_puzzle(Path(cases.__file__).with_name("three-planks.toml"))
    assert not bounds_allow(puzzle, [], 13)
    assert rd.solve(puzzle).par == 14


@pytest.mark.parametrize("piece", ["A1-northeast", "C1-west", "C5-east"])
def test_a_rival_gives_no_plank_back_unless_it_is_yours_and_behind_you(piece):
    wood = {"stones": ["A1"], "planks": ["wood 6 A1-northeast"]}
    puzzle = crossing([2, 3, 4], [f"remove {piece}", "wait", "wait"], **wood)
    assert not bounds_allow(puzzle, [], 13)


def test_a_rival_who_removes_a_plank_behind_you_saves_a_slot():
    alone = crossing([2, 3, 4], ["wait"])
    helped = crossing([2, 3, 4], ["wait; wait; wait; wait; remove C1-west", "wait", "wait"])
    assert rd.solve(helped).par < rd.solve(alone).par


def test_two_planks_are_too_few_for_exactly_two_steps_in_midstream():
    you = {"colour": "pink", "home": "northeast", "goal": "southwest", "planks": [3, 4]}
    table = {"board": "delta", "rounds": 5, "rules": {"move2": "exactly two"}, "you": you}
    puzzle = from_data({"format": 1, "title": "Two"} | table)
    assert not bounds_allow(puzzle, [], 23)
    assert rd.solve(puzzle).par == 24
