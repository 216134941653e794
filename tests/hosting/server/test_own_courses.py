"""A teacher's own course on the server."""

import csv
import io
import re
import zipfile

import pytest
import tomlkit

import rd_widgets as rd
from rd_widgets.common.files import zipped
from rd_widgets.hosting.server.course_zips import packed, unpack
from tests.small_course import BRIDGE, EXERCISES, WALK


def files_in(content):
    archive = zipfile.ZipFile(io.BytesIO(content))
    return {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}


def rewritten(tmp_path, **changes):
    table = {"format": 1} | EXERCISES["gaps"] | changes
    (tmp_path / "small/exercises/gaps.toml").write_text(tomlkit.dumps(table))
    return packed(tmp_path / "small")


@pytest.fixture
def course(teacher, group, course_zip):
    course = teacher.call("POST", "/api/courses/zip", course_zip)
    group.set(course="small", names=["gaps"])
    return course


def test_the_folder_comes_out_as_it_went_in(teacher, course, course_zip):
    assert files_in(teacher.call("GET", f"/api/courses/{course['id']}/folder.zip")) == files_in(
        course_zip
    )


def test_a_zip_of_two_courses_is_refused(teacher):
    both = zipped("term", {f"week-{n}/course.toml": b"format = 1" for n in (4, 5)})
    assert "term/week-5" in teacher.refusal("POST", "/api/courses/zip", both)[1]


def test_a_pupil_gets_only_what_is_set_and_no_answer_or_guide(
    teacher, group, course, ada, tmp_path
):
    (tmp_path / "small/guide.md").write_text(
        "## Lesson 1: Choosing\n\nOnly for me.\n\n## Other\nNo"
    )
    teacher.call("POST", "/api/courses/zip", packed(tmp_path / "small"), replace=True)
    files = files_in(ada.call("GET", f"{ada.path}/courses/small"))
    assert [name for name in files if name.startswith("exercises/")] == ["exercises/gaps.toml"]
    assert not [name for name, it in files.items() if BRIDGE.encode() in it or b"Only for me" in it]
    page = teacher.call("GET", f"/teacher/classes/{group.id}/work", course="small")
    assert b"<p>Only for me.</p>" in page
    assert b"<p>No</p>" not in page


def test_a_corrected_exercise_is_sent_out_and_marked_again(teacher, course, ada, tmp_path):
    assert ada.verdict("gaps", WALK, course="small")["passed"] is False
    edition = ada.news()["set_work"][0]["edition"]
    table = {"format": 1, "kind": "mission", "title": "Gaps", "brief": "Walk.", "answer": WALK}
    (tmp_path / "small/exercises/gaps.toml").write_text(
        tomlkit.dumps(table | {"rivers": ["H=o=G"]})
    )
    assert not teacher.call("POST", "/api/courses/zip", packed(tmp_path / "small"), replace=True)[
        "fault"
    ]
    assert ada.feedback_on("small/gaps", lambda said: said["passed"])
    assert ada.news()["set_work"][0]["edition"] != edition


def test_with_a_fault_pupils_keep_the_last_good_version(teacher, course, ada, tmp_path):
    before = ada.call("GET", f"{ada.path}/courses/small")
    state = teacher.call(
        "POST", "/api/courses/zip", rewritten(tmp_path, answer="jump()"), replace=True
    )
    assert "gaps" in state["fault"]
    assert "/tmp" not in state["fault"]
    assert ada.call("GET", f"{ada.path}/courses/small") == before
    assert ada.verdict("gaps", BRIDGE, course="small")["passed"]


def test_an_uploaded_answer_cannot_touch_the_servers_files(teacher, course_zip, tmp_path):
    target = tmp_path / "written"
    content = rewritten(tmp_path, answer=f"open({str(target)!r}, 'w').write('x')\n{BRIDGE}")
    assert teacher.call("POST", "/api/courses/zip", content)["fault"]
    assert not target.exists()


def test_a_course_is_not_replaced_or_deleted_by_accident(teacher, course, course_zip):
    assert teacher.refusal("POST", "/api/courses/zip", course_zip)[0] == 409
    assert "Take it back" in teacher.refusal("DELETE", f"/api/courses/{course['id']}")[1]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"hello", "not a zip"),
        (zipped("c", {"notes.txt": b""}), "no course.toml"),
        (zipped("c", {"course.toml": b"id = "}), "course.toml"),
        (
            zipped("c", {"course.toml": b'format = 1\nid = "first-python"\ntitle = "A"'}),
            "belongs to",
        ),
        (zipped("c", {"course.toml": b" " * 40_000_000}), "32 MB"),
    ],
    ids=range(5),
)
def test_a_zip_that_is_no_course_gets_one_message(teacher, content, words):
    assert words in teacher.refusal("POST", "/api/courses/zip", content)[1]


def test_a_pass_and_a_comment_follow_a_renamed_exercise(teacher, group, course, ada, tmp_path):
    assert ada.verdict("gaps", BRIDGE, course="small")["passed"]
    teacher.call(
        "PATCH", f"{ada.path}/marks", {"course": "small", "exercise": "gaps", "comment": "Neat."}
    )
    folder = tmp_path / "small"
    (folder / "exercises/gaps.toml").rename(folder / "exercises/holes.toml")
    text = (folder / "course.toml").read_text().replace('"gaps"', '"holes"')
    (folder / "course.toml").write_text(text)
    _, question = teacher.refusal("POST", "/api/courses/zip", packed(folder), replace=True)
    assert ('"Mind the gaps"' in question, 'holes = "gaps"' in question) == (True, True)
    assert "gaps" in group.csv(course="small").splitlines()[0]

    (folder / "course.toml").write_text(f'{text}\n[old_names]\nholes = "gaps"')
    assert not teacher.call("POST", "/api/courses/zip", packed(folder), replace=True)["fault"]
    row = next(csv.DictReader(io.StringIO(group.csv(course="small"))))
    assert (row["holes"], row["Comment"]) == ("1", "Mind the gaps: Neat.")
    set_work = ada.news()["set_work"][0]
    assert (set_work["names"], set_work["keys"]) == (["holes"], ["small/gaps"])
    sent = rd.load_course(unpack(ada.call("GET", f"{ada.path}/courses/small"), tmp_path / "sent"))
    assert sent.progress_key("holes") == "small/gaps"


def test_set_work_takes_a_corrected_title_unless_one_was_typed(
    teacher, group, course, ada, tmp_path
):
    group.set(course="small", names=["gaps"], title="For Monday")
    teacher.call("POST", "/api/courses/zip", rewritten(tmp_path, title="Holes"), replace=True)
    typed, made = (each["title"] for each in ada.news()["set_work"] if each["course"] == "small")
    assert (typed, made.endswith(": Holes")) == ("For Monday", True)
    assert made.encode() in teacher.call("GET", f"/teacher/classes/{group.id}/marks")


def test_a_zip_says_what_it_would_undo_and_the_replaced_version_is_kept(
    teacher, course, course_zip, tmp_path
):
    folder, page = f"/api/courses/{course['id']}/folder.zip", f"/teacher/courses/{course['id']}"
    assert b"replaced=true" not in teacher.call("GET", page)
    assert teacher.send("GET", folder, replaced=True).status_code == 404
    corrected = rewritten(tmp_path, title="Corrected")
    teacher.call("POST", "/api/courses/zip", corrected, replace=True)

    _, question = teacher.refusal("POST", "/api/courses/zip", course_zip)
    assert re.findall(r"[\w/]+\.toml", question) == ["exercises/gaps.toml"]
    for _ in range(2):
        teacher.call("POST", "/api/courses/zip", course_zip, replace=True)
    assert files_in(teacher.call("GET", folder, replaced=True)) == files_in(corrected)
    assert b"replaced=true" in teacher.call("GET", page)


def test_two_courses_of_one_title_can_be_told_apart(teacher, group, ada, tmp_path):
    zips = [packed(rd.new_course(tmp_path / week / "homework").folder) for week in "ab"]
    first, second = (teacher.call("POST", "/api/courses/zip", each) for each in zips)
    again = teacher.call("POST", "/api/courses/zip", zips[1], replace=True)
    titles = [each["title"] for each in (first, second, again)]
    assert titles == ["Homework", "Homework (2)", "Homework (2)"]
    group.set(course=second["name"], lessons=[1])
    assert ada.news()["set_work"][0]["title"].startswith("Homework (2)")


def test_a_pupils_page_offers_their_work_on_every_course(teacher, group, course, ada):
    ada.run("first_steps", "move()")
    ada.run("gaps", BRIDGE, course="small")
    page = teacher.call("GET", f"/teacher/pupils/{ada.id}").decode()
    assert re.findall(r"exercise=(\w+)", page) == ["gaps", "first_steps"]
