import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rd_widgets as rd
from rd_widgets.rules.cards import Card, cards_in_hand
from rd_widgets.workbench.clicks import Click
from rd_widgets.workbench.composer import Composer
from rd_widgets.workbench.draft import Draft
from tests.rivers import CROSSING, CROSSING_SOLUTION

LEAPFROG = rd.load_puzzle("leapfrog")


def composing(program="", puzzle=CROSSING):
    return Composer(Draft.read(puzzle, program))


def click(composer, *places):
    for place in places:
        x, y = composer.position.board.centre(place)
        composer.click(Click((round(x), round(y))))


def lit(composer):
    return [mark.place for mark in composer.chooser.marks if mark.style == "option"]


def test_a_card_takes_its_choices_and_the_cursor_moves_on():
    composer = composing()
    composer.place(Card("stone2"))
    click(composer, "A")
    assert lit(composer) == ["B", "C"]
    click(composer, "B")
    assert (str(composer.draft), composer.cursor) == ("stone2 A B", 1)


def test_a_short_plank_is_refused_with_the_one_that_reaches():
    composer = composing("stone2 A B")
    composer.place(Card("plank"))
    composer.pick(2)
    with pytest.raises(rd.RiverError, match=r"Plank 2 is 50 long and this gap is 58\. Plank 3 re"):
        click(composer, "A-B")
    composer.pick(3)
    click(composer, "A", "B")
    assert str(composer.draft) == "stone2 A B; plank 3 A-B"


def test_a_forced_choice_is_still_asked_for():
    composer = composing("stone A; plank 2 A-west")
    composer.place(Card("move"))
    assert lit(composer) == ["A-west"]


def test_a_plank_that_fits_nowhere_can_be_wasted_before_a_second():
    composer = composing("stone A")
    composer.place(Card("plank2"))
    composer.pick(1)
    assert composer.chooser.fits_nowhere
    composer.waste_plank()
    composer.pick(2)
    click(composer, "A-west")
    assert CROSSING.run(composer.draft.program).to_dict()["planks"] == {"A-west": ["red", 2]}


def test_a_card_that_an_edit_breaks_is_marked_and_kept():
    composer = composing(CROSSING_SOLUTION)
    composer.select(0)
    composer.place(Card("stone2"))
    click(composer, "A", "C")
    assert composer.draft.cards[1:] == composing(CROSSING_SOLUTION).draft.cards[1:]
    assert "no stone on B" in composer.draft.outlooks[1].problem
    assert composer.cursor == 1


def test_mending_a_plank_keeps_the_other_half_of_its_card():
    composer = composing("stone2 A B; plank2 2 A-B 4 B-east")
    composer.pick(3)
    click(composer, "A-B")
    assert str(composer.draft) == "stone2 A B; plank2 3 A-B 4 B-east"


def test_a_card_cannot_be_placed_twice_in_a_round():
    with pytest.raises(rd.RiverError, match="already in slot 1"):
        composing("stone A").place(Card("stone"))


def test_picking_a_card_from_another_slot_swaps_the_two():
    composer = composing("move; jump; stone A")
    composer.select(0)
    composer.place(Card("stone"))
    assert str(composer.draft) == "stone A; jump; move"


def test_reordering_across_rounds_marks_a_repeated_card():
    composer = composing("stone A; move; move2; jump; remove A\nstone A")
    composer.select(5)
    composer.shift(-1)
    assert "already has a stone" in composer.draft.outlooks[4].problem
    assert Draft.restore(CROSSING, str(composer.draft)) == composer.draft


def test_delete_leaves_a_gap_that_undo_and_redo_cross():
    composer = composing("stone A; stone2 B C; move")
    composer.select(1)
    composer.delete()
    assert (str(composer.draft), str(composer.draft.program)) == ("stone A; _; move", "stone A")
    composer.undo()
    assert str(composer.draft) == "stone A; stone2 B C; move"
    composer.redo()
    assert composer.cursor == 1


def test_a_cancelled_card_asks_nothing_and_says_why():
    composer = composing("move", LEAPFROG)
    composer.place(Card("jump"))
    assert composer.cursor == 2
    assert "dragon cancels" in composer.draft.outlooks[1].mishap


@settings(max_examples=40)
@given(st.randoms(use_true_random=False), st.sampled_from([CROSSING, LEAPFROG]))
def test_clicking_only_what_is_lit_never_makes_an_illegal_program(rng, puzzle):
    composer = composing("", puzzle)
    hand = [c for c in cards_in_hand("red", puzzle.position.seats) if c.name in puzzle.cards]
    while composer.cursor is not None:
        chooser, draft = composer.chooser, composer.draft
        if chooser is None:
            used = {
                draft.cards[at].name for at in draft.round_of(composer.cursor) if draft.cards[at]
            }
            composer.place(rng.choice([card for card in hand if card.name not in used]))
        elif chooser.pickable and not chooser.held:
            composer.pick(rng.choice(chooser.pickable))
        elif chooser.fits_nowhere:
            composer.waste_plank()
        else:
            composer.click(Click((0, 0), rng.choice(lit(composer))))
    result = puzzle.run(str(composer.draft))
    assert result.outcome in ("solved", "out_of_rounds")
    assert result.position == composer.position


def test_another_plank_is_suggested_only_when_one_would_fit():
    prompts = []
    for program in ("", "stone A"):
        composer = composing(program)
        composer.place(Card("plank"))
        composer.pick(1)
        prompts.append(composer.chooser.prompt)
    assert ["Pick a longer one." in prompt for prompt in prompts] == [False, True]
