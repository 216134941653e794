"""What a teacher types into the spreadsheet, and how it survives marking again."""

from pathlib import Path

import pytest

import rd_widgets as rd
from rd_widgets.teaching.marking.cells import RECORD
from tests.samples import sample
from tests.small_course import BRIDGE, WALK
from tests.teaching.marking.hand_ins import write
from tests.teaching.marking.homework import WIDE, command, edit, grade, saved_rows, work

pytestmark = pytest.mark.usefixtures("in_scratch")

ROSTER = "Name\nPupil One\nPupil 島\nPupil Three"
FILES = {
    "1.json": work("Pupil One", walk=WALK, gaps=WALK),
    "2.json": work("Pupil 島", walk="move()\nmvoe()", why="Loops repeat."),
}
COMMENT = '- Très bien; "=1+1", -2\nSee me <b>today</b>'


def mark(files=None, roster=ROSTER, overwrite=False, **options):
    book = grade(files or {}, roster, **options)
    book.save_csv("marks.csv", overwrite=overwrite)
    return book


@pytest.fixture(autouse=True)
def marked_once(in_scratch):
    mark(FILES)


@pytest.mark.parametrize(
    "saved",
    [
        {},
        {"separator": ";", "encoding": "cp1252", "order": reversed},
        {"separator": "\t", "encoding": "utf-16"},
    ],
)
def test_comments_marks_and_added_columns_survive_however_it_is_saved(saved):
    typed = {("Pupil One", "gaps"): "1,00", ("Pupil One", "Comment"): COMMENT}
    typed |= {("Pupil 島", "why"): "0", ("Pupil 島", "Effort"): "A"}
    edit(typed | {("Pupil Three", "wide"): "Not set"}, **saved)
    is_guessed = saved.get("encoding") == "cp1252"
    for overwrite in (False, True, False):
        book = mark(overwrite=overwrite)
        assert (book.rows[0].comment, len(book.notes)) == (COMMENT, is_guessed)
        is_guessed = False
        assert [(total.passes, total.set_counts) for total in book.totals] == [
            ([2, 0, 0], [3, 3, 2]),
            ([0, 0, 0], [1, 1, 1]),
        ]
        assert saved_rows()["Pupil 島"]["Effort"] == "A"
    assert "See me &lt;b&gt;today" in book.to_html()
    assert saved_rows()["Pupil One"]["Comment"].startswith("'- Très")
    assert Path("marks.csv").read_bytes()[8:9] == (b";" if saved.get("separator") == ";" else b",")


@pytest.mark.parametrize(
    ("comment", "encoding"),
    [
        ("Świetna robota, popraw pętlę", "cp1250"),
        ("Проверь цикл", "cp1251"),
        ("Très bien", "cp1252"),
        ("ループを確認", "cp932"),
    ],
)
def test_a_comment_in_a_code_page_is_read_and_the_teachers_own_file_is_kept(comment, encoding):
    edit({("Pupil One", "Comment"): comment}, encoding=encoding)
    saved, book = Path("marks.csv").read_bytes(), mark()
    assert saved_rows()["Pupil One"]["Comment"] == comment
    assert "CSV UTF-8" in book.notes[0]
    assert Path("marks.earlier-1.csv").read_bytes() == saved


@pytest.mark.parametrize(
    "comment", ["7/10", "7-10", "7.5/10", "7:10", "1.2", "007", "70%", "3 May"]
)
def test_a_comment_is_written_so_that_a_spreadsheet_leaves_it_as_text(comment):
    edit({("Pupil One", "Comment"): comment})
    assert [mark().rows[0].comment for _ in range(2)] == [comment] * 2
    assert saved_rows()["Pupil One"]["Comment"] == f"'{comment}"


@pytest.mark.parametrize(
    "date", ["07-Oct", "10-Jul", "Oct-07", "07. Okt", "7/10/2026", "2026-10-07"]
)
def test_a_comment_that_a_spreadsheet_has_made_a_date_is_pointed_out(date):
    edit({("Pupil One", "Comment"): date})
    assert "looks like a date" in mark().rows[0].notes[0]


@pytest.mark.parametrize("lock", ["~$marks.csv", ".~lock.marks.csv#", None])
def test_a_sheet_that_is_open_is_refused_before_marking(capsys, monkeypatch, lock):
    opened = Path.open

    def open_as_windows_does(path, mode="r", **options):
        if path.name == "marks.csv" and mode != "rb":
            raise PermissionError
        return opened(path, mode, **options)

    if lock:
        write(Path(), {lock: ""})
    else:
        monkeypatch.setattr(Path, "open", open_as_windows_does)
    monkeypatch.delattr("rd_widgets.teaching.marking.grading.grade")
    assert "marks.csv is open" in command(capsys, "in", "--csv", "marks.csv").err


def test_markings_own_marks_follow_a_new_hand_in_and_the_teachers_stay():
    edit({("Pupil One", "walk"): "0"})
    book = mark({"1.json": work("Pupil One", at=2, walk=f"{WALK}\n# again", gaps=BRIDGE)})
    for each in (book, mark()):
        assert [m.passed for m in each.rows[0].marks[:2]] == [False, True]
        assert each.rows[0].notes[0].startswith('You changed "Walk" to 0 for an earlier answer')


@pytest.mark.parametrize("undoing", ["", "0"])
def test_a_change_is_undone_by_emptying_the_cell_or_typing_markings_mark(undoing):
    edit({("Pupil One", "gaps"): "1"})
    assert mark().mark("Pupil One", "gaps").passed
    edit({("Pupil One", "gaps"): undoing})
    undone = mark().mark("Pupil One", "gaps")
    assert (undone.passed, undone.is_changed, undone.cause) == (False, False, "wrong_check")


def test_edits_follow_work_that_is_settled():
    mark({"3.json": work("Threeee", walk="x")})
    edit(
        {
            ("Threeee", "Comment"): "Who?",
            ("Threeee", "walk"): "1",
            ("Pupil Three", "Comment"): "Late.",
        }
    )
    Path("in/3.json").rename(
        write(Path("in"), {"[Pupil Three]/3.json": ""}) / "[Pupil Three]/3.json"
    )
    row = mark().rows[2]
    assert (row.comment, row.marks[0].passed, len(saved_rows())) == ("Late.\nWho?", True, 3)


def test_a_comment_follows_a_row_that_gains_its_classs_name_though_all_the_work_is_alike():
    for path in (Path("marks.csv"), *Path("in").iterdir()):
        path.unlink()
    same = work("", "shared", walk=WALK)
    mark({"9A/One/a.json": same, "9A/Two/a.json": same}, None)
    edit({("Two", "Comment"): "For Two."})
    book = mark({"9B/Three/a.json": same}, None)
    assert [row.name for row in book.rows if row.comment] == ["9A/Two"]


def test_a_comment_stays_with_its_pupil_when_namesakes_are_renumbered():
    Path("marks.csv").unlink()
    mark({f"{n}.json": work("Same Name", n, walk=n) for n in "bc"}, None)
    edit({("Same Name #1", "Comment"): "For b."})
    book = mark({"a.json": work("Same Name", "a", walk="a")}, None)
    assert [row.files for row in book.rows if row.comment] == [["b.json"]]


def test_a_row_that_matches_nobody_is_kept_until_it_does():
    edit({("Pupil Three", "Comment"): "Absent.", ("Pupil Three", "walk"): "1"})
    edit({("Pupil Four", "Comment"): "New.", ("Pupil Four", "gaps"): "1"})
    for _ in range(2):
        book = mark(roster="Name\nPupil One\nPupil 島")
        assert len(book.rows) == 2
        assert '"Pupil Three" and "Pupil Four"' in book.notes[0]
        assert saved_rows()["Pupil Three"]["Comment"] == "Absent."
    book = mark(roster=f"{ROSTER}\nPupil Four")
    assert [(row.comment, *(m.passed for m in row.marks[:2])) for row in book.rows[2:]] == [
        ("Absent.", True, None),
        ("New.", None, True),
    ]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        *(
            ({("Pupil 島", "gaps"): bad}, "cell E3: .* is not a mark for gaps")
            for bad in ("7", "0.5", "ok", "-1")
        ),
        ({("Pupil One", RECORD): "RDM1-AAAA"}, "cell L2: This cell has been changed"),
        ({("Pupil One", RECORD): "RDM2-AAAA"}, "newer rd-widgets"),
        ({("Pupil One", "Pupil"): "Pupil Three"}, 'cell A2: .* belongs to "Pupil One"'),
    ],
)
def test_nonsense_is_refused_with_its_cell_and_nothing_is_written(typed, message):
    edit(typed)
    before = Path("marks.csv").read_bytes()
    with pytest.raises(rd.RiverError, match=message):
        mark(overwrite=True)
    assert Path("marks.csv").read_bytes() == before


def test_what_is_typed_where_marking_writes_is_kept_in_a_copy():
    edit({("Pupil One", "Notes"): "Ring home", ("Pupil One", "Core (of 3)"): "3"})
    assert "B2 and I2" in mark().notes[0]
    assert saved_rows("marks.earlier-1.csv")["Pupil One"]["Notes"] == "Ring home"
    assert mark().notes == []


def test_last_weeks_marks_are_neither_replaced_nor_put_on_this_weeks_slips():
    edit({("Pupil One", "Comment"): "Last week."})
    with pytest.raises(rd.RiverError, match="marks of other work"):
        mark(id="week-5")
    assert mark(id="week-5", overwrite=True).rows[0].comment == ""
    assert saved_rows("marks.earlier-1.csv")["Pupil One"]["Comment"] == "Last week."


def test_another_classs_marks_are_refused_even_with_a_name_in_common():
    for path in Path("in").iterdir():
        path.unlink()
    with pytest.raises(rd.RiverError, match="another class"):
        mark({"a.json": work("a", walk=WALK)}, "Name\na\nb\nPupil One")


def test_headings_may_change_their_capitals_and_a_note_in_any_script_is_noticed():
    edit({("Pupil One", "gaps"): "1", ("Pupil One", "Notes"): "好"})
    headings, _, rest = Path("marks.csv").read_text(encoding="utf-8").partition("\n")
    write(Path(), {"marks.csv": f"{headings.upper()}\n{rest}"})
    book = mark()
    assert (book.mark("Pupil One", "gaps").passed, "in I2 is" in book.notes[0]) == (True, True)


def test_a_sheet_without_its_records_is_refused():
    Path("marks.csv").write_text("Pupil,walk,Reasons,Notes,Files,Comment\nPupil One,1,,,,Good")
    with pytest.raises(rd.RiverError, match="Put that column back"):
        mark()


def test_the_stored_sample_opens():
    write(Path(), {"marks.csv": sample("marks-1.csv")})
    row = mark().rows[0]
    assert (row.comment, row.marks[1].passed, row.marks[1].is_changed) == ("Good.", True, True)


def test_the_very_same_command_puts_edits_on_the_slips(capsys):
    arguments = ["in", "--course", "homework", "--roster", "class.csv"]
    arguments += ["--csv", "marks.csv", "--feedback", "slips"]
    assert command(capsys, *arguments).code == 0
    edit({("Pupil One", "gaps"): "1", ("Pupil One", "Comment"): "Good talk."})
    assert "Core 2/3" in command(capsys, *arguments).out
    slip = Path("slips/Pupil One.html").read_text(encoding="utf-8")
    assert all(each in slip for each in ("Good talk.", "2 of 3", "Your teacher changed this mark."))
    assert "is the roster" in command(capsys, *arguments, "--csv", "class.csv", "--overwrite").err


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda raw: raw.replace(b",1.json,", b',1.json,"'), "Row 2 has a quote"),
        (lambda raw: raw.replace(b"\nPupil Three", b'\n"Pupil Three') + b'"', "cell A4: The cells"),
        (lambda raw: raw.partition(b"\n")[2], "headings cannot be read"),
        (lambda raw: raw + b"a\n" * 10_000, "over 10000 rows"),
        (lambda raw: raw + b" " * 16 * 1024 * 1024, "over the limit"),
    ],
)
def test_a_sheet_that_cannot_be_read_whole_is_never_replaced(spoil, message):
    spoilt = spoil(sample("marks-1.csv").encode())
    write(Path(), {"marks.csv": spoilt})
    with pytest.raises(rd.RiverError, match=message):
        mark(overwrite=True)
    assert Path("marks.csv").read_bytes() == spoilt


def test_a_mark_may_be_typed_in_full_width():
    edit({("Pupil One", "gaps"): "１"})
    assert mark().mark("Pupil One", "gaps").passed


def test_a_pass_at_an_exercise_whose_file_was_renamed_gets_a_note():
    passed = work("Pupil One", passed=True, stroll=WALK)
    rows = mark({"3.json": passed, "4.json": work("Pupil 島", stroll="x")}).rows
    assert [row.name for row in rows if 'Passed "stroll"' in " ".join(row.notes)] == ["Pupil One"]


def test_work_under_either_name_counts_once_the_course_has_the_old_one():
    files = {"3.json": work("Old", passed=True, stroll=WALK), "4.json": work("New", walk=WALK)}
    write(Path("both"), files)
    with Path("homework/course.toml").open("a") as file:
        file.write('[old_names]\nwalk = "stroll"')
    book = rd.grade("both", course="homework", progress=False)
    assert [(book.mark(row.name, "walk").passed, row.notes) for row in book.rows] == [
        (True, [])
    ] * 2


@pytest.mark.parametrize("trust", [False, True])
def test_a_function_with_its_exercises_old_name_still_passes(trust):
    before = work("Old", passed=True, broad=WIDE.replace("def wide", "def broad"))
    other = work("Other", broad=WIDE.replace("def wide", "def long"))
    write(Path("renamed"), {"3.json": before, "4.json": work("New", broad=WIDE), "5.json": other})
    with Path("homework/course.toml").open("a") as file:
        file.write('[old_names]\nwide = "broad"')
    book = rd.grade("renamed", course="homework", progress=False, trust=trust)
    passes = [book.mark(name, "wide").passed for name in ("Old", "New", "Other")]
    assert passes == [True, True, False]
