"""The maker on the class server, under a sub-path."""

import re

import pytest
from playwright.sync_api import expect

import rd_widgets as rd
from rd_widgets.hosting.server.course_zips import packed
from tests.browser.lab import LAPTOP
from tests.browser.maker import Maker


@pytest.fixture
def course(proxy, tmp_path):
    """The example course, as it was before any test."""
    content = packed(rd.new_course(tmp_path / "week").folder)
    return proxy.behind.call("POST", "api/courses/zip?replace=true", content)


@pytest.fixture
def open_maker(browser, proxy, course):
    """Each call opens another tab of one browser. A script's error or a blocked one fails."""
    context, errors = browser.new_context(viewport=LAPTOP), []
    context.request.post(f"{proxy.url}session", headers=bearer(proxy.behind.token))
    context.on("weberror", lambda failure: errors.append(failure.error))
    context.on("console", lambda line: "Content Security" in line.text and errors.append(line.text))

    def open_maker(query=""):
        page = context.new_page()
        page.goto(f"{proxy.url}teacher/courses/{course['id']}/maker{query}")
        return Maker(page)

    yield open_maker
    context.close()
    assert errors == []


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def test_every_box_is_labelled_and_no_text_is_cut(open_maker):
    open_maker().check_every_page()


def test_a_function_is_made_and_the_way_to_set_it_is_shown(open_maker, proxy, course):
    maker = open_maker()
    maker.start("Function")
    maker.fill("Words", {"Title": "Twice"})
    maker.fill("Cases", {"Cases that pupils see": "1\n2"})
    maker.fill("Answer", {"Your answer": "def twice(n):\n    return 2 * n"})
    maker.press("▶ Try the answer")
    maker.shows("Your answer passes")
    maker.press("Save")
    maker.says("ready to hand out")
    expect(maker.page).to_have_url(re.compile(r"maker\?exercise=twice$"))
    maker.status.get_by_role("link", name="Set it to a class…").click()
    expect(maker.page).to_have_url(f"{proxy.url}teacher/courses/{course['id']}")


def test_signing_out_asks_about_drafts_and_leaves_none(open_maker, proxy):
    maker = open_maker("?exercise=count_wide")
    maker.fill("Words", {"Title": "Not saved"})
    page = maker.page
    page.goto(f"{proxy.url}teacher")
    page.once("dialog", lambda question: question.dismiss())
    page.get_by_role("button", name="Sign out").click()
    assert page.evaluate("localStorage.length") == 1
    page.once("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url(proxy.url)
    assert page.evaluate("localStorage.length + sessionStorage.length") == 0


def test_two_tabs_and_a_lost_network_lose_nothing(open_maker):
    first, second = open_maker("?exercise=count_wide"), open_maker("?exercise=count_wide")
    expect(second.box("Title")).to_have_value("Wide gaps")
    first.fill("Words", {"Title": "First"})
    second.fill("Words", {"Title": "Second"})
    first.page.context.set_offline(True)
    first.press("Save")
    first.says("What you typed is kept")
    first.page.context.set_offline(False)
    first.press("Try again")
    first.says("Saved as count_wide")
    second.page.reload()
    expect(second.box("Title")).to_have_value("Second")
    second.press("Save")
    second.says("changed somewhere else")
    second.page.context.clear_cookies()
    second.press("Replace it")
    second.says("You are not signed in. What you typed is kept")


def test_a_save_that_crosses_with_the_one_before_asks_nothing(open_maker):
    maker, held = open_maker("?exercise=count_wide"), []

    def hold_two_saves(route):
        if route.request.post_data_json["action"] == "save" and len(held) < 2:
            held.append(route)
        else:
            route.continue_()

    maker.page.route("**/api/**", hold_two_saves)
    for title in ("Early", "Late"):
        maker.fill("Words", {"Title": title})
        maker.press("Save")
        expect(maker.root.locator("[data-region=title]")).to_have_text(title)
    early, late = held
    early.continue_()
    maker.says("Saved as")
    expect(maker.root.get_by_text("Not saved yet")).to_be_visible()
    late.continue_()
    expect(maker.root.get_by_text("Not saved yet")).to_be_hidden()


def test_only_the_courses_teacher_gets_in(playwright, proxy, course):
    server, calls = proxy.behind, playwright.request.new_context(base_url=proxy.url)
    made = server.make_class("Ada")
    secret = {"secret": made["pupils"][0]["secret"]}
    pupil = server.call("POST", f"api/classes/{made['id']}/sign-in", secret)["token"]
    other = server.call("POST", "api/teachers", {"name": "Other"})["link"].rpartition("=")[2]
    for token, status in {"none": 401, pupil: 403, other: 404, server.token: 200}.items():
        path, headers = f"courses/{course['id']}/maker", bearer(token)
        assert calls.get(f"teacher/{path}", headers=headers).status == status
        assert calls.post(f"api/{path}", headers=headers, data={"action": "list"}).status == status
    calls.dispose()
