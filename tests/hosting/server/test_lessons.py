"""Setting work, doing it, and watching it."""

import time

import pytest
import sqlalchemy as sql

import rd_widgets as rd
from rd_widgets.hosting.server import limits, live
from rd_widgets.hosting.server.data.tables import Lane, PupilAccount, StoredWork
from rd_widgets.hosting.server.warming_up import WarmUp
from rd_widgets.teaching.marking.stored_marks import mark_json, read_mark
from rd_widgets.teaching.marking.typed_answers import mark_script
from tests.hosting.server.people import ENDLESS, RIGHT, WRONG, soon

COURSE = rd.load_course("first-python")


def titles_set(pupil):
    return [each["title"] for each in pupil.news()["set_work"]]


def test_a_group_sees_only_what_it_is_set(teacher, group, ada):
    extra = group.set(names=["five_gaps"], group="Blue", due="2027-02-01", title="Extra")
    ben = group.sign_in("Ben")
    assert titles_set(ada) == ["First Python: Commands"]
    assert ben.news()["set_work"][0]["names"] == ["five_gaps"]
    teacher.call("PATCH", f"{group.path}/assignments/{extra['id']}", {"due": "2027-03-01"})
    assert ben.news()["set_work"][0]["due"] == "2027-03-01"
    teacher.call("DELETE", f"{group.path}/assignments/{extra['id']}")
    assert titles_set(ben) == titles_set(ada)


@pytest.mark.parametrize(
    ("what", "words"),
    [
        ({}, "Tick at least one"),
        ({"names": ["first_step"]}, "first_steps"),
        ({"lessons": [40]}, "40"),
        ({"lessons": [1], "group": "bleu"}, "blue"),
        ({"lessons": [1], "course": "first-pyhton"}, "first-python"),
    ],
)
def test_what_cannot_be_set_is_named(teacher, group, what, words):
    assert words in teacher.refusal("POST", f"{group.path}/assignments", what)[1]


def test_the_verdict_is_markings_and_not_the_browsers(ada):
    said = ada.verdict("first_steps", WRONG, passed=True)
    assert (said["passed"], said["run_passed"]) == (False, False)
    assert ada.verdict("first_steps", RIGHT)["passed"]


def test_a_later_failure_takes_no_pass_away(ada):
    ada.verdict("first_steps", RIGHT, passed=True)
    said = ada.verdict("first_steps", WRONG)
    assert (said["passed"], said["run_passed"]) == (True, False)


def test_work_from_two_computers_is_joined_and_sending_twice_does_no_harm(group, ada):
    at_home = group.sign_in("Ada")
    sending = at_home.sending("first_steps", RIGHT)
    ada.run("first_steps", WRONG)
    at_home.exchange(**sending)
    at_home.exchange(**sending)
    assert sorted(ada.texts()) == [WRONG, RIGHT]


def test_a_pupil_is_told_only_what_has_changed(teacher, ada):
    ada.verdict("first_steps", RIGHT)
    cursor = ada.exchange()["cursor"]
    assert ada.exchange(since=cursor)["news"] is None
    body = {"course": "first-python", "exercise": "stay_dry", "comment": "Try this next."}
    teacher.call("PATCH", f"{ada.path}/marks", body)
    feedback = ada.exchange(since=cursor)["news"]["feedback"]
    assert {key: each["comment"] for key, each in feedback.items()} == {
        "first-python/stay_dry": "Try this next."
    }


def test_looping_answers_wait_in_a_lane_of_their_own(school, group, ada):
    ben = group.sign_in("Ben")
    for exercise in [each for each in COURSE.exercises.values() if each.kind == "mission"][:8]:
        ben.run(exercise.name, ENDLESS)
    assert ada.verdict("first_steps", RIGHT)["passed"]

    def lanes_waiting():
        with school.database.reading() as db:
            return set(db.scalars(sql.select(StoredWork.lane).where(StoredWork.due_at > 0)))

    soon(lambda: lanes_waiting() == {Lane.SLOW})
    assert ada.verdict("first_steps", WRONG)["run_passed"] is False
    assert ben.feedback_on("first-python/first_steps", lambda said: said["run"])["passed"] is False


def test_the_stuck_come_first_with_their_code_and_help(school, teacher):
    group = teacher.make_class("Away", "Busy", "Quiet", "Failing", "Hand")
    group.set(lessons=[1])
    pupils = {name: group.sign_in(name) for name in list(group.secrets)[1:]}
    pupils["Busy"].verdict("first_steps", RIGHT)
    pupils["Quiet"].exchange(at="first-python/stay_dry")
    pupils["Hand"].exchange(hand=True)
    for number in range(live.FAILURES):
        pupils["Failing"].verdict("first_steps", f"Move() # {number}", hints=1)
    with school.database.writing() as db:
        db.get(PupilAccount, pupils["Quiet"].id).active_at = time.time() - live.SILENCE - 1
    now = group.live()
    assert list(now) == ["Hand", "Failing", "Quiet", "Busy", "Away"]
    assert (now["Failing"]["code"], now["Failing"]["effort"]) == ("Move() # 2", "3 runs, 1 hint")
    assert (now["Busy"]["passed"], now["Busy"]["done"]) == (True, 1)
    assert teacher.call("GET", f"{group.path}/live")["concepts"] == [
        {"concept": "spelling and names", "mistakes": {"unknown name": ["Failing"]}}
    ]
    teacher.call("PATCH", pupils["Hand"].path, {"lower_hand": True})
    assert not pupils["Hand"].news()["hand"]


@pytest.mark.parametrize("work", ["{", '{"format": 99}', "[" * 100_000], ids=range(3))
def test_work_that_cannot_be_read_is_refused_and_older_work_stays(ada, work):
    ada.run("first_steps", RIGHT)
    assert ada.refusal("POST", f"{ada.path}/exchange", {"work": work})[0] == 422
    assert ada.texts() == [RIGHT]


def test_one_pupil_cannot_fill_the_disk(ada, monkeypatch):
    monkeypatch.setattr(limits, "WORK_BYTES", 2000)
    ada.run("first_steps", RIGHT)
    sending = ada.sending("stay_dry", "#" * 3000)
    assert ada.refusal("POST", f"{ada.path}/exchange", sending)[0] == 413
    assert list(ada.news()["feedback"]) == ["first-python/first_steps"]


def test_sending_too_fast_slows_only_that_pupil(group, ada, monkeypatch):
    monkeypatch.setattr(limits, "SENDINGS_A_MINUTE", 2)
    replies = [ada.send("POST", f"{ada.path}/exchange", {"hand": True}) for _ in range(6)]
    assert 429 in [each.status_code for each in replies]
    group.sign_in("Ben").run("first_steps", RIGHT)


@pytest.mark.parametrize("text", [RIGHT, WRONG, "move(", "turn_left()\nmove()", "plank(9)"])
def test_a_stored_mark_shows_all_that_it_did(text):
    mark = mark_script(COURSE, "first_steps", text, 2)
    words = {"explanation": mark.reason, "mistake_label": mark.mistake}
    assert read_mark(mark_json(mark)) == mark._replace(**words, for_pupil=str(mark.for_pupil))


def test_the_live_score_is_the_pupils_own_for_the_work_that_they_are_at(group, ada):
    group.set(lessons=[3])
    ada.verdict("first_steps", RIGHT)
    seen = group.live()["Ada"]
    assert (seen["done"], seen["count"]) == (1, len(COURSE.lessons[0].required))


def test_a_new_course_has_no_fault_to_show(teacher):
    made = teacher.call("POST", "/api/courses", {"title": "Week 4"})
    page = teacher.call("GET", f"/teacher/courses/{made['id']}").decode()
    assert ("no exercise yet" in page, "Mend these" in page) == (True, False)


def test_what_is_set_is_sent_again_only_when_more_than_the_pupils_work_has_changed(group, ada):
    receipt = ada.exchange_after(ada.exchange(), **ada.sending("first_steps", RIGHT))
    assert (receipt["news"]["is_only_work"], receipt["news"]["set_work"]) == (True, [])
    group.set(lessons=[2])
    ada.run("first_steps", WRONG)
    news = ada.exchange_after(receipt)["news"]
    assert (news["is_only_work"], len(news["set_work"])) == (False, 2)


def test_a_marker_warms_up_once_on_each_mission_that_is_set(school, teacher):
    teacher.make_class("Ada").set(names=["first_steps", "mind_the_gaps"])
    warm_up = WarmUp(school.database)
    assert [warm_up.take_turn() for _ in range(4)] == [True, True, False, False]
