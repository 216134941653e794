"""The what-if switches: each in the engine, and all of them in files, on paper and in games."""

import pytest

import rd_widgets as rd
from rd_widgets.bots import Match
from rd_widgets.puzzles.paper import puzzle_page
from rd_widgets.puzzles.reading import from_toml
from rd_widgets.rules.narration import narrate
from rd_widgets.rules.switches import SWITCHES, Rules, read_rules, switch_sentence
from tests.cases import read_cases
from tests.rules.invariants import ALL_RULES
from tests.rules.tables import BRIDGE, options, play, table, with_reserve
from tests.samples import sample

EXACT = Rules(move2="exactly two")
REMOVER = Rules(removed_plank="remover")
LINE = """format = 1
title = "Line"
rounds = 1
stones = ["A", "B"]
planks = [{planks}]
[villages]
west = [20, 60]
east = [170, 60]
[islands]
A = [70, 60]
B = [120, 60]
[you]
colour = "red"
home = "west"
goal = "east"
{more}
"""


def under(rules, planks, **pawns):
    return table("islands", planks, **pawns)._replace(rules=rules)


def line(more="", planks='"wood 2 A-west"'):
    return from_toml(LINE.format(more=more, planks=planks))


def told(position, card, *choices):
    return str(narrate(play(position, card, *choices)[1][0]))


def refused(position, card, *choices):
    return str(play(position, card, *choices[:-1])[0].refusal(choices[-1]).message())


def test_the_first_value_of_each_switch_is_the_usual_one_and_each_has_its_own_sentence():
    assert Rules()._asdict() == {name: values[0] for name, values in SWITCHES.items()}
    said = [str(switch_sentence(name, value)) for name in SWITCHES for value in SWITCHES[name]]
    assert len(set(said)) == len(said)


def test_a_stone_holds_two_three_or_four_planks():
    two, three = "A-B B-C", "A-B B-C B-N"
    assert refused(under(Rules(2), two), "plank", 6, "B-S") == "There are already two planks on B."
    assert "B-S" in options(under(Rules(3), two), "plank", 6)
    assert "B-S" not in options(under(Rules(3), three), "plank", 6)
    assert "B-S" in options(under(Rules(4), three), "plank", 6)
    assert "four planks on B" in refused(under(Rules(4), f"{three} B-S"), "plank", 6, "B-D")


def test_an_exact_move2_ends_two_steps_away_or_in_the_goal():
    assert options(under(EXACT, BRIDGE), "move2") == {"A-B"}
    assert options(under(EXACT, BRIDGE, red="C-east"), "move2") == {"east", "A-B"}
    assert "exactly two steps" in refused(under(EXACT, BRIDGE), "move2", "A-west")
    assert "no free space for the second step" in told(under(EXACT, "A-west"), "move2")


def test_an_exact_move2_reaches_a_neighbour_by_way_of_a_third_plank_on_the_stone():
    position = under(EXACT, "A-west A-B A-D", red="A-west")
    assert told(position, "move2", "A-B") == "Red walks over A-D to A-B."


def test_a_misfit_can_be_lost():
    position = under(Rules(misfit_plank="lost"), BRIDGE)
    assert play(position, "plank", 1)[0].position.reserves["red"] == (2, 3, 4, 5, 6)
    assert told(position, "plank", 1).endswith("Plank 1 fits nowhere, so it is lost.")


def test_the_remover_keeps_a_plank_unless_the_reserve_has_its_number():
    full = under(REMOVER, BRIDGE, stones="A B C D")
    assert options(full, "remove") == {"D"}
    assert refused(full, "remove", "A-B").startswith("Plank 6 is in the reserve already")
    assert "every loose plank" in told(full.without_stone("D"), "remove")
    short = with_reserve(full, 1)
    assert play(short, "remove", "A-B")[0].position.reserves["red"] == (1, 6)
    assert told(short, "remove", "A-B") == "Red takes plank 6 off A-B, and keeps it."


def test_switches_are_read_as_people_type_them():
    typed = line('[Rules]\nMove2 = " Exactly  Two"\nplanks_per_stone = "4"')
    assert typed.rules == Rules(4, "exactly two")
    assert line('[rules]\nmove2 = "up to two"').fingerprint == line().fingerprint


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ("[rules]\nplanks_per_stone = 5", 'planks_per_stone must be 3, 2 or 4, not "5"'),
        ("[rules]\nplanks_per_stone = true", "must be 3, 2 or 4"),
        ("[rules]\nmove2 = 2", 'must be "up to two" or "exactly two"'),
        ('[rules]\nmisfit = "lost"', 'Did you mean "misfit_plank"'),
        ("[rules]\nrounds = 2", "belongs at the top"),
        ('move2 = "exactly two"', r"under a line that says \[rules\]"),
    ],
)
def test_a_wrong_switch_in_a_file_is_explained(more, said):
    with pytest.raises(rd.PuzzleError, match=said):
        line(more)


@pytest.mark.parametrize("written", ["lost", ["move2"], {"move3": 1}, {2: 2}, Rules(7)])
def test_wrong_rules_from_python_are_explained(written):
    with pytest.raises(rd.RiverError, match=r"switch|dictionary"):
        read_rules(written)


def test_two_planks_share_a_colour_and_number_only_if_the_remover_keeps_them():
    twins = '"red 2 A-west", "red 2 A-B"'
    puzzle = line('planks = [2]\n[rules]\nremoved_plank = "remover"', twins)
    assert from_toml(puzzle.to_toml()) == puzzle
    with pytest.raises(rd.PuzzleError, match="two planks with the number 2"):
        puzzle.with_rules({})
    with pytest.raises(rd.PuzzleError, match="only one plank 2"):
        line(planks=twins)


def test_a_board_with_a_full_stone_cannot_take_a_lower_limit():
    puzzle = rd.load_puzzle("crowded-stone")
    with pytest.raises(rd.PuzzleError, match="holds 3 planks now"):
        puzzle.with_rules({"planks_per_stone": 2})
    with pytest.raises(rd.PuzzleError, match="already two planks"):
        from_toml(puzzle.to_toml() + "\n[rules]\nplanks_per_stone = 2")


def test_other_rules_make_another_puzzle_with_no_par_or_hints_yet():
    puzzle = rd.load_puzzle("first-bridge")
    changed = [puzzle.with_rules(rules) for rules in ALL_RULES]
    assert changed[0] is puzzle
    assert len({each.fingerprint for each in changed}) == len(ALL_RULES)
    assert {(each.par, each.hints) for each in changed[1:]} == {(None, ())}


def test_files_and_share_codes_keep_the_switches():
    for case in read_cases("what-if")[::4]:
        puzzle = from_toml(case["puzzle"])
        assert rd.load_puzzle(puzzle.share_code()) == from_toml(puzzle.to_toml()) == puzzle


def test_pictures_and_paper_name_the_switches_that_are_on():
    usual, changed = line(), line().with_rules(EXACT)
    assert ">What-if rules: Move2 is exactly two steps" in changed._repr_svg_()
    assert "Take exactly two steps" in puzzle_page("1", changed)
    assert "What-if" not in usual._repr_svg_() + puzzle_page("1", usual)


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(ALL_RULES)), ids=str)
def test_bots_play_under_any_rules_and_the_saved_game_keeps_them(seed, rules):
    match = Match(["greedy", "random"], seed=seed, rules=rules).play()
    loaded = Match.from_json(match.to_json())
    assert (match.forfeits, loaded.rules, loaded.state) == ([], rules, match.state)


def test_a_saved_game_of_format_2_opens():
    match = Match.from_json(sample("game-format-2.json"))
    assert (match.rules, match.outcome) == (
        Rules(2, "exactly two", "lost", "remover"),
        "Pink wins in round 3.",
    )


def test_a_tournament_takes_the_switches_and_names_them():
    standings = rd.tournament("greedy", "random", games=2, cores=1, rules=EXACT.changed)
    assert standings.game(1).rules == EXACT
    assert standings.to_dict()["rules"] == {"move2": "exactly two"}
    assert "What-if rules" in repr(standings)
