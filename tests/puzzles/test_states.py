import copy
import heapq
import pickle
from collections import deque
from random import Random

import pytest

import rd_widgets as rd
from rd_widgets.rules.cards import WAIT, Card
from tests.puzzles.solver.tiny import brute_force_par, random_rules, tiny_puzzle


def breadth_first(start):
    to_do, seen = deque([(start, [])]), {start}
    while to_do:
        state, way = to_do.popleft()
        if state.solved:
            return way
        for action in state.actions():
            if (following := state.after(action)) not in seen:
                seen.add(following)
                to_do.append((following, [*way, action]))
    return None


def tiny(seed):
    rng = Random(seed)
    return tiny_puzzle(rng, islands=2, rules=random_rules(rng))


@pytest.mark.parametrize("seed", range(25))
def test_breadth_first_search_finds_par_under_any_switches(seed):
    puzzle = tiny(seed)
    way = breadth_first(puzzle.start())
    assert (way and len(way)) == brute_force_par(puzzle)
    assert way is None or puzzle.run(way).slots == len(way)


def test_the_slots_that_a_small_hand_sits_out_count_towards_par():
    puzzle = rd.load_puzzle("narrow-bridge")
    way = breadth_first(puzzle.start())
    assert (len(way), way[3:5]) == (puzzle.par, [WAIT, WAIT])
    assert puzzle.run(way).solved


@pytest.mark.parametrize("seed", range(25))
def test_an_action_does_the_same_when_it_is_typed(seed):
    rng, state = Random(seed), tiny(seed + 100).start()
    while actions := state.actions():
        assert len(set(actions)) == len(actions)
        for action in actions:
            assert state.after(str(action)) == state.after(action)
        state = state.after(rng.choice(actions))
    with pytest.raises(rd.ProgramError, match="is over"):
        state.after("move")


def test_states_are_equal_by_position_slot_and_cards_left():
    start = rd.load_puzzle("two-at-a-time").start()
    assert len({start.after("stone2 A B"), start.after("stone2 B A")}) == 1
    assert start.after("move").position == start.after("move2").position == start.position
    assert len({start, start.after("move"), start.after("move2")}) == 3


def test_an_action_is_a_card_and_works_in_another_state():
    start = rd.load_puzzle("first-steps").start()
    step, _, stride = start.actions()
    assert {step} == {rd.move("A-west")}
    assert isinstance(step, Card)
    assert start.after(step).after(stride).position.pawns == {"red": "A-east"}


def test_states_and_ways_can_tie_in_a_heap_and_be_copied():
    start = rd.load_puzzle("first-steps").start()
    heap = [(0, start.after(action), [action]) for action in start.actions() * 2]
    heapq.heapify(heap)
    assert pickle.loads(pickle.dumps(heap)) == copy.deepcopy(heap) == heap
    assert start.after(copy.copy(start.actions()[0])).slots == 1


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ("move east", "You could choose A-west"),
        ("jump", "not in your hand"),
        (7, "not a card"),
        (None, "not a card"),
    ],
)
def test_a_bad_action_is_explained(action, words):
    with pytest.raises(rd.ProgramError, match=words):
        rd.load_puzzle("first-steps").start().after(action)


def test_a_card_cannot_come_twice_in_a_round():
    with pytest.raises(rd.ProgramError, match="move"):
        rd.load_puzzle("first-steps").start().after("move A-west").after("move A-east")


def test_a_solution_is_taken_wherever_a_program_is():
    puzzle = rd.load_puzzle("first-bridge")
    solution = rd.solve(puzzle)
    assert puzzle.run(solution).solved
    assert rd.solve(puzzle, solution).par == puzzle.par
    assert rd.play(puzzle, solution).result.solved
    assert rd.watch(solution, puzzle).passed


def test_a_way_runs_however_a_search_kept_it():
    puzzle = rd.load_puzzle("first-bridge")
    way = breadth_first(puzzle.start())
    assert all(puzzle.run(each).solved for each in (deque(way), iter(way)))
