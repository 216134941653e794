"""Every position that a user is given has its graphs and its picture."""

import pickle
import random
from dataclasses import replace

import pytest

import rd_widgets as rd
from rd_widgets.drawing.inspectable import InspectablePosition
from rd_widgets.rules.standard import SIDES, starting_position
from tests.rules.invariants import random_game


@pytest.mark.parametrize("side", SIDES)
def test_it_lasts_through_a_game_and_a_trip_to_another_process(side):
    start = InspectablePosition(*starting_position(4, side))
    steps = random_game(random.Random(1), start, rounds=8)
    positions = [event.after for _, events in steps for event in events]
    positions.append(pickle.loads(pickle.dumps(positions[-1])))
    assert set(map(type, positions)) == {InspectablePosition}


def test_puzzles_and_their_results_have_it():
    puzzle = rd.load_puzzle("first-bridge")
    assert "A" in puzzle.position.build_graph()
    assert "A-west" in puzzle.run(rd.solve(puzzle).program).position.walk_graph()
    assert "west" in replace(puzzle, position=starting_position(2)).position.walk_graph()
