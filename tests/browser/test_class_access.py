"""What axe-core finds in the class server's pages, and a class whose language is Arabic."""

from contextlib import closing

import httpx2
import pytest
from playwright.sync_api import expect

import rd_widgets as rd
from rd_widgets.common.text import say
from tests.browser.axe import violations
from tests.browser.lab import LAPTOP, PATIENCE
from tests.browser.pupil_tab import PupilTab
from tests.browser.teacher_tab import TeacherTab
from tests.hosting.server.contestants import start_contest
from tests.hosting.server.people import RIGHT, Teacher
from tests.other_languages import words

pytestmark = pytest.mark.long

CLASS_PAGES = ("", "/work", "/marks", "/pupils", "/tests", "/contests", "/games")
PROJECTOR_PAGES = ("/projector", "/projector/question", "/projector/wall")


def violations_in_both_themes(page):
    found = set()
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        found.update(f"{page.title()}: {each}" for each in violations(page))
    return found


@pytest.fixture
def teacher(proxy):
    with closing(httpx2.Client(base_url=proxy.behind.url, trust_env=False, timeout=90)) as client:
        yield Teacher(client, proxy.behind.token)


def test_axe_finds_nothing(browser, proxy, teacher):
    group = teacher.make_class("Ada", "Ben")
    group.set(lessons=[1])
    ada = group.sign_in("Ada")
    ada.verdict("first_steps", "move()")
    group.sign_in("Ben").verdict("first_steps", RIGHT)
    teacher.call("POST", f"{group.path}/tables", {})
    test = teacher.call("POST", f"{group.path}/tests", {"course": "first-python", "lesson": 1})
    course = teacher.call("POST", "/api/courses", {"title": "Week 4"})
    paths = [f"classes/{group.id}{each}" for each in (*CLASS_PAGES, *PROJECTOR_PAGES)]
    paths += [f"tests/{test['id']}", f"contests/{start_contest(group)}", "guests"]
    paths += [f"courses/{course['id']}", f"courses/{course['id']}/maker"]
    doors = ["", "teacher", "class/none", f"class/{group.id}", f"class/{group.id}?picked=ar"]
    found = set()
    with browser.new_context(viewport=LAPTOP) as context:
        page = context.new_page()
        for path in doors:
            page.goto(f"{proxy.url}{path}")
            expect(page.locator("#wait")).to_be_hidden()
            found |= violations_in_both_themes(page)
        tab = TeacherTab(context, f"{proxy.url}teacher#token={teacher.token}")
        tab.open_menu(say("teacher.new_class"))
        found |= violations_in_both_themes(tab.page)
        tab.make_class("9C", "Cy")
        found |= violations_in_both_themes(tab.page)
        for path in paths:
            assert tab.page.goto(f"{proxy.url}teacher/{path}").ok
            tab.page.wait_for_load_state("networkidle" if "maker" in path else "load")
            found |= violations_in_both_themes(tab.page)
        tab.page.goto(f"{proxy.url}teacher/classes/{group.id}")
        tab.follow("Ada")
        expect(tab.dialog).to_contain_text("move()")
        found |= violations_in_both_themes(tab.page)
    assert sorted(found) == []


def test_a_class_is_in_arabic_until_a_pupil_picks_spanish(proxy, teacher, computer):
    tab = TeacherTab(computer().context, f"{proxy.url}teacher#token={teacher.token}")
    tab.page.locator("details", has_text=say("teacher.new_class")).evaluate("d => d.open = true")
    (link, secret), (_, other_secret) = tab.make_class("8B", "ليلى", "Ben")
    tab.page.get_by_label("The pupils' language").select_option("ar")
    expect(tab.page.locator(".cards article[lang=ar][dir=rtl]")).to_have_count(2)
    teacher.call("POST", f"/api/classes/{link.split('/')[-1]}/assignments", {"lessons": [1]})

    for code, typed in (("ar", secret), ("es", other_secret)):
        pupil = PupilTab(computer(), link)
        if code == "es":
            pupil.page.get_by_role("link", name="Español").click()
        box = pupil.page.get_by_label(words(code, say("joining.ask_secret")))
        box.fill("not a card")
        box.press("Enter")
        expect(pupil.note).to_have_text(words(code, say("server.wrong_secret")))
        box.fill(typed)
        box.press("Enter")
        pupil.wait_until_open()
        bar = pupil.page.locator("#rd-site-bar")
        expect(bar).to_contain_text(words(code, say("site_page.sign_out")))
        lesson = rd.load_course("first-python").lessons[0].title
        expect(pupil.widget.root).to_contain_text(words(code, lesson), timeout=PATIENCE)
        assert violations_in_both_themes(pupil.page) == set()
        fetched = {
            each.split("/languages/")[1][:2]
            for each in pupil.browser.asked
            if "/languages/" in each
        }
        assert fetched == {code}
