"""A teacher at the projector: slides, a question that a pupil answers, and the wall."""

from types import SimpleNamespace

import httpx2
import pytest
from playwright.sync_api import expect

from rd_widgets.hosting.server.projector.subject_matter import lessons_to_show
from rd_widgets.learning.courses.bundled import BUNDLED, load_course
from tests.browser.pupil_tab import PupilTab
from tests.browser.teacher_tab import TeacherTab
from tests.hosting.server.people import RIGHT, Teacher

SCREEN = {"width": 1366, "height": 650}
CUT_OFF = """() => [...document.querySelectorAll("main, .slide, .rd-scroller")]
    .filter((each) => each.scrollHeight > each.clientHeight + 2
        || each.scrollWidth > each.clientWidth + 2)
    .map((each) => each.className)"""


@pytest.fixture
def room(proxy, computer):
    """A class that has been set the first lesson, and its projector."""
    server = proxy.behind
    with httpx2.Client(base_url=server.url, trust_env=False) as client:
        group = Teacher(client, server.token).make_class("Ada", "Ben")
        group.set(lessons=[1])
        live = f"{proxy.url}teacher/classes/{group.id}"
        teacher = TeacherTab(computer().context, f"{live}#token={server.token}")
        with teacher.page.expect_popup() as opened:
            teacher.follow("Projector")
        teacher.page = opened.value
        teacher.page.set_viewport_size(SCREEN)
        yield SimpleNamespace(group=group, teacher=teacher, url=f"{live}/projector")


@pytest.mark.long
def test_a_lesson_on_the_projector(room, proxy, computer):
    teacher, page, group = room.teacher, room.teacher.page, room.group
    code, slide = page.locator("#screen textarea"), page.locator(".slide:visible")
    expect(slide).to_contain_text("Commands")
    expect(page.locator("#count")).to_contain_text("1 /")  # its script has started
    page.keyboard.press("ArrowRight")
    expect(code).to_have_value("move()")
    code.fill("move()\nmove()")
    teacher.press("Step ›")
    expect(page.locator(".rd-code-lines > .rd-lit")).to_have_count(1)
    page.keyboard.press("End")
    page.reload()
    expect(code).to_have_value("\n".join(["move()"] * 4))
    last_slide = page.url

    link = f"{proxy.url}class/{group.id}"
    ada = PupilTab(computer(), link).sign_in(group.secrets["Ada"])
    ada.open("Commands")
    ada.widget.press("Start ›")
    teacher.follow("Question")
    teacher.press("Ask the class")
    card = ada.page.locator(".rd-question-card")
    for option in (0, 1):
        card.get_by_role("button").nth(option).click()
    expect(card).to_contain_text("Your answer has arrived")
    expect(page.locator("#voted")).to_have_text("Votes: 1")
    teacher.press("Show the votes")
    expect(page.locator(".options b").nth(1)).to_have_text("1")
    expect(card.get_by_role("button").first).to_be_disabled()
    teacher.press("Show the answer")
    expect(card.locator(".rd-true")).to_have_text(page.locator(".right span").inner_text())
    teacher.press("End the question")
    expect(card).to_have_count(0)

    teacher.follow("Wall")
    ada.run("# Ada wrote this\nmove()")
    expect(page.locator(".groups .failed")).to_have_count(1)
    assert "Ada" not in page.content()
    page.locator(".groups .failed").click()
    expect(code).to_have_value("move()")
    expect(page.locator(".rd-verdict")).to_contain_text("Not yet")
    code.fill(RIGHT)
    teacher.press("▶ Run")
    expect(page.locator(".rd-verdict .rd-good")).to_be_visible()
    teacher.follow("Back to the wall")
    teacher.follow("Show names")
    expect(page.locator(".groups .failed")).to_contain_text("Ada")
    teacher.follow("Slides")
    assert page.url == last_slide

    page.goto(f"{room.url}?course=village-python&lesson=1#3")
    teacher.press("▶ Run")
    page.locator(".rd-reply input").fill("goat")
    page.keyboard.press("Enter")
    expect(page.locator(".rd-dark")).to_contain_text("Your goat can come too.")


@pytest.mark.parametrize("name", BUNDLED)
def test_every_slide_fits_in_large_type(room, name):
    page, cut_off = room.teacher.page, []
    for lesson in lessons_to_show(load_course(name)):
        page.goto(f"{room.url}?course={name}&lesson={lesson.number}")
        expect(page.locator(".slide.prose:not([style='--scale: 1'])")).to_have_count(0)
        for number in range(2, page.locator(".slide").count() + 1):
            page.keyboard.press("PageDown")
            expect(page.locator("#screen[aria-busy]")).to_have_count(0)
            cut_off += [(lesson.number, number, part) for part in page.evaluate(CUT_OFF)]
    assert cut_off == []
