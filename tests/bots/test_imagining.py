import pytest

import rd_widgets as rd
from rd_widgets.bots import Bot, Match

MINE = ["stone2", "plank2", "move2", "stone", "plank"]
THEIRS = ["stone2", "dragon", "plank2", "remove", "move2"]


def fixed(cards):
    return Bot(lambda view: cards)


def after_round(match):
    start = match.round
    while match.round == start and match.step():
        pass
    return match


@pytest.mark.parametrize("side", ["islands", "stones", "open"])
def test_an_imagined_round_is_the_round_that_is_then_played(side):
    match = Match([fixed(MINE), fixed(THEIRS)], side=side, seed=1)
    imagined = view = match.view("pink")
    for _ in range(2):
        imagined = imagined.imagine(MINE, {"black": THEIRS})
        real = after_round(match).view("pink")
        assert (imagined.state, imagined.history) == (real.state, real.history)
    assert (view.round, view.history, imagined.round) == (1, (), 3)


def test_in_choose_the_rest_of_the_round_is_imagined():
    seen = []

    def choose(view):
        seen.append(view.imagine(view.cards, {"black": THEIRS}).state)

    match = after_round(Match([Bot(lambda view: MINE, choose), fixed(THEIRS)], seed=1))
    assert len(seen) > 2
    assert set(seen) == {match.state}


def test_a_rival_without_cards_does_nothing_and_a_win_ends_the_round():
    view = Match(2).view("pink")
    while not view.winner:
        view = view.imagine(rd.bots.greedy.program(view))
    assert (view.winner, view.position.pawns) == ("pink", {"pink": "east", "black": "east"})
    assert view.imagine(MINE).state == view.state


@pytest.mark.parametrize(
    ("cards", "rivals", "words"),
    [
        (MINE[:2], None, "5"),
        (MINE, [THEIRS], "dictionary"),
        (MINE, {"pink": THEIRS}, "rivals"),
        (MINE, {"red": THEIRS}, "not playing"),
        ({"pink": MINE}, None, "round"),
        (None, None, "round"),
    ],
)
def test_bad_cards_are_explained(cards, rivals, words):
    with pytest.raises(rd.ProgramError, match=words):
        Match(2).view("pink").imagine(cards, rivals)


def test_the_engine_takes_cards_by_name():
    state = Match(2).state
    cards = {"pink": rd.stone(), "black": rd.dragon("pink")}
    assert state.reveal({"Pink": "stone", "black": "dragon"}) == state.reveal(cards)
    assert state.reveal({"pink": rd.stone(), "black": rd.dragon()}) == state.reveal(cards)


@pytest.mark.parametrize(
    "cards",
    [
        *(["stone"], "stone", None, {"pink": "stoen"}, {"pink": 3}, {"pink": rd.stone}),
        *({"red": rd.stone()}, {"purple": "stone"}, {"pink": rd.dragon("red")}),
    ],
)
def test_the_engine_explains_a_bad_slot(cards):
    with pytest.raises(rd.ProgramError):
        Match(2).state.reveal(cards)


def test_standings_and_their_games_are_rows():
    standings = rd.tournament("random", "greedy", games=2, progress=False)
    assert [(row["bot"], row["wins"], row["rate"]) for row in standings] == [
        ("greedy", 2, 1),
        ("random", 0, 0),
    ]
    first, second = standings.games
    assert (first["winner"], first["rounds"]) == ("greedy", standings.game(1).round)
    assert (first["pink"], first["black"]) == (second["black"], second["pink"])


def test_a_match_opens_in_the_game_and_anything_else_is_explained():
    match = Match(["person", "greedy"], seed=1).play()
    assert rd.game(load=match).match is match
    for call in (lambda: rd.game(load=5), lambda: Match.load(match), lambda: match.save(None)):
        with pytest.raises(rd.RiverError, match="file"):
            call()
