"""Editing a program in the puzzle widget, and moving between puzzles in the picker."""

import ast
import asyncio

import pytest

import rd_widgets as rd
from rd_widgets.drawing.scene import house_spot
from rd_widgets.learning.work import places
from rd_widgets.widgets.base.clicks import Click
from tests.rivers import CROSSING, CROSSING_SOLUTION
from tests.widgets.driving import control, parts, press, text_of

STOPS_IN_SLOT_4 = "stone2 A B; plank 2 A-west; move; move2 east; remove A-west"


def having(widget, css):
    return [part for part in parts(widget) if css in part._dom_classes]


def slots_with(widget, css):
    return [n for n, slot in enumerate(having(widget, "rd-slot"), 1) if css in slot._dom_classes]


def click_board(widget, place):
    widget._board._receive(None, {"x": 0, "y": 0, "place": place}, None)


@pytest.mark.parametrize(
    ("button", "ending"),
    [("Delete", "move; _; remove A-west"), ("jump", "move; jump; remove A-west")],
)
def test_an_edit_after_a_run_acts_on_the_framed_slot(button, ending):
    widget = rd.play(CROSSING)
    widget.program = STOPS_IN_SLOT_4
    having(widget, "rd-slot")[0].click()
    widget.run()
    assert slots_with(widget, "rd-current") == [4]
    press(widget, button, "Program")
    assert control(widget, "Notation").value.endswith(ending)


def test_a_run_that_needs_more_cards_frames_the_empty_slot():
    widget = rd.play(CROSSING)
    widget.program = "stone A"
    widget.run()
    assert slots_with(widget, "rd-current") == [2]
    press(widget, "jump")
    assert str(widget.program) == "stone A; jump"


@pytest.mark.parametrize(
    ("puzzle", "program"),
    [(CROSSING, CROSSING_SOLUTION), (CROSSING, ""), ("first-bridge", "stone A; _; move")],
)
def test_the_python_runs_in_an_empty_notebook_and_can_be_pasted_back(puzzle, program):
    widget = rd.play(puzzle, program)
    press(widget, "Program")
    code, written = control(widget, "Python").value, widget.program
    *statements, last = map(ast.unparse, ast.parse(code).body)
    exec("\n".join(statements), names := {})
    assert eval(last, names).to_dict() == widget.result.to_dict()
    widget.program = "move"
    control(widget, "Python").value = code
    press(widget, "Use this Python")
    assert widget.program == written


def test_a_dragon_from_the_hand_keeps_its_own_target():
    widget = rd.play("dragon-proof")
    first, second, _ = widget.puzzle.rivals
    widget.program = f"move; dragon {first}"
    having(widget, "rd-slot")[0].click()
    next(c for c in having(widget, "rd-card") if c.description.endswith(second)).click()
    assert str(widget.program) == f"dragon {second}; move"


def test_a_half_entered_card_is_marked_only_once_it_is_left():
    widget = rd.play(CROSSING)
    widget.program = "stone2 A B; _; move A-west"
    press(widget, "plank2", "Plank 2")
    click_board(widget, "A-west")
    assert slots_with(widget, "rd-broken") == slots_with(widget, "rd-warned") == []
    having(widget, "rd-slot")[0].click()
    assert slots_with(widget, "rd-broken") == [2]


def test_a_click_on_the_board_or_the_reserve_does_not_stop_a_run():
    async def watch():
        widget = rd.play(CROSSING, CROSSING_SOLUTION)
        widget.run()
        click_board(widget, "A")
        press(widget, "Plank 1")
        assert widget.error is None
        press(widget, "❚❚ Pause")

    asyncio.run(watch())


def test_the_whole_of_a_flag_belongs_to_its_village():
    for name in rd.puzzle_names():
        puzzle = rd.load_puzzle(name)
        board = puzzle.position.board
        x, y = house_spot(board, puzzle.goal)
        for corner in ((x + 4, y - 22), (x + 14, y - 22), (x + 14, y - 15)):
            place = Click(corner).locate(board)
            assert place == puzzle.goal or place in board.islands, name


def test_a_picker_can_start_at_a_puzzle_and_go_on_to_the_next():
    picker = rd.play("building", start="first-steps")
    assert "First steps" in text_of(picker)
    press(picker, "Next puzzle ›")
    assert "The missing plank" in text_of(picker)
    with pytest.raises(rd.RiverError, match='Did you mean "first-bridge"'):
        rd.play(start="first-brige")
    with pytest.raises(rd.RiverError, match="only with a list of puzzles"):
        rd.play("duck", start="duck")


def test_a_generated_puzzle_and_its_program_outlive_a_restart():
    picker = rd.play(start="first-bridge")
    press(picker, "Another like this", "move")
    made = picker._open.puzzle
    places._stores.clear()
    picker = rd.play()
    assert picker._open.puzzle.fingerprint == made.fingerprint
    press(picker, "‹ All puzzles", "Made for you 0/1", f"{made.title}\nbegun")
    assert (picker._open.puzzle.fingerprint, str(picker.program)) == (made.fingerprint, "move")


def test_a_marked_slot_still_names_its_card_for_a_screen_reader():
    widget = rd.play("first-bridge")
    widget.program = "move"
    slot = next(part for part in parts(widget) if "rd-warned" in part._dom_classes)
    assert slot.tooltip.startswith("Round 1, slot 1: move. Red cannot move.")


def test_a_click_on_the_board_leaves_a_success_on_the_screen():
    widget = rd.play(CROSSING)
    widget.result = CROSSING.run(CROSSING_SOLUTION)
    click_board(widget, "A")
    assert "Solved!" in text_of(widget)
