import _thread
import os
import subprocess
import sys
import threading
from dataclasses import replace

import pytest

import rd_widgets as rd
from rd_widgets.puzzles.reading import from_data, from_toml
from rd_widgets.puzzles.solver import NotKnownError
from rd_widgets.puzzles.solver.solving import shortest
from rd_widgets.rules.cards import Program
from rd_widgets.rules.events import Fell, PlankRemoved, StoneRemoved


@pytest.fixture
def hard():
    """A proof that takes far longer than any test waits."""
    you = {"colour": "pink", "home": "west", "goal": "east", "planks": [1, 2, 3, 4]}
    table = {"board": "delta", "supply": 2, "you": you}
    return from_data({"format": 1, "title": "Hard", "rounds": 20} | table)


def test_a_solution_runs_as_notation_and_as_a_program():
    puzzle, solution = rd.load_puzzle("leapfrog"), rd.solve("leapfrog")
    for program in (str(solution), solution.program, repr(solution)):
        result = puzzle.run(program)
        assert (result.outcome, result.slots) == ("solved", 5)


@pytest.mark.parametrize("claimed", [1, 5])
def test_the_par_in_the_file_is_not_believed(claimed):
    assert rd.solve(replace(rd.load_puzzle("first-bridge"), par=claimed)).par == 4


def test_too_few_rounds_leave_no_solution():
    assert rd.solve(replace(rd.load_puzzle("head-start"), rounds=1)) is None


def test_a_prefix_is_kept_even_when_it_costs_slots():
    solution = rd.solve("old-bridge", "plank 5 A-west; move2 A-west")
    assert str(solution).startswith("plank 5 A-west; move2 A-west;")
    assert (rd.solve("old-bridge").par, solution.par) == (7, 8)


@pytest.mark.parametrize("prefix", ["move", "stone A; plank2 2 A-east", "plank2; stone; move"])
def test_a_hopeless_or_illegal_prefix_has_no_solution(prefix):
    assert rd.solve("first-bridge", prefix) is None


def test_a_prefix_that_already_arrives_loses_its_unused_cards():
    cards = "move A-west; move2 B-C; remove A-west\nmove C-D; move2 east"
    assert str(rd.solve("burn-your-bridges", f"{cards}; remove")) == cards


def test_a_malformed_prefix_is_refused():
    with pytest.raises(rd.ProgramError, match="no card called"):
        rd.solve("first-bridge", "swim")


def test_spare_cards_do_no_harm():
    puzzle = rd.load_puzzle("two-at-a-time")
    puzzle = replace(puzzle, cards=(*puzzle.cards, "stone", "jump", "remove"))
    events = puzzle.run(rd.solve(puzzle).program).events
    assert not [event for event in events if isinstance(event, Fell | PlankRemoved | StoneRemoved)]


def test_a_deed_can_be_ruled_out_everywhere_or_in_one_slot():
    puzzle = rd.load_puzzle("first-steps")
    assert str(shortest(puzzle, without=["play move @1"])) == "move2 A-east; move east"
    assert str(shortest(puzzle, without=["go A-east"])) == "move A-west; move2 east"
    assert shortest(puzzle, without=["go A-east", "go A-west"]) is None


def test_names_in_any_script():
    text = rd.load_puzzle("first-bridge").to_toml().replace("\nA =", "\nÎle島 =")
    assert str(rd.solve(from_toml(text))).startswith("stone Île島")


def test_the_answer_is_the_same_in_every_process():
    code = "import rd_widgets as rd; print(rd.solve('head-start'), rd.solve('old-bridge'))"
    for seed in "12":
        environment = os.environ | {"PYTHONHASHSEED": seed}
        printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
        assert printed == f"{rd.solve('head-start')} {rd.solve('old-bridge')}\n"


def test_running_out_of_time_is_not_known(hard):
    with pytest.raises(NotKnownError, match=r"ran out of time after 0\.3 s"):
        rd.solve(hard, time_limit=0.3)


def test_another_thread_can_stop_it(hard):
    stop = threading.Event()
    threading.Timer(0.3, stop.set).start()
    with pytest.raises(NotKnownError, match="stopped"):
        rd.solve(hard, stop=stop)


def test_ctrl_c_ends_it(hard):
    threading.Timer(0.5, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        rd.solve(hard)


@pytest.mark.parametrize("limit", [0, -1, "soon", float("nan")])
def test_a_senseless_time_limit_is_refused(limit):
    with pytest.raises(rd.RiverError, match="seconds above 0"):
        rd.solve("first-steps", time_limit=limit)


@pytest.mark.parametrize("name", ["first-bridge", "butterfingers", "swap", "splash", "duck"])
def test_an_empty_slot_is_filled_to_fit_the_cards_after_it(name):
    puzzle = rd.load_puzzle(name)
    cards = rd.solve(puzzle).program.cards
    for index in range(0, len(cards) - 1, 2):
        before, after = cards[:index], cards[index + 1 :]
        filler = shortest(puzzle, (*before, None, *after), natural=False).program.cards[index]
        result = puzzle.run(Program.of((*before, filler, *after), puzzle.hand.per_round))
        assert (result.solved, result.slots) == (True, puzzle.par)
