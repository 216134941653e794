import csv
import io
import time
import zipfile

import pytest
import sqlalchemy as sql

from rd_widgets.common.files import zipped
from rd_widgets.hosting.server.data.tables import StoredWork
from rd_widgets.learning.work.attempts import Attempt
from rd_widgets.learning.work.formats import to_json
from rd_widgets.learning.work.record import Progress, Work
from tests.hosting.server.people import RIGHT, WRONG
from tests.teaching.marking.homework import work

FIRST_STEPS = {"course": "first-python", "exercise": "first_steps"}


def row_of(group, name, **query):
    return next(
        row for row in csv.DictReader(io.StringIO(group.csv(**query))) if name in row.values()
    )


def mark_of(group, name):
    return next(cell for heading, cell in row_of(group, name).items() if "first_steps" in heading)


def test_a_download_waits_for_all_that_has_arrived(group, ada):
    ada.run("first_steps", RIGHT)
    assert mark_of(group, "Ada") == "1"


def test_the_teachers_mark_stays_until_they_give_markings_back(teacher, group, ada):
    ada.verdict("first_steps", WRONG)
    teacher.call("PATCH", f"{ada.path}/marks", FIRST_STEPS | {"score": 1})
    teacher.call("PATCH", f"{ada.path}/marks", FIRST_STEPS | {"comment": "7/10"})
    said = ada.verdict("first_steps", "jump()")
    assert (said["passed"], said["is_changed"], said["comment"]) == (True, True, "7/10")
    assert mark_of(group, "Ada").startswith("1")
    assert "new answer" in group.csv()
    assert b"7/10" in ada.call("GET", f"/pupil/{ada.id}/slip")
    teacher.call("PATCH", f"{ada.path}/marks", FIRST_STEPS | {"score": None})
    assert mark_of(group, "Ada") == "0"


def test_free_play_is_kept_but_is_neither_marked_nor_watched(group, ada):
    ada.verdict("first_steps", WRONG)
    before, key = group.csv(), "~free play first-python"
    ada.exchange(work=to_json(Progress.of(Work(key, (Attempt("w", 9, "jump()"),)))), at=key)
    assert ada.texts(key) == ["jump()"]
    assert (group.csv(), group.live()["Ada"]["code"]) == (before, WRONG)


def test_a_mark_that_is_too_high_is_refused(teacher, ada):
    assert "0 to 1" in teacher.refusal("PATCH", f"{ada.path}/marks", FIRST_STEPS | {"score": 2})[1]


def test_a_slip_has_nothing_of_a_classmates(teacher, group, ada):
    ben = group.sign_in("Ben")
    ben.verdict("first_steps", f"{WRONG} # only-his")
    teacher.call("PATCH", ben.path, {"comment": "only-his"})
    assert b"only-his" in ben.call("GET", f"/pupil/{ben.id}/slip")
    assert b"only-his" not in ada.call("GET", f"/pupil/{ada.id}/slip")


def test_a_late_pass_is_noted(teacher, group, ada):
    teacher.call("PATCH", f"{group.path}/assignments/{group.assignment}", {"due": "2020-01-01"})
    ada.run("first_steps", RIGHT)
    assert "after the due date" in group.csv()


def test_marks_stay_when_work_is_taken_back(teacher, group, ada):
    ada.run("first_steps", RIGHT)
    teacher.call("DELETE", f"{group.path}/assignments/{group.assignment}")
    assert mark_of(group, "Ada") == "1"


def test_hand_ins_join_their_pupils_work_and_a_strangers_is_named(teacher, group, ada):
    ada.run("first_steps", WRONG)
    files = {
        f"{name}.json": work(name, course="first-python", first_steps=RIGHT).encode()
        for name in ("Ada", "Zed")
    }
    taken = teacher.call("POST", f"{group.path}/hand-ins", zipped("in", files), name="in.zip")
    assert (taken["added"], taken["unmatched"]) == (["Ada"], ["Zed"])
    assert sorted(ada.texts()) == [WRONG, RIGHT]
    assert mark_of(group, "Ada") == "1"
    again = teacher.call("POST", f"{group.path}/hand-ins", zipped("in", files), name="in.zip")
    assert again["added"] == []


def test_the_page_of_attempts_has_each_one(teacher, ada):
    ada.run("first_steps", "jump() # the first")
    ada.verdict("first_steps", f"{RIGHT} # the second")
    page = teacher.call("GET", f"/teacher/pupils/{ada.id}", **FIRST_STEPS).decode()
    assert page.rindex("the second") < page.index("the first")


@pytest.mark.parametrize(("path", "which"), [("", {}), ("/marks", FIRST_STEPS)])
def test_a_comment_that_the_writer_has_not_seen_is_not_replaced(teacher, ada, path, which):
    def write(comment, was, **query):
        body = which | {"comment": comment, "comment_was": was}
        return teacher.send("PATCH", ada.path + path, body, **query)

    assert write("Good.", "").is_success
    assert write("Good. Go on.", "").is_success  # as when a reply was lost
    refused = write("See me.", "Good.")
    assert (refused.status_code, "Good. Go on." in refused.text) == (409, True)
    assert write("See me.", "Good.", replace=True).is_success


def test_a_handed_in_script_is_marked_with_no_wait(school, teacher, group, course_zip):
    teacher.call("POST", "/api/courses/zip", course_zip)
    group.set(course="small", lessons=[1])
    teacher.call(
        "POST", f"{group.path}/hand-ins", b"def double(n):\n    return 2 * n", name="Cy.py"
    )
    with school.database.reading() as db:
        assert [
            (each or 0) <= time.time() for each in db.scalars(sql.select(StoredWork.due_at))
        ] == [True]


def test_a_right_draft_is_late_by_its_own_time_and_is_in_the_classs_download(teacher, group, ada):
    teacher.call("PATCH", f"{group.path}/assignments/{group.assignment}", {"due": "2020-01-01"})
    ada.verdict("first_steps", WRONG)
    with teacher.client.app.state.school.database.writing() as db:
        db.execute(sql.update(StoredWork).filter_by(pupil_id=ada.id).values(arrived_at=1.5e9))
    draft = Work("first-python/first_steps", (Attempt("w", 9, RIGHT),))
    ada.exchange(work=to_json(Progress.of(draft)))
    archive = zipfile.ZipFile(io.BytesIO(teacher.call("GET", f"{group.path}/export.zip")))
    assert b"after the due date" in archive.read("8B/marks/first-python.csv")


@pytest.mark.parametrize(("text", "score"), [(RIGHT, 0), (WRONG, 1)])
def test_live_counts_the_teachers_mark(teacher, group, ada, text, score):
    def done():
        pupils = teacher.call("GET", f"{group.path}/live")["pupils"]
        return next(each["done"] for each in pupils if each["name"] == "Ada")

    ada.verdict("first_steps", text)
    assert done() == 1 - score
    teacher.call("PATCH", f"{ada.path}/marks", FIRST_STEPS | {"score": score})
    assert done() == score
