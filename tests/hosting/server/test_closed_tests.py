import csv
import io
import json
import re
import shutil
import time
import zipfile

import pytest
import sqlalchemy as sql

import rd_widgets as rd
from rd_widgets.common.text.catalogues import catalogue
from rd_widgets.hosting.server.closed_tests import sitting
from rd_widgets.hosting.server.course_zips import packed, unpack
from rd_widgets.hosting.server.data.tables import ClosedTest, StoredWork
from rd_widgets.hosting.site.bundled_courses import changed_files
from rd_widgets.learning.courses.bundled import TESTED_COURSES
from rd_widgets.teaching.translations import course_entries
from tests.other_languages import translate_course

FILES = {
    "course.toml": 'format = 1\nid = "quiz"\ntitle = "Quiz"\n[[lessons]]\ntitle = "One"\n'
    'intro = "LESSON TEXT"\nexercises = ["walk", "sum", "say"]',
    "exercises/walk.toml": 'format = 1\nkind = "mission"\ntitle = "Walk"\nhints = ["A HINT"]\n'
    "lines_hint = true\nrecipe = { gaps = [3, 8], count = 3 }\n"
    'answer = "while not at_goal():\\n    move()"',
    "exercises/sum.toml": 'format = 1\nkind = "prediction"\ntitle = "Sum"\nquestion = "What?"\n'
    'numbers = [{ a = 2, sum = 3, twice = 4 }, { a = 5, sum = 6, twice = 10 }]\nanswer = "right"\n'
    'code = "print($a + 1)"\noptions = { right = "$sum", other = "$twice", none = "An error" }\n'
    'why = "THE REASON"',
    "exercises/say.toml": 'format = 1\nkind = "written"\ntitle = "Say"\nbrief = "Why?"',
}
WALK = "while not at_goal():\n    move()"


class Exam:
    def __init__(self, teacher, made):
        self.teacher, self.id = teacher, made["id"]
        self.path, self.course = f"/api/tests/{self.id}", f"paper:{self.id}"

    def press(self, action, body=None):
        return self.teacher.call("POST", f"{self.path}/{action}", body)

    def change(self, pupil, **what):
        self.teacher.call("PATCH", f"{self.path}/pupils/{pupil.id}", what)

    def paper(self, pupil):
        return {each["name"]: each for each in pupil.call("GET", f"{self.path}/paper")["questions"]}

    def can_fetch(self, pupil):
        paths = f"{self.path}/paper", f"{pupil.path}/courses/{self.course}"
        (status,) = {pupil.send("GET", each).status_code for each in paths}
        return status == 200

    def answer(self, pupil, name, text):
        pupil.run(name, text, course=self.course)

    def right_sum(self, pupil):
        return {"print(2 + 1)": "3", "print(5 + 1)": "6"}[self.paper(pupil)["sum"]["code"]]

    def totals(self):
        text = self.teacher.call("GET", f"{self.path}/marks.csv").decode("utf-8-sig")
        return {row[0]: row[2] for row in list(csv.reader(io.StringIO(text)))[1:]}


@pytest.fixture
def upload(teacher, tmp_path):
    def upload(files=FILES):
        (folder := tmp_path / str(len(list(tmp_path.iterdir()))) / "exercises").mkdir(parents=True)
        for path, text in files.items():
            (folder.parent / path).write_text(text)
        translate_course(folder.parent)
        return teacher.call("POST", "/api/courses/zip", packed(folder.parent), replace=True)

    return upload


@pytest.fixture
def exam(teacher, group, upload):
    upload()
    return Exam(
        teacher, teacher.call("POST", f"{group.path}/tests", {"course": "quiz", "lesson": 1})
    )


@pytest.fixture
def pass_time(school):
    def pass_time(seconds=sitting.GRACE + 1):
        with school.database.writing() as db:
            db.execute(sql.update(ClosedTest).values(closed_at=ClosedTest.closed_at - seconds))

    return pass_time


def test_a_paper_comes_only_while_the_test_is_open_and_hides_other_work(exam, ada):
    def courses():
        return [each["course"] for each in ada.news()["set_work"]]

    assert (exam.can_fetch(ada), courses()) == (False, ["first-python"])
    exam.press("open")
    assert (exam.can_fetch(ada), courses()) == (True, [exam.course])
    exam.press("close")
    assert (exam.can_fetch(ada), courses()) == (False, ["first-python"])


def test_nothing_that_a_pupil_is_sent_helps_or_says_what_is_right(exam, group, ada):
    group.set(course="quiz", lessons=[1])
    exam.press("open")
    exam.answer(ada, "sum", exam.right_sum(ada))
    assert exam.totals()["Ada"] == "1"
    archive = zipfile.ZipFile(io.BytesIO(ada.call("GET", f"{ada.path}/courses/{exam.course}")))
    sent = json.dumps([exam.paper(ada), ada.news()])
    sent += "".join(archive.read(name).decode() for name in archive.namelist())
    secrets = "A HINT", "LESSON TEXT", "THE REASON", "at_goal()", "right =", "sealed", "recipe"
    assert [each for each in secrets if each in sent] == []
    assert all(f"¿{each}" in sent for each in ("Walk", "What?", "An error"))
    assert isinstance(exam.paper(ada)["sum"]["options"], list)
    assert (ada.news()["feedback"], ada.news()["totals"]) == ({}, [])
    for path in (f"{ada.path}/courses/quiz", f"/pupil/{ada.id}/tests/{exam.id}"):
        assert ada.send("GET", path).status_code == 404
    exam.press("close")
    assert ada.send("GET", f"/pupil/{ada.id}/slip", course=exam.course).status_code == 422


def test_papers_differ_are_equally_long_and_never_change(teacher, upload, tmp_path):
    upload()
    group = teacher.make_class(*(f"Pupil {number}" for number in range(24)))
    exam = Exam(
        teacher, teacher.call("POST", f"{group.path}/tests", {"course": "quiz", "lesson": 1})
    )
    exam.press("open")
    pupils = list(map(group.sign_in, group.secrets))
    papers = list(map(exam.paper, pupils))
    assert len({str(each["walk"]["rivers"]) for each in papers}) == len(pupils)
    assert {tuple(sorted(r.count("o") for r in each["walk"]["rivers"])) for each in papers} == {
        (2, 4, 7)
    }
    assert len({each["sum"]["code"] for each in papers}) == 2
    assert len({each["sum"]["options"].index("An error") for each in papers}) > 1
    assert exam.paper(pupils[0]) == papers[0]
    content = pupils[0].call("GET", f"{pupils[0].path}/courses/{exam.course}")
    assert rd.load_course(unpack(content, tmp_path / "paper")).exercises["walk"].mark(WALK)


def test_the_last_choice_counts_and_both_get_one_total(teacher, exam, group, ada, pass_time):
    exam.press("open")
    ben = group.sign_in("Ben")
    for pupil, order in ((ada, 1), (ben, -1)):
        for choice in ("An error", exam.right_sum(pupil))[::order]:
            exam.answer(pupil, "sum", choice)
    exam.answer(ada, "walk", WALK)
    exam.answer(ada, "say", "Because <b>so</b>.")
    exam.press("close")
    assert "still arriving" in teacher.refusal("POST", f"{exam.path}/release")[1]
    pass_time()
    assert "written answers" in teacher.refusal("POST", f"{exam.path}/release")[1]
    change = {"course": exam.course, "exercise": "say", "score": 1, "comment": "Fine."}
    teacher.call("PATCH", f"{ada.path}/marks", change)
    exam.press("release")
    assert exam.totals() == {"Ada": "3", "Ben": "0", "Cy": ""}
    assert [(each["total"], each["count"]) for each in ada.news()["totals"]] == [(3, 3)]
    page = ada.call("GET", f"/pupil/{ada.id}/tests/{exam.id}").decode()
    assert [each in page for each in ("3 of 3", "THE REASON", "Fine.", "<b>so")] == [1, 1, 1, 0]
    assert group.sign_in("Cy").news()["totals"] == []
    assert teacher.refusal("POST", f"{exam.path}/open")[0] == 409


def test_extra_time_runs_from_the_close_and_its_end_is_told(teacher, exam, group, ada, pass_time):
    exam.change(ada, extra_minutes=10)
    exam.press("open")
    exam.press("close")
    pass_time(5 * 60)
    assert (exam.can_fetch(ada), exam.can_fetch(group.sign_in("Ben"))) == (True, False)
    assert "Ada" in teacher.refusal("POST", f"{exam.path}/release")[1]
    exam.answer(ada, "walk", WALK)
    assert exam.totals()["Ada"] == "1"
    receipt = ada.exchange()
    assert receipt["news"]["set_work"][0]["minutes_left"] == 5
    pass_time(5 * 60)
    assert ada.exchange(since=receipt["cursor"])["news"]["set_work"][0]["course"] == "first-python"


@pytest.mark.parametrize("counts", [True, False])
def test_late_work_is_kept_until_the_teacher_decides(teacher, exam, ada, pass_time, counts):
    exam.press("open")
    ada.exchange(**(in_time := ada.sending("walk", "move()", course=exam.course)))
    exam.press("close")
    pass_time()
    ada.exchange(**in_time)
    assert b"More work came" not in teacher.call("GET", f"/teacher/tests/{exam.id}")
    exam.answer(ada, "walk", WALK)
    assert exam.totals()["Ada"] == "0"
    assert b"More work came" in teacher.call("GET", f"/teacher/tests/{exam.id}")
    assert "late work" in teacher.refusal("POST", f"{exam.path}/release")[1]
    exam.change(ada, late_work_counts=counts)
    assert exam.totals()["Ada"] == str(int(counts))


def test_a_resit_has_new_papers_for_those_who_are_named(teacher, exam, group, ada):
    exam.press("open")
    first = exam.paper(ada)
    exam.press("close")
    again = Exam(teacher, exam.press("resit", {"pupil": ada.id}))
    assert exam.press("resit", {"pupil": group.sign_in("Cy").id})["id"] == again.id
    again.press("open")
    assert again.paper(ada)["walk"] != first["walk"]
    assert not again.can_fetch(group.sign_in("Ben"))
    assert list(again.totals()) == ["Ada", "Cy"]


def test_a_correction_is_followed_and_a_deletion_is_not(teacher, exam, ada, upload):
    exam.press("open")
    exam.answer(ada, "sum", "An error")
    assert exam.totals()["Ada"] == "0"
    corrected = FILES["exercises/sum.toml"].replace('"right"', '"none"')
    course = upload(FILES | {"exercises/sum.toml": corrected})
    assert exam.totals()["Ada"] == "1"
    teacher.call("DELETE", f"/api/courses/{course['id']}")
    assert (exam.totals()["Ada"], len(exam.paper(ada))) == ("1", 3)


def test_each_pupils_paper_and_key_can_be_printed(teacher, exam, ada):
    exam.press("open")
    papers, keys = (
        teacher.call("GET", f"{exam.path}/papers.html", keys=k).decode() for k in (0, 1)
    )
    assert (papers.count("1. Walk"), keys.count("THE REASON"), "THE REASON" in papers) == (
        3,
        3,
        False,
    )
    assert exam.paper(ada)["sum"]["code"] in papers.partition("Ada")[2].partition("Ben")[0]


@pytest.mark.parametrize(
    ("what", "words"),
    [
        ({}, "Tick at least one"),
        ({"lesson": 40}, "40"),
        ({"course": "puzzles", "lesson": 1}, "cannot be in a test"),
        ({"lessons": list(range(1, 11))}, "50 questions"),
    ],
)
def test_what_cannot_be_a_test_is_refused(teacher, group, what, words):
    assert words in teacher.refusal("POST", f"{group.path}/tests", what)[1]


@pytest.mark.parametrize("name", TESTED_COURSES)
def test_a_bundled_answer_is_sent_with_set_work_and_never_during_a_test(
    teacher, group, ada, name, tmp_path
):
    first = next(each for each in rd.load_course(name).exercises.values() if each.is_text)
    group.set(course=name, names=[first.name])
    sent = rd.load_course(unpack(ada.call("GET", f"{ada.path}/courses/{name}"), tmp_path / "sent"))
    same = sent.exercises[first.name]
    assert (same.answer, same.version) == (first.answer, first.version)
    assert not (sent.folder / "guide.md").exists()
    made = teacher.call("POST", f"{group.path}/tests", {"course": name, "lesson": 1})
    Exam(teacher, made).press("open")
    assert ada.send("GET", f"{ada.path}/courses/{name}").status_code == 404


@pytest.mark.parametrize("name", TESTED_COURSES)
def test_the_servers_site_has_no_answer_and_no_test(name, tmp_path):
    course, changed = rd.load_course(name), changed_files(for_server=True)
    copy = shutil.copytree(course.folder, tmp_path / "copy")
    for path, content in changed.items():
        if path.is_relative_to(course.folder):
            target = copy / path.relative_to(course.folder)
            target.unlink() if content is None else target.write_bytes(content)
    on_site = rd.load_course(copy)
    assert [each.name for each in on_site.exercises.values() if each.answer or each.shortcuts] == []
    kept = [(each.number, each.title) for each in course.lessons if not each.is_test]
    assert [(each.number, each.title) for each in on_site.lessons] == kept
    shown = {(None, entry.msgid) for entry in course_entries(on_site)}
    for code in ("es", "ar"):
        assert catalogue(copy, code).texts.keys() == shown


def test_live_gives_no_lessons_score_to_a_pupil_who_is_in_a_test(exam, group, ada):
    ada.run("first_steps", "move()")
    assert group.live()["Ada"]["count"] > 0
    exam.press("open")
    exam.answer(ada, "walk", WALK)
    assert group.live()["Ada"]["count"] == 0


def test_a_marked_paper_and_a_slip_are_shut_during_a_resit(teacher, exam, ada, pass_time):
    exam.press("open")
    exam.answer(ada, "sum", exam.right_sum(ada))
    exam.press("close")
    pass_time()
    exam.press("release")
    pages = f"/pupil/{ada.id}/tests/{exam.id}", f"/pupil/{ada.id}/slip"
    assert [ada.send("GET", each).status_code for each in pages] == [200, 200]
    Exam(teacher, exam.press("resit", {})).press("open")
    assert [ada.send("GET", each).status_code for each in pages] == [409, 409]
    assert ada.news()["totals"] == []


def test_the_spreadsheet_tells_a_blank_from_a_wrong_or_an_unread_answer(teacher, exam, ada):
    exam.press("open")
    exam.answer(ada, "sum", "An error")
    exam.answer(ada, "say", "Because.")
    lines = teacher.call("GET", f"{exam.path}/marks.csv").decode("utf-8-sig").splitlines()
    assert lines[:2] == ["Pupil,Group,Total (of 3),1. Walk,2. Sum,3. Say", "Ada,,0,,0,written"]


def test_late_work_can_be_read_before_it_counts(teacher, exam, ada, pass_time):
    exam.press("open")
    exam.answer(ada, "walk", "in_time()")
    exam.press("close")
    pass_time()
    exam.answer(ada, "walk", "too_late()")
    exam.answer(ada, "sum", "An error")
    page = teacher.call("GET", f"/teacher/tests/{exam.id}").decode()
    assert [f">{each}</a>" in page for each in ("1. Walk", "2. Sum", "3. Say")] == [1, 1, 0]

    def late_part(name):
        page = teacher.call("GET", f"/teacher/pupils/{ada.id}", course=exam.course, exercise=name)
        return page.decode().partition("came after you closed")[2].partition("<h3>")[0]

    assert ("too_late()" in late_part("walk"), "in_time()" in late_part("walk")) == (True, False)
    assert ("An error" in late_part("sum"), "was chosen" in late_part("sum")) == (True, True)
    exam.change(ada, late_work_counts=True)
    assert late_part("walk") == ""


def test_the_markbook_has_each_test_with_its_resit_beside_it(teacher, group, exam, ada):
    exam.press("open")
    exam.answer(ada, "sum", exam.right_sum(ada))
    exam.press("close")
    chosen = {"course": "quiz", "names": ["say"], "title": "Later"}
    later = Exam(teacher, teacher.call("POST", f"{group.path}/tests", chosen))
    again = Exam(teacher, exam.press("resit", {"pupil": ada.id}))
    for each, name, text in ((later, "say", "So."), (again, "sum", "An error")):
        each.press("open")
        each.answer(ada, name, text)
    assert exam.totals()["Ada"] == "1"
    page = teacher.call("GET", f"/teacher/classes/{group.id}/marks").decode()
    assert re.findall(r'tests/(\w+)">', page) == [exam.id, again.id, later.id]
    rows = page.partition("<tbody>")[2].split("</tr>")
    totals = [re.findall('"total">(.*?)<', row)[-3:] for row in rows[:2]]
    assert totals == [["1/3", "0/3", "0/1 ✎"], ["", "", ""]]


def test_an_answer_that_waits_for_marking_says_so_and_is_marked_at_closing(school, exam, ada):
    def page():
        return exam.teacher.call("GET", f"/teacher/tests/{exam.id}").decode()

    exam.press("open")
    exam.answer(ada, "walk", WALK)
    assert exam.totals()["Ada"] == "1"
    with school.database.writing() as db:
        db.execute(sql.update(StoredWork).values(mark="", due_at=time.time() + 3600))
    assert (page().count('class="waiting"'), "so far" in page()) == (1, True)
    exam.press("close")
    with school.database.reading() as db:
        assert (db.scalar(sql.select(StoredWork.due_at)) or 0) <= time.time()
    assert exam.totals()["Ada"] == "1"
    assert ('class="waiting"' in page(), "so far" in page()) == (False, False)
