"""The what-if switches in the widgets: plain to see, easy to set, and never contradicted."""

import json
from html import unescape

import pytest

import rd_widgets as rd
from rd_widgets.bots.match import Match
from rd_widgets.cli import main
from rd_widgets.common.text import say
from rd_widgets.drawing.svg import position_svg
from rd_widgets.learning.missions.compass import river_of
from rd_widgets.learning.missions.river_art import river_svg
from rd_widgets.rules.narration import narrate
from rd_widgets.rules.switches import SWITCHES, read_rules, switch_label, switch_sentence
from rd_widgets.screens.river_films import RiverFilms
from rd_widgets.teaching.marking.pages import picture
from rd_widgets.widgets.base.clicks import Click
from rd_widgets.widgets.parts.draft import Draft
from rd_widgets.widgets.puzzles.python_text import as_python
from rd_widgets.widgets.sandbox.state import Sandbox, SandboxTool
from tests.widgets.driving import control, parts, press, text_of

ALL_ON = {name: values[-1] for name, values in SWITCHES.items()}
NOTICE = str(read_rules(ALL_ON).notice)


def strips(panel):
    found = (part for part in parts(panel) if "rd-what-if" in part._dom_classes)
    return [unescape(part.value) for part in found]


def under(name, rules):
    return rd.load_puzzle(name).with_rules(rules)


def test_every_board_names_the_switches_that_are_on_and_only_then():
    for rules, expected in ((ALL_ON, [NOTICE]), ({}, [])):
        puzzle = under("first-bridge", rules)
        panels = (
            *(rd.play(puzzle), rd.sandbox(puzzle), rd.sandbox(rules=rules, editor=False)),
            *(rd.game(rules=rules), rd.game(first="pink", rules=rules)),
            rd.watch("stone", puzzle),
        )
        assert [strips(panel) for panel in panels] == [expected] * len(panels)


def test_narrow_pictures_and_missions_name_every_switch():
    puzzle = under("first-bridge", ALL_ON)
    pictures = (
        position_svg(puzzle.position, width=120),
        picture(puzzle.position, (), None, on_paper=True),
        river_svg(river_of(puzzle), ["move"], 1),
    )
    for svg in pictures:
        lines = (piece.partition(">")[2].partition("<")[0] for piece in svg.split("<text")[1:])
        assert NOTICE in " ".join(lines)
    assert NOTICE in RiverFilms([river_of(puzzle)], ["move"]).strip()


def test_a_tile_names_its_switches_and_a_new_puzzle_keeps_them(tmp_path):
    (tmp_path / "mine.toml").write_text(under("first-bridge", ALL_ON).to_toml())
    picker = rd.play(tmp_path)
    assert all(str(switch_label(*switch)) in text_of(picker) for switch in ALL_ON.items())
    press(picker, "First bridge\n☆☆☆")
    press(picker, "Another like this")
    assert picker._open.puzzle.title != "First bridge"
    assert picker._open.puzzle.rules.changed == ALL_ON


def test_the_python_of_a_program_keeps_the_rules():
    *first, last = as_python(Draft.read(under("first-bridge", ALL_ON), "stone")).splitlines()
    names = {}
    exec("\n".join([*first, f"result = {last}"]), names)
    assert names["result"].position.rules.changed == ALL_ON


@pytest.mark.parametrize(("name", "value"), ALL_ON.items())
def test_the_sandbox_sets_undoes_and_shares_a_switch(name, value):
    box = rd.sandbox("first-bridge")
    hints = box.puzzle.hints
    press(box, "Rules")
    control(box, say(f"switch_value.{name}")).value = value
    assert str(switch_sentence(name, value)) in strips(box)[0]
    assert (box.puzzle.par, box.puzzle.hints) == (None, hints)
    press(box, "Share", "Make share code")
    assert rd.load_puzzle(control(box, "Share code").value).rules.changed == {name: value}
    press(box, "Rules", "Undo")
    assert (control(box, say(f"switch_value.{name}")).value, strips(box), box.puzzle.par) == (
        SWITCHES[name][0],
        [],
        4,
    )


def test_the_sandbox_refuses_a_switch_that_its_pieces_break_and_checks_with_one():
    box = rd.sandbox("three-to-a-stone")
    press(box, "Rules")
    control(box, "Planks on a stone").value = 2
    assert "allow only 2. Take one of those planks away" in str(box.error)
    assert control(box, "Planks on a stone").value == 3
    control(box, "Planks on a stone").value = 4
    press(box, "Share", "Check")
    assert box.puzzle.par == 3


def test_a_bare_board_keeps_the_switches_and_a_puzzle_brings_its_own():
    box = rd.sandbox(rules=ALL_ON)
    start = control(box, "Start from")
    start.label = "A blank river"
    assert (box.position.rules.changed, box.position.board.islands) == (ALL_ON, {})
    start.label = "first-bridge"
    assert strips(box) == []


def test_lift_is_not_the_remove_card():
    box = Sandbox(rd.sandbox(side="stones", players=2, rules=ALL_ON).puzzle)
    span = next(iter(box.position.board.spans))
    box.pick(6)
    box.click(Click((0, 0), span))
    laid = box.position
    box.use(SandboxTool.LIFT, "black")  # who holds a 6 already
    box.click(Click((0, 0), span))
    assert laid.reserves["pink"] == (1, 2, 3, 4, 5)
    assert box.position == laid.without_plank(span)
    assert narrate(box.events[-1]).id == "event.plank_removed"


def test_tips_and_buttons_warn_that_a_plank_is_lost():
    panel = rd.play(under("first-bridge", {"misfit_plank": "lost"}))
    assert "You lose a plank" in control(panel, "plank2").tooltip
    press(panel, "plank2", "Plank 2", "Waste it, and lose it")
    assert 2 not in panel.result.position.reserves["red"]
    assert "cannot remove a number" in control(rd.sandbox(rules=ALL_ON), "remove").tooltip


def test_a_game_is_set_up_with_switches_and_a_saved_one_has_its_own(tmp_path):
    table = rd.game(rules={"move2": "exactly two"})
    control(table, "Planks on a stone").value = 2
    assert "only two planks" in strips(table)[0]
    assert "three" not in text_of(table)
    press(table, "Start the game")
    assert table.match.rules.changed == {"planks_per_stone": 2, "move2": "exactly two"}

    (saved := tmp_path / "game.json").write_text(Match(rules=ALL_ON).to_json())
    assert strips(rd.game(load=saved)) == [NOTICE]
    with pytest.raises(rd.RiverError, match="has its own rules"):
        rd.game(load=saved, rules={})


def command(capsys, *words):
    with pytest.raises(SystemExit) as ended:
        main(list(words))
    return ended.value.code, *capsys.readouterr()


def test_the_commands_take_and_name_switches(capsys):
    games = "tournament", "greedy", "greedy", "--games", "1", "--cores", "1", "--json"
    _, out, _ = command(capsys, *games, "--rule", "move2=exactly two", "--rule=planks_per_stone=2")
    assert json.loads(out)["rules"] == {"planks_per_stone": 2, "move2": "exactly two"}
    for wrong, cause in (
        (["--rule", "move2"], "NAME=VALUE"),
        (["--rule", "move3=x"], 'Did you mean "move2"'),
        (["--rule", "planks_per_stone=2"] * 2, "twice"),
        (["--rule", "move2=exactly", "two"], "The switch move2 must be"),
    ):
        code, _, err = command(capsys, *games, *wrong)
        assert (code, cause in err) == (2, True)
    assert NOTICE in command(capsys, "show", under("first-bridge", ALL_ON).share_code())[1]
