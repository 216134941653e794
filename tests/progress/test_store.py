import json
import subprocess
import sys
from unittest.mock import Mock

import pytest

from rd_widgets.progress.record import Progress, PuzzleWork
from rd_widgets.progress.store import FILE_NAME, Store, current_store
from tests.rivers import CROSSING


@pytest.fixture
def path(tmp_path):
    return tmp_path / FILE_NAME


def test_looking_leaves_no_file(path):
    assert Store(path).progress == Progress()
    assert not list(path.parent.iterdir())


def test_notebooks_that_save_at_the_same_moment_lose_nothing(path):
    script = (
        "import sys, pathlib; from rd_widgets.progress.store import Store\n"
        "store = Store(pathlib.Path(sys.argv[1])); input()\n"
        "for n in range(40): store.save_exercise(f'{sys.argv[2]}{n}', 'x', passed=False)"
    )
    kernels = [
        subprocess.Popen([sys.executable, "-c", script, path, name], stdin=subprocess.PIPE)
        for name in "ab"
    ]
    for kernel in kernels:
        kernel.stdin.write(b"\n")
        kernel.stdin.close()
    assert [kernel.wait() for kernel in kernels] == [0, 0]
    assert len(Store(path).progress.exercises) == 80


def test_a_damaged_file_is_set_aside_with_a_message(path):
    path.write_text('{"kind": "rd-widgets progress", "form')
    store = Store(path)
    store.save_draft(CROSSING, "move")
    (aside,) = path.parent.glob("*.damaged-*")
    assert aside.read_text().endswith('"form')
    assert aside.name in store.warning
    assert Store(path).work_on(CROSSING).draft == "move"


def test_a_file_that_cannot_be_read_just_now_is_not_taken_for_damaged(path, monkeypatch):
    Store(path).save_draft(CROSSING, "move")
    store = Store(path)
    with monkeypatch.context() as patch:
        patch.setattr(type(path), "open", Mock(side_effect=OSError(5, "Input/output error")))
        store.save_name("Zoë")
    assert "cannot be read" in store.warning
    assert (store.progress.name, store.work_on(CROSSING).draft) == ("Zoë", "move")
    assert not list(path.parent.glob("*.damaged-*"))


def test_handing_over_keeps_the_last_pupils_work_until_all_is_cleared(path):
    store = Store(path)
    store.save_draft(CROSSING, "move")
    store.hand_over(Progress("Next"))
    assert (store.progress.name, store.progress.puzzles) == ("Next", {})
    (earlier,) = path.parent.glob("*.earlier-*")
    assert Store(earlier).work_on(CROSSING).draft == "move"
    store.clear()
    assert not earlier.exists()


def test_a_newer_file_is_left_alone(path):
    path.write_text(newer := json.dumps({"kind": "rd-widgets progress", "format": 2}))
    store = Store(path)
    store.save_draft(CROSSING, "move")
    assert path.read_text() == newer
    assert "Upgrade" in store.warning
    assert store.work_on(CROSSING).draft == "move"


def test_play_goes_on_where_nothing_can_be_written(tmp_path):
    (blocker := tmp_path / "folder").write_text("")  # unlike permissions, this stops root too
    store = Store(blocker / FILE_NAME)
    store.save_draft(CROSSING, "move")
    store.save_name("Zoë")
    assert "Download my work" in store.warning
    blocker.unlink()
    store.save_exercise("first", "x", passed=True)
    assert not store.warning
    saved = Store(store.path)
    assert (saved.progress.name, saved.work_on(CROSSING).draft) == ("Zoë", "move")


def test_a_deleted_file_is_written_again_whole(path):
    store = Store(path)
    store.save_draft(CROSSING, "move")
    path.unlink()
    store.save_name("Zoë")
    assert Store(path).work_on(CROSSING).draft == "move"


def test_clearing_reaches_other_notebooks(path):
    one, other = Store(path), Store(path)
    one.save_draft(CROSSING, "move")
    assert other.progress.puzzles
    one.clear()
    other.save_name("Next")
    assert not one.progress.puzzles


def test_a_new_draft_beats_one_from_a_fast_clock(path):
    Store(path).merge(Progress(puzzles={CROSSING.fingerprint: PuzzleWork(drafted_at=4e9)}))
    store = Store(path)
    store.save_draft(CROSSING, "jump")
    assert store.work_on(CROSSING).draft == "jump"


def test_all_of_a_course_folder_shares_one_file(tmp_path, monkeypatch):
    monkeypatch.delenv("RD_WIDGETS_PROGRESS")
    (tmp_path / "Welcome.ipynb").touch()
    (tmp_path / "lessons").mkdir()
    monkeypatch.chdir(tmp_path / "lessons")
    assert current_store().path == tmp_path / FILE_NAME
