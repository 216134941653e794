from dataclasses import replace

import pytest

import rd_widgets as rd
from rd_widgets.rules.cards import Card
from rd_widgets.rules.events import Cancelled
from rd_widgets.rules.refusals import Rule
from rd_widgets.widgets.base.chooser import RefusedError
from rd_widgets.widgets.base.clicks import Click
from rd_widgets.widgets.sandbox import puzzle_edits
from rd_widgets.widgets.sandbox.state import Sandbox, SandboxTool
from tests.rivers import CROSSING
from tests.widgets.driving import control, press, text_of


def click(sandbox, *places):
    for place in places:
        sandbox.click(Click((0, 0), place))


@pytest.fixture
def built():
    sandbox = Sandbox(CROSSING)
    click(sandbox, "A", "B")
    sandbox.pick(2)
    click(sandbox, "A-west")
    return sandbox


def test_undo_goes_all_the_way_back(built):
    for _ in range(10):
        built.undo()
    assert built.puzzle == CROSSING
    built.redo()
    assert built.position.stones == ("A",)


def test_a_refusal_names_its_rule_and_pieces(built):
    built.use(SandboxTool.LIFT)
    with pytest.raises(RefusedError) as caught:
        click(built, "A")
    assert caught.value.refusal.rule is Rule.STONE_IN_USE
    assert caught.value.refusal.pieces == ("A-west",)


def test_wood_never_runs_out(built):
    built.use(colour="wood")
    for span in ("A-B", "B-east"):
        built.pick(6)
        click(built, span)
    assert [built.position.planks[span] for span in ("A-B", "B-east")] == [("wood", 6)] * 2


def test_a_card_is_played_by_the_rules(built):
    built.use(SandboxTool.PAWN)
    click(built, "A-west")
    built.try_card(Card("jump"))
    assert built.position.pawns["red"] == "west"


def test_a_dragon_waits_for_the_card_it_cancels():
    sandbox = Sandbox(puzzle_edits.on_standard_board(2))
    sandbox.try_card(Card("dragon", ("black",)))
    sandbox.try_card(Card("move"))
    assert [(type(event), event.colour) for event in sandbox.events] == [(Cancelled, "black")]


def test_stones_go_on_points_of_the_open_side():
    sandbox = Sandbox(puzzle_edits.on_standard_board(2, "open"))
    sandbox.click(Click((100, 200)))
    with pytest.raises(RefusedError, match="too close to S1"):
        sandbox.click(Click((110, 200)))
    with pytest.raises(rd.PuzzleError, match="played on islands"):
        puzzle_edits.checked(sandbox.puzzle)


def test_free_stones_leave_a_small_supply_alone():
    sandbox = Sandbox(puzzle_edits.with_settings(CROSSING, supply=0))
    click(sandbox, "A")
    assert (sandbox.position.stones, sandbox.position.supply) == (("A",), 0)


def test_par_survives_new_words_but_not_a_new_position():
    sandbox = Sandbox(CROSSING)
    sandbox.change(replace(CROSSING, title="Other"))
    assert sandbox.puzzle.par == 6
    click(sandbox, "A")
    assert sandbox.puzzle.par is None


def test_an_island_cannot_be_moved_out_from_under_its_plank(built):
    with pytest.raises(rd.PuzzleError, match="Plank 2 is 50 long and this gap is 60"):
        puzzle_edits.with_support_moved(built.puzzle, "A", (80, 60))


def test_deleting_an_island_returns_its_planks_and_pawns(built):
    built.use(SandboxTool.PAWN)
    click(built, "A-west")
    after = puzzle_edits.without_support(built.puzzle, "A").position.to_dict()
    assert (after["pawns"], after["planks"]) == ({"red": "west"}, {})
    assert after["reserves"] == {"red": [1, 2, 3, 4]}


def test_a_village_in_use_cannot_be_deleted():
    with pytest.raises(rd.PuzzleError, match="Red's home or goal"):
        puzzle_edits.without_support(CROSSING, "east")


def test_choosing_the_goal_as_home_turns_a_player_round():
    assert puzzle_edits.with_player(CROSSING, "red", home="east").position.seats["red"] == (
        "east",
        "west",
    )


def test_rivals_come_and_go():
    joined = puzzle_edits.with_rival(CROSSING)
    assert joined.position.seats["blue"] == ("east", "west")
    with pytest.raises(rd.PuzzleError, match=r"^Blue's script, round 1: .*move"):
        puzzle_edits.with_player(joined, "blue", script=["mvoe A-B"])
    assert puzzle_edits.without_rival(joined, "blue") == CROSSING


def click_board(panel, *places):
    for place in places:
        panel._board.targets._handle_custom_msg({"x": 0, "y": 0, "place": place}, [])


@pytest.mark.parametrize(
    ("buttons", "places"),
    [
        (["stone"], []),
        (["stone2"], ["C1"]),
        (["plank", "Plank 6"], []),
        (["dragon ■black"], []),
        (["Plank 6"], ["D1"]),
        (["Board", "Move"], ["C1"]),
    ],
)
def test_undo_takes_back_only_what_is_half_done(buttons, places):
    panel = rd.sandbox(players=2)
    click_board(panel, "D1")
    before = panel.position
    press(panel, *buttons)
    click_board(panel, *places)
    press(panel, "Undo")
    assert (panel.position, panel._sandbox.trial, panel._sandbox.colour) == (before, None, "pink")
    press(panel, "Undo")
    assert panel.position.stones == ()


def test_lift_leaves_a_plank_that_its_owner_has_no_room_for():
    sandbox = Sandbox(CROSSING.with_rules({"removed_plank": "remover"}))
    click(sandbox, "A", "B")
    sandbox.pick(4)
    click(sandbox, "A-west")
    sandbox.change(puzzle_edits.with_player(sandbox.puzzle, "red", planks=[4]))
    sandbox.use(SandboxTool.LIFT)
    assert [each.place for each in sandbox.highlights] == ["B"]
    with pytest.raises(RefusedError, match="Plank 4 is in the reserve already"):
        click(sandbox, "A-west")
    assert "A-west" in sandbox.position.planks


@pytest.mark.parametrize(
    "work",
    [
        lambda panel: click_board(panel, "D1"),
        lambda panel: setattr(control(panel, "Start from"), "value", "duck"),
        lambda panel: (press(panel, "Words"), setattr(control(panel, "Rounds"), "value", "many")),
    ],
)
def test_the_offer_from_last_time_goes_when_work_begins(work):
    click_board(rd.sandbox(), "C1")
    panel = rd.sandbox()
    press(panel, "Rules", "Play")
    assert "From last time" in text_of(panel)
    work(panel)
    assert "From last time" not in text_of(panel)
