"""A notebook says whose it is and what passed in it, as it has in every release."""

import json

import pytest

import rd_widgets as rd
from rd_widgets.learning.work.places import current_store
from rd_widgets.learning.work.stamps import STAMP, stamped_owner, stamped_passes
from tests.learning.answers.shell import FIRST_CELL, session
from tests.samples import sample

RIGHT = "def plank_length(number):\n    return 30 + 10 * number"


@pytest.mark.parametrize("lost", ["metadata", "outputs"])
def test_either_stamp_of_an_older_notebook_gives_its_owner_and_its_pass(tmp_path, lost):
    notebook = json.loads(sample("stamped-notebook-1.ipynb"))
    for holder in (notebook, *notebook["cells"]):
        holder.pop(lost, None)
    (tmp_path / "a.ipynb").write_text(json.dumps(notebook))
    book = rd.grade(tmp_path, progress=False)
    [row] = book.rows
    assert (row.name, book.mark(row.name, "plank_length").passed) == ("Pupil One", True)
    assert any("Pupil Zero" in note for note in row.notes)
    assert sum(mark.passed is not None for mark in row.marks) == 1  # not the unclaimed cell


def test_a_check_is_stamped_with_its_owner_and_the_last_pass():
    current_store().save_name("Pupil One")
    with session() as notebook:
        notebook.run(FIRST_CELL, RIGHT, 'rd.check("plank_length")')
        notebook.run('plank_length = 0\nrd.check("plank_length")')
    stamp = notebook.cells[-1]["outputs"][0]["metadata"][STAMP]
    assert stamped_owner(stamp).ids == current_store().progress.ids
    assert stamped_passes(stamp) == {"second-python/plank_length": RIGHT}


@pytest.mark.parametrize(
    "junk", [None, 3, "x", [3], {"owner": 3}, {"owner": {"name": 1, "ids": []}, "passed": {"a": 1}}]
)
def test_metadata_may_hold_anything(junk):
    assert (stamped_owner(junk), stamped_passes(junk)) == (None, {})
