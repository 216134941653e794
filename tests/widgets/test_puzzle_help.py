"""Hints, the model answer and what they cost, in the puzzle widget."""

import re

import pytest

import rd_widgets as rd
from tests.rivers import CROSSING, CROSSING_SOLUTION
from tests.saved_work import puzzle_work
from tests.widgets.driving import control, parts, press, text_of

SLOW_SOLUTION = CROSSING_SOLUTION.replace("move east", "stone C; move east")


def work(widget):
    return puzzle_work(widget.puzzle)


def ask(widget, times=1):
    for _ in range(times):
        next(part for part in parts(widget) if "rd-hint" in part._dom_classes).click()


def past_the_authors_hints(puzzle, program):
    widget = rd.play(puzzle)
    widget.program = program
    ask(widget, len(widget.puzzle.hints))
    return widget


def test_no_star_is_charged_for_a_card_that_is_there_after_a_gap():
    widget = past_the_authors_hints(
        "by-a-whisker", "stone B; move; plank2 3 B-west 4 B-east; move2 B-west"
    )
    ask(widget)
    press(widget, "Delete")
    assert "cannot be solved, however you fill" in widget.hint().text
    assert "from slot 3 to slot 2" in widget.hint().text
    widget.program = "stone B; _; plank2 3 B-west 4 B-east"
    assert all("Move them earlier" in widget.hint().text for _ in range(2))
    assert work(widget).cards_given == 0


def test_the_card_for_a_gap_fits_the_cards_after_it():
    widget = past_the_authors_hints(CROSSING, CROSSING_SOLUTION.replace("stone2 A B", "_"))
    assert "slot 1 is empty" in widget.hint().text
    assert str(widget.hint().card) == "stone2 A B"


def test_a_given_card_can_be_played_by_doing_what_the_hint_says():
    start = "stone B; plank2 3 B-west 4 B-east; _"
    widget = past_the_authors_hints("by-a-whisker", f"{start}; move2 B-west")
    widget.hint()
    assert widget.hint().text == (
        'First delete "move2 B-west" from slot 4. In round 1, slot 3, play "move2 B-east".'
    )
    press(widget, "Delete")
    assert "slot 3, play" in text_of(widget)
    press(widget, "move2")
    assert "Click where the pawn should go" in text_of(widget)


def test_a_wrong_card_after_a_gap_is_blamed():
    widget = past_the_authors_hints("first-bridge", "_; plank2 2 A-west 4 A-east; move2 A-west")
    hint = widget.hint()
    assert (hint.index, "however you fill" in hint.text) == (2, True)


@pytest.mark.parametrize(("is_starter", "cost"), [(False, 0), (True, 1)])
def test_moving_a_card_is_free_unless_the_order_is_the_question(is_starter, cost):
    program = "move A-west; stone A"
    widget = rd.play("first-bridge", program if is_starter else "")
    widget.program = program
    while not (hint := widget.hint()).card:
        pass
    assert (str(hint.card), work(widget).cards_given) == ("stone A", cost)


def test_a_card_costs_a_star_only_after_a_yes_and_only_once():
    widget = past_the_authors_hints(CROSSING, "")
    ask(widget, 4)
    assert "you can win 2 stars at most" in text_of(widget)
    press(widget, "Not now")
    assert (work(widget).hints, work(widget).cards_given) == (2, 0)
    ask(widget)
    press(widget, "Show me")
    reopened = rd.play(CROSSING)
    ask(reopened, 2)
    assert "slot 1, play" in text_of(reopened)
    assert work(widget).cards_given == 1


def test_an_edit_withdraws_the_question():
    widget = past_the_authors_hints(CROSSING, "")
    ask(widget, 2)
    yes = control(widget, "Show me")
    press(widget, "move")
    yes.click()
    assert (work(widget).cards_given, "costs a star" in text_of(widget)) == (0, False)


@pytest.mark.parametrize(("program", "asks"), [(SLOW_SOLUTION, True), (CROSSING_SOLUTION, False)])
def test_the_model_answer_asks_if_stars_could_still_be_won(program, asks):
    widget = rd.play(CROSSING)
    widget.result = CROSSING.run(program)
    press(widget, "Model answer")
    if asks:
        assert ("stays at 2 stars" in text_of(widget), work(widget).cards_given) == (True, 0)
        press(widget, "Show me")
    assert "One shortest program" in text_of(widget)
    assert "replace this one" not in text_of(widget)


def test_hints_can_be_read_again_after_reopening():
    widget = rd.play(CROSSING)
    said = [widget.hint().text for _ in range(2)]
    reopened = rd.play(CROSSING)
    press(reopened, "Hints")
    assert f"Hint 1. </b>{said[0]}</p><p><b>Hint 2. </b>{said[1]}" in text_of(reopened)


def test_a_hint_goes_when_it_is_no_longer_true():
    widget = past_the_authors_hints(CROSSING, CROSSING_SOLUTION)
    assert "Stones come first" in text_of(widget)
    widget.run()
    assert "Stones come first" not in text_of(widget)
    press(widget, "Reset")
    ask(widget)
    assert "It can be done with" in text_of(widget)
    press(widget, "move")
    assert "It can be done with" not in text_of(widget)


def test_a_given_card_stays_in_sight_until_it_is_in_its_slot():
    widget = past_the_authors_hints("first-bridge", "")
    ask(widget, 2)
    press(widget, "Show me", "stone")
    assert "slot 1, play" in text_of(widget)
    widget.program = "stone A"
    assert "slot 1, play" not in text_of(widget)


def test_after_the_model_answer_a_run_shows_no_other_stars_than_the_heading():
    widget = rd.play(CROSSING)
    widget.result = CROSSING.run(SLOW_SOLUTION)
    press(widget, "Model answer", "Show me")
    for program in (CROSSING_SOLUTION, SLOW_SOLUTION):
        widget.result = CROSSING.run(program)
        assert set(re.findall("[★☆]+", text_of(widget))) == {"★★☆"}
        assert "seen the model answer, so this puzzle stays at 2 stars" in widget.prompt.value


def test_a_slower_run_says_that_the_stars_are_kept():
    widget = rd.play(CROSSING)
    for program in (CROSSING_SOLUTION, SLOW_SOLUTION):
        widget.result = CROSSING.run(program)
    assert set(re.findall("[★☆]+", text_of(widget))) == {"★★★"}
    assert "You keep the 3 stars" in widget.prompt.value


def test_the_model_answer_says_how_to_waste_a_plank():
    widget = rd.play("swap")
    widget.result = widget.puzzle.run(rd.solve("swap").program)
    press(widget, "Model answer")
    assert "Pick plank 1, which fits nowhere, and waste it on purpose." in text_of(widget)
