"""A teacher marks the whole folder of a computer that pupils shared."""

import rd_widgets as rd
from rd_widgets.hosting.shared_computer.notebooks import hand_notebooks_to
from rd_widgets.hosting.shared_computer.pupils import give_folder
from rd_widgets.learning.notebook_folder import hand_out
from rd_widgets.learning.work.formats import read_progress
from rd_widgets.learning.work.places import CLEAR_MARK, FILE_NAME
from tests.teaching.marking.homework import work


def test_each_pupil_has_one_row_and_no_note(tmp_path, monkeypatch):
    monkeypatch.delenv("RD_WIDGETS_PROGRESS")
    hand_out(top := tmp_path / "computer")
    (top / CLEAR_MARK).write_text("1")
    files = [work(f"Pupil {n}", course="second-python", long_walk=f"# {n}") for n in range(3)]
    (top / FILE_NAME).write_text(files[0])
    for text in files[1:]:
        hand_notebooks_to(give_folder(top, read_progress(text)).folder, top)
    rows = rd.grade(top, lesson=4, progress=False).rows
    assert {row.name: row.notes for row in rows} == {f"Pupil {n}": [] for n in range(3)}
