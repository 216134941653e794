"""What a pupil's computer holds besides one progress file still opens."""

import json
import shutil

import pytest

import rd_widgets as rd
from rd_widgets.learning.courses.bundled import default_course
from rd_widgets.learning.work.autosaves import Autosaves
from rd_widgets.learning.work.formats import read_progress
from rd_widgets.learning.work.record import Progress
from rd_widgets.learning.work.store import FILE_NAME, Store
from rd_widgets.teaching.marking.reading import read_hand_ins
from rd_widgets.widgets.parts.saved_files import GAMES, PUZZLES, autosaved
from rd_widgets.widgets.work.notebook_link import NotebookLink
from tests.samples import SAMPLES, sample
from tests.teaching.marking.hand_ins import write

COURSE = default_course()

PUZZLE = rd.load_puzzle(SAMPLES / "puzzle-1.toml")
RIGHT = "def plank_length(number):\n    return 30 + 10 * number"


@pytest.fixture
def shared(tmp_path):
    return Store(shutil.copytree(SAMPLES / "shared-computer-1", tmp_path / "folder") / FILE_NAME)


def test_progress_keeps_its_hints_warnings_and_former_names():
    progress = read_progress(sample("progress-2-with-hints.json"))
    work = progress.puzzles[PUZZLE.fingerprint]
    assert work.given_cards == ("1.1 move A-west",)
    assert work.hint_texts == {"2": "Start with move A-west."}
    assert rd.load_puzzle(work.share_code) == PUZZLE
    assert progress.exercises["second-python/plank_length"].passed_with_warning
    assert (progress.former_names, len(progress.ids)) == ({"Pupil Zero"}, 2)


def test_an_earlier_pupil_gets_their_progress_and_cells_back(shared):
    assert (shared.progress.name, shared.progress.has_work) == ("Pupil Two", False)
    shared.hand_over(Progress("Pupil One"))
    assert shared.work_on(PUZZLE).draft == "move A-west"
    [cell] = shared.earlier.cells_of(shared.progress, "lessons/06-functions.ipynb")
    assert cell["source"].startswith(RIGHT)


@pytest.mark.parametrize(("kind", "label"), [(GAMES, "Game for "), (PUZZLES, '"Leapfrog')])
def test_an_autosave_is_offered(shared, kind, label):
    [file] = autosaved(kind, Autosaves(shared.path, kind.suffix))
    assert str(file.label).startswith(label)


@pytest.mark.parametrize("lost", ["metadata", "outputs"])
def test_either_stamp_of_a_notebook_gives_its_owner_and_its_pass(tmp_path, lost):
    notebook = json.loads(sample("stamped-notebook-1.ipynb"))
    for holder in (notebook, *notebook["cells"]):
        holder.pop(lost, None)
    [file] = read_hand_ins(write(tmp_path, {"a.ipynb": json.dumps(notebook)}), COURSE)
    assert (file.progress.name, file.progress.former_names) == ("Pupil One", {"Pupil Zero"})
    assert list(file.answers) == ["plank_length"]  # and not the unclaimed cell's
    assert file.answers["plank_length"][0] == RIGHT


def test_the_next_pupils_cells_are_made_from_a_notebooks_first_cells(shared):
    notebook, sent = json.loads(sample("stamped-notebook-1.ipynb")), []
    del notebook["cells"][1]
    link = NotebookLink(shared)
    link.send = sent.append
    link._handle_custom_msg(
        notebook | {"id": 1, "path": "a.ipynb", "edited": [], "request": {}}, []
    )
    *kept, exercise = sent[-1]["cells"]
    assert kept == notebook["metadata"]["rd_widgets_first_cells"]["cells"][:2]
    assert COURSE.is_starter(exercise["source"])
