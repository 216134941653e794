import gc
from random import Random
from types import FunctionType, ModuleType

import pytest

import rd_widgets as rd
from rd_widgets.bots import Bot, Match, greedy
from rd_widgets.common.errors import RiverError
from rd_widgets.rules.events import Revealed, Won

CARDS = "stone2; plank2; move2; stone; plank"


def idle(view):
    return ["stone", "stone2", "remove", "jump", rd.dragon(view.rivals[0])]


def test_the_game_waits_for_people_and_nobody_else():
    match = Match(["person", "greedy", "person"], first="Blue", seed=1)
    assert match.to_program == ("pink", "red", "blue")
    assert match.play().to_program == match.waiting_for == ("pink", "blue")
    match.program("pink", CARDS)
    assert not match.step()
    assert match.events == []
    match.program("blue", CARDS)
    assert match.step()
    assert isinstance(match.events[0], Revealed)
    assert match.waiting_for == ("blue",)
    assert [card.name for card in match.cards("blue")] == CARDS.split("; ")


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ("stone; plank", "has 2 cards, but it needs 5"),
        ("stone; stone; move; move2; jump", "stone is played twice"),
        ("dragon red; dragon blue; move; move2; jump", "only one dragon"),
        ("dragon pink; stone; move; move2; jump", "at yourself"),
        ("dragon green; stone; move; move2; jump", "Green is not playing"),
        ("stone C1; plank; move; move2; jump", 'Write just "stone"'),
        ("wait; plank; move; move2; jump", "Only the rivals in a puzzle can wait"),
        (7, "list of cards"),
    ],
)
def test_a_wrong_program_is_refused_and_nothing_changes(cards, message):
    match = Match(3, seed=1)
    with pytest.raises(RiverError, match=message):
        match.program("pink", cards)
    assert match.to_json() == Match(3, seed=1).to_json()


def test_cards_cannot_be_changed_once_they_are_down():
    match = Match(2)
    match.program("pink", CARDS)
    with pytest.raises(RiverError, match="no cards to put down"):
        match.program("pink", CARDS)


def test_a_choice_is_read_as_people_write_it_or_refused_by_its_rule():
    match = Match(["person", "greedy"], seed=1)
    with pytest.raises(RiverError, match="nothing to choose"):
        match.choose("C1")
    match.program("pink", CARDS)
    assert match.play().choose(" c1 ")[0].stone == "C1"
    with pytest.raises(RiverError, match="C1 already has a stone"):
        match.choose("C1")
    assert match.decisions == 1


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"players": 7}, "2 to 6 players"),
        ({"players": ["greedy"]}, "2 to 6 players"),
        ({"players": ["person", "gredy"]}, 'Did you mean "greedy"'),
        ({"players": ["person", 3]}, "is not a bot"),
        ({"side": "opne"}, 'Did you mean "open"'),
        ({"first": "red"}, "Red is not playing"),
        ({"seed": "x"}, "seed must be a whole number"),
    ],
)
def test_wrong_settings(settings, message):
    with pytest.raises(RiverError, match=message):
        Match(**settings)


def test_five_people_and_a_bot_reach_the_end():
    match = Match(["person"] * 5 + ["random"], seed=2)
    while not match.play().is_over:
        view = match.view(colour := match.waiting_for[0])
        if view.decision:
            match.choose(greedy.choose(view))
        else:
            match.program(colour, greedy.program(view))
    assert match.events[-1] == Won(match.state.position, match.winner)
    assert match.outcome == f"{match.winner.title()} wins in round {match.state.round}."
    with pytest.raises(RiverError, match="The game is over"):
        match.program("pink", CARDS)


def test_bots_alone_draw_after_40_rounds():
    match = Match([idle, idle]).play()
    assert (match.is_draw, match.winner, match.round, match.state.slot) == (True, None, 40, 5)


def test_a_game_with_a_person_is_never_drawn():
    match = Match(["person", idle])
    while match.play().round <= 41:
        view = match.view("pink")
        match.choose(view.options[0]) if view.decision else match.program("pink", idle(view))
    assert not match.is_over


def reachable_from(start):
    """Every object that references lead to, short of the program's own code."""
    found, waiting = {}, [start]
    while waiting:
        item = waiting.pop()
        if id(item) not in found and not isinstance(item, type | ModuleType | FunctionType):
            found[id(item)] = item
            waiting += gc.get_referents(item)
    return found


@pytest.mark.parametrize("side", ["islands", "open"])
def test_a_view_leads_to_no_face_down_card_and_no_other_generator(side):
    checked = []

    def spy(view):
        found = reachable_from(view)
        hidden = match.cards("pink")[view.slot :]
        assert not [card for card in hidden if id(card) in found]
        assert [item for item in found.values() if isinstance(item, Random | Match)] == [
            view.random
        ]
        assert all(id(card) in found for card in match.cards("pink")[: view.slot])
        checked.extend(hidden)
        return None if view.decision else greedy.program(view)

    match = Match(["greedy", Bot(spy, spy)], side=side, seed=1)
    assert match.play().forfeits == []
    assert len(checked) > 20


def test_a_view_tells_the_round_about_to_be_played():
    seen = []

    def program(view):
        seen.append((view.round, view.slot, view.order[0], len(view.history), view.cards))
        return idle(view)

    Match([program, "greedy"], seed=1).play()
    assert seen[:2] == [(1, 0, "pink", 0, ()), (2, 0, "black", 5, ())]


@pytest.mark.parametrize(
    ("bot", "report"),
    [
        (lambda view: None, "It returned nothing"),
        (lambda view: [rd.stone], "stone needs brackets"),
        (lambda view: view.position.pawns.clear(), "read-only"),
        (lambda view: setattr(view, "colour", "black"), "cannot assign"),
        (lambda: [], "takes 0 positional arguments"),
        (Bot(idle, lambda view: "west"), "choose(view) gave an answer that is not legal. west is"),
    ],
)
def test_a_faulty_bot_forfeits(bot, report):
    match = Match([bot, "random"], seed=1).play()
    assert (match.winner, match.outcome) == ("black", "Black wins by forfeit.")
    assert report in match.forfeits[0].report


def test_the_others_play_on_after_a_forfeit_in_the_middle_of_a_card():
    match = Match([Bot(lambda view: CARDS, lambda view: 1 / 0), "greedy", "greedy"], seed=1).play()
    assert match.playing == ("red", "blue")
    assert match.state.winner in match.playing
    assert "pink" not in {getattr(event, "colour", "") for event in match.events}


def test_a_forfeit_leaves_the_cards_that_others_have_put_down():
    match = Match(["greedy", lambda view: idle(view) if view.round == 1 else [], "person"], seed=1)
    while not match.play().forfeits:
        view = match.view("blue")
        match.choose(view.options[0]) if view.decision else match.program("blue", CARDS)
    assert match.to_program == ("blue",)
    assert match.to_json().count('"program", "pink"') == 2


def test_a_broken_bot_does_not_beat_another():
    match = Match([lambda view: 1 / 0] * 2).play()
    assert (match.winner, match.is_draw, len(match.forfeits)) == (None, True, 2)


def test_a_time_limit_stops_a_stalling_bot():
    def stall(view):
        while True:
            pass

    match = Match([stall, "person"], time_limit=0.5).play()
    assert match.winner == "black"
    assert "in stall: It was still running" in match.forfeits[0].report
