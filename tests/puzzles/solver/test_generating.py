import os
import subprocess
import sys
import threading
from dataclasses import replace

import pytest

import rd_widgets as rd
from rd_widgets.puzzles.difficulty import measure
from rd_widgets.puzzles.reading import from_data, from_toml
from rd_widgets.puzzles.solver import NotKnownError, another_like, generating
from rd_widgets.puzzles.solver.generating import shape
from rd_widgets.puzzles.solver.solving import shortest
from rd_widgets.puzzles.solver.themes import THEMES
from rd_widgets.puzzles.writing import to_data


@pytest.mark.parametrize("theme", THEMES)
def test_a_batch_is_different_puzzles_of_one_proven_par(theme):
    puzzles = rd.generate(seed=7, rounds=2, count=2, theme=theme)
    assert len({shape(puzzle) for puzzle in puzzles}) == 2
    for puzzle in puzzles:
        assert from_toml(puzzle.to_toml()) == puzzle
        assert rd.solve(puzzle).par == puzzle.par == puzzles[0].par > 5
        if deed := THEMES[theme].deed:
            assert shortest(puzzle, without=[deed]) is None


def test_a_par_can_be_asked_for_and_progress_is_told():
    told = []
    puzzles = rd.generate(rounds=1, count=3, par=3, on_progress=lambda *step: told.append(step))
    assert [rd.solve(puzzle).par for puzzle in puzzles] == [3, 3, 3]
    assert told == [(1, 3), (2, 3), (3, 3)]


def test_a_seed_gives_the_same_puzzles_in_every_process():
    code = "import rd_widgets as rd; print(rd.generate(5, 1, 1, 'rivals')[0].to_toml(), end='')"
    [expected] = rd.generate(5, 1, 1, "rivals")
    for seed in "12":
        environment = os.environ | {"PYTHONHASHSEED": seed}
        printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
        assert printed == expected.to_toml()
    assert rd.generate("5", 1, 1, "rivals") == [expected] != rd.generate(6, 1, 1, "rivals")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"rounds": 9}, "rounds must be a whole number from 1 to 4"),
        ({"count": 0}, "count must be"),
        ({"count": "many"}, "count must be"),
        ({"par": 5}, "With 2 rounds, par must be a whole number from 6 to 10"),
        ({"theme": "dragon"}, 'Did you mean "dragons"'),
    ],
)
def test_senseless_requests_are_refused(arguments, message):
    with pytest.raises(rd.RiverError, match=message):
        rd.generate(**arguments)


def test_it_gives_up_on_a_par_that_never_turns_up(monkeypatch):
    monkeypatch.setattr(generating, "_MOST_FAILURES", 20)
    with pytest.raises(rd.RiverError, match="Too few building puzzles of 1 round and par 1"):
        rd.generate(rounds=1, par=1)


@pytest.mark.parametrize(
    ("name", "concept"), [("splash", "fall"), ("leapfrog", "jump"), ("hands-off", "dragon")]
)
def test_another_has_the_same_idea_and_rounds(name, concept):
    other = another_like(name, 1)
    assert (other.concepts, other.rounds, other.par) == ((concept,), 1, rd.solve(other).par)
    assert another_like(name, 1) == other != another_like(name, 2)


def test_the_wait_for_another_can_be_stopped():
    stop = threading.Event()
    stop.set()
    with pytest.raises(NotKnownError):
        another_like("splash", 1, stop=stop)


def test_shape_sees_through_a_mirror_and_new_names_but_not_a_change_of_rules():
    puzzle = rd.load_puzzle("short-planks")
    data = to_data(puzzle)
    data["islands"] = dict(zip("ZYX", data["islands"].values(), strict=True))
    for key in ("villages", "islands"):
        data[key] = {name: [y + 7, x] for name, (x, y) in data[key].items()}
    assert shape(from_data(data)) == shape(puzzle)
    assert shape(replace(puzzle, position=puzzle.position.with_stone("A"))) != shape(puzzle)


@pytest.mark.parametrize(("theme", "level"), [(None, 1), (None, 3), ("dragons", 2)])
def test_a_batch_has_the_difficulty_that_was_asked_for(theme, level):
    [puzzle] = rd.generate(seed=1, theme=theme, difficulty=level)
    assert measure(puzzle) == level


def test_par_is_proven_under_the_rules_that_were_asked_for():
    rules = {"move2": "exactly two", "planks_per_stone": 2}
    for puzzle in rd.generate(seed=2, count=2, theme="planks", rules=rules):
        assert puzzle.rules.changed == rules
        assert shortest(puzzle).par == puzzle.par


@pytest.mark.parametrize("level", [0, 6, "hard", 2.5])
def test_a_difficulty_is_from_1_to_5(level):
    with pytest.raises(rd.RiverError, match="from 1 to 5"):
        rd.generate(difficulty=level)
