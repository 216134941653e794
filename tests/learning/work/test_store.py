"""The file that a pupil's notebooks share, and all that can go wrong with it."""

import json
import subprocess
import sys
from dataclasses import replace
from unittest.mock import Mock

import pytest
from filelock import FileLock

from rd_widgets import RiverError
from rd_widgets.learning.courses.bundled import default_course
from rd_widgets.learning.work import progress_file
from rd_widgets.learning.work.exercise_work import editor_of
from rd_widgets.learning.work.formats import PROGRESS_FILE, to_json
from rd_widgets.learning.work.places import FILE_NAME, current_store
from rd_widgets.learning.work.record import Progress
from rd_widgets.learning.work.store import Store
from tests.saved_work import editor_at, latest
from tests.teaching.authoring.folders import contents

COURSE = default_course()

WRITER = """
import sys, pathlib
from rd_widgets.learning.work.editor import Editor
from rd_widgets.learning.work.record import Work
from rd_widgets.learning.work.store import Store
store, me = Store(pathlib.Path(sys.argv[1])), sys.argv[2]
print(flush=True)
input()
for number in range(3):
    for key in ("shared", me):
        Editor(store, Work(key)).run(f"{me} {number}", True, "")
sys.exit(store.warning and str(store.warning))
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / FILE_NAME


def test_looking_leaves_no_file(path):
    assert Store(path).progress == Progress()
    assert not list(path.parent.iterdir())


def test_ten_notebooks_that_save_at_once_to_a_file_that_is_not_there_yet_lose_nothing(tmp_path):
    path, names, pipe = tmp_path / "new" / FILE_NAME, "abcdefghij", subprocess.PIPE
    kernels = [
        subprocess.Popen([sys.executable, "-c", WRITER, path, name], stdin=pipe, stdout=pipe)
        for name in names
    ]
    for kernel in kernels:
        with kernel.stdout:
            kernel.stdout.readline()
    for kernel in kernels:
        with kernel.stdin:
            kernel.stdin.write(b"\n")
    assert [kernel.wait() for kernel in kernels] == [0] * 10
    saved = Store(path).progress
    counts = {key: len(work.passes) for key, work in saved.work.items()}
    assert counts == {"shared": 30} | dict.fromkeys(names, 3)
    assert len(saved.ids) == 1
    assert not list(path.parent.glob("*.part"))


def test_a_notebook_sees_each_change_though_the_size_of_the_file_stays_the_same(path):
    one, other = editor_at("a", Store(path)), Store(path)
    for text in map(str, range(10, 60)):
        one.type(text)
        other.reload()
        assert latest("a", other) == [text]


def test_a_damaged_file_is_set_aside_with_a_message(path):
    path.write_text('{"kind": "rd-widgets progress", "form')
    editor_at("a", store := Store(path)).type("move")
    (aside,) = path.parent.glob("*.damaged-*")
    assert aside.read_text().endswith('"form')
    assert aside.name in str(store.warning)
    assert latest("a", Store(path)) == ["move"]


def test_the_warning_of_damage_goes_when_another_notebook_has_written_a_new_file(path):
    path.write_text("{")
    store = Store(path)
    assert "is damaged" in str(store.warning)
    Store(path).save_name("Zoë")
    store.reload()
    assert (store.progress.name, store.warning) == ("Zoë", None)


def test_a_file_that_cannot_be_read_just_now_is_not_taken_for_damaged(path, monkeypatch):
    editor_at("a", Store(path)).type("move")
    store = Store(path)
    with monkeypatch.context() as patch:
        patch.setattr(type(path), "open", Mock(side_effect=OSError(5, "Input/output error")))
        store.save_name("Zoë")
    assert "cannot be read" in str(store.warning)
    assert (store.progress.name, latest("a", store)) == ("Zoë", ["move"])
    assert not list(path.parent.glob("*.damaged-*"))


def test_a_warning_goes_when_the_file_can_be_read_again(path, monkeypatch):
    store = Store(path)
    Store(path).save_name("Zoë")
    with monkeypatch.context() as patch:
        patch.setattr(type(path), "open", Mock(side_effect=OSError(13, "Access is denied")))
        store.reload()
    assert store.warning
    store.reload()
    assert (store.progress.name, store.warning) == ("Zoë", None)


def test_a_newer_file_is_left_alone(path):
    path.write_text(newer := json.dumps({"kind": "rd-widgets progress", "format": 4}))
    editor_at("a", store := Store(path)).type("move")
    assert path.read_text() == newer
    assert "Upgrade" in str(store.warning)
    assert latest("a", store) == ["move"]


def test_play_goes_on_where_nothing_can_be_written(tmp_path):
    (blocker := tmp_path / "folder").write_text("")  # unlike permissions, this stops root too
    editor_at("a", store := Store(blocker / FILE_NAME)).type("move")
    store.save_name("Zoë")
    assert "Download my work" in str(store.warning)
    blocker.unlink()
    editor_at("b", store).type("jump")
    assert not store.warning
    saved = Store(store.file.path)
    assert (saved.progress.name, latest("a", saved)) == ("Zoë", ["move"])


def test_a_deleted_file_is_written_again_whole(path):
    editor_at("a", store := Store(path)).type("move")
    path.unlink()
    store.save_name("Zoë")
    assert latest("a", Store(path)) == ["move"]


def test_an_old_file_that_is_copied_over_the_new_one_takes_nothing_from_an_open_notebook(path):
    (editor := editor_at("a", store := Store(path))).run("first", False, "")
    old = path.read_bytes()
    editor.run("second", True, "")
    path.write_bytes(old)
    store.save_name("Zoë")
    assert latest("a", Store(path)) == ["second"]


def test_all_of_a_course_folder_shares_one_file(tmp_path, monkeypatch):
    monkeypatch.delenv("RD_WIDGETS_PROGRESS")
    (tmp_path / "Welcome.ipynb").touch()
    (tmp_path / "lessons").mkdir()
    monkeypatch.chdir(tmp_path / "lessons")
    assert current_store().file.path == tmp_path / FILE_NAME


@pytest.mark.parametrize("mishap", [lambda path: path.write_text("{"), lambda path: path.unlink()])
def test_reading_never_writes(path, mishap):
    editor_at("a", store := Store(path)).type("move")
    mishap(path)
    before = contents(path.parent)
    store.reload()
    assert latest("a", store) == ["move"]
    assert contents(path.parent) == before


def test_nothing_is_written_without_the_lock_and_nothing_is_lost(path, monkeypatch):
    monkeypatch.setattr(progress_file, "_LOCK_SECONDS", 0.01)
    one, other = Store(path), Store(path)
    one.save_name("Zoë")
    with FileLock(path.with_name(f".{path.name}.lock")):
        editor_at("a", other).type("move")
        assert not Store(path).progress.has_work
        assert "Another notebook" in str(other.warning)
    editor_at("b", one).type("x")
    editor_at("c", other).type("x")
    assert (sorted(Store(path).progress.work), other.warning) == (["a", "b", "c"], None)


def test_a_file_too_big_to_read_again_is_never_written(path):
    store, text = Store(path), "#" * (PROGRESS_FILE.limit // 2)
    editor_at("big", store).run(text, True, "")
    with pytest.raises(RiverError, match="as big as it can be"):
        editor_at("bigger", store).run(text, True, "")
    assert path.read_text() == to_json(store.progress)
    assert (list(store.progress.work), Store(path).warning) == (["big"], None)


def test_work_that_is_held_reaches_the_file_only_when_it_is_released(path):
    (store := Store(path)).save_name("Zoë")
    store.is_held = True
    editor_at("a", store).type("move")
    assert not Store(path).progress.has_work
    store.release()
    assert latest("a", Store(path)) == ["move"]


def test_a_name_that_is_replaced_stays_on_record_and_an_old_file_does_not_bring_it_back(path):
    (store := Store(path)).save_name("Pupil Two")
    old = store.progress
    store.save_name("Pupil One")
    store.merge(old)
    assert (store.progress.name, store.progress.former_names) == ("Pupil One", {"Pupil Two"})


def test_two_courses_keep_an_exercise_of_one_name_apart(path):
    store, other, walk = Store(path), replace(COURSE, id="other"), COURSE.exercise("long_walk")
    editor_of(store, COURSE, walk).type("ours")
    editor_of(store, other, walk).type("theirs")
    assert [editor_of(store, each, walk).text for each in (COURSE, other)] == ["ours", "theirs"]
