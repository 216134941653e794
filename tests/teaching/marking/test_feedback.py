"""The slips, and what the class page shows."""

import re
import zipfile
from pathlib import Path

import pytest

import rd_widgets as rd
from rd_widgets.common.files import bundled_folder
from rd_widgets.common.notebook_files import read_cells
from rd_widgets.common.text import say
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.execution.sources import run_source
from rd_widgets.learning.work.attempts import Attempt
from rd_widgets.learning.work.formats import to_json
from rd_widgets.learning.work.record import Progress, Work
from rd_widgets.teaching.marking.weak_points import weak_concepts, weak_topics
from tests.other_languages import translate_course, words
from tests.samples import sample
from tests.small_course import BRIDGE, WALK
from tests.teaching.marking.hand_ins import write, zipped
from tests.teaching.marking.homework import GROUPS, WIDE, command, edit, grade, work, write_homework
from tests.teaching.marking.test_grading import MARKUP, Tags

pytestmark = pytest.mark.usefixtures("in_scratch")


def slips(book, **options):
    book.save_feedback("slips", **options)
    return {path.stem: path.read_text(encoding="utf-8") for path in Path("slips").glob("*.html")}


def test_a_slip_has_the_code_the_line_the_picture_and_advice_but_no_answer():
    files = {"1.json": work("Pupil One", gaps=WALK, walk=f"{WALK} # {MARKUP}", why=MARKUP)}
    slip = slips(grade(files))["Pupil One"]
    assert '<span class="at">    move()' in slip
    assert all(each in slip for each in ("fell in the water", "Read your condition", "Look before"))
    assert "water_ahead" not in slip
    assert slip.count("&lt;img") == 2
    tags = [tag for tag, _ in Tags(slip).found]
    assert (tags.count("svg"), {"img", "script", "link", "a"} & set(tags)) == (1, set())


def test_a_slip_and_its_reasons_are_in_the_language_asked_for_and_marks_are_not():
    book = grade({"1.json": work("x", gaps=WALK, walk="mvoe()", wide=WIDE.replace(">", ">="))})
    translate_course(Path("homework"))
    marks, slip = (book.to_csv(), book.to_html()), slips(book, language="es-MX")["x"]
    reasons = re.findall('class="reason">(.*)<', slip)
    assert len(reasons) == 3
    assert [each for each in reasons if re.search(r"\b(the|you|is)\b", each, re.I)] == []
    assert all(each in slip for each in (words("es", say("slip.not_yet")), "¿Look before", "¿Gaps"))
    assert "987" not in slip
    assert '<html lang="ar" dir="rtl">' in slips(book, language="ar")["x"]
    assert (book.to_csv(), book.to_html()) == marks
    assert "fell in the water" in slips(book)["x"]


def test_the_command_refuses_a_language_before_it_marks(capsys):
    write(Path("in"), {"1.json": work("x", gaps=WALK)})
    options = "in", "--course", write_homework(Path("homework")), "--csv", "marks.csv"
    assert "--feedback" in command(capsys, *options, "--language", "es").err
    options += "--feedback", "slips", "--language"
    assert "Choose ar, en or es" in command(capsys, *options, "Spanish").err
    assert not Path("marks.csv").exists()
    translate_course(Path("homework"), "fr")
    assert command(capsys, *options, "fr").code == 0
    assert "¿Gaps" in Path("slips/x.html").read_text(encoding="utf-8")


def test_an_unseen_case_is_shown_to_the_teacher_alone():
    book = grade({"1.json": work("x", wide=WIDE.replace(">", ">="))})
    assert "[50, 987]" in book.to_html()
    assert "987" not in slips(book)["x"]
    assert "kept back" in slips(book)["x"]


def test_a_slip_counts_what_was_set_and_does_not_name_the_group():
    files = {"1.json": work("Pupil One", walk=WALK, wide=WIDE)}
    found = slips(grade(files, "Name,Group\nPupil One,support\nPupil Two,main", GROUPS))
    assert all(each in found["Pupil One"] for each in ("1 of 1", "extra work"))
    assert not any(each in found["Pupil One"] for each in ("Gaps", "support"))
    assert all(each in found["Pupil Two"] for each in ("0 of 3", "found no work"))


@pytest.mark.parametrize("roster", [None, "Name\nPupil Alpha\nPupil Beta\nPupil Gamma"])
def test_no_slip_names_another_pupil(roster):
    copied = "# by pupil_beta and Gamma, Pupil\nPupil_Beta()"
    files = {
        "Pupil Alpha/a.json": work("Pupil Alpha", "shared", walk=copied),
        "Pupil Alpha/stray.json": work("Pupil Gamma", walk="x"),
        "Pupil Beta/a.json": work("Pupil Alpha", "shared", walk="y"),
        "Pupil Beta/from Pupil Gamma.pdf": "%PDF",
    }
    found = slips(grade(files, roster))
    assert sorted(found)[:3] == ["Pupil Alpha", "Pupil Beta", "Pupil Gamma"]
    for name, slip in found.items():
        assert [each for each in ("alpha", "beta", "gamma") if each in slip.lower()] == [
            name.split()[-1].lower()
        ]


def test_old_slips_stay_if_the_new_cannot_all_be_written(monkeypatch):
    before = slips(grade({f"{name}.json": work(name, walk=WALK) for name in "ab"}))
    book, written = grade({"a.json": work("a", walk="x")}), Path.write_bytes

    def fill_the_disk(path, content):
        if b'content="b.html"' in content:
            raise OSError(28, "No space left on device")
        return written(path, content)

    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(rd.RiverError, match="no space left"):
        book.save_feedback("slips")
    assert {p.stem: p.read_text(encoding="utf-8") for p in Path("slips").iterdir()} == before


def test_any_name_gets_a_safe_file_of_its_own():
    names = ["../../x", "a/b", "a:b", "CON", "...", "???", "島" * 60, "same", "SAME", ".hidden"]
    roster = "\n".join(["Name", *names])
    assert len(
        {name.casefold() for name in slips(grade({"1.json": work("a/b", walk="x")}, roster))}
    ) >= len(names)
    for path in Path("slips").iterdir():
        assert not set(path.name) & set('<>:"/\\|?*')
        assert (path.name[0] != ".", path.stem != "CON", len(path.name.encode()) < 200) == (
            True,
        ) * 3


def test_stale_slips_go_and_nothing_else_is_touched():
    first = slips(grade({"1.json": work("x", walk=WALK)}, "Name\nx\nGone"))
    theirs = {
        "y.html": "Mine",
        "notes.txt": "Mine",
        "old/Gone.html": first["Gone"],
        "copy.html": first["x"],
    }
    write(Path("slips"), theirs)
    book = grade({}, "Name\nx\ny")
    for _ in range(2):
        assert sorted(slips(book)) == ["copy", "x", "y", "y (2)"]
    assert all(
        Path("slips", name).read_text(encoding="utf-8") == text for name, text in theirs.items()
    )
    assert ["copy.html" in note for note in book.notes] == [True]
    with pytest.raises(rd.RiverError, match="need a folder"):
        book.save_feedback("class.csv")


def test_slips_that_are_kept_among_the_hand_ins_are_not_marked():
    grade({"1.json": work("x", walk=WALK)}).save_feedback("in/slips")
    assert [row.name for row in grade({}).rows] == ["x"]


def test_the_page_has_passing_code_written_answers_and_mistakes_by_concept():
    files = {f"{n}.json": work(f"p{n}", gaps=WALK, walk="while True\n    move()") for n in (1, 2)}
    files["3.json"] = work("p3", gaps=f"{BRIDGE} # mine", walk="if True\n", why="It repeats.")
    book = grade(files)
    assert book.mark("p1", "gaps").cause is Mistake.WRONG_CHECK
    assert [(each.concept, each.rows) for each in weak_concepts(book)] == [
        ("punctuation", [0, 1, 2]),
        ("conditions", [0, 1]),
    ]
    assert weak_topics(book) == [("if", 2, 3)]
    page = book.to_html()
    assert all(each in page for each in ("# mine", "Why does a loop", "It repeats.", "punctuation"))


def test_an_untouched_starter_is_not_done():
    assert grade({"1.json": work("x", walk="move()\n")}).mark("x", "walk").passed is None


def test_a_whole_course_gets_a_grid_for_each_lesson():
    course = rd.load_course("first-python")
    write(Path("in"), {"1.json": work("x", course=course.id, first_steps="x")})
    lessons = range(1, len(course.lessons) + 1)
    book = rd.grade("in", course=course, lesson=lessons, progress=False)
    tags = Tags(book.to_html()).found
    assert [tag for tag, _ in tags].count("table") == 1 + len(lessons)
    ids = {f"#{attributes['id']}" for _, attributes in tags if "id" in attributes}
    assert {attributes["href"] for tag, attributes in tags if tag == "a"} <= ids


def test_part_of_a_name_is_hidden_in_comments_and_sentences_but_not_in_code():
    code = "Will = 1  # Will and Zoë helped, and it will end\nZoë_Müller()"
    files = {"1.json": work("Ada Long", walk=code, why="Müller told Ada Long, as did Dan O'Neil.")}
    slip = slips(grade(files, "Name\nAda Long\nWill Long\nZoë Müller\nDan O'Neil"))["Ada Long"]
    assert "Will = 1  # … and … helped, and it will end" in slip
    assert "… told Ada Long, as did …." in slip
    assert "Müller" not in slip


def test_slips_also_come_as_a_zip_and_as_one_page_which_replace_only_slips():
    book = grade({"1.json": work("Pupil One", walk=WALK)}, "Name\nPupil One\nPupil Two")
    for name in ("all.zip", "all.html") * 2:
        book.save_feedback(name)
    with zipfile.ZipFile("all.zip") as archive:
        packed = {Path(name).stem: archive.read(name).decode() for name in archive.namelist()}
    assert packed == slips(book)
    page = Path("all.html").read_text(encoding="utf-8")
    assert re.findall(r'class="slip">\s*<header>\s*<div><h1>(.*?)<', page) == list(packed)
    assert re.findall("<footer>(.*?) · Week 4<", page) == list(packed)
    mine = {"mine.html": b"<p>Mine", "mine.zip": zipped({"a.html": page, "b.txt": "Mine"})}
    write(Path(), mine)
    for name, content in mine.items():
        with pytest.raises(rd.RiverError, match="other than slips"):
            book.save_feedback(name)
        assert Path(name).read_bytes() == content


def test_the_command_writes_slips_to_each_place_but_not_over_the_marks(capsys):
    grade({"1.json": work("x", walk=WALK)})
    options = "in", "--course", "homework", "--csv", "marks.csv", "--feedback", "slips"
    assert "another name" in command(capsys, *options, "--feedback", "marks.html").err
    assert command(capsys, *options, "--feedback", "all.html").code == 0
    assert all(Path(name).is_file() for name in ("slips/x.html", "all.html"))


def test_the_command_says_when_slips_were_written_without_the_spreadsheet(capsys):
    grade({"1.json": work("x", walk=WALK)})
    options = "in", "--course", "homework", "--feedback", "slips"
    assert "none of your comments" in command(capsys, *options).out
    assert "none of your comments" not in command(capsys, *options, "--csv", "marks.csv").out


def test_unmatched_work_is_listed_first_and_is_not_counted_as_a_pupil():
    files = {"1.json": work("Pupil One", walk=WALK), "2.json": work("Stranger", walk="x")}
    page = grade(files, "Name,Group\nPupil One,support\nPupil Two,odd", GROUPS).to_html()
    figures = "<b>2</b> pupils", "<b>25%</b> core", "<b>1</b> unmatched", "1<small>/2</small>"
    assert [each for each in figures if each not in page] == []
    assert re.findall("<dt>(.*?)</dt>", page)[:2] == ["Stranger", "Pupil Two"]


def test_marking_with_the_pupils_copy_is_refused():
    assert grade({"1.json": work("x", wide=WIDE.replace(">", ">="))}).notes == []
    rd.handout("homework", "copy", progress=False)
    with pytest.raises(rd.RiverError, match="is a pupils' copy"):
        rd.grade("in", course="copy", progress=False)


def test_extras_are_in_no_lessons_score_and_are_not_missed_on_a_slip():
    course = rd.load_course("first-python")
    lesson = next(each for each in course.lessons if any(e.is_clicked for e in each.extras))
    answers = {each.name: each.right_answer() for each in lesson.required}
    Path("in").mkdir()
    Path("in/1.json").write_text(work("x", course=course.id, passed=True, **answers))
    book = rd.grade("in", course=course, lesson=[1, lesson.number, 9], progress=False, trust=True)
    runs = sum(each.kind != "prediction" and each.kind != "written" for each in lesson.required)
    assert f'--share: 100%">{runs}/{runs}<' in book.to_html()
    book = rd.grade("in", course=course, lesson=lesson.number, progress=False, trust=True)
    main = [each for each in book.totals if each.kind not in ("support", "stretch")]
    assert sum(each.out_of for each in main) == len(lesson.required)
    book.save_feedback("slips.html")
    assert say("slip.all_passed") in Path("slips.html").read_text(encoding="utf-8")


def test_the_homework_notebook_marks_a_zip_and_keeps_comments():
    write_homework(Path("homework"))
    handed_in = zipped({"1.json": work("Pupil One", walk=WALK)})
    write(Path(), {"in.zip": handed_in, "class.csv": "Name\nPupil One\nPupil Two"})
    cell = read_cells(bundled_folder("notebooks") / "teacher/Homework.ipynb")[-1][1]
    names = {"rd": rd, "Path": Path, "folder": "homework", "display": print}
    run_source(cell.replace('"hand-ins"', '"in.zip"'), names)
    Path("homework-marks.csv").rename("marks.csv")
    edit({("Pupil Two", "Comment"): "Where is it?"})
    Path("marks.csv").rename("homework-marks.csv")
    run_source(cell.replace('"hand-ins"', '"in.zip"'), names)
    for name in ("slips/Pupil Two.html", "slips.html", "marks.html"):
        assert "Where is it?" in Path(f"homework-{name}").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("comment", "shown"),
    [
        ("Mark the end. Will it work?", "Mark the end. Will it work?"),
        ("Max steps", "Max steps"),
        ("Mark helped", "… helped"),
        ("I showed Mark the code, and Max", "I showed … the code, and …"),
    ],
)
def test_a_classmates_name_stays_where_it_is_a_common_word(comment, shown):
    files = {"1.json": work("Ada Long", walk=f"max(1, 2)  # {comment}")}
    slip = slips(grade(files, "Name\nAda Long\nMark One\nMax Two\nWill Three"))["Ada Long"]
    assert f"# {shown}\n" in slip


@pytest.mark.parametrize("roster", [None, "Name\nPupil One\nPupil Two"])
def test_a_stray_photo_has_a_note_but_no_slip_unless_the_teacher_comments(roster):
    photo = b"\xff\xd8\xff\x81\0\0"
    files = {"1.json": work("Pupil One", walk=WALK), "IMG_2041.jpg": photo}
    book = grade(files | {"Pupil Two_7_assignsubmission_file/a.jpg": photo}, roster)
    assert "IMG_2041.jpg: This is not a notebook" in str(book)
    assert sorted(slips(book)) == ["Pupil One", "Pupil Two"]
    book.save_csv("marks.csv")
    edit({("IMG 2041", "Comment"): "Whose is this?"})
    book.save_csv("marks.csv")
    assert len(slips(book)) == 3


def test_the_stored_sample_is_known_for_a_slip():
    files = {"in/a.html": sample("slip-1.html"), "slips/Pupil One.html": sample("slip-1.html")}
    write(Path(), files)
    assert list(slips(grade({"1.json": work("x", walk=WALK)}))) == ["x"]


@pytest.mark.parametrize(("version", "is_told"), [("earlier", True), ("", False)])
def test_a_slip_says_that_an_exercise_was_changed_after_its_pass(version, is_told):
    passed = Attempt("w", 1, WIDE.replace(">", ">="), passed=True, version=version)
    progress = Progress("x").merge(Progress.of(Work("week-4/wide", (passed,))))
    slip = slips(grade({"1.json": to_json(progress)}))["x"]
    assert ("changed the exercise" in slip) is is_told
    assert "run it again" not in slip  # the same words follow a run on the screen
    assert "kept back" in slip
    assert "987" not in slip
