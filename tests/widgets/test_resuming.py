"""The picker reopens where the player stopped, which it knows from their saved work."""

import asyncio
import json

import pytest

import rd_widgets as rd
from rd_widgets.common.files import bundled_folder
from rd_widgets.common.notebook_files import cells_of
from rd_widgets.learning.work import places
from rd_widgets.learning.work.store import Store
from rd_widgets.widgets.puzzles.panel import PuzzlePanel
from tests.samples import sample
from tests.widgets.driving import control, press, settled

CELLS = cells_of(json.loads((bundled_folder("notebooks") / "Welcome.ipynb").read_bytes()))
FIRST, LIST = [code.splitlines()[-1] for kind, code in CELLS if kind == "code" and "play(" in code]


def after_a_restart(call):
    places._stores.clear()
    return eval(call, {"rd": rd})


def test_a_new_player_begins_at_the_first_bridge_or_at_the_list():
    assert after_a_restart(FIRST)._open.puzzle.name == "first-bridge"
    assert rd.play()._open is None


@pytest.mark.parametrize("call", [FIRST, "rd.play()"])
def test_it_reopens_at_the_puzzle_that_was_last_worked_on(call):
    for name, program in (("duck", "move"), ("swap", "move"), ("duck", "move2")):
        rd.play(name).program = program
    picker = after_a_restart(call)
    assert (picker._open.puzzle.name, str(picker.program)) == ("duck", "move2")
    press(picker, "Next puzzle ›")
    assert picker._open.puzzle.name == "hold-still"


def test_the_list_opens_at_that_chapter_and_start_alone_is_obeyed():
    rd.play("duck").program = "move"
    assert control(after_a_restart(LIST), f"{rd.load_puzzle('duck').title}\nbegun")
    assert rd.play(start="swap")._open.puzzle.name == "swap"
    assert rd.play("building", resume=True)._open is None
    with pytest.raises(rd.RiverError, match="only with a list of puzzles"):
        rd.play("duck", resume=True)


@pytest.mark.parametrize(
    ("meanwhile", "opened"),
    [
        (lambda picker: None, "duck"),
        (lambda picker: press(picker, "Position"), "first-bridge"),
        (lambda picker: press(rd.play("swap"), "move"), "first-bridge"),
    ],
)
def test_work_that_the_browser_brings_later_interrupts_nobody(meanwhile, opened, tmp_path):
    elsewhere = Store(tmp_path / "elsewhere.json")
    PuzzlePanel(rd.load_puzzle("duck"), elsewhere).program = "move"

    async def arrives():
        picker = after_a_restart(FIRST)
        meanwhile(picker)
        places.current_store().merge(elsewhere.progress)
        await settled()
        return picker._open.puzzle.name

    assert asyncio.run(arrives()) == opened


@pytest.mark.parametrize("name", ["progress-1.json", "progress-2.json"])
def test_work_from_earlier_releases_is_reopened(name, progress_file, tmp_path):
    progress_file.parent.mkdir()
    progress_file.write_text(sample(name), encoding="utf-8")
    (tmp_path / "leapfrog.toml").write_text(sample("puzzle-1.toml"), encoding="utf-8")
    assert str(rd.play(tmp_path, resume=True).program) == "move A-west"
