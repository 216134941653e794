"""Computers that pupils shared under earlier releases. All work opens, for the pupil who did it.

In `shared-computer-2` somebody with no name, Pupil One, Pupil Two, Zoë Ñandú, Pupil One and Pupil
Two took turns at lesson 6. Pupil One also worked in lesson 4, which nobody has opened since.
"""

import json
import shutil

import pytest

import rd_widgets as rd
from rd_widgets.hosting.shared_computer.pupils import pupils_in
from rd_widgets.hosting.shared_computer.set_aside import move_into_folders
from rd_widgets.learning.notebook_folder import hand_out
from rd_widgets.learning.work.autosaves import Autosaves
from rd_widgets.learning.work.formats import read_progress
from rd_widgets.learning.work.places import FILE_NAME, current_store
from rd_widgets.learning.work.record import Progress
from rd_widgets.learning.work.store import Store
from rd_widgets.widgets.parts.saved_files import GAMES, PUZZLES, autosaved
from rd_widgets.widgets.work.computers import FolderComputer
from tests.samples import SAMPLES
from tests.teaching.authoring.folders import code_of, contents

FUNCTIONS, LOOPS = "lessons/06-functions.ipynb", "lessons/04-loops.ipynb"
NOTES = ("One's first", "One's second", "Two's first", "Two's second", "Zoë's", "Zoë never ran")


@pytest.fixture
def copy_of(tmp_path):
    def copy(sample):
        top = shutil.copytree(SAMPLES / sample, tmp_path / "top")
        if not (top / "course.toml").exists():
            hand_out(top)
        return top

    return copy


@pytest.fixture
def open_notebook(monkeypatch):
    """Returns the computer, and what it has told the page."""

    def open(path):
        monkeypatch.chdir(path.parent)
        computer = FolderComputer(current_store(), (sent := []).append)
        computer.meet({"names": [], "notebook": path.name})
        return computer, sent

    return open


def folders(top):
    return {each.identity.name: each.folder for each in pupils_in(top)}


def notes_in(*notebooks):
    code = "".join(cell for notebook in notebooks for cell in code_of(notebook))
    return [note for note in NOTES if note in code]


@pytest.mark.parametrize("sample", ["shared-computer-1", "shared-computer-2", "shared-copy-1"])
def test_each_pupil_has_all_of_their_own_progress_and_nobody_elses(copy_of, open_notebook, sample):
    top, wanted = copy_of(sample), {}
    for file in top.glob(f"{FILE_NAME}*"):
        if file.suffix != ".ipynb":
            old = read_progress(file.read_text("utf-8"))
            wanted[old.name] = old.merge(wanted.get(old.name, Progress()))
    open_notebook(top / "Welcome.ipynb")
    assert {each.identity.name: Store(each.file).progress for each in pupils_in(top)} == wanted
    assert len(wanted) > 1
    assert not list(top.glob("*.earlier-*"))
    before = contents(top)
    open_notebook(top / "Welcome.ipynb")
    assert contents(top) == before


def test_each_pupil_has_their_last_notebook_in_its_place_and_older_ones_beside_it(
    copy_of, open_notebook
):
    open_notebook((top := copy_of("shared-computer-2")) / FUNCTIONS)
    found = {
        name: (notes_in(folder / FUNCTIONS), notes_in(*folder.glob("river-dragons-e*/*.ipynb")))
        for name, folder in folders(top).items()
    }
    assert found == {
        "Pupil Two": (["Two's second"], ["Two's first"]),
        "Pupil One": (["One's second"], ["One's first"]),
        "Zoë Ñandú": (["Zoë's", "Zoë never ran"], []),
        "": ([], []),
    }


def test_a_lesson_that_was_closed_goes_to_its_pupil_and_the_open_page_is_told(
    copy_of, open_notebook
):
    _, sent = open_notebook((top := copy_of("shared-computer-2")) / LOOPS)
    assert sent == [{"replaced": {}}]
    assert "One's" not in (top / LOOPS).read_text("utf-8")
    assert "# One's" in "".join(code_of(folders(top)["Pupil One"] / LOOPS))


def test_a_pupil_who_comes_back_finds_their_notebook_puzzle_and_prediction(copy_of, open_notebook):
    computer, sent = open_notebook((top := copy_of("shared-computer-2")) / FUNCTIONS)
    assert computer.names() == ["Pupil Two", "Pupil One", "Zoë Ñandú"]
    computer.go_to(Progress("Pupil One"))
    [place] = [each["go_to"] for each in sent]
    open_notebook(notebook := (top / "lessons" / place["path"]).resolve())
    assert (notes_in(notebook), place["words"]) == (["One's second"], "")
    assert [each.passed for each in rd.attempts("plank_length")] == [True, False]
    assert [each.text for each in rd.attempts("list_index")] == ["2"]
    assert rd.play("first-bridge").result.solved


def test_no_notebook_makes_jupyter_ask_for_a_kernel(copy_of):
    top = copy_of("shared-computer-2")
    move_into_folders(top)
    notebooks = list(top.glob("river-dragons-pupils/**/*.ipynb"))
    assert notebooks
    assert [path for path in notebooks if "kernelspec" not in path.read_text("utf-8")] == []


def test_work_with_no_name_has_a_folder_in_which_it_can_be_opened(copy_of, open_notebook):
    open_notebook((top := copy_of("shared-computer-2")) / FUNCTIONS)
    welcome = folders(top)[""] / "Welcome.ipynb"
    assert welcome.is_file()
    open_notebook(welcome)
    assert str(rd.play("first-steps").program) == "move A-west"


def test_a_teachers_course_is_moved_too_and_keeps_its_passes(copy_of, open_notebook):
    open_notebook((top := copy_of("shared-copy-1")) / "Lesson-1.ipynb")
    for name, note, passed in (("Pupil One", "# One's", True), ("Pupil Two", "# Two's", False)):
        open_notebook(notebook := folders(top)[name] / "Lesson-1.ipynb")
        [attempt] = rd.attempts("count_wide", course=".")
        assert (attempt.cell in code_of(notebook), note in attempt.cell) == (True, True)
        assert attempt.passed == passed


def test_a_notebook_that_the_owner_got_no_cells_back_for_is_theirs_again(copy_of, open_notebook):
    """Pupil Two came back in another notebook, so lesson 6 still has Pupil One's cells."""
    top = copy_of("shared-computer-2")
    *_, ones_last = sorted(top.glob("*.earlier-*.ipynb"))
    ones_last.replace(top / FUNCTIONS)
    open_notebook(top / "Welcome.ipynb")
    assert notes_in(top / FUNCTIONS) == ["Two's first"]
    assert notes_in(folders(top)["Pupil One"] / FUNCTIONS) == ["One's second"]


def test_a_file_that_cannot_be_read_stays_and_holds_nobody_up(copy_of, open_notebook):
    top = copy_of("shared-computer-2")
    (torn := top / f"{FILE_NAME}.earlier-20260101-000000-0000").write_text("{")
    (top / f"{torn.name}-000000-06-functions.ipynb").write_text("torn")
    for _ in range(2):
        computer, _ = open_notebook(top / FUNCTIONS)
    assert (len(computer.names()), list(top.glob("*.earlier-*"))) == (3, [torn])
    assert list(contents(top).values()).count("torn") == 1


def test_nothing_is_deleted_while_no_folder_can_be_made(copy_of, open_notebook):
    top = copy_of("shared-computer-2")
    (blocker := top / "river-dragons-pupils").write_text("")
    open_notebook(top / FUNCTIONS)
    blocker.unlink()
    open_notebook(top / FUNCTIONS)
    assert notes_in(folders(top)["Pupil One"] / FUNCTIONS) == ["One's second"]
    assert "# One's" in "".join(code_of(folders(top)["Pupil One"] / LOOPS))
    assert len(folders(top)) == 4


def test_a_damaged_notebook_in_a_copy_holds_nobody_up(copy_of, open_notebook):
    top = copy_of("shared-copy-1")
    (top / "Welcome.ipynb").write_text(json.dumps({"cells": 3}))
    computer, sent = open_notebook(top / "Lesson-1.ipynb")
    computer.go_to(Progress("Pupil One"))
    assert "# One's" in "".join(code_of(top / sent[-1]["go_to"]["path"]))


@pytest.mark.parametrize(("kind", "label"), [(GAMES, "Game for "), (PUZZLES, '"Leapfrog')])
def test_an_autosave_is_still_offered(copy_of, open_notebook, kind, label):
    open_notebook((top := copy_of("shared-computer-1")) / "Welcome.ipynb")
    [file] = autosaved(kind, Autosaves(top / FILE_NAME, kind.suffix))
    assert str(file.label).startswith(label)
