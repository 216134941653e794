"""Puzzle files: as people write them, when they are wrong, and written out again."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rd_widgets import PuzzleError, load_puzzle
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.puzzles.reading import from_data, from_toml
from rd_widgets.puzzles.writing import to_data
from rd_widgets.rules.cards import FULL_HAND
from rd_widgets.rules.standard import starting_position
from tests.cases import read_cases
from tests.rules.invariants import random_game
from tests.samples import sample

TEXT = sample("puzzle-1.toml")
PUZZLE = from_toml(TEXT)


def edited(old, new):
    assert old in TEXT
    return TEXT.replace(old, new)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_file_as_editors_save_it(tmp_path, encoding, ending):
    path = tmp_path / "Flüsse (1).toml"
    path.write_bytes(TEXT.replace("\n", ending).encode(encoding))
    assert load_puzzle(path) == PUZZLE


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("colour", "Color"),
        ("[villages]", "[Villages]"),
        ('"red"', '" RED "'),
        ('"west"', '"West"'),
        ("wood 2 west-A", "Wood  2.0 a – WEST"),
        ("rounds = 1", "rounds = 1.0"),
        ("rounds = 1", 'rounds = "1"'),
        ("[70, 60]", '[70.0, "60"]'),
        ("[3]", "3"),
        ('"move2"', '"Move 2"'),
        ('"stone", "plank"', '"plank", "stone"'),
        ("[[rivals]]", "[rivals]"),
        ("wait; dragon red", "Round 1: WAIT, dragon red;"),
        ('["wait; dragon red"]', '"""\n# Blue\n\nwait; dragon red\n\n"""'),
        ("à", "a\u0300"),
        (" = ", "\u00a0=\u00a0"),
        pytest.param(TEXT, f"```toml\n{TEXT}```", id="fenced"),
    ],
)
def test_a_file_as_people_type_it(old, new):
    assert from_toml(edited(old, new)) == PUZZLE


@pytest.mark.parametrize("name", ["Île", "Остров2", "島", "द्वीप", "first"])
def test_names_may_be_in_any_script(name):
    puzzle = from_toml(edited("B =", f"{name} =").replace('B"', f'{name}"'))
    program = sample("program-1.txt").replace("B-", f"{name.upper()}-")
    assert puzzle.run(program).solved
    assert from_toml(puzzle.to_toml()) == puzzle


def test_the_defaults():
    puzzle = from_toml(
        'format = 1\ntitle = "Bare"\nrounds = 2\nboard = "delta"\nstones = ["B1"]\n'
        'planks = ["red 6 west-B1"]\n[you]\ncolour = "red"\nhome = "west"\ngoal = "east"'
    )
    assert (puzzle.first, puzzle.cards, puzzle.par, puzzle.rivals) == ("red", FULL_HAND, None, ())
    position = puzzle.position
    assert (position.supply, position.pawns) == (26, {"red": "west"})
    assert position.reserves == {"red": (1, 2, 3, 4, 5)}


def test_wood_may_repeat_and_a_pawn_may_visit_a_home_whose_owner_is_in():
    assert len(from_toml(edited("blue 3 A-B", 'wood 3 A-B", "wood 3 B-east')).position.planks) == 3
    text = edited('at = "A-B"', 'at = "west"').replace('goal = "west"', 'goal = "north"')
    text = text.replace("[villages]", "[villages]\nnorth = [0, 0]")
    assert from_toml(text).position.pawns_on("west") == ("red", "blue")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2\nnovelty = 1", "Upgrade rd-widgets"),
        ("format = 1", "", "starts with the line format = 1"),
        ("rounds =", "ruonds =", 'There is no key "ruonds". Did you mean "rounds"?'),
        ("hand =", "hnad =", 'There is no key "hnad" in you. Did you mean "hand"?'),
        ("rounds = 1", "", "rounds: This is missing"),
        (
            "rounds = 1",
            "rounds = 1.5",
            'rounds: This must be a whole number from 1 to 20, not "1.5"',
        ),
        ("rounds = 1", "rounds = 21", "from 1 to 20"),
        ("rounds = 1", "rounds = 1\nRounds = 1", "rounds: This key is there twice."),
        ("par = 5", "par = 5\npar = 4", 'line 6: "par = 4" cannot be read. This key or section'),
        ('"Leapfrog à deux"', "“Leapfrog”", 'line 2: "title = “Leapfrog”" cannot be read. Use str'),
        ("[islands]", "[islands]\nsupply = 3", "islands.supply: This key belongs at the top"),
        ("planks = []", "rounds = 3", "rivals.rounds: This key belongs at the top"),
        ("supply = 0", 'board = "delta"', "not both"),
        ("[islands]", "[islands]\n2B = [0, 0]", '"2B" is not a name'),
        ("[islands]", "[islands]\na = [0, 0]", "must differ by more than letter case"),
        ("[islands]", "[islands]\nC = [70, 79]", "C and A are too close"),
        ("[130, 60]", "[130, 2001]", "islands.B: Coordinates are two whole numbers from 0 to 2000"),
        ("[130, 60]", "[-1, 60]", "from 0 to 2000"),
        ("[islands]", "[islands]\nC = [100, 65]", "would pass too close to C"),
        ('["A", "B"]', '["A"]', "There is no stone on B"),
        ('["A", "B"]', '["A", "B", "a"]', "stones: A is there twice."),
        ("wood 2", "wood 1", "Plank 1 is 40 long and this gap is 50. Plank 2 reaches."),
        ("wood 2", "pink 2", 'planks: "pink" is not playing.'),
        ("wood 2", "blue 3", "Blue has only one plank 3."),
        ("wood 2", "wood", "Write the owner, the number and the span"),
        ("planks = []", "planks = [3]", "rivals[1].planks: Blue has only one plank 3"),
        ("planks = [3]", "planks = [3, 3]", "you.planks: Red has only one plank 3"),
        ('colour = "blue"', 'colour = "red"', "Two players are red."),
        ('colour = "blue"', 'colour = "mauve"', '"mauve" is not a colour.'),
        ('goal = "east"', 'goal = "west"', "you.goal: Home and goal are both west."),
        ('goal = "east"', 'goal = "A"', 'you.goal: There is no village "A".'),
        ('at = "west"', 'at = "east"', "cannot start on its goal"),
        ('at = "west"', 'at = "B-east"', "There is no plank on B-east"),
        ('at = "west"', 'at = "A-B"', "Red is already on A-B."),
        ('first = "red"', 'first = "green"', 'first: "green" is not playing.'),
        ("supply = 0", "supply = -1", "from 0 to 25"),
        ("supply = 0", "supply = 26", "The game has 27 stones in all."),
        ('["stone", "plank", "move", "move2", "jump"]', "[]", "The hand is empty."),
        ('"jump"', '"wait"', 'A hand has no card called "wait".'),
        ("wait; dragon red", "wait; " * 6, "script, round 1: This round has 6 cards"),
        ("wait; dragon red", "dragon red; dragon red", "only one dragon"),
        ("wait; dragon red", "move east; move east", "move is played twice"),
        ("wait; dragon red", "plank 3", "A rival needs every choice written"),
        ("wait; dragon red", "Round 2: wait", "This says round 2, but it is round 1."),
    ],
)
def test_a_wrong_file_gets_one_message_that_names_it(old, new, message):
    with pytest.raises(PuzzleError, match=r"^mine\.toml: ") as error:
        from_toml(edited(old, new), "mine.toml")
    assert message in str(error.value)


@pytest.mark.parametrize(("key", "limit"), [("islands", 100), ("villages", 12)])
def test_the_limits_on_a_board(key, limit):
    data = to_data(PUZZLE)
    data[key] |= {f"X{n}": [20 * n, 2000] for n in range(limit - 2)}
    assert len(getattr(from_data(data).position.board, key)) == limit
    data[key]["last"] = [2000, 0]
    with pytest.raises(PuzzleError, match=f"the limit is {limit} {key}"):
        from_data(data)


def test_the_limit_on_size_counts_bytes(tmp_path):
    text = TEXT + "#" + "é" * 140_000
    (tmp_path / "big.toml").write_text(text, encoding="utf-8")
    with pytest.raises(PuzzleError, match=r"big\.toml is over the limit of 256 KB"):
        load_puzzle(tmp_path / "big.toml")
    with pytest.raises(PuzzleError, match="256 KB"):
        from_toml(text)


def test_files_and_share_codes_round_trip():
    puzzles = [from_toml(case["puzzle"]) for case in read_cases("rules")[::3]]
    for players in range(2, 7):
        *_, (state, _) = random_game(random.Random(players), starting_position(players), 3)
        puzzles.append(Puzzle("Mid-game", state.position, 3, state.order[0]))
    for puzzle in puzzles:
        for copy in (from_toml(puzzle.to_toml()), load_puzzle(puzzle.share_code())):
            assert (copy, copy.fingerprint) == (puzzle, puzzle.fingerprint)


@settings(derandomize=True, deadline=None)
@given(st.text())
def test_any_words_round_trip_once_they_have_been_read(words):
    puzzle = from_data(to_data(PUZZLE) | {"title": words, "brief": words, "hints": [words]})
    assert from_toml(puzzle.to_toml()) == puzzle


def test_the_fingerprint_ignores_words_and_nothing_else():
    assert replace(PUZZLE, title="Other", hints=(), par=None).fingerprint == PUZZLE.fingerprint
    changes = [("rounds = 1", "rounds = 2"), ("[3]", "[4]"), ("wait; ", ""), (', "jump"', "")]
    changes += [('first = "red"', 'first = "blue"'), ("[190, 60]", "[189, 60]")]
    prints = {from_toml(edited(*change)).fingerprint for change in changes}
    assert len(prints | {PUZZLE.fingerprint}) == len(changes) + 1


def test_puzzles_that_differ_only_in_who_you_are_differ():
    position = starting_position(2)
    swapped = position._replace(seats=type(position.seats)(reversed(position.seats.items())))
    assert Puzzle("Duel", position, 3, "pink") != Puzzle("Duel", swapped, 3, "pink")
