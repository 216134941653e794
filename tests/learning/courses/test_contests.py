"""A bot that passes its check can play in the class tournament."""

import json
from hashlib import sha256

import pytest

import rd_widgets as rd
from rd_widgets.bots import Match, greedy
from rd_widgets.bots.routes import cheapest_route
from rd_widgets.learning.courses.bundled import default_course
from rd_widgets.rules.standard import SIDES
from tests.learning.courses.answers import model_answers
from tests.pupil_code import plan_of

COURSE = default_course()

LEGAL = COURSE.exercise("legal_bot")
REST = '"stone2", "plank2", "move2", "move"'


@pytest.mark.parametrize(
    "body",
    [
        f'return ["dragon", {REST}]',
        'return "dragon; stone2; plank2; move2; move"',
        f"from rd_widgets import dragon\nreturn [dragon(), {REST}]",
        f'return ["dragon black" if view.colour == "pink" else "dragon pink", {REST}]',
    ],
)
def test_a_dragon_that_was_written_for_two_players_flies_at_every_table(body):
    bot = plan_of(body)
    assert LEGAL.mark(bot).passed
    for seats in range(2, 7):
        assert not Match([bot] * seats, side=SIDES[seats % 3], seed=seats).play().forfeits


def test_the_lessons_own_tournament_has_no_forfeits():
    bots = [model_answers()[name] for name in ("my_bot", "shifty_bot")]
    standings = rd.tournament(*bots, "greedy", games=12, seed=1, cores=1, progress=False)
    assert not standings.forfeits
    assert standings.wins["my_bot"] > 0


def test_an_unaimed_dragon_goes_to_the_leader_and_an_aimed_one_where_it_was_sent():
    def target(dragon):
        bot = plan_of(f'return ["{dragon}", {REST}]')
        match = Match([bot, "person", "person"], seed=1)
        match.program("red", "remove; jump; dragon pink; move; move2")
        match.program("blue", "stone2; plank2; stone; plank; dragon red")
        while match.play().state.decision:
            decision = match.state.decision
            match.choose(greedy.choose(match.view(decision.colour)))
        costs = [cheapest_route(match.state.position, colour).cost for colour in ("red", "blue")]
        assert match.round == 2
        assert costs[1] < costs[0]
        return str(match.cards("pink")[0])

    assert target("dragon") == "dragon blue"
    assert target("dragon red") == "dragon red"


@pytest.mark.parametrize(
    ("first_line", "seats"),
    [
        ("[rival] = view.rivals", 3),
        ('view.position.pawns["black"]', 3),
        ('view.position.pawns["pink"]', 4),
        ('view.round > 1 and view.position.pawns["pink"]', 4),
    ],
)
def test_a_bot_that_would_forfeit_at_a_bigger_table_is_told_before_it_enters(first_line, seats):
    verdict = LEGAL.mark(plan_of(f'{first_line}\nreturn ["plank", {REST}]'))
    assert not verdict.passed
    assert verdict.message.startswith(f"In a game of {seats} players")


def test_a_dragon_at_nobody_still_fails_the_check():
    assert "not playing" in LEGAL.mark(plan_of(f'return ["dragon green", {REST}]')).message


@pytest.mark.parametrize(
    ("side", "players", "games", "digest"),
    [
        ("islands", ["greedy"] * 2, 4, "22f2d2741b6e"),
        ("islands", ["greedy", "random", "greedy"], 4, "96d2962bf31b"),
        ("islands", ["planner", "greedy"], 1, "6ff5ae11d2ee"),
        ("stones", ["greedy"] * 2, 4, "39875dfccaff"),
        ("stones", ["greedy"] * 6, 4, "bb41c979f353"),
        ("open", ["greedy"] * 2, 1, "c453ac2bf2d5"),
        ("open", ["greedy"] * 6, 1, "aff4e16635c3"),
    ],
)
def test_the_built_in_bots_play_the_games_of_the_first_release(side, players, games, digest):
    """Which bots pass depends on these games."""
    played = (Match(players, side=side, seed=seed).play().to_json() for seed in range(games))
    steps = [json.loads(game)["steps"] for game in played]
    assert sha256(str(steps).encode()).hexdigest()[:12] == digest
