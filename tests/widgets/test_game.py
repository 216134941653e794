"""The whole game's widget: its form, its timeline, and losing no game."""

import asyncio
import shutil
from pathlib import Path

import pytest

import rd_widgets as rd
from rd_widgets.bots import Bot, Match, greedy
from rd_widgets.learning.work import autosaves
from rd_widgets.learning.work.autosaves import AUTOSAVE_FOLDER
from rd_widgets.learning.work.places import current_store
from rd_widgets.widgets.game.match_panel import Phase
from tests.saved_work import clear_computer
from tests.widgets.driving import control, parts, press, text_of, until

FIVE = ("stone2", "plank", "move", "stone", "remove")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def under_way(rival="greedy", seed=1):
    widget = rd.game(["person", rival], first="pink", seed=seed)
    press(widget, *FIVE, "Put my cards down")
    return widget


def listed(widget):
    press(widget, "Save or open", "Open from this folder")
    return [label for label, _ in control(widget, "File").options]


def go_on_elsewhere():
    press(rd.game(), "Yes, go on with it")


def seats(widget):
    [form] = [part for part in parts(widget) if "rd-seats" in part._dom_classes]
    return [seat.value.name for seat in list(parts(form))[1:]]


def test_changing_the_number_of_players_keeps_who_plays():
    widget = rd.game(["person", "planner", "random"])
    control(widget, "Players").value = 2
    assert seats(widget) == ["person", "planner"]
    control(widget, "Players").value = 4
    assert seats(widget) == ["person", "planner", "random", "random"]
    press(widget, "Start the game")
    assert widget.match.people == ("yellow",)


def test_the_heading_follows_the_timeline():
    widget = rd.game(["greedy", "random"], first="pink", seed=1)
    assert f"Round {widget.match.round}" in widget._heading.value
    widget.act(lambda: widget._replay.step(-10_000))
    assert "Round 1<" in widget._heading.value + "<"


def test_a_pause_in_the_latest_move_goes_on_from_there():
    async def paused_and_resumed():
        widget = under_way()
        await until(lambda: widget._phase is Phase.ASKING and widget.match.state.decision)
        for _ in range(2):
            widget.match.choose(widget.match.state.decision.options[0])
        timeline = widget._replay.timeline
        await until(lambda: timeline.at_end and timeline.at > 1)  # the bot has moved too
        paused_at = timeline.at
        press(widget, "❚❚ Pause", "▶ Play")
        assert timeline.at == paused_at > 1
        widget.close()

    asyncio.run(paused_and_resumed())


def test_a_pause_that_comes_too_late_does_not_replay_the_game():
    async def paused_late():
        widget = under_way()
        await until(lambda: widget._phase is Phase.ASKING and widget.match.state.decision)
        widget._replay._slider._handle_custom_msg({"pause": True}, [])
        assert widget._replay.timeline.at_end
        assert not widget._replay.is_playing
        press(widget, "▶ Replay")
        widget._replay._slider._handle_custom_msg({"pause": True}, [])
        assert widget._replay._play.description == "▶ Play"
        widget.close()

    asyncio.run(paused_late())


def test_a_replay_can_be_left_by_one_click_and_its_end_is_told_to_the_browser():
    async def replayed():
        widget, sent = under_way(), []
        widget._replay._slider.send = sent.append
        await until(lambda: widget._phase is Phase.ASKING and widget.match.state.decision)
        assert sent[-1] == {"ended": True}
        press(widget, "▶ Replay", "Back to the game")
        assert widget._phase is Phase.ASKING
        widget.match.choose(widget.match.state.decision.options[0])
        assert widget._replay.is_playing
        assert widget._resume not in parts(widget)
        widget.close()

    asyncio.run(replayed())


def test_saved_as_is_said_only_until_the_game_moves_on():
    widget = under_way()
    press(widget, "Save or open", "Save", "Log", "Save or open")
    assert "Saved as my-game.json" in text_of(widget)
    widget.match.choose("D1")
    assert "Saved as" not in text_of(widget)


@pytest.mark.parametrize(
    "clicks", [("New game", "Start the game"), ("Save", "Open from this folder", "Open")]
)
def test_an_unfinished_game_is_left_only_after_a_yes(clicks):
    widget = under_way()
    unfinished = widget.match
    press(widget, "Save or open", *clicks, "No, keep playing")
    assert widget.match is unfinished
    assert "Do you want to leave it?" not in text_of(widget)
    press(widget, *clicks, "Yes, leave it")
    assert widget.match is not unfinished
    assert "Game for 2, round 1 (saved by itself just now)" in listed(widget)


def test_a_game_in_which_nobody_has_done_anything_is_left_unasked_and_unsaved(progress_file):
    widget = rd.game(first="pink")
    untouched = widget.match
    press(widget, "Save or open", "New game", "Start the game")
    assert widget.match is not untouched
    assert not progress_file.parent.exists()


def test_a_saved_game_is_opened_from_the_folder_and_no_other_file_is_listed():
    Path("notes.json").write_text("{}")
    widget = rd.game()
    press(widget, "Save or open", "Open from this folder")
    assert "no saved game" in widget.prompt.value
    (saved := Match(["greedy", "random"], seed=1).play()).save("games/won.json")
    assert listed(widget) == ["games/won.json"]
    press(widget, "Open")
    assert widget.match.state == saved.state


def test_save_keeps_to_the_notebooks_folder(tmp_path, monkeypatch):
    (folder := tmp_path / "a" / "b").mkdir(parents=True)
    monkeypatch.chdir(folder)
    widget = under_way()
    press(widget, "Save or open")
    for name in ("../x", "..\\x", "games/../../x", str(folder.parent / "x"), "~/x", "games/x"):
        control(widget, "File name").value = name
        press(widget, "Save")
        assert ("leads out of the folder" in text_of(widget)) == (name != "games/x")
    assert list(folder.parent.rglob("*.json")) == [folder / "games/x.json"]


def test_a_game_is_offered_back_and_forgotten_once_it_is_over(progress_file):
    left = under_way().match
    widget = rd.game()
    assert widget.match is None
    press(widget, "Yes, go on with it")
    match = widget.match
    assert match.to_json() == left.to_json()
    assert len(listed(widget)) == 1
    finish(match)
    assert "From last time" not in text_of(rd.game())


def test_a_game_that_waits_for_cards_is_offered_with_the_round_in_its_heading():
    match = under_way().match
    while match.play().state.decision:
        match.choose(greedy.choose(match.view("pink")))
    assert match.round == 2
    assert "Game for 2, round 2" in text_of(rd.game())


def test_your_own_bot_gets_its_seat_back():
    mine = Bot(name="mine", program=greedy.program, choose=greedy.choose)
    under_way(mine).close()
    widget = rd.game(["person", mine])
    press(widget, "Yes, go on with it")
    assert (widget.match.bots["black"].name, widget.match.notice) == ("mine", "")


def test_only_the_oldest_autosaves_go_until_the_computer_is_cleared(progress_file, monkeypatch):
    monkeypatch.setattr(autosaves, "MOST_KEPT", 2)
    for seed in range(3):
        under_way("random", seed).close()
    kept = progress_file.with_name(AUTOSAVE_FOLDER)
    assert {Match.load(path).seed for path in kept.iterdir()} == {1, 2}
    clear_computer()
    assert not kept.exists()


@pytest.mark.parametrize("take_away", [clear_computer, go_on_elsewhere])
def test_an_offer_of_work_that_has_gone_says_so_and_goes_too(take_away):
    under_way().close()
    widget = rd.game()
    take_away()
    press(widget, "Yes, go on with it")
    assert "not there any more" in widget.prompt.value
    assert "From last time" not in text_of(widget)


def test_a_damaged_autosave_is_passed_over(progress_file):
    under_way()
    (progress_file.with_name(AUTOSAVE_FOLDER) / "torn.json").write_text('{"kind": "rd-widgets g')
    assert len(listed(rd.game())) == 1


def test_a_damaged_file_is_named_as_such_and_the_offer_stays():
    Path("torn.json").write_text(under_way().match.to_json()[:60])
    widget = rd.game()
    press(widget, "Save or open", "Open from this folder", "Open")
    assert "damaged" in widget.prompt.value
    assert "From last time" in text_of(widget)


def test_a_game_goes_on_where_nothing_can_be_written(progress_file):
    progress_file.parent.write_text("a file, where the folder should be")
    widget = under_way()
    assert "not being saved by itself" in text_of(widget)
    assert "plays stone2" in widget.prompt.value


@pytest.mark.parametrize("zipped", [False, True])
def test_autosaves_raise_no_note_in_a_handed_in_folder(progress_file, tmp_path, zipped):
    def marked(name):
        target = tmp_path / name / "Pupil One"
        if zipped:
            shutil.make_archive(target, "zip", progress_file.parent)
        else:
            shutil.copytree(progress_file.parent, target)
        return str(rd.grade(target.parent, progress=False))

    current_store().save_name("Pupil One")
    rd.play("first-bridge").program = "stone A"
    before = marked("before")
    under_way()
    press(rd.sandbox("leapfrog"), "Players", "jump")
    assert len(list(progress_file.with_name(AUTOSAVE_FOLDER).iterdir())) == 2
    assert marked("after") == before


def finish(match):
    while not match.play().is_over:
        view = match.view("pink")
        if match.state.decision:
            match.choose(greedy.choose(view))
        else:
            match.program("pink", greedy.program(view))


def test_play_again_has_the_table_of_a_game_that_was_reopened():
    mine = Bot(name="mine", program=greedy.program, choose=greedy.choose)
    table = {"side": "stones", "first": "blue", "by_eye": True, "rules": {"planks_per_stone": 4}}
    saved = Match(["random", mine, "planner"], seed=1, **table).play()
    saved.save("won.json")
    assert rd.game(load="won.json").match.is_over
    widget = rd.game()
    press(widget, "Save or open", "Open from this folder", "Open", "Play again")
    assert seats(widget) == ["random", "greedy", "planner"]  # greedy stands in for "mine"
    press(widget, "Start the game")
    again = widget.match
    assert (again.start, again.first, again.by_eye) == (saved.start, "blue", True)


def test_a_game_that_is_finished_from_its_file_is_not_offered_but_another_is():
    under_way("random", seed=2).close()
    under_way().match.save("friday.json")
    rd.game(load="friday.json").close()
    finish(rd.game(load="friday.json").match)
    widget = rd.game()
    assert len(listed(widget)) == 2  # the file, and the other game
    press(widget, "Yes, go on with it")
    assert widget.match.seed == 2


def test_a_game_that_ends_is_no_longer_called_unfinished():
    widget = under_way()
    press(widget, "Save or open", "New game", "Start the game")
    assert "Do you want to leave it?" in text_of(widget)
    finish(widget.match)
    assert "Do you want to leave it?" not in text_of(widget)


def test_the_offer_goes_when_another_game_is_started():
    under_way().close()
    widget = rd.game()
    press(widget, "Start the game")
    assert "From last time" not in text_of(widget)
