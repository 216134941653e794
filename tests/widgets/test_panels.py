"""What can be checked of the widgets without a browser."""

import ipywidgets
import pytest

import rd_widgets as rd
from rd_widgets import move, stone2
from rd_widgets.bots import Match
from rd_widgets.learning.work.store import Store
from tests.rivers import CROSSING, CROSSING_SOLUTION
from tests.saved_work import clear_computer, editor_at, latest
from tests.widgets.driving import control, press


def test_program_and_result_can_be_read_and_set():
    widget = rd.play(CROSSING)
    widget.program = [[stone2("a", "b"), move()]]
    assert (str(widget.program), widget.result.outcome) == ("stone2 A B; move", "unfinished")
    widget.result = CROSSING.run(CROSSING_SOLUTION)
    assert str(widget.program) == CROSSING_SOLUTION
    assert "Solved!" in widget.prompt.value


def test_a_bad_program_changes_nothing():
    widget = rd.play(CROSSING, program="stone A")
    with pytest.raises(rd.ProgramError, match="Did you mean"):
        widget.program = "stoen B"
    assert str(widget.program) == "stone A"


def test_hints_are_counted_in_python_too():
    widget = rd.play(CROSSING)
    assert widget.hint().text == "Stones come first."
    assert rd.play(CROSSING).hint().number == 2


def test_a_puzzle_left_open_is_not_handed_in_by_the_next_pupil(progress_file):
    widget = rd.play(CROSSING)
    widget.program = CROSSING_SOLUTION
    clear_computer()
    widget._replay._play.click()
    assert "This computer was cleared" in widget.prompt.value
    assert not progress_file.exists()
    assert rd.play(CROSSING).program == ()


def test_two_widgets_on_one_puzzle_follow_each_other():
    one, other = rd.play(CROSSING), rd.play(CROSSING)
    one.program = "stone A"
    press(other, "move")
    assert str(one.program) == str(other.program) == "stone A; move"
    one.hint()
    assert control(other, "Hint (1)")
    press(other, "Undo")
    assert str(one.program) == "stone A"


def test_an_edit_starts_from_what_another_notebook_has_saved(progress_file):
    widget = rd.play(CROSSING)
    editor_at(CROSSING.fingerprint, Store(progress_file)).type("stone A")
    press(widget, "move")
    assert latest(CROSSING.fingerprint, Store(progress_file)) == ["stone A; move"]


def test_opening_and_drawing_save_nothing(progress_file):
    for widget in (rd.play(CROSSING, "stone A"), rd.play(), rd.my_work(), rd.exercise("race")):
        widget.redraw()
    assert not progress_file.parent.exists()


def test_an_error_in_a_callback_is_shown_and_logged(caplog):
    widget = rd.play(CROSSING)
    widget.controls.button("Break", lambda: 1 / 0).click()
    assert "ZeroDivisionError" in widget.prompt.value
    assert caplog.records
    caplog.clear()


OPENERS = [lambda: rd.play(CROSSING), rd.play, rd.sandbox, rd.game]


@pytest.mark.parametrize("opener", OPENERS)
def test_an_svg_stands_in_where_no_kernel_runs(opener):
    bundle = opener()._repr_mimebundle_()
    assert bundle["image/svg+xml"].startswith("<svg")
    assert "application/vnd.jupyter.widget-view+json" in bundle


@pytest.mark.parametrize("opener", [*OPENERS, rd.my_work])
def test_closing_leaves_no_widget_behind(opener):
    opener().close()  # the first makes the one link that all share
    alive = ipywidgets.widgets.widget._instances
    before = set(alive)
    opener().close()
    assert not [alive[key] for key in set(alive) - before]


def test_a_folder_opens_a_picker_that_outlives_a_broken_file(tmp_path):
    (tmp_path / "good.toml").write_text(CROSSING.to_toml())
    (tmp_path / "torn.toml").write_text("format = ")
    picker = rd.play(tmp_path)
    good, torn = (tile.children[1] for tile in picker._grid.children)
    torn.click()
    assert "torn.toml" in picker.prompt.value
    good.click()
    picker.program = CROSSING_SOLUTION
    assert picker.result.solved


def test_an_assignment_beside_the_welcome_notebook_opens_from_a_lesson(tmp_path, monkeypatch):
    for folder in ("lessons", "homework"):
        (tmp_path / folder).mkdir()
    (tmp_path / "Welcome.ipynb").touch()
    (tmp_path / "homework/one.toml").write_text(CROSSING.to_toml())
    monkeypatch.chdir(tmp_path / "lessons")
    assert rd.play("homework/one.toml").puzzle == CROSSING
    assert len(rd.play("homework")._grid.children) == 1


def test_bots_alone_play_to_the_end_and_a_saved_game_goes_on(tmp_path):
    match = rd.game(["greedy", "random"], first="pink", seed=1).match
    assert match.events == Match(["greedy", "random"], seed=1).play().events
    match.save(tmp_path / "game.json")
    assert "Pink wins" in rd.game(load=tmp_path / "game.json").prompt.value


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: rd.game(players=7), "2 to 6"),
        (lambda: rd.game(first="red"), "not playing"),
        (lambda: rd.sandbox(side="opne"), '"open"'),
        (lambda: rd.play("lepfrog"), '"leapfrog"'),
        (lambda: rd.play(program="move"), "needs its puzzle"),
        (lambda: rd.play().program, "No puzzle is open"),
    ],
)
def test_bad_arguments_get_one_message(call, cause):
    with pytest.raises(rd.RiverError, match=cause):
        call()


def test_the_log_has_no_lines_for_slots_that_are_sat_out():
    widget = rd.play("first-bridge", "move; move2; stone; plank2 2 A-west 4 A-east")
    widget.run()
    assert "slot 4" in widget._drawer._log.value
    assert "slot 5" not in widget._drawer._log.value
