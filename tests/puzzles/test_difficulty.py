from dataclasses import replace
from statistics import mean

import pytest

import rd_widgets as rd
from rd_widgets.puzzles.catalogue import chapters
from rd_widgets.puzzles.difficulty import known_difficulty, measure

BUNDLED = [rd.load_puzzle(name) for name in rd.puzzle_names()]


def test_every_bundled_puzzle_has_a_listed_level():
    assert [puzzle.name for puzzle in BUNDLED if not known_difficulty(puzzle)] == []


def test_the_easy_levels_are_as_listed_and_no_other_puzzle_is_easy():
    measured = {puzzle.name: measure(puzzle, at_most=2) for puzzle in BUNDLED}
    assert measured == {puzzle.name: min(3, puzzle.difficulty) for puzzle in BUNDLED}


@pytest.mark.long
def test_every_level_is_as_listed():
    assert [puzzle.name for puzzle in BUNDLED if measure(puzzle) != puzzle.difficulty] == []


def test_the_first_chapters_are_easier_than_the_masters():
    means = [mean(rd.load_puzzle(path).difficulty for path in each.paths) for each in chapters()]
    assert max(means[:2]) < 1.5 < min(means[2:7]) <= max(means[2:7]) < 3 < means[7]


def test_a_puzzle_of_ones_own_is_measured():
    puzzle = rd.load_puzzle("first-bridge")
    assert replace(puzzle, rounds=2).difficulty == 1
    assert replace(puzzle, cards=("move",)).difficulty == 5  # it never arrives
