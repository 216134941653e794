"""`grade`, from files to marks, and the spreadsheet and page that come of them."""

import csv
import io
from html.parser import HTMLParser

import pytest

import rd_widgets as rd
from rd_widgets.cli import main
from rd_widgets.common.files import bundled_folder
from rd_widgets.common.notebook_files import read_cells
from rd_widgets.execution.sources import run_source
from rd_widgets.learning.courses.bundled import BUNDLED_FOLDERS, default_course
from rd_widgets.learning.work.exercise_work import editor_of
from rd_widgets.learning.work.format_2 import PuzzleWork2
from rd_widgets.learning.work.places import current_store
from rd_widgets.teaching.marking.weak_points import weak_concepts
from tests.samples import SAMPLES, sample
from tests.teaching.marking.hand_ins import lesson_cells, notebook, progress, write
from tests.teaching.marking.homework import command, edit, saved_rows

COURSE = default_course()

PUZZLE = rd.load_puzzle(SAMPLES / "puzzle-1.toml")
RIGHT = "def plank_length(number):\n    return 30 + 10 * number"
MARKUP = '<img src=x onerror="alert(1)">'


def grade(folder, files, **options):
    return rd.grade(write(folder, files), progress=False, **options)


def save_answer(course, name, text, passed):
    editor_of(current_store(), course, course.exercise(name)).run(text, passed, "")


def on_puzzle(name, **work):
    return progress(name, 1, {PUZZLE.fingerprint: PuzzleWork2(title=PUZZLE.title, **work)})


@pytest.fixture
def assignment(tmp_path_factory):
    text = sample("puzzle-1.toml").replace("Leapfrog à deux", "</th><script>")
    return write(tmp_path_factory.mktemp("set"), {"river.toml": text})


def test_every_model_answer_passes_with_the_cells_reversed_and_the_first_deleted(tmp_path):
    books = {f"x/{n}.ipynb": notebook(*lesson_cells(n)[:0:-1]) for n, *_ in COURSE.lessons}
    book = grade(tmp_path, {f"x_1_assignsubmission_{name}": text for name, text in books.items()})
    typed = [task.name for task in book.tasks if task.is_typed]
    assert len(typed) > 30
    assert [
        (name, book.mark("x", name).reason) for name in typed if not book.mark("x", name).passed
    ] == []


def test_a_function_is_tried_on_rivers_that_the_pupil_has_not_seen(tmp_path):
    long_walk = COURSE.exercises["long_walk"]
    views = [rd.look("long_walk", number) for number in range(1, long_walk.river_count + 1)]
    seen = [[view.gap(span) for span in view.ahead] for view in views]
    code = (
        "from rd_widgets import move\ndef long_walk(view):\n"
        f"    if [view.gap(span) for span in view.ahead] not in {seen}: return [move()]\n"
        "    return [[move(space)] for space in [*view.ahead, view.goal]]"
    )
    files = {"a.json": progress("x", 1, long_walk=code)}
    mark = grade(tmp_path, files).mark("x", "long_walk")
    assert (mark.passed, mark.reason[:11], bool(mark.position)) == (False, "A new river", True)


ACCIDENTS = [
    ("def shortest_plank(gap):\n    while gap: gap += 1", "endless loop", 2),
    ("def shortest_plank(gap):\n    return 9**9**9", "never finished", 0),
    ("shortest_plank = input('gap?')", "input", 1),
    ("import os\ndef shortest_plank(gap):\n    os._exit(1)", "crashed", 0),
    ("def shortest_plank(gap)\n    return 1", "syntax error: missing colon", 1),
    ("shortest_plank = exit()", "exit", 1),
    ("shortest_plank = bytearray(2**29)", "MemoryError", 1),
]


def test_an_accident_costs_one_exercise_of_one_pupil(tmp_path):
    later = "def best_plank(gap, reserve):\n    fit = [n for n in reserve if 30 + 10 * n >= gap]\n"
    later += "    return min(fit, default=None)"
    files = {f"p{n}.ipynb": notebook(RIGHT, code, later) for n, (code, *_) in enumerate(ACCIDENTS)}
    book = grade(tmp_path, files | {"broken.ipynb": '{"cells": ['}, lesson=6, time_limit=2)
    for n, (_, mistake, line) in enumerate(ACCIDENTS):
        mark = book.mark(f"p{n}", "shortest_plank")
        assert (mark.passed, mark.line) == (False, line), mark
        assert mistake in mark.mistake + mark.reason
        assert book.mark(f"p{n}", "plank_length").passed
        assert book.mark(f"p{n}", "best_plank").passed
    assert "damaged" in book.rows[0].notes[0]


def test_one_pupils_code_leaves_nothing_for_the_teacher_or_the_next_pupil(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = f"import math\nassert math.pi > 3\nmath.pi = 3\n{RIGHT}"
    files = {f"{n}.json": progress(f"pupil {n}", n, plank_length=code) for n in (1, 2, 3)}
    assert grade(tmp_path, files).totals[0].passes == [1, 1, 1]
    assert sorted(path.name for path in tmp_path.iterdir()) == list(files)


def test_the_best_of_a_pupils_answers_counts_and_blanks_are_not_mistakes(tmp_path):
    cells = notebook("def plank_length(number): return 1", "def thrifty(view):\n    a = 1\n    ...")
    book = grade(tmp_path, {"x/a.ipynb": cells, "x/a.json": progress("x", 1, plank_length=RIGHT)})
    assert (book.mark("x", "plank_length").passed, book.mark("x", "thrifty").passed) == (True, None)
    assert {str(task.section) for task in book.tasks} == {"Lesson 6: Functions and tests"}
    assert weak_concepts(book) == []


def test_only_the_first_prediction_counts_and_a_wrong_one_is_no_mistake(tmp_path):
    guesses = {"[x]/1": "2", "[x]/2": "3", "y/1": "5"}
    files = {
        f"{path}.json": progress("", int(path[-1]), list_index=f"list_index = {guess!r}")
        for path, guess in guesses.items()
    }
    book = grade(tmp_path, files)
    assert book.mark("x", "list_index").mistake == "predicted 2"
    assert weak_concepts(book) == []
    assert [tag for tag, _ in Tags(book.to_html()).found].count("article") == 2
    with pytest.raises(rd.RiverError, match='Did you mean "list_index"'):
        book.mark("x", "list-index")


def test_what_a_lesson_saves_as_it_is_run_gets_full_marks(progress_file):
    namespace = {"__name__": "__main__"}
    for cell in lesson_cells(3):
        run_source(cell, namespace)
    current_store().save_name("x")
    book = rd.grade(progress_file, progress=False)
    assert [(total.label, *total.passes) for total in book.totals[:2]] == [
        (total.label, total.out_of) for total in book.totals[:2]
    ]


def test_programs_are_replayed_and_stars_are_worked_out_again(tmp_path, assignment):
    solution = "move; stone; plank 3 B-east; jump; move2 east"
    files = {
        "1.json": on_puzzle("at par", solution=solution, slots=5, stars=3, cards_given=3),
        "2.json": on_puzzle("claims", solution="move; move2", slots=5, stars=3),
        "3.json": on_puzzle("draft only", draft=solution, cards_given=1),
        "4.json": on_puzzle("gap", draft="move; _; plank 3 B-east"),
        "5.json": on_puzzle("nonsense", solution="fly", stars=3),
    }
    book = grade(tmp_path, files, puzzles=assignment)
    marks = [row.marks[0] for row in book.rows]
    assert [(mark.passed, mark.stars) for mark in marks] == [
        *((True, 3), (False, 0), (True, 2), (False, 0), (False, 0))
    ]
    assert marks[3].position.pawns["red"] == "A-west"


def test_bundled_puzzles_are_found_and_unknown_ones_are_reported(tmp_path):
    bundled = rd.load_puzzle("first-bridge")
    work = {bundled.fingerprint: PuzzleWork2(draft="stone"), "0" * 12: PuzzleWork2(title="Mine")}
    book = grade(tmp_path, {"a.json": progress("x", 1, work)})
    assert [task.name for task in book.tasks] == ["first-bridge"]
    assert book.rows[0].notes[0].startswith('Not marked: "Mine".')


@pytest.mark.parametrize(
    ("cells", "lesson"), [(lesson_cells(1), 1), (['rd.play("first-python")'], None)]
)
def test_a_notebook_alone_is_told_what_it_lacks(tmp_path, cells, lesson):
    book = grade(tmp_path, {"x.ipynb": notebook(*cells)}, lesson=lesson)
    assert 'Ask for the "Download my work" file.' in book.rows[0].notes[-1]


def test_hand_ins_without_any_work_still_make_a_page(tmp_path):
    book = grade(tmp_path, {"x.pdf": "%PDF"})
    assert "x.pdf: This is not a notebook" in book.to_html()
    assert "x.pdf: This is not a notebook" in book.to_csv()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "There are no hand-ins in"),
        ({"lesson": 11}, "The lessons are 1 to 10"),
        ({"puzzles": "no-such-folder"}, "no-such-folder"),
        ({"time_limit": 0}, "time limit"),
    ],
)
def test_what_cannot_be_marked_says_why(tmp_path, options, message):
    with pytest.raises(rd.RiverError, match=message):
        rd.grade(tmp_path, **options)


@pytest.mark.parametrize("separator", [",", ";"])
def test_the_spreadsheet_keeps_accents_and_has_no_formula(tmp_path, assignment, separator):
    names = ["=1+1", "+1", "-2", "@SUM(1)", "\t=3", 'a;=4,"=5', "élève 島"]
    files = {f"{n}.json": on_puzzle(name, draft="move") for n, name in enumerate(names)}
    book = grade(tmp_path, files, puzzles=assignment)
    book.save_csv(tmp_path / "marks.csv", semicolons=separator == ";")
    raw = (tmp_path / "marks.csv").read_bytes()
    assert raw.startswith(b"\xef\xbb\xbfPupil")
    text = raw.decode("utf-8-sig")
    last = list(csv.DictReader(io.StringIO(text), delimiter=separator))[-1]
    assert (last["Pupil"], last["Puzzles (of 1)"], last["river (stars)"]) == ("élève 島", "0", "0")
    assert last["Reasons"].startswith("river: Round 1 has 1 card")
    for split_at in ",;":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=split_at) for cell in row]
        assert not any(cell.strip().startswith(tuple("=+-@")) for cell in cells)


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.found.append((tag, dict(attributes)))


def test_the_page_stands_alone_links_each_failure_and_keeps_text_as_text(tmp_path, assignment):
    files = {f"{n}.json": on_puzzle(f"{MARKUP}{n}", draft="move") for n in (1, 2)}
    files["3.json"] = on_puzzle("pupil 3", draft=f"plank 3 A-B # {MARKUP}")
    book = grade(tmp_path, files, puzzles=assignment)
    assert [row.marks[0].passed for row in book.rows] == [False] * 3
    for page in (book.to_html(), book._repr_html_()):
        tags = Tags(page).found
        names = [tag for tag, _ in tags]
        assert not {"img", "script", "link"} & set(names)
        assert names.count("svg") == 2
        links = {attributes["href"] for tag, attributes in tags if tag == "a"}
        assert links == {f"#{attributes['id']}" for tag, attributes in tags if tag == "article"}


def test_the_command_writes_both_files_and_replaces_any_others_only_when_told(
    tmp_path, assignment, capsys
):
    write(tmp_path, {"a.json": sample("progress-1.json")})
    arguments = ["grade", tmp_path, "--csv", tmp_path / "marks.csv", "--puzzles", assignment]

    def command(*more):
        with pytest.raises(SystemExit) as stop:
            main([*map(str, arguments), *more])
        return stop.value.code, *capsys.readouterr()

    code, out, err = command()
    assert (code, out.splitlines()[0], err) == (0, "pupil 1  Puzzles 1/1", "Marking: 1 of 1\n")
    assert "★★★" in (tmp_path / "marks.html").read_text(encoding="utf-8")
    assert command()[:2] == (0, out)
    for path in (tmp_path / "marks.csv", tmp_path / "marks.html"):
        path.write_text("Pupil,Reasons,Files\n")  # as the first release's, it has no records
        assert command() == (2, "", f"{path} already exists. Add --overwrite to replace it.\n")
        assert command("--overwrite")[:2] == (0, out)


def test_the_teachers_notebook_marks_shows_and_saves(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"hand-ins/a.json": progress("x", 1, plank_length=RIGHT)}))
    namespace = {}
    for kind, text in read_cells(bundled_folder("notebooks") / "teacher" / "Marking.ipynb"):
        if kind == "code":
            run_source(text, namespace)
    assert namespace["marks"].mark("x", "plank_length").passed
    assert sorted(path.name for path in tmp_path.glob("marks*")) == [
        "marks-slips",
        "marks-slips.html",
        "marks-slips.zip",
        "marks.csv",
        "marks.html",
    ]
    edit({("x", "Comment"): "Neat work."})
    for kind, text in read_cells(bundled_folder("notebooks") / "teacher" / "Marking.ipynb"):
        if kind == "code":
            run_source(text, namespace)
    assert "Neat work." in (tmp_path / "marks-slips/x.html").read_text(encoding="utf-8")


def test_a_share_code_names_the_assignment(tmp_path):
    files = {"one.json": on_puzzle("pupil 1", solution=str(rd.solve(PUZZLE)))}
    (row,) = grade(tmp_path, files, puzzles=PUZZLE.share_code()).rows
    assert [mark.passed for mark in row.marks] == [True]


def test_the_rules_notebook_raises_no_alarm(tmp_path):
    board = rd.load_puzzle(bundled_folder("notebooks") / "rules/order.toml")
    work = {board.fingerprint: PuzzleWork2(title=board.title, draft="move")}
    (row,) = grade(tmp_path, {"one.json": progress("pupil 1", 1, work)}, puzzles="leapfrog").rows
    assert row.notes == []


def test_missions_are_run_again_and_their_course_is_found(tmp_path):
    course, store = rd.load_course("first-python"), current_store()
    store.save_name("x")
    save_answer(course, "mind_the_gaps", course.exercise("mind_the_gaps").answer, passed=True)
    save_answer(course, "right_hand_rule", "move()\nmvoe()", passed=True)
    book = rd.grade(store.file.path, progress=False)
    assert book.mark("x", "mind_the_gaps").passed
    assert (book.mark("x", "right_hand_rule").passed, book.mark("x", "right_hand_rule").line) == (
        False,
        2,
    )
    save_answer(COURSE, "plank_length", RIGHT, passed=True)
    (row,) = rd.grade(store.file.path, progress=False).rows
    [note] = row.notes
    assert note.startswith('Not marked: work on "first-python". To mark it, mark again with that')


def test_homework_in_the_same_file_does_not_hide_first_python():
    course, store = rd.load_course("first-python"), current_store()
    store.save_name("x")
    save_answer(course, "first_steps", course.exercise("first_steps").answer, passed=True)
    save_answer(rd.load_course(BUNDLED_FOLDERS / "example"), "count_wide", "x", passed=False)
    book = rd.grade(store.file.path, progress=False)
    assert book.mark("x", "first_steps").passed
    assert '"example"' in book.rows[0].notes[0]


def test_puzzles_and_lessons_add_up_and_each_keeps_a_column(tmp_path, assignment, capsys):
    other = write(tmp_path / "other", {"river.toml": rd.load_puzzle("first-bridge").to_toml()})
    write(tmp_path, {"in/a.json": sample("progress-1.json")})
    options = ["--puzzles", assignment, "--puzzles", other, "--puzzles", assignment]
    options += ["--lesson", 6, "--lesson", 3, "--lesson", 6, "--csv", tmp_path / "marks.csv"]
    assert "Puzzles 1/2" in command(capsys, tmp_path / "in", *options).out
    headings = list(saved_rows(tmp_path / "marks.csv")["pupil 1"])
    assert {"river (stars)", "river #2 (stars)"} <= set(headings)
    assert headings.index("copied_value") < headings.index("plank_length")
    refusal = command(capsys, tmp_path / "in", "--course", "a", "--course", "b")
    assert (refusal.code, "--course once" in refusal.err) == (2, True)


def test_an_exit_question_is_shown_with_its_answer_and_is_no_core_pass(tmp_path):
    book = grade(tmp_path, {"x.ipynb": notebook('exit_6 = """\nTest a gap of <50>.\n"""')})
    assert book.mark("x", "exit_6").answer == "Test a gap of <50>."
    assert {total.label: total.passes for total in book.totals if any(total.passes)} == {
        "Written": [1]
    }
    assert "Does that prove that it is right?" in book.to_html()
    assert "Test a gap of &lt;50&gt;." in book.to_html()
