import json
import subprocess
import sys
from dataclasses import replace
from unittest.mock import Mock

import pytest
from filelock import FileLock

from rd_widgets import RiverError
from rd_widgets.learning.courses.bundled import default_course
from rd_widgets.learning.work import store as store_module
from rd_widgets.learning.work.record import Progress, PuzzleWork
from rd_widgets.learning.work.store import FILE_NAME, ChangedHandsError, Store, current_store
from tests.rivers import CROSSING

COURSE = default_course()


@pytest.fixture
def path(tmp_path):
    return tmp_path / FILE_NAME


def test_looking_leaves_no_file(path):
    assert Store(path).progress == Progress()
    assert not list(path.parent.iterdir())


def test_notebooks_that_save_at_the_same_moment_lose_nothing(path):
    script = (
        "import sys, pathlib; from rd_widgets.learning.work.store import Store\n"
        "from rd_widgets.learning.courses.model import Course; course = Course('c', 'C', ())\n"
        "store = Store(pathlib.Path(sys.argv[1])); input()\n"
        "for n in range(40): store.save_answer(course, f'{sys.argv[2]}{n}', 'x', passed=False)"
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
    assert aside.name in str(store.warning)
    assert Store(path).work_on(CROSSING).draft == "move"


def test_a_file_that_cannot_be_read_just_now_is_not_taken_for_damaged(path, monkeypatch):
    Store(path).save_draft(CROSSING, "move")
    store = Store(path)
    with monkeypatch.context() as patch:
        patch.setattr(type(path), "open", Mock(side_effect=OSError(5, "Input/output error")))
        store.save_name("Zoë")
    assert "cannot be read" in str(store.warning)
    assert (store.progress.name, store.work_on(CROSSING).draft) == ("Zoë", "move")
    assert not list(path.parent.glob("*.damaged-*"))


def test_a_warning_goes_when_the_file_can_be_read_again(path, monkeypatch):
    (store := Store(path)).save_name("Zoë")
    with monkeypatch.context() as patch:
        patch.setattr(type(path), "open", Mock(side_effect=OSError(13, "Access is denied")))
        store.reload()
    assert store.warning
    store.reload()
    assert not store.warning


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
    path.write_text(newer := json.dumps({"kind": "rd-widgets progress", "format": 3}))
    store = Store(path)
    store.save_draft(CROSSING, "move")
    assert path.read_text() == newer
    assert "Upgrade" in str(store.warning)
    assert store.work_on(CROSSING).draft == "move"


def test_play_goes_on_where_nothing_can_be_written(tmp_path):
    (blocker := tmp_path / "folder").write_text("")  # unlike permissions, this stops root too
    store = Store(blocker / FILE_NAME)
    store.save_draft(CROSSING, "move")
    store.save_name("Zoë")
    assert "Download my work" in str(store.warning)
    blocker.unlink()
    store.save_answer(COURSE, "first", "x", passed=True)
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
    other.reload()
    assert other.progress.puzzles
    one.clear()
    with pytest.raises(ChangedHandsError):
        other.save_draft(CROSSING, "jump")
    assert not other.progress.puzzles
    assert not Store(path).progress.puzzles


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


@pytest.mark.parametrize("mishap", [lambda path: path.write_text("{"), lambda path: path.unlink()])
def test_reading_never_writes(path, mishap):
    store = Store(path)
    store.save_draft(CROSSING, "move")
    mishap(path)
    before = {each: each.read_bytes() for each in path.parent.iterdir()}
    store.reload()
    assert store.work_on(CROSSING).draft == "move"
    assert {each: each.read_bytes() for each in path.parent.iterdir()} == before


def test_nothing_is_written_without_the_lock_and_nothing_is_lost(path, monkeypatch):
    monkeypatch.setattr(store_module, "_LOCK_SECONDS", 0.01)
    one, other = Store(path), Store(path)
    one.save_name("Zoë")
    other.reload()
    with FileLock(path.with_name(f".{path.name}.lock")):
        other.save_draft(CROSSING, "move")
        assert not Store(path).progress.puzzles
        assert "Another notebook" in str(other.warning)
    one.save_answer(COURSE, "one", "x", passed=False)
    other.save_answer(COURSE, "other", "x", passed=False)
    saved = Store(path).progress
    assert (len(saved.puzzles), len(saved.exercises), other.warning) == (1, 2, None)


def test_a_file_too_big_to_read_again_is_never_written(path):
    store = Store(path)
    store.save_answer(COURSE, "big", "#" * 1_500_000, passed=True)
    with pytest.raises(RiverError, match="as big as it can be"):
        store.save_answer(COURSE, "bigger", "#" * 1_500_000, passed=True)
    assert (Store(path).progress, Store(path).warning) == (store.progress, None)


def test_two_courses_keep_an_exercise_of_one_name_apart(path):
    store, other = Store(path), replace(COURSE, id="other")
    store.save_answer(COURSE, "long_walk", "ours", passed=True)
    store.save_answer(other, "long_walk", "theirs", passed=False)
    assert [store.answers_to(each, "long_walk").code for each in (COURSE, other)] == [
        *("ours", "theirs")
    ]
