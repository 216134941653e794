"""What the class's widget does when the teacher changes something that is open in it."""

import tomlkit

import rd_widgets as rd
from rd_widgets.hosting.joining.signed_in import membership_on
from rd_widgets.hosting.joining.transport import blocking, finished
from rd_widgets.hosting.server.course_zips import packed
from tests.hosting.server.contestants import start_contest
from tests.other_languages import words
from tests.small_course import write_course
from tests.widgets.driving import parts, press


def hear_news(group):
    finished(membership_on(group.link.partition("class/")[0]).exchange(blocking))


def screen_of(widget):
    return next(part for part in parts(widget) if hasattr(part, "film"))


def is_closed(widget):
    return any("rd-closed" in part._dom_classes for part in parts(widget))


def test_a_contest_offers_its_corrected_mission(teacher, group, tmp_path):
    folder = write_course(tmp_path / "small")
    teacher.call("POST", "/api/courses/zip", packed(folder))
    start_contest(group, "gaps", "small")
    press(widget := rd.join(group.link, secret=group.secrets["Ada"]), "Take part")
    file = folder / "exercises/gaps.toml"
    file.write_text(tomlkit.dumps(tomlkit.loads(file.read_text()) | {"brief": "Corrected."}))
    teacher.call("POST", "/api/courses/zip", packed(folder), replace=True)
    hear_news(group)
    press(widget, "Open the new version")
    assert "Corrected." in screen_of(widget).task
    assert "Draw a river" in screen_of(widget).header


def test_a_paper_shows_extra_time_and_no_way_to_earlier_work(teacher, group):
    test = teacher.call("POST", f"{group.path}/tests", {"names": ["first_steps"]})["id"]
    ada = group.made["pupils"][0]
    teacher.call("PATCH", f"/api/tests/{test}/pupils/{ada['id']}", {"extra_minutes": 5})
    teacher.call("POST", f"/api/tests/{test}/open")
    press(widget := rd.join(group.link, secret=ada["secret"]), "Start")
    [owner] = [part for part in parts(widget) if "rd-owner" in part._dom_classes]
    assert (owner.description, owner.disabled) == ("Ada", True)
    assert [is_closed(each) for each in (widget, rd.play("village-python"))] == [False, True]
    teacher.call("POST", f"/api/tests/{test}/close")
    hear_news(group)
    assert "5 minutes left" in screen_of(widget).header


def test_a_classs_question_a_contest_and_a_papers_options_are_translated(teacher, group):
    course = rd.load_course("first-python")
    prediction = course.exercise("where_do_you_stop")
    start_contest(group)
    group.set(lessons=[1])
    asked = {"course": course.id, "exercise": prediction.name}
    teacher.call("POST", f"{group.path}/question", asked)
    rd.join(group.link, secret=group.secrets["Ada"])
    membership = membership_on(group.link.partition("class/")[0])
    options = {words("es", each) for each in prediction.options.values()}
    assert {words("es", each) for each in membership.question.options} == options
    assert words("es", membership.contests[0].title) == "Faltan algunas tablas"
    test = teacher.call("POST", f"{group.path}/tests", {"names": [prediction.name]})["id"]
    teacher.call("POST", f"/api/tests/{test}/open")
    hear_news(group)
    on_paper = membership.courses.course_of(membership.set_work[0]).exercise(prediction.name)
    assert {words("es", each) for each in on_paper.options.values()} == options


def test_a_lesson_is_out_of_the_page_for_as_long_as_a_test_is_open(teacher, group):
    test = teacher.call("POST", f"{group.path}/tests", {"names": ["first_steps"]})["id"]
    rd.join(group.link, secret=group.secrets["Ada"])
    lesson = rd.exercise("first_steps", course="first-python")
    screen = screen_of(lesson)
    for step, is_there in (("open", False), ("close", True)):
        teacher.call("POST", f"/api/tests/{test}/{step}")
        hear_news(group)
        assert (screen in parts(lesson)) == is_there
