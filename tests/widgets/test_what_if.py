"""The "What if?" notebook shows nothing before a prediction, and then just what its text says."""

import ast
import asyncio
import json
import threading
from html import unescape
from types import SimpleNamespace

import pytest

import rd_widgets as rd
from rd_widgets.bots.comparison import MEASURES, Estimate, Experiment, Trend
from rd_widgets.common import host
from rd_widgets.common.files import bundled_folder
from rd_widgets.common.notebook_files import cells_of
from rd_widgets.puzzles.parting import find_parting
from rd_widgets.rules.switches import SWITCHES, read_rules, switch_sentence
from tests.widgets.driving import control, parts, press, settled, text_of

LOCK = "Lock in my prediction"
CELLS = cells_of(json.loads((bundled_folder("notebooks") / "WhatIf.ipynb").read_bytes()))
PROSE = "\n".join(source for kind, source in CELLS if kind == "markdown")
CODE = [source for kind, source in CELLS if kind == "code"]


def run_cell(number, *changes):
    """The widget of one of the notebook's cells, after the reader has replaced some words."""
    source = CODE[number]
    for old, new in changes:
        assert old in source
        source = source.replace(old, new)
    return eval(ast.unparse(ast.parse(source).body[-1]), {"rd": rd})


def shown(panel):
    return unescape(text_of(panel))


def answer_all(panel, label):
    for part in parts(panel):
        if getattr(part, "description", "") == label:
            part.click()


def test_the_table_has_every_switch():
    for name, (usual, *others) in SWITCHES.items():
        for value in others:
            rules = switch_sentence(name, usual), switch_sentence(name, value)
            assert f'| `"{name}": {json.dumps(value)}` | {rules[0]} | {rules[1]} |' in PROSE


@pytest.mark.parametrize(("number", "result"), [(0, "Splash"), (1, "Par is 3"), (2, "<svg")])
def test_nothing_is_shown_without_a_prediction(number, result):
    panel = run_cell(number)
    press(panel, LOCK)
    assert "A guess is fine" in shown(panel)
    assert result not in shown(panel)


def test_the_program_parts_where_red_falls():
    assert "In slot 3 there is only one plank" in PROSE
    panel = run_cell(0)
    press(panel, "Round 1, slot 3", LOCK)
    for words in (
        *("You were right", "in round 1, slot 3, because of this new rule: Move2 is exactly"),
        *("Red steps to A-west", "Solved!", "no free space for the second step. Splash!"),
    ):
        assert words in shown(panel)
    assert list(panel._replay.timeline.position.planks) == ["A-west"]  # it has stopped there
    press(panel, "‹ Back")
    assert "Splash" not in shown(panel)


@pytest.mark.parametrize(
    "changes",
    [
        [('"move2": "exactly two"', '"misfit_plank": "lost"')],
        [
            ("move2 west-A; plank2 6 A-B 5 B-east; move A-B", "move west-A; plank2 6 A-B 5 B-east"),
            ("5 B-east", "5 B-east; move2 B-east"),
        ],
    ],
)
def test_the_readers_own_tries_can_solve_it_under_both_rules(changes):
    panel = run_cell(0, *changes)
    press(panel, "Round 1, slot 1", LOCK)
    assert 'Not this time.</b> You said "Round 1, slot 1". The same things' in shown(panel)
    assert shown(panel).count("Solved!") == 2


@pytest.mark.parametrize(
    ("name", "program", "slot", "cause"),
    [
        ("first-bridge", "move; plank2 2 west-A 4; stone", 2, "misfit_plank"),
        ("in-the-way", "remove B-C", 1, "removed_plank"),
        ("three-to-a-stone", "move A-west; plank 6 A-east", 2, "planks_per_stone"),
        ("first-bridge", "stone; move2", None, None),
    ],
)
def test_of_all_the_switches_only_the_one_that_parts_the_runs_is_blamed(name, program, slot, cause):
    old = rd.load_puzzle(name)
    new = old.with_rules({switch: values[-1] for switch, values in SWITCHES.items()})
    for pair in ((old, new), (new, old)):
        parting = find_parting(*pair, old.read(program))
        assert (parting.slot, parting.causes) == (slot, (cause,) if cause else ())


def test_par_goes_down_because_a_has_room():
    assert "Par goes down from 7 to 3." in PROSE
    panel = run_cell(1)
    press(panel, "Shorter", LOCK)
    assert "You were right.</b> Par goes down from 7 to 3." in shown(panel)
    assert len(rd.load_puzzle("three-to-a-stone").position.supports["A"]) == 3
    assert ["A-east" in str(solution) for solution in panel._solutions] == [False, True]


@pytest.mark.parametrize(
    ("name", "rules", "option", "news"),
    [
        ("traffic-jam", '{"move2": "exactly two"}', "Longer", "Par goes up from 8 to 9."),
        ("butterfingers", '{"misfit_plank": "lost"}', "There is none", "With the new rules, no"),
    ],
)
def test_the_other_puzzles_get_longer_and_impossible(name, rules, option, news):
    assert f'`"{name}"` with `rules={rules}`' in PROSE
    panel = run_cell(1, ("three-to-a-stone", name), ('{"planks_per_stone": 4}', rules))
    press(panel, option, LOCK)
    assert f"You were right.</b> {news}" in shown(panel)


def test_par_can_stay_or_appear():
    same = rd.what_if_par("first-bridge", {"misfit_plank": "lost"})
    press(same, "Just as long", LOCK)
    assert "You were right.</b> Par stays at 4." in shown(same)
    found = rd.what_if_par("in-the-way", {}, old_rules={"removed_plank": "remover"})
    press(found, "Shorter", LOCK)
    assert "You were right.</b> With the old rules, no program" in shown(found)


def test_games_get_longer_and_show_their_progress_without_threads(monkeypatch):
    assert "clearly longer with the new rule. For draws, and for the first player" in PROSE
    monkeypatch.setattr(host, "runs_in_browser", lambda: True)
    monkeypatch.setattr(threading.Thread, "start", None)
    prompts = []

    async def predict():
        panel = run_cell(2)
        panel.prompt.observe(lambda change: prompts.append(change.new), "value")
        answer_all(panel, "No clear change")
        press(panel, LOCK)
        await settled()
        return shown(panel)

    words = asyncio.run(predict())
    assert 'You said "No clear change". The games are longer.' in words
    assert words.count("You were right.</b> The ranges overlap") == 2
    assert words.count("<svg") == 3
    assert "there may still be a real change" in words
    assert any("played 32 of 64 games" in prompt for prompt in prompts)


def test_it_says_so_when_the_new_rule_changed_no_game():
    assert "Try only two bots. Does the new rule still matter?" in PROSE
    panel = run_cell(2, ('"greedy", "greedy", "greedy"', '"greedy"'), ("games=64", "games=10"))
    answer_all(panel, "No clear change")
    press(panel, LOCK)
    assert "the same winner and the same length" in shown(panel)
    assert "may still be a real change" not in shown(panel)


def test_the_games_are_those_of_a_tournament_with_the_same_seed():
    both = read_rules({}), read_rules({"move2": "exactly two"})
    experiment = Experiment(["greedy"] * 3, both, 10, 5, "islands")
    pairs = experiment.play(slice(3), threading.Event())
    for rules, games in zip(both, zip(*pairs, strict=True), strict=True):
        played = rd.tournament(
            ["greedy"] * 3, games=3, seed=5, rules=rules, cores=1, progress=False
        )
        assert games == played.records


def test_a_bot_that_forfeits_is_reported(monkeypatch):
    def broken(view):
        return 1 / 0

    monkeypatch.setattr(host, "runs_in_browser", lambda: True)
    panel = rd.what_if_games(broken, broken, rules={"planks_per_stone": 2}, games=10)
    answer_all(panel, "No clear change")
    control(panel, LOCK).click()
    assert "Bots forfeited 40 times" in shown(panel)
    assert "Nobody won a game" in shown(panel)


def test_intervals_agree_with_the_tables():
    winners = [None, *["pink"] * 3, *["black"] * 6]
    games = [
        SimpleNamespace(rounds=rounds, winner=winner, fixture=SimpleNamespace(first="pink"))
        for rounds, winner in enumerate(winners, 1)
    ]
    expected = {  # t is 2.262 for nine degrees of freedom
        "length": (5.5, 3.334, 7.666),
        "draws": (0.1, 0.018, 0.404),
        "first": (1 / 3, 0.121, 0.646),
    }
    for name, figures in expected.items():
        assert MEASURES[name](games) == pytest.approx(figures, abs=0.004)
    low, touching, high = Estimate(1, 0, 2), Estimate(3, 2, 4), Estimate(4, 3, 5)
    pairs = (high, low), (low, touching), (low, high)
    assert [Trend.between(*pair) for pair in pairs] == list(Trend)


TWO = {"planks_per_stone": 2}


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: rd.what_if_par("first-bridge"), "are the same"),
        (lambda: rd.what_if_par("first-bridge", {"move3": 1}), "no switch"),
        (lambda: rd.what_if_par("three-to-a-stone", TWO), "allow only 2. Choose other rules"),
        (lambda: rd.what_if_par("long-bridge", TWO), "add old_rules={}"),
        (lambda: rd.what_if_program("first-bridge", TWO), "program is missing"),
        (lambda: rd.what_if_games("greedy", "greedy", TWO), "write rules= in front"),
        (lambda: rd.what_if_program("first-bridge", "", TWO), "no cards"),
        (lambda: rd.what_if_games("greedy", rules=TWO), "2 to 6 bots, not 1"),
        (lambda: rd.what_if_games("greedy", "greedy"), "are the same"),
        (lambda: rd.what_if_games("greedy", "greedy", rules=TWO, games=1), "from 10 to"),
        (lambda: rd.what_if_games("greedy", "greedy", rules=TWO, seed="x"), "whole number"),
        (lambda: rd.what_if_games("greedy", "greedy", rules=TWO, side="x"), "no side"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(rd.RiverError, match=cause):
        call()


@pytest.mark.parametrize("guess", ["Nowhere", "Slot 1"])
def test_a_program_that_is_illegal_on_both_boards_proves_nothing(guess):
    panel = rd.what_if_program("first-bridge", "stone A; plank2 2 A-east", {"move2": "exactly two"})
    press(panel, guess, LOCK)
    assert "the card in round 1, slot 2 cannot be played" in panel.prompt.value
    assert not any(words in shown(panel) for words in ("right", "Not this time", "do not matter"))
