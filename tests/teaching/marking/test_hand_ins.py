"""Which files are read, and whose they are."""

import os
import random
from functools import reduce

import pytest

from rd_widgets.common.errors import RiverError
from rd_widgets.learning.courses.bundled import default_course
from rd_widgets.learning.work.formats import read_progress, to_code
from rd_widgets.teaching.marking import handed_files, reading
from rd_widgets.teaching.marking.hand_ins import ids_of
from rd_widgets.teaching.marking.pupils import find_pupils
from rd_widgets.teaching.marking.roster import RosterEntry
from tests.teaching.marking.hand_ins import notebook, progress, write, zipped

COURSE = default_course()

BOOK = notebook("total_width = 1")
OTHER_BOOK = notebook("total_width = 2")
LATER_BOOK = notebook("def long_walk(view): return []")


def read_hand_ins(source):
    return reading.read_hand_ins(source, COURSE)


def saved(name, named_at, **code):
    return progress(name, named_at, **(code or {"total_width": f"total_width = {named_at}"}))


@pytest.fixture
def rows(tmp_path):
    """Each row's name, with how many files it has and whether it has a note."""

    def of(files):
        pupils = find_pupils(read_hand_ins(write(tmp_path, files)))
        return {pupil.name: (len(pupil.hand_ins), bool(pupil.notes)) for pupil in pupils}

    return of


def test_a_file_is_known_by_what_it_holds(tmp_path):
    work = saved("pupil 1", 1)
    code = to_code(read_progress(work))
    files = {
        "a.json": f"```json\n{BOOK}\n```",
        "b.ipynb.txt": BOOK.encode("utf-16"),
        "c.py": "total_width = 1",
    }
    files |= {"d.ipynb": work, "e.txt": code.lower(), "f.html": f"<p>Here it is: {code}</p>"}
    read = list(read_hand_ins(write(tmp_path, files)))
    assert [file.answers for file in read[:3]] == [{"total_width": ("total_width = 1",)}] * 3
    assert [file.progress for file in read[3:]] == [read_progress(work)] * 3


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("a.ipynb", BOOK[:40], "This notebook is damaged"),
        ("a.ipynb", '{"cells": [3]}', "This notebook is damaged"),
        ("a.ipynb", "", "This file is empty."),
        ("a.ipynb", notebook("x = 1\n" * 2001), "over 2000 statements"),
        ("a.ipynb", notebook("x" * 300_000), "over the limit of 256 KB"),
        ("a.json", saved("pupil 1", 1)[:90], "This progress file is damaged"),
        ("a.pdf", b"%PDF\0\x81\0\0", "not a notebook, a progress file or a progress code"),
        ("a.py", "print(1)", "no answer to any exercise"),
        ("a.docx", b"PK\3\4", "cannot be opened"),
        ("a.zip", zipped({}), "This file is empty."),
        ("a.zip", reduce(lambda z, _: zipped({"a.zip": z}), range(5), b""), "too many other zips"),
        ("teacher/04-loops.ipynb", LATER_BOOK, "model answers"),
        ("a.zip", zipped({"a.ipynb": BOOK})[:-30], "This zip file is damaged"),
    ],
    ids=lambda value: value if len(value) < 60 and isinstance(value, str) else "",
)
def test_a_broken_file_has_its_reason(tmp_path, name, content, problem):
    [file] = read_hand_ins(write(tmp_path, {name: content}))
    assert problem in str(file.problem)


def test_litter_is_ignored(rows):
    litter = [".DS_Store", "a/.ipynb_checkpoints/a.ipynb", "__MACOSX/a", "Thumbs.db", ".git/HEAD"]
    assert rows(dict.fromkeys(litter, BOOK)) == {}


def test_a_zip_of_zips_is_read_without_unpacking_anything(tmp_path):
    inner = zipped({"lessons\\lesson3.ipynb": BOOK, "../../up.json": saved("élève 1", 1)})
    write(tmp_path, {"class.zip": zipped({"élève 1.zip": inner, "élève 2/a.ipynb": BOOK})})
    pupils = find_pupils(read_hand_ins(tmp_path / "class.zip"))
    assert [(p.name, len(p.hand_ins)) for p in pupils] == [("élève 1", 2), ("élève 2", 1)]
    assert [path.name for path in tmp_path.iterdir()] == ["class.zip"]


def test_a_bad_or_huge_member_costs_only_itself(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "MAX_BYTES", 2048)
    packed = bytearray(zipped({"a.ipynb": BOOK, "b.ipynb": BOOK + " " * 5000, "c.ipynb": BOOK}))
    packed[50] ^= 0xFF
    a, b, c = read_hand_ins(write(tmp_path, {"all.zip": packed}) / "all.zip")
    assert ("cannot be opened" in str(a.problem), "over the limit" in str(b.problem)) == (
        True,
        True,
    )
    assert c.answers


@pytest.mark.parametrize(
    ("limit", "files", "problem"),
    [
        ("_MOST_MEMBERS", {"a.zip": zipped({"a": BOOK, "b": BOOK})}, "too_many_members"),
        ("_LARGEST_FILE", {"a.zip": zipped({"a": BOOK})}, "too_big"),
        ("_LARGEST_FILE", {"a": BOOK}, "too_big"),
    ],
)
def test_what_is_past_a_limit_is_not_read(tmp_path, monkeypatch, limit, files, problem):
    monkeypatch.setattr(handed_files, limit, 1)
    [file] = read_hand_ins(write(tmp_path, files))
    assert file.problem.id == f"hand_in.{problem}"


def test_a_missing_folder_says_so(tmp_path):
    with pytest.raises(RiverError, match="no folder or zip file"):
        list(read_hand_ins(tmp_path / "gone"))


@pytest.mark.parametrize(
    ("pattern", "name"),
    [
        ("pupil {n}_40{n}_assignsubmission_file_/{file}", "pupil {n}"),
        ("pupil {n}_40{n}_assignsubmission_file_{file}", "pupil {n}"),
        ("pupil{n}_LATE_40{n}_99887_{file}", "pupil{n}"),
        ("Loops_pupil{n}_attempt_2026-01-05-09-30-00_{file}", "pupil{n}"),
        ("Submitted files/pupil {n}/Loops/Version 1/{file}", "pupil {n}"),
        ("9A/pupil {n}/lessons/{file}", "pupil {n}"),
    ],
    ids=["Moodle", "Moodle flat", "Canvas", "Blackboard", "Teams", "folders"],
)
def test_a_platform_or_a_folder_says_whose_files_they_are(rows, pattern, name):
    files = {}
    for n in (1, 2):
        files[pattern.format(n=n, file="lesson3 (1).ipynb")] = BOOK
        files[pattern.format(n=n, file="river-dragons-progress.json")] = saved("", 0)
    assert rows(files) == {name.format(n=n): (2, False) for n in (1, 2)}


def test_two_downloads_of_one_pupils_progress_make_one_row(rows):
    first, second = saved("pupil 1", 5), saved("pupil 1", 5, total_width="total_width = 9")
    assert rows({"a.json": first, "monday/a (1).json": second, "monday/b.json": saved("x", 1)}) == {
        "pupil 1": (2, False),
        "x": (1, False),
    }


def test_files_that_share_only_a_name_make_one_row_with_a_note(rows):
    files = {"a.json": saved("Pupil One", 1), "03-variables - one, pupil (2).ipynb": BOOK}
    files |= {"pupil_one.ipynb": LATER_BOOK}
    assert rows(files) == {"Pupil One": (3, True)}


@pytest.mark.parametrize("folder", ["", "9A/"])
def test_two_pupils_of_one_name_keep_a_row_each(rows, folder):
    files = {f"{folder}a.json": saved("pupil", 1), f"{folder}a (1).json": saved("pupil", 2)}
    assert rows(files) == {"pupil #1": (1, True), "pupil #2": (1, True)}


def test_two_pupils_of_one_name_on_a_platform_keep_a_row_each(rows):
    files = {f"pupil_{n}_assignsubmission_file_/a.ipynb": BOOK for n in (1, 2)}
    assert list(rows(files)) == ["pupil #1", "pupil #2"]


@pytest.mark.parametrize("folder", ["", "9A/"])
@pytest.mark.parametrize("book", [BOOK, notebook()], ids=["answers", "none"])
def test_nameless_downloads_are_different_pupils(rows, folder, book):
    names = [f"{folder}lesson3{copy}.ipynb" for copy in ("", " (1)", " (2)")]
    assert rows(dict.fromkeys(names, book)) == dict.fromkeys(names, (1, True))


def test_a_teacher_can_join_any_files(rows):
    files = {f"[pupil 1]/lesson3 ({n}).ipynb": notebook(f"total_width = {n}") for n in range(4)}
    assert rows(files) == {"pupil 1": (4, False)}


def test_a_folder_with_different_names_in_it_is_a_class(rows):
    files = {"9A/pupil 1.ipynb": BOOK, "9A/pupil 2.ipynb": OTHER_BOOK}
    files |= {"9B/a.json": saved("pupil 3", 1), "9B/b.json": saved("pupil 4", 2, long_walk="")}
    assert list(rows(files)) == ["9A/pupil 1", "9A/pupil 2", "pupil 3", "pupil 4"]


@pytest.mark.parametrize(
    "files",
    [
        {"x/lesson3.ipynb": BOOK, "x/lesson3 (1).ipynb": BOOK},
        {"x/progress.json": saved("", 0), "x/progress (1).json": saved("", 0, long_walk="")},
    ],
)
def test_a_folder_that_might_hold_two_pupils_gets_a_note(rows, files):
    assert rows(files | {"y/a.ipynb": BOOK}) == {"x": (2, True), "y": (1, False)}


def test_a_folder_that_holds_everything_is_a_class(rows):
    files = {"x/pupil 1.ipynb": BOOK, "x/pupil 2.ipynb": LATER_BOOK}
    assert rows(files) == {"pupil 1": (1, False), "pupil 2": (1, False)}


def test_somebody_elses_file_is_never_merged_with_theirs(rows):
    work = saved("pupil 1", 1)
    files = {f"pupil {n}_{n}_assignsubmission_file_/a.json": work for n in (1, 2)}
    assert rows(files | {"pupil 3/a.json": work}) == {
        "pupil 1": (1, True),
        "pupil 2": (1, True),
        "pupil 3 (pupil 1)": (1, True),
    }


def test_a_pupils_row_keeps_its_name_when_a_friend_hands_in_their_file_too(rows):
    files = {"pupil 1/a.json": saved("pupil 1", 1), "pupil 2/b.json": saved("pupil 2", 2)}
    files["pupil 2/a.json"] = files["pupil 1/a.json"]
    assert rows(files) == {"pupil 1": (2, True), "pupil 2": (1, True)}


def test_the_name_of_the_marked_folder_is_part_of_the_layout(tmp_path):
    files = {f"pupil 1/{task}/Version 1/a.ipynb": BOOK for task in ("Bridges", "Stones")}
    [pupil] = find_pupils(read_hand_ins(write(tmp_path, files)), root="Submitted files")
    assert (pupil.name, pupil.notes) == ("pupil 1", [])


@pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")
def test_links_and_pipes_are_reported(tmp_path):
    (tmp_path / "a").symlink_to(tmp_path)
    (tmp_path / "b.ipynb").symlink_to(tmp_path / "gone")
    os.mkfifo(tmp_path / "c.json")
    assert [file.problem.id for file in read_hand_ins(tmp_path)] == [
        *("hand_in.linked_folder", "hand_in.cannot_be_opened", "hand_in.cannot_be_opened")
    ]


def test_in_any_layout_each_file_is_in_one_row_and_two_pupils_never_merge_in_silence(tmp_path):
    folders = ["", "9A", "pupil 1", "pupil 2", "x", "lessons", "Version 1", "Submitted files"]
    folders += ["submitted", "pupil 1_4_assignsubmission_file", "cs_101_3456_x", "(1)", "_"]
    names = ["a", "06-functions", "pupil 1", "x - pupil 2", "p_41_999_a", "timestamp", "-"]
    names += ["a_b_c_attempt_2026-01-05-09-30-00_a", "a__attempt_2026-01-05-09-30-00_a"]
    contents = [BOOK, OTHER_BOOK, "x", saved("", 0), saved("pupil 1", 1), saved("pupil 2", 2)]
    for seed in range(300):
        rng = random.Random(seed)
        files = {
            "/".join(["top", *rng.choices(folders, k=rng.randrange(4)), rng.choice(names)])
            + rng.choice([".json", ".txt"]): rng.choice(contents)
            for _ in range(rng.randint(1, 8))
        }
        source = write(tmp_path, {"all.zip": zipped(files)}) / "all.zip"
        pupils = find_pupils(read_hand_ins(source))
        assert sum(len(pupil.hand_ins) for pupil in pupils) == len(files), seed
        assert len({pupil.name for pupil in pupils} - {""}) == len(pupils), seed
        assert all(pupil.notes for pupil in pupils if len(ids_of(pupil.hand_ins)) > 1), seed
        pupils = find_pupils(read_hand_ins(source), [RosterEntry(f"pupil {n}") for n in (1, 2)])
        assert sum(len(pupil.hand_ins) for pupil in pupils) == len(files), seed
        assert all(pupil.notes for pupil in pupils[2:]), seed
        for pupil in pupils[:2]:
            is_named = all(pupil.name in f"{f.path}{f.typed_name}" for f in pupil.hand_ins)
            assert is_named or pupil.notes, seed
