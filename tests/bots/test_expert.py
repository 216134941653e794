from collections import Counter
from dataclasses import replace

import pytest

from rd_widgets.bots import Match, expert
from rd_widgets.bots.habit_guesses import guess_from_habits
from rd_widgets.bots.protocol import read_program
from rd_widgets.rules.cards import Card
from rd_widgets.rules.position import Plank
from rd_widgets.rules.standard import starting_position
from rd_widgets.rules.state import State

A = "stone2; plank2; move2; stone; plank"
B = "plank; move; jump; remove; stone2"
C = "move2; stone; plank; plank2; move"
D = "jump; remove; stone2; move; plank2"
SHUFFLES_OF_A = [
    "plank; stone; stone2; move2; plank2",
    "move2; stone2; plank; plank2; stone",
    "stone; move2; plank2; plank; stone2",
]


def view_after(position=None, seed=0, **rounds):
    """Pink's view of a position, once each colour has turned up these programs."""
    match = Match(len(rounds), seed=seed)
    played = [
        [card for line in lines for card in read_program(match.start, colour, line)]
        for colour, lines in rounds.items()
    ]
    history = tuple(dict(zip(rounds, cards, strict=True)) for cards in zip(*played, strict=True))
    state = State.start(position or match.start, "pink")
    return replace(match.view("pink"), state=state, history=history)


def guessed(view, rival="black"):
    """Of 100 guesses, how many give the rival each line."""
    counts = Counter()
    for cards, weight in guess_from_habits(view, view.state, 100):
        counts["; ".join(map(str, cards[rival]))] += weight
    return counts


@pytest.mark.parametrize(
    ("pink", "black", "coming"),
    [
        pytest.param([C, D], [B, B], B, id="fixed"),
        pytest.param([C] * 3, [A, B, A], B, id="cycle of two"),
        pytest.param([C] * 4, [A, B, D, A], B, id="cycle of three"),
        pytest.param([B, C, D], [A, B, C], D, id="copier"),
        pytest.param([C] * 9, [A] * 6 + [B] * 3, B, id="a new habit"),
    ],
)
def test_a_habit_is_learnt(pink, black, coming):
    assert guessed(view_after(pink=pink, black=black))[coming] >= 85


def test_a_shuffler_is_expected_to_keep_its_cards_but_not_their_order():
    counts = guessed(view_after(pink=[D] * 4, black=[A, *SHUFFLES_OF_A]))
    same_cards = [line for line in counts.elements() if {*line.split("; ")} == {*A.split("; ")}]
    assert len(same_cards) >= 85
    assert len(set(same_cards)) >= 30


def test_one_round_is_not_yet_a_habit():
    assert 10 < guessed(view_after(pink=[A], black=[B]))[B] < 50


def test_each_rival_has_its_own_habits_and_its_dragon_its_own_target():
    line = "dragon blue; move; jump; remove; stone2"
    view = view_after(pink=[C, D], red=[line] * 2, blue=[A] * 2)
    assert guessed(view, "red")[line] >= 85
    assert guessed(view, "blue")[A] >= 85


def test_the_cards_of_this_round_count_as_they_are_turned_up():
    match = Match(2, seed=0)
    while (match.round, match.state.slot) != (2, 3) or not match.state.decision:
        for colour in match.to_program:
            match.program(colour, A if colour == "pink" else "plank; move; stone; jump; remove")
        if not match.step():
            match.choose(match.state.decision.options[0])
    view = match.view("pink")
    guesses = guess_from_habits(view, view.state._replace(decision=None, tasks=()), 20)
    cards, weight = max(guesses, key=lambda guess: guess.weight)
    assert cards == {"black": (Card("jump"), Card("remove"))}
    assert weight >= 17


@pytest.mark.parametrize("slot", range(5))
def test_the_dragon_goes_where_the_history_says_the_winning_move_will_be(slot):
    position = starting_position(2, "stones").with_plank("C1-west", Plank("black", 4))
    names = ["stone", "stone2", "plank", "plank2"]
    names.insert(slot, "move")
    view = view_after(position.with_pawn("black", "C1-west"), pink=[C] * 3, black=[names] * 3)
    assert expert.program(view)[slot] == Card("dragon", ("black",))


def test_it_beats_a_fixed_line_that_beats_planner():
    players = [lambda view: "dragon; move2; stone2; move; plank2", "expert"]
    assert [Match(players, seed=seed).play().winner for seed in range(2)] == ["black"] * 2


def test_a_game_that_is_saved_and_loaded_at_every_step_goes_the_same_way():
    settings = {"side": "stones", "seed": 1}
    match = Match(["expert", "greedy"], **settings)
    while match.step():
        match = Match.from_json(match.to_json())
    assert match.to_json() == Match(["expert", "greedy"], **settings).play().to_json()


@pytest.mark.parametrize(
    ("players", "side", "rules"),
    [
        (2, "open", {"removed_plank": "remover", "misfit_plank": "lost"}),
        (4, "stones", {"planks_per_stone": 2, "move2": "exactly two"}),
        (5, "islands", {"planks_per_stone": 4}),
    ],
)
def test_it_plays_legally_under_the_switches(players, side, rules):
    match = Match(["expert"] + ["random"] * (players - 1), side=side, rules=rules, seed=0)
    while match.round < 3 and match.step():
        pass
    assert match.forfeits == []


def test_a_rival_who_has_forfeited_is_left_out_of_the_guesses():
    def quitter(view):
        return A if view.round == 1 else []

    match = Match(["expert", quitter, "random"], seed=0)
    while match.round < 3 and match.step():
        pass
    assert match.playing == ("pink", "blue")
    view = match.view("pink")
    assert {tuple(guess.cards) for guess in guess_from_habits(view, view.state, 3)} == {("blue",)}
