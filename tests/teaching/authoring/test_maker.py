import tomllib

import ipywidgets
import pytest

import rd_widgets as rd
from tests.teaching.authoring.folders import BRIDGE, MISSION, WALK, contents, hand_out, write_course
from tests.widgets.driving import control, parts, press, text_of
from tests.widgets.mission_driving import Pupil


def add_river(panel, picture):
    press(panel, "2. Rivers")
    next(p for p in parts(panel) if isinstance(p, ipywidgets.Textarea)).value = picture
    press(panel, "Add this river")


def test_a_mission_is_made_tried_and_saved_in_a_folder_that_did_not_exist(tmp_path):
    panel = rd.make_mission(folder := tmp_path / "new")
    press(panel, "Save")
    assert "a title first" in text_of(panel)
    control(panel, "Title").value = "Mind <b> gaps!"
    control(panel, "Hints").value = "Look.\n\nAsk:\n\n    water_ahead()"
    add_river(panel, "H=o+G")
    assert "Gap 2" in text_of(panel)
    assert ".toml" not in text_of(panel)
    for picture in ("H=o=o-G", "H=o=G"):
        add_river(panel, picture)
    press(panel, "Hide", "3. Answer")
    teacher = Pupil(panel)
    teacher.run(WALK)
    assert "fell in the water" in teacher.reads("verdict")
    assert not folder.exists()
    press(panel, "Save")
    assert "cannot be handed out yet" in text_of(panel)
    teacher.type(BRIDGE)
    press(panel, "2. Rivers")
    control(panel, "Recipe").value = "line"
    control(panel, "Gaps").value = (4, 5)
    assert text_of(panel).count("<svg") == 2 + 4
    press(panel, "4. Starter")
    teacher.run(WALK)
    assert "fails, as it should" in teacher.reads("verdict")
    press(panel, "Save")
    assert "ready to hand out" in text_of(panel)
    mission = rd.load_course(folder).exercises["mind_b_gaps"]
    assert (mission.title, mission.answer, mission.starter) == ("Mind <b> gaps!", BRIDGE, WALK)
    assert mission.hints == ("Look.", "Ask:\n\n    water_ahead()")
    assert (len(mission.rivers), len(mission.river_set.listed_unseen)) == (5, 1)
    assert hand_out(folder).warnings == ()


def test_a_river_is_drawn_in_the_puzzle_editor_and_changed_there(tmp_path):
    panel = rd.make_mission(write_course(tmp_path, walk=MISSION), "walk")
    press(panel, "2. Rivers", "Draw a river…")
    control(panel, "Start from").value = "first-bridge"
    press(panel, "Use this river", "Remove", "Remove", "Save")
    [river] = rd.load_course(tmp_path).exercises["walk"].rivers
    assert river.puzzle.position == rd.load_puzzle("first-bridge").position
    press(panel, "Change")
    control(panel, "Start from").value = "leapfrog"
    press(panel, "Use this river", "Save")
    [river] = rd.load_course(tmp_path).exercises["walk"].rivers
    assert river.puzzle.position == rd.load_puzzle("leapfrog").position


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_reopening_keeps_comments_and_keys_that_it_has_no_control_for(tmp_path, encoding):
    keys = f"{MISSION}# mine\nMust_Use = ['if']\n[recipe]\ncount = 2\nwidths = [45, 50]\n"
    file = write_course(tmp_path, walk=keys) / "exercises/walk.toml"
    before = tomllib.loads(file.read_text())
    file.write_text(file.read_text(), encoding=encoding)
    panel = rd.make_mission(tmp_path)
    control(panel, "Mission").value = "walk"
    control(panel, "Brief").value = "Say '''this'''\nand \\ that"
    press(panel, "2. Rivers", "Other rivers", "Save")
    assert "# mine" in file.read_text()
    assert tomllib.loads(file.read_text()) == before | {
        "brief": "Say '''this'''\nand \\ that",
        "recipe": before["recipe"] | {"seed": 1},
    }


def test_nothing_is_replaced_or_lost_unasked(tmp_path):
    write_course(tmp_path, walk=MISSION, other=MISSION)
    before, panel = contents(tmp_path), rd.make_mission(tmp_path)
    control(panel, "Title").value = "Walk"
    add_river(panel, "H=o=G")
    press(panel, "Save", "Cancel")
    control(panel, "Mission").value = "other"
    press(panel, "Cancel", "Save")
    assert contents(tmp_path) == before
    press(panel, "Replace it")
    assert rd.load_course(tmp_path).exercises["walk"].title == "Walk"
    with (tmp_path / "exercises/walk.toml").open("a") as file:
        file.write("# by hand")
    press(panel, "Save")
    assert "changed since you opened it" in text_of(panel)


def test_text_that_arrives_late_never_lands_in_another_mission(tmp_path):
    panel = rd.make_mission(write_course(tmp_path, walk=MISSION, other=MISSION), "walk")
    press(panel, "3. Answer")
    late = Pupil(panel).message(text="jump()")
    control(panel, "Mission").value = "other"
    Pupil(panel).deliver(late)
    assert Pupil(panel).text == BRIDGE


def test_it_refuses_a_copy_and_an_unknown_name(tmp_path):
    folder = write_course(tmp_path / "own", walk=MISSION)
    with pytest.raises(rd.RiverError, match="is a pupils' copy"):
        rd.make_mission(hand_out(folder).path)
    with pytest.raises(rd.RiverError, match="Did you mean"):
        rd.make_mission(folder, "wakl")


def test_running_the_cell_again_keeps_what_is_not_saved(tmp_path):
    panel = rd.make_mission(tmp_path)
    control(panel, "Title").value = "Half done"
    panel.close()
    assert control(rd.make_mission(tmp_path), "Title").value == "Half done"
