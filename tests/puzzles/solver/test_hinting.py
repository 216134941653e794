import threading
from dataclasses import replace

import pytest

import rd_widgets as rd
from rd_widgets.puzzles.solver import Hint, NotKnownError
from rd_widgets.rules.cards import Program

SLOW_START = "plank 5 A-west; move2 A-west"
WRONG_THIRD = "stone A; plank2 2 west-A 4 A-east; move2 A-west; move west"


def past_the_author(name):
    return rd.hints(replace(rd.load_puzzle(name), hints=()))


def test_the_ladder_is_author_then_fault_then_card():
    puzzle, ladder = rd.load_puzzle("first-bridge"), rd.hints("first-bridge")
    *nudges, fault, gift = (ladder.next(WRONG_THIRD) for _ in range(4))
    assert tuple(hint.text for hint in nudges) == puzzle.hints
    assert (fault.number, fault.index, fault.card) == (3, 2, None)
    assert 'After "move2 A-west" in round 1, slot 3, the puzzle can no longer' in fault.text
    assert (gift.index, str(gift.card)) in [(2, "move A-west"), (2, "move2 A-east")]
    assert (ladder.count, ladder.cards_given) == (4, 1)


def test_the_same_card_is_paid_for_once():
    ladder = past_the_author("first-bridge")
    cards = [ladder.next(WRONG_THIRD).card for _ in range(3)]
    assert cards[1] == cards[2] is not None
    assert ladder.cards_given == 1


def test_a_changed_program_is_looked_at_again_before_a_card_is_given():
    ladder = past_the_author("first-bridge")
    ladder.next(WRONG_THIRD)
    hint = ladder.next("move; stone A")
    assert (hint.index, hint.card, ladder.cards_given) == (0, None, 0)


@pytest.mark.parametrize("name", ["leapfrog", "butterfingers", "feed-the-dragon"])
def test_following_the_hints_from_nothing_makes_par(name):
    ladder, cards = past_the_author(name), []
    puzzle = ladder.puzzle
    while not (result := puzzle.run(program := Program.of(cards, puzzle.hand.per_round))).solved:
        assert ladder.next(program).card is None
        hint = ladder.next(program)
        assert hint.index == len(cards)
        cards.append(hint.card)
    assert result.slots == puzzle.par
    assert "at par" in ladder.next(program).text
    assert ladder.cards_given == len(cards)


def test_an_illegal_card_is_explained():
    hint = past_the_author("first-bridge").next("stone A; plank2 2 A-east")
    assert hint.index == 1
    assert "cannot be played" in hint.text


def test_a_fault_before_an_illegal_card_comes_first():
    assert past_the_author("first-bridge").next("move; stone A; plank2 2 A-east").index == 0


def test_a_slow_start_is_fine_but_not_par():
    assert "not at par" in past_the_author("old-bridge").next(SLOW_START).text


def test_a_slow_solution_is_led_towards_par():
    ladder = past_the_author("old-bridge")
    slow = rd.solve(ladder.puzzle, SLOW_START).program
    fault, gift = ladder.next(slow), ladder.next(slow)
    assert "can no longer make par, 7" in fault.text
    assert fault.index == gift.index == 1
    assert rd.solve(ladder.puzzle, [slow.cards[0], gift.card]).par == 7


@pytest.mark.parametrize("program", ["", "stone A"])
def test_an_impossible_puzzle_is_not_blamed_on_the_learner(program):
    ladder = rd.hints(replace(rd.load_puzzle("head-start"), rounds=1, hints=()))
    for _ in range(2):
        assert "no program solves this puzzle in 1 round" in ladder.next(program).text
    assert ladder.cards_given == 0


def test_saved_counters_carry_on():
    ladder = rd.hints("first-bridge", count=5, cards_given=2)
    assert [ladder.next().number, ladder.next().number, ladder.cards_given] == [6, 7, 3]


def test_an_error_counts_nothing():
    ladder, stop = past_the_author("first-bridge"), threading.Event()
    stop.set()
    with pytest.raises(NotKnownError):
        ladder.next(stop=stop)
    with pytest.raises(rd.ProgramError):
        ladder.next("swim")
    assert ladder.count == 0


def test_an_authors_text_stays_text_in_a_notebook():
    assert "&lt;b&gt;" in Hint("<b>", 1)._repr_html_()
