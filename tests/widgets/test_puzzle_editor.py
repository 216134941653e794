"""The puzzle editor says only what is true of its puzzle, and loses nothing that is typed."""

from dataclasses import replace
from pathlib import Path

import pytest

import rd_widgets as rd
from rd_widgets.puzzles.reading import MAX_COORDINATE
from rd_widgets.widgets.base.clicks import Click
from rd_widgets.widgets.sandbox import puzzle_edits
from tests.rivers import CROSSING
from tests.widgets.driving import control, press, text_of

SCRIPTED = puzzle_edits.with_player(
    puzzle_edits.with_rival(CROSSING), "blue", script=["stone A; plank 3 A-B; dragon red"]
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def click(box, point=(0, 0), place=None):
    box.act(lambda: box._click(Click(point, place)))


def editing_blue():
    box = rd.sandbox(SCRIPTED)
    press(box, "Players")
    control(box, "Player").value = "blue"
    return box


@pytest.mark.parametrize(
    ("tab", "label", "wrong", "cause", "right"),
    [
        ("Players", "Script", "wait; dragon; move", "script, round 1", "wait"),
        ("Words", "Title", " ", "needs a title", "Mine"),
        ("Words", "Rounds", "0", "Rounds:", "4"),
        ("Words", "Rounds", "", "Rounds:", " 4"),
        ("Words", "Rounds", "two", "whole number", "4"),
        ("Words", "Supply", "2.5", "whole number", "0"),
        ("Words", "Supply", "99", "27 stones", "3"),
    ],
)
def test_a_field_with_an_error_keeps_its_text_and_blocks_saving(tab, label, wrong, cause, right):
    box = editing_blue()
    press(box, tab)
    control(box, label).value = wrong
    press(box, "Players", "1", "Share")
    assert cause in box.prompt.value
    for button in ("Check", "Save", "Download", "Make share code"):
        press(box, button)
        assert "First correct what you typed" in box.prompt.value
    assert not Path("my-puzzle.toml").exists()
    with pytest.raises(rd.PuzzleError, match=cause):
        rd.play(box.puzzle)
    press(box, tab)
    assert control(box, label).value == wrong
    control(box, label).value = right
    press(box, "Share", "Save")
    assert cause not in box.prompt.value
    assert rd.load_puzzle("my-puzzle.toml") == box.puzzle


def test_undo_takes_back_refused_text_alone():
    box = editing_blue()
    control(box, "Script").value = "wait; jump A-B"
    control(box, "Script").value = "wiat"
    press(box, "Undo")
    assert control(box, "Script").value == str(box.puzzle.scripts["blue"]) == "wait; jump A-B"


def test_a_refused_script_stays_with_its_rival_and_is_taken_once_it_is_right():
    box = editing_blue()
    control(box, "Script").value = "stone D"
    control(box, "Player").value = "red"
    control(box, "Player").value = "blue"
    assert control(box, "Script").value == "stone D"
    press(box, "Board")
    click(box, (100, 170))
    assert str(box.puzzle.scripts["blue"]) == "stone D"
    assert "script" not in box.prompt.value


def test_par_is_said_only_while_it_would_be_saved():
    box = rd.sandbox(replace(CROSSING, par=None))
    press(box, "Share", "Check")
    assert ("Par is 6" in text_of(box), box.puzzle.par) == (True, 6)
    press(box, "Undo")
    assert ("Par" in text_of(box), box.puzzle.par) == (False, None)
    press(box, "Redo")
    assert ("Par is 6" in text_of(box), box.puzzle.par) == (True, 6)


def test_a_click_at_the_edge_adds_an_island_there_and_the_view_holds_still():
    box = rd.sandbox(CROSSING)
    press(box, "Board")

    def on_screen():
        view, points = box._board.box, box.position.board.points
        return {
            name: (round(x - view.left), round(y - view.top)) for name, (x, y) in points.items()
        }

    before, (x, y) = on_screen(), CROSSING.position.board.points["west"]
    click(box, (-3, y + 30))
    west = before["west"]
    assert on_screen() == before | {"D": (west[0] - x - 3, west[1] + 30)}
    press(box, "Undo")
    assert on_screen() == before
    with pytest.raises(rd.PuzzleError, match="cannot be any bigger"):
        puzzle_edits.with_support(CROSSING, "islands", (-MAX_COORDINATE, 0))


def test_what_a_script_uses_cannot_be_deleted():
    with pytest.raises(rd.PuzzleError, match=r"^Blue's script uses B\."):
        puzzle_edits.without_support(SCRIPTED, "B")
    three = puzzle_edits.with_rival(SCRIPTED)
    three = puzzle_edits.with_player(three, "green", script=["dragon blue"])
    with pytest.raises(rd.PuzzleError, match=r"^Green's script uses Blue\."):
        puzzle_edits.without_rival(three, "blue")


def test_renaming_by_clicks_refuses_a_name_in_use_and_reaches_the_script():
    box = rd.sandbox(SCRIPTED)
    press(box, "Board", "Rename")
    click(box, place="A")
    for name, cause in [("b", "B is in use"), ("a-b", "is not a name"), ("", "is not a name")]:
        control(box, "New name for A").value = name
        assert cause in box.prompt.value
    control(box, "New name for A").value = "red"
    assert str(box.puzzle.scripts["blue"]) == "stone red; plank 3 B-red; dragon red"
    control(box, "New name for red").value = "Île"
    assert str(box.puzzle.scripts["blue"]) == "stone Île; plank 3 B-Île; dragon red"


@pytest.mark.parametrize("name", rd.puzzle_names()[::8])
def test_renaming_there_and_back_changes_nothing(name):
    puzzle = puzzle_edits.checked(rd.load_puzzle(name))
    for support in list(puzzle.position.board.points)[:5]:
        renamed = puzzle_edits.with_support_renamed(puzzle, support, "Zed")
        assert support not in renamed.position.board.points
        assert puzzle_edits.with_support_renamed(renamed, "Zed", support) == puzzle


def titled(title):
    box = rd.sandbox(CROSSING)
    press(box, "Words")
    control(box, "Title").value = title
    return box


def listed(box):
    press(box, "Share", "Open from this folder")
    return [label for label, _ in control(box, "File").options]


def test_work_is_offered_back_and_outlasts_reset_undo_and_other_work():
    first = titled("First")
    work = first.puzzle
    press(first, "Reset")
    box = rd.sandbox()
    press(box, "Yes, go on with it")
    assert box.puzzle == work
    press(box, "Undo", "Players", "1")
    assert sorted(label.split(" (")[0] for label in listed(box)) == ['"First"', '"My puzzle"']


def test_a_saved_puzzle_is_opened_from_the_folder_and_never_written_to():
    press(titled("Saved"), "Share", "Save")
    Path("other.toml").write_text("title = 'No puzzle'")
    box = rd.sandbox()
    assert listed(box) == ["my-puzzle.toml", '"Saved" (saved by itself just now)']
    press(box, "Open", "Words")
    assert control(box, "Title").value == "Saved"
    control(box, "Title").value = "Changed"
    assert rd.load_puzzle("my-puzzle.toml").title == "Saved"


def test_a_sandbox_without_the_editor_saves_nothing(progress_file):
    box = rd.sandbox(editor=False)
    click(box, place="D1")
    assert box.position.stones == ("D1",)
    assert not progress_file.parent.exists()


def test_undo_keeps_the_chosen_colour_only_on_the_same_board():
    box = rd.sandbox()
    control(box, "Start from").value = "leapfrog"
    control(box, "Colour").value = "blue"
    press(box, "Players", "1", "Undo", "Play")
    assert control(box, "Colour").value == "blue"
    press(box, "Undo")
    assert control(box, "Colour").value == "pink"
    press(box, "Redo")
    assert control(box, "Colour").value == "red"
