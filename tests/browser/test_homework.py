"""Homework in JupyterLab: the teacher's notebook, and then the copy that it writes."""

import shutil

from playwright.sync_api import expect

import rd_widgets as rd
from rd_widgets.drawing.scene import TALLEST_ASPECT, bounds
from rd_widgets.learning.notebook_folder import hand_out
from rd_widgets.learning.work.places import FILE_NAME
from rd_widgets.widgets.sandbox import puzzle_edits
from tests.browser.lab import Panel
from tests.browser.maker import Maker
from tests.browser.test_missions import Mission
from tests.teaching.authoring.folders import BRIDGE


def test_a_mission_goes_from_the_maker_to_a_pupil(open_notebook, server):
    hand_out(school := server.root / "school", teacher=True)
    teacher = open_notebook(path="school/teacher/Homework.ipynb")
    panel, maker = teacher.panel(), Maker(teacher.page)
    maker.start("Mission")
    maker.fill("Words", {"Title": "Two rivers"})
    maker.fill("Rivers", {"River": "H=o-o=G"})
    maker.press("Add a river", "Draw…")
    editor = Panel(panel.root.locator(".rd-panel"))
    view = bounds(puzzle_edits.blank().position.board).grown(25).widened(TALLEST_ASPECT)
    editor.says("add an island")
    for point in [(105, 130), (160, 130), (215, 130)]:
        editor.click_at(view, *point)
    editor.press("Play", "A", "B", "C")
    panel.press("Use this drawing")
    maker.has_pictures(2)
    maker.fill("Answer", {"Your answer": BRIDGE})
    maker.press("Save")
    maker.says("ready to hand out")
    teacher.run_all()
    expect(teacher.page.get_by_text("Wrote homework.html")).to_be_visible()

    shutil.unpack_archive(school / "teacher/homework-pupils.zip", server.root)
    (server.root / "homework-pupils").rename(mine := server.root / "mine")
    mission = Mission(open_notebook(path="mine/Welcome.ipynb").panel().root)
    mission.root.locator(".rd-stop").click()
    mission.write(BRIDGE)
    mission.press("▶ Run")
    expect(mission.verdict).to_contain_text("works on all 2 rivers")
    expect(mission.root.locator(".rd-dot")).to_have_text("✓")
    assert rd.load_course(mine).progress_key("two_rivers") in (mine / FILE_NAME).read_text()
