"""Limits on a whole marking. They are lowered here, so that the folders can be small."""

from pathlib import Path

import pytest

import rd_widgets as rd
from rd_widgets.teaching.marking import class_limits, handed_files, marker, matching, reading
from rd_widgets.teaching.marking.roster import RosterEntry
from tests.small_course import WALK
from tests.teaching.marking.hand_ins import write, zipped
from tests.teaching.marking.homework import grade, work

pytestmark = pytest.mark.usefixtures("in_scratch")

CLASS = {f"{number}.json": work(f"Pupil {number}", walk=WALK) for number in range(3)}
LIBRARY = {f"Pupil 1/venv/{number}.txt": "" for number in range(9)}


@pytest.mark.parametrize("files", [CLASS | LIBRARY, {"9A.zip": zipped(CLASS | LIBRARY)}])
def test_too_many_files_are_refused_with_where_they_lie(monkeypatch, files):
    monkeypatch.setattr(class_limits, "MOST_FILES", 11)
    with pytest.raises(rd.RiverError, match=r"over 11 files.*Pupil 1/venv\."):
        grade(files)
    monkeypatch.setattr(class_limits, "MOST_FILES", 12)
    assert sum(bool(row.marks[0].passed) for row in grade({}).rows) == 3


def test_too_many_pupils_are_refused(monkeypatch):
    monkeypatch.setattr(class_limits, "MOST_ROWS", 2)
    with pytest.raises(rd.RiverError, match=r"over 2 separate hand-ins.*one class at a time"):
        grade(CLASS)


def test_too_much_work_in_all_is_refused(monkeypatch):
    monkeypatch.setattr(reading, "MOST_WORK", 20_000)
    with pytest.raises(rd.RiverError, match=r"too much here.*big\.json"):
        grade(CLASS | {"big.json": work("Big", why="x" * 20_000)})


def test_a_zip_that_unpacks_to_too_much_is_refused(monkeypatch):
    monkeypatch.setattr(handed_files, "_ALWAYS_UNPACKED_IN_ALL", 0)
    write(Path(), {"in.zip": zipped(CLASS | {"big.txt": " " * 1_000_000})})
    with pytest.raises(rd.RiverError, match=r"too much here.*big\.txt"):
        rd.grade("in.zip", progress=False)


def test_versions_that_were_not_tried_get_a_note(monkeypatch):
    monkeypatch.setattr(marker, "_MOST_VERSIONS", 2)
    [row] = grade({f"{n}.json": work("Ada", walk=f"x = {n}") for n in range(3)}).rows
    assert any('over 2 versions of "Walk"' in note for note in row.notes)


def test_a_whole_year_that_began_from_one_file_is_not_listed_in_each_row():
    rows = grade({f"Pupil {n}/a.json": work("", "one id", why="So.") for n in range(41)}).rows
    assert len(rows) == 41
    assert all(len(row.notes) == 1 and "many other pupils" in row.notes[0] for row in rows)


def test_near_names_are_found_without_comparing_everybody(monkeypatch):
    compared, likeness = [], matching._likeness
    monkeypatch.setattr(matching, "_likeness", lambda *two: compared.append(two) or likeness(*two))
    names = [f"Ann Smith{number}" for number in range(1000)] + ["Ann Smythe-Okoro", "李 小龍"]
    roster = matching.RosterIndex([RosterEntry(name) for name in names])
    assert roster.near(["Anne Smyth-Okoro"])[0].name == "Ann Smythe-Okoro"
    assert roster.near(["李 小竜"])[0].name == "李 小龍"
    assert len(compared) <= 20
