"""A pupil may hand in the whole folder that `rd-widgets lab` made."""

import pytest

import rd_widgets as rd
from rd_widgets.learning.notebook_folder import hand_out
from tests.teaching.marking.hand_ins import progress, write

ANSWER = "def plank_length(number):\n    return 30 + 10 * number"


@pytest.mark.parametrize(("place", "teacher"), [(".", False), ("Pupil One/river-dragons", True)])
def test_nothing_that_came_with_it_gets_a_row_or_a_note(tmp_path, place, teacher):
    folder = tmp_path / "hand-ins" / place
    hand_out(folder, teacher=teacher)
    write(folder, {"river-dragons-progress.json": progress("Pupil One", plank_length=ANSWER)})
    marks = rd.grade(tmp_path / "hand-ins", progress=False)
    assert [(row.name, row.notes) for row in marks.rows] == [("Pupil One", [])]
    assert marks.mark("Pupil One", "plank_length").passed
