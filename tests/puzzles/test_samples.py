"""Files and codes of format 1 keep their meaning."""

import json

from rd_widgets import load_puzzle, puzzle_names
from tests.samples import SAMPLES, sample


def test_the_sample_program_solves_the_sample_puzzle():
    result = load_puzzle(SAMPLES / "puzzle-1.toml").run(sample("program-1.txt")).to_dict()
    assert result == {
        "outcome": "solved",
        "round": 1,
        "slot": 5,
        "message": "Solved! You reached east in round 1, slot 5.",
        "pawns": {"red": "east", "blue": "A-B"},
        "stones": ["A", "B"],
        "planks": {"A-B": ["blue", 3], "A-west": ["wood", 2], "B-east": ["red", 3]},
        "reserves": {"red": [], "blue": []},
        "supply": 0,
    }


def test_the_sample_share_code_holds_the_sample_puzzle():
    assert load_puzzle(sample("share-code-1.txt")) == load_puzzle(SAMPLES / "puzzle-1.toml")


def test_the_fingerprint_never_changes_because_saved_work_is_filed_under_it():
    assert load_puzzle(SAMPLES / "puzzle-1.toml").fingerprint == "d30983d0cdaf"


def test_nor_does_it_change_for_a_puzzle_with_every_switch_on():
    assert load_puzzle(SAMPLES / "puzzle-1-what-if.toml").fingerprint == "59eb735dfcde"


def test_every_released_puzzle_keeps_its_name_its_place_its_fingerprint_and_its_par():
    released = json.loads(sample("puzzles-1.json"))
    assert puzzle_names()[: len(released)] == list(released)
    for name, facts in released.items():
        puzzle = load_puzzle(name)
        assert [puzzle.fingerprint, puzzle.par] == facts, name
