import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rd_widgets as rd
from rd_widgets.rules.cards import Card, cards_in_hand
from rd_widgets.widgets.base.clicks import Click
from rd_widgets.widgets.parts.draft import Draft
from rd_widgets.widgets.puzzles.program_editor import ProgramEditor
from tests.rivers import CROSSING, CROSSING_SOLUTION

LEAPFROG = rd.load_puzzle("leapfrog")


def composing(program="", puzzle=CROSSING):
    return ProgramEditor(Draft.read(puzzle, program))


def click(editor, *places):
    for place in places:
        x, y = editor.position.board.centre(place)
        editor.click(Click((round(x), round(y))))


def lit(editor):
    return [
        highlight.place for highlight in editor.chooser.highlights if highlight.style == "option"
    ]


def test_a_card_takes_its_choices_and_the_cursor_moves_on():
    editor = composing()
    editor.place(Card("stone2"))
    click(editor, "A")
    assert lit(editor) == ["B", "C"]
    click(editor, "B")
    assert (str(editor.draft), editor.cursor) == ("stone2 A B", 1)


def test_a_short_plank_is_refused_with_the_one_that_reaches():
    editor = composing("stone2 A B")
    editor.place(Card("plank"))
    editor.pick(2)
    with pytest.raises(rd.RiverError, match=r"Plank 2 is 50 long and this gap is 58\. Plank 3 re"):
        click(editor, "A-B")
    editor.pick(3)
    click(editor, "A", "B")
    assert str(editor.draft) == "stone2 A B; plank 3 A-B"


def test_a_forced_choice_is_still_asked_for():
    editor = composing("stone A; plank 2 A-west")
    editor.place(Card("move"))
    assert lit(editor) == ["A-west"]


def test_a_plank_that_fits_nowhere_can_be_wasted_before_a_second():
    editor = composing("stone A")
    editor.place(Card("plank2"))
    editor.pick(1)
    assert editor.chooser.fits_nowhere
    editor.waste_plank()
    editor.pick(2)
    click(editor, "A-west")
    assert CROSSING.run(editor.draft.program).to_dict()["planks"] == {"A-west": ["red", 2]}


def test_a_card_that_an_edit_breaks_is_marked_and_kept():
    editor = composing(CROSSING_SOLUTION)
    editor.select(0)
    editor.place(Card("stone2"))
    click(editor, "A", "C")
    assert editor.draft.cards[1:] == composing(CROSSING_SOLUTION).draft.cards[1:]
    assert "no stone on B" in str(editor.draft.previews[1].problem)
    assert editor.cursor == 1


def test_mending_a_plank_keeps_the_other_half_of_its_card():
    editor = composing("stone2 A B; plank2 2 A-B 4 B-east")
    editor.pick(3)
    click(editor, "A-B")
    assert str(editor.draft) == "stone2 A B; plank2 3 A-B 4 B-east"


def test_a_card_cannot_be_placed_twice_in_a_round():
    with pytest.raises(rd.RiverError, match="already in slot 1"):
        composing("stone A").place(Card("stone"))


def test_picking_a_card_from_another_slot_swaps_the_two():
    editor = composing("move; jump; stone A")
    editor.select(0)
    editor.place(Card("stone"))
    assert str(editor.draft) == "stone A; jump; move"


def test_reordering_across_rounds_marks_a_repeated_card():
    editor = composing("stone A; move; move2; jump; remove A\nstone A")
    editor.select(5)
    editor.shift(-1)
    assert "already has a stone" in str(editor.draft.previews[4].problem)
    assert Draft.restore(CROSSING, str(editor.draft)) == editor.draft


def test_delete_leaves_a_gap_that_undo_and_redo_cross():
    editor = composing("stone A; stone2 B C; move")
    editor.select(1)
    editor.delete()
    assert (str(editor.draft), str(editor.draft.program)) == ("stone A; _; move", "stone A")
    editor.undo()
    assert str(editor.draft) == "stone A; stone2 B C; move"
    editor.redo()
    assert editor.cursor == 1


def test_a_cancelled_card_asks_nothing_and_says_why():
    editor = composing("move", LEAPFROG)
    editor.place(Card("jump"))
    assert editor.cursor == 2
    assert "dragon cancels" in str(editor.draft.previews[1].warning)


@settings(max_examples=40)
@given(st.randoms(use_true_random=False), st.sampled_from([CROSSING, LEAPFROG]))
def test_clicking_only_what_is_lit_never_makes_an_illegal_program(rng, puzzle):
    editor = composing("", puzzle)
    hand = [c for c in cards_in_hand("red", puzzle.position.seats) if c.name in puzzle.cards]
    while editor.cursor is not None:
        chooser, draft = editor.chooser, editor.draft
        if chooser is None:
            used = {draft.cards[at].name for at in draft.round_of(editor.cursor) if draft.cards[at]}
            editor.place(rng.choice([card for card in hand if card.name not in used]))
        elif chooser.pickable and not chooser.held:
            editor.pick(rng.choice(chooser.pickable))
        elif chooser.fits_nowhere:
            editor.waste_plank()
        else:
            editor.click(Click((0, 0), rng.choice(lit(editor))))
    result = puzzle.run(str(editor.draft))
    assert result.outcome in ("solved", "out_of_rounds")
    assert result.position == editor.position


def test_another_plank_is_suggested_only_when_one_would_fit():
    prompts = []
    for program in ("", "stone A"):
        editor = composing(program)
        editor.place(Card("plank"))
        editor.pick(1)
        prompts.append(str(editor.chooser.prompt))
    assert ["Pick a longer one." in prompt for prompt in prompts] == [False, True]
