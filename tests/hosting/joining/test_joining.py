"""`rd.join` against a real server."""

import asyncio
import os
import subprocess
import sys

import pytest
import sqlalchemy as sql

import rd_widgets as rd
from rd_widgets.common.text import say
from rd_widgets.common.text.languages import current_language
from rd_widgets.common.text.translating import translated
from rd_widgets.hosting.joining.membership import Delivery
from rd_widgets.hosting.joining.signed_in import membership_of
from rd_widgets.hosting.joining.transport import HttpReply, blocking, finished
from rd_widgets.hosting.joining.verdicts import objection
from rd_widgets.hosting.server import limits
from rd_widgets.hosting.server.course_zips import packed
from rd_widgets.hosting.server.data.tables import StoredWork
from rd_widgets.learning.work.formats import read_progress
from rd_widgets.learning.work.places import current_store
from tests.hosting.joining.forgetting import forget_everybody
from tests.hosting.server.people import RIGHT, WRONG, soon
from tests.other_languages import translate_course, words
from tests.small_course import BRIDGE, WALK, write_course
from tests.widgets.driving import parts, press, text_of, until
from tests.widgets.mission_driving import Pupil

FAULTS = {
    "no network": lambda request, send: HttpReply(0),
    "the reply is lost": lambda request, send: (send(request), HttpReply(0))[1],
    "a proxy's error": lambda request, send: HttpReply(404, b"<h1>Not found</h1>"),
    "a network's own sign-in page": lambda request, send: HttpReply(200, b"<h1>Wi-Fi</h1>"),
}


def join(group, name, **options):
    return rd.join(group.link, secret=group.secrets[name], **options)


def check(text, name="first_steps"):
    return rd.check(name, text, course="first-python")


def texts():
    return [each.text for each in rd.attempts("first_steps", course="first-python")]


def membership():
    return membership_of(current_store())


def exchange():
    finished(membership().send_all(blocking))
    return membership()


def restart_python(monkeypatch, progress_file):
    forget_everybody()
    monkeypatch.setattr("rd_widgets.learning.work.places._stores", {})
    monkeypatch.setenv("RD_WIDGETS_PROGRESS", str(progress_file))


def run_script(group, *lines):
    opening = f"import rd_widgets as rd\nrd.join({group.link!r}, secret={group.secrets['Ada']!r})"
    command = [sys.executable, "-c", "\n".join([opening, *lines])]
    environment = os.environ | {"PYTHONUTF8": "1"}
    return subprocess.run(command, capture_output=True, text=True, env=environment, check=True)


def set_small_course(group, folder, **what):
    group.teacher.call("POST", "/api/courses/zip", packed(folder), replace=True)
    group.set(course="small", **what)


def stage_of(panel):
    return Pupil(next(each for each in parts(panel) if hasattr(each, "exercise_name")))


def test_a_script_sends_its_work_and_is_told_what_is_set(group, progress_file):
    group.set(lessons=[1])
    script = run_script(group, f"rd.check('first_steps', {RIGHT!r}, course='first-python')")
    assert "You are signed in to 8B as Ada." in script.stdout
    assert "0 of 10 done" in script.stdout
    assert not script.stderr
    assert group.sign_in("Ada").texts() == [RIGHT]
    assert group.secrets["Ada"] not in progress_file.read_text()


def test_a_script_says_that_its_work_did_not_arrive_and_the_next_one_sends_it(group):
    script = run_script(
        group,
        "from rd_widgets.hosting.joining import courier, transport",
        "transport._by_urllib, courier._LAST_TRIES = lambda _: transport.HttpReply(0), [0]",
        f"rd.check('first_steps', {WRONG!r}, course='first-python')",
    )
    assert script.stderr.startswith("Some of your work has NOT reached your teacher.")
    assert group.sign_in("Ada").texts() == []
    run_script(group)
    assert group.sign_in("Ada").texts() == [WRONG]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"secret": "not these words"}, "These words are not on a card"),
        ({"secret": " "}, "Your secret words are missing"),
        ({"secret": 7}, "Your secret words are missing"),
        ({"secret": None}, "A script cannot ask"),
        ({"link": None}, "is not the link of a class"),
        ({"link": "file:///class/abc"}, "is not the link of a class"),
        ({"link": "{link}0"}, "There is no class at this link"),
    ],
)
def test_a_wrong_link_or_secret_gets_one_message(group, change, words):
    given = {"link": "{link}", "secret": group.secrets["Ada"]} | change
    link = given["link"] and given["link"].format(link=group.link)
    with pytest.raises(rd.RiverError, match=words):
        rd.join(link, secret=given["secret"])
    assert membership() is None


@pytest.mark.parametrize("fault", FAULTS)
def test_work_waits_for_the_network_and_arrives_once(group, network, fault):
    join(group, "Ada")
    network.fault = FAULTS[fault]
    check(WRONG), check(RIGHT)
    assert membership().delivery is Delivery.WAITING
    network.fault = None
    assert exchange().delivery is Delivery.ARRIVED
    assert group.sign_in("Ada").texts() == [WRONG, RIGHT]


def test_work_that_is_refused_holds_up_no_other(group, monkeypatch):
    monkeypatch.setattr(limits, "WORK_BYTES", 3000)
    check("# " + os.urandom(3000).hex(), "long_enough"), check(RIGHT)
    panel = join(group, "Ada")
    assert group.sign_in("Ada").texts() == [RIGHT]
    assert membership().delivery is Delivery.REFUSED
    assert "Some of your work was not accepted." in text_of(panel)


def test_home_and_school_both_get_all_attempts(group, monkeypatch, tmp_path, progress_file):
    join(group, "Ada"), check(WRONG)
    restart_python(monkeypatch, tmp_path / "home/progress.json")
    join(group, "Ada"), check(RIGHT)
    assert texts() == [WRONG, RIGHT]
    restart_python(monkeypatch, progress_file)
    join(group, "Ada")
    assert texts() == [WRONG, RIGHT]


def test_the_next_pupil_never_gets_the_last_one_s_work(group):
    join(group, "Ada"), check(WRONG)
    join(group, "Ben", earlier_work=True), check(RIGHT)
    assert texts() == group.sign_in("Ben").texts() == [RIGHT]
    with pytest.raises(rd.RiverError, match="belongs to another pupil"):
        current_store().merge(read_progress(group.sign_in("Ada").news()["work"]))
    join(group, "Ada")
    assert texts() == group.sign_in("Ada").texts() == [WRONG]


@pytest.mark.parametrize(("answer", "sent"), [(None, []), (False, []), (True, [WRONG])])
def test_earlier_work_goes_only_if_it_is_claimed(group, monkeypatch, progress_file, answer, sent):
    check(WRONG)
    restart_python(monkeypatch, progress_file)
    join(group, "Ada", earlier_work=answer)
    assert group.sign_in("Ada").texts() == sent
    assert WRONG in progress_file.read_text()


def test_signing_out_deletes_work_only_once_all_has_arrived(group, network, progress_file):
    panel = join(group, "Ada")
    network.fault = FAULTS["no network"]
    check(WRONG)
    press(panel, "Sign out")
    assert "has not reached your teacher" in text_of(panel)
    press(panel, "Sign out now")
    assert WRONG in progress_file.read_text()

    network.fault = None
    press(panel := join(group, "Ada"), "Sign out")
    assert "Your teacher has all your work" in text_of(panel)
    assert texts() == []
    assert [each for each in progress_file.parent.iterdir() if "Ada" in each.read_text()] == []
    assert group.sign_in("Ada").texts() == [WRONG]


def test_signing_out_sends_again_what_the_server_has_lost(group):
    panel, ada = join(group, "Ada"), group.sign_in("Ada")
    check(WRONG)
    with group.teacher.client.app.state.school.database.writing() as db:
        db.execute(sql.delete(StoredWork).filter_by(pupil_id=ada.id))
    press(panel, "Sign out")
    assert ada.texts() == [WRONG]


def test_work_done_after_a_secret_is_reset_goes_with_the_new_one(group):
    panel = join(group, "Ada")
    [card] = group.teacher.call("POST", f"/api/pupils/{membership().who.pupil}/secret")["pupils"]
    check(WRONG)
    assert "You are signed out" in text_of(panel)
    group.secrets["Ada"] = card["secret"]
    join(group, "Ada")
    assert group.sign_in("Ada").texts() == [WRONG]


def test_a_renamed_pupil_keeps_their_work(group):
    join(group, "Ada"), check(WRONG)
    group.teacher.call("PATCH", f"/api/pupils/{membership().who.pupil}", {"name": "Ada King"})
    assert exchange().store.progress.name == "Ada King"
    assert texts() == [WRONG]


def test_a_classs_language_reaches_its_titles_its_verdicts_and_its_refusals(group, tmp_path):
    folder = write_course(tmp_path / "small")
    file = folder / "exercises/gaps.toml"
    file.write_text('unseen = ["H-o-o-o-o-o=G"]\n' + file.read_text())
    translate_course(folder)
    group.teacher.call("POST", "/api/courses/zip", packed(folder), replace=True)
    group.set(course="small", names=["gaps"])
    group.teacher.call("PATCH", group.path, {"language": "es"})
    with pytest.raises(rd.RiverError) as refusal:
        rd.join(group.link, secret="not a card")
    assert words("es", refusal.value.reason) == words("es", say("server.wrong_secret"))

    join(group, "Ada")
    assert translated(membership().set_work[0].title).count("¿") == 2
    few_planks = BRIDGE.replace("if water_ahead():", "if water_ahead() and (n := n + 1) < 5:")
    assert rd.check("gaps", f"n = 0\n{few_planks}", course="small")
    said = soon(lambda: exchange() and objection(current_store(), "small/gaps"))
    assert "water" in str(said)
    assert "water" not in translated(said)

    for code, shown in (("ar", "ar"), ("", "en"), ("es", "es")):
        group.teacher.call("PATCH", group.path, {"language": code})
        exchange()
        assert current_language().code == shown
    forget_everybody()
    assert current_language().code == "en"


def test_marking_and_the_teacher_overrule_the_screen(group, tmp_path):
    folder = write_course(tmp_path / "small")
    file = folder / "exercises/gaps.toml"
    file.write_text('unseen = ["H-o-o-o-o-o=G"]\n' + file.read_text())
    set_small_course(group, folder, names=["gaps"])
    press(panel := join(group, "Ada"), "Start")
    pupil = stage_of(panel)
    pupil.press("Start ›")
    pupil.run(
        "n = 0\n" + BRIDGE.replace("():\n        p", "() and n < 4:\n        n += 1\n        p")
    )
    assert rd.attempts("gaps", course="small")[-1].passed
    soon(lambda: exchange() and "not in marking" in pupil.reads("verdict"))
    assert "0 of 1 done" in str(panel)

    change = {"course": "small", "exercise": "gaps", "score": 1, "comment": "<i>Near</i> enough"}
    group.teacher.call("PATCH", f"/api/pupils/{membership().who.pupil}/marks", change)
    exchange()
    assert "Your teacher says: &lt;i&gt;Near" in text_of(panel)
    assert "not in marking" not in pupil.reads("verdict")
    assert "1 of 1 done" in str(panel)


def test_a_correction_is_offered_and_more_work_from_the_course_is_not(group, tmp_path):
    set_small_course(group, folder := write_course(tmp_path / "small"), names=["gaps"])
    press(panel := join(group, "Ada"), "Start")
    stage_of(panel).press("Start ›")
    with pytest.raises(rd.RiverError, match="maze"):
        rd.check("maze", WALK, course="small")
    group.set(course="small", lessons=[3])
    exchange()
    assert not rd.check("maze", WALK, course="small").passed
    assert "has changed" not in text_of(panel)

    file = folder / "exercises/gaps.toml"
    file.write_text(file.read_text().replace("Reach the goal.", "Corrected."))
    group.teacher.call("POST", "/api/courses/zip", packed(folder), replace=True)
    exchange()
    stage_of(panel).type("move()  # half")
    press(panel, "Open the new version")
    assert "Corrected." in stage_of(panel).reads("task")
    assert stage_of(panel).text == "move()  # half"


def test_a_notebook_sends_in_the_background_and_follows_the_teacher(group, monkeypatch):
    monkeypatch.setattr("rd_widgets.hosting.joining.courier._IDLE", 0.05)

    async def lesson():
        panel = join(group, "Ada")
        assert "has not set any work" in text_of(panel)
        check(WRONG)
        press(panel, "Ask for help")
        assert "Sending…" in text_of(panel)
        await until(lambda: "All sent" in text_of(panel))
        assert (group.live()["Ada"]["standing"], group.live()["Ada"]["code"]) == ("hand", WRONG)
        change = {"lower_hand": True, "comment": "Good start"}
        group.teacher.call("PATCH", f"/api/pupils/{membership().who.pupil}", change)
        await until(lambda: "Good start" in text_of(panel))
        assert not membership().hand

    asyncio.run(lesson())


def test_a_functions_text_reaches_the_teacher_and_a_value_is_said_not_to(
    teacher, group, tmp_path, capsys
):
    teacher.call("POST", "/api/courses/zip", packed(write_course(tmp_path / "small")), replace=True)
    group.set(course="small", names=["double"])
    rd.join(group.link, secret=group.secrets["Ada"])
    rd.check("double", "def double(n):\n    return n + n", course="small")
    assert "n + n" in group.live()["Ada"]["code"]
    rd.check("double", lambda n: 2 * n, course="small")
    assert "Your teacher does not get it" in capsys.readouterr().out
