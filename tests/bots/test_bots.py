import subprocess
import sys

import pytest

from rd_widgets.bots import Match
from rd_widgets.bots.entrants import BUILT_IN
from rd_widgets.bots.open_board import on_islands
from rd_widgets.bots.routes import cheapest_route
from rd_widgets.rules import options
from rd_widgets.rules.events import Cancelled
from rd_widgets.rules.position import Plank
from rd_widgets.rules.standard import SIDES, starting_position
from rd_widgets.rules.state import State


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("players", [3, 6])
def test_every_bot_plays_legally_on_every_side(side, players):
    match = Match([*BUILT_IN, "random", "random", "greedy"][:players], side=side, seed=players)
    assert match.play().forfeits == []
    assert match.state.winner


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize(("better", "worse"), [("greedy", "random"), ("planner", "greedy")])
def test_the_better_bot_wins_most_games(side, better, worse):
    games = [Match([worse, better], side=side, seed=seed).play() for seed in range(5)]
    assert [game.winner for game in games].count("black") >= 3


def test_planner_cancels_cards():
    games = [Match(["planner", "greedy"], seed=seed).play() for seed in range(4)]
    events = [event for game in games for event in game.events]
    assert sum(isinstance(event, Cancelled) and event.by == "pink" for event in events) >= 4


def test_planner_stops_a_rival_who_is_about_to_win():
    position = starting_position(2, "stones")
    position = position.with_plank("C1-west", Plank("black", 4))
    position = position.with_plank("C1-C2", Plank("black", 5))
    position = position.with_pawn("black", "C1-C2")
    for seed in range(3):
        match = Match(["planner", "greedy"], side="stones", seed=seed)
        match.state = State.start(position, "pink")
        while match.round == 1 and match.step():
            pass
        assert match.winner != "black"


def test_two_greedy_bots_do_not_deadlock():
    assert all(Match(["greedy"] * 2, seed=seed).play().winner for seed in range(20))


@pytest.mark.parametrize("colour", starting_position(6).seats)
def test_a_route_can_be_built_and_walked_under_the_rules(colour):
    position = starting_position(6)
    route = cheapest_route(position, colour)
    for stone in route.stones:
        position = position.with_stone(stone)
    for span in route.spans:
        number = min(
            n for n in position.reserves[colour] if span in options.plank_spans(position, n)
        )
        position = position.with_plank(span, Plank(colour, number))
    for space in route.spaces:
        assert space in options.moves(position, colour, "move")
        position = position.with_pawn(colour, space)
    assert position.pawns[colour] == position.seats[colour].goal


def test_every_option_imagined_on_the_open_side_is_a_real_one():
    match, checked = Match(["random"] * 3, side="open", seed=1), 0
    while match.step() and match.round < 8:
        decision = match.state.decision
        if decision and decision.kind in ("island", "span"):
            imagined = on_islands(match.state, decision.colour)
            for option in imagined.decision.options:
                assert imagined.position.board.islands.get(option, option) in decision.options
                checked += 1
    assert checked > 200


def test_importing_is_light_and_games_do_not_depend_on_the_hash_seed(monkeypatch):
    code = (
        "import sys; from rd_widgets.bots import Match; assert 'networkx' not in sys.modules; "
        "print(Match(['planner', 'greedy', 'random'], side='open', seed=1).play().to_json()); "
        "print(Match(['expert', 'greedy'], side='stones', seed=1).play().to_json())"
    )
    games = set()
    for hash_seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", hash_seed)
        games.add(
            subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
        )
    assert len(games) == 1
