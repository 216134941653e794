"""A test from making it to giving it back."""

from playwright.sync_api import expect

from rd_widgets.hosting.server.closed_tests.sitting import GRACE
from tests.browser.class_server import ClassServer
from tests.browser.lab import PATIENCE
from tests.browser.pupil_tab import PupilTab
from tests.browser.site import PLAIN_HTTP
from tests.browser.teacher_tab import TeacherTab
from tests.hosting.server.people import RIGHT


def test_a_reload_and_a_lost_network_cost_nothing(computer, tmp_path, request):
    request.addfinalizer((server := ClassServer(tmp_path / "school")).kill)
    teacher = TeacherTab(computer().context, f"{server.url}teacher#token={server.token}")
    page, [(link, secret), _] = teacher.page, teacher.make_class("8B", "Ada", "Ben")
    teacher.follow("Tests")
    teacher.follow("Make a test")
    for name in ("first_steps", "where_do_you_stop"):
        page.locator(f"[name=names][value={name}]").check()
    teacher.press("Make a test of what is ticked")

    ada = PupilTab(computer(), link.replace("127.0.0.1", PLAIN_HTTP)).sign_in(secret)
    ada.open("First Python")
    teacher.press("Open the test")
    expect(ada.widget.root).to_contain_text("This is a test")
    tab = ada.page.context.new_page()
    tab.goto(f"{ada.page.url.partition('?')[0]}?mission=first_steps&game")
    expect(tab.locator(".rd-missions")).to_contain_text("You have a test now", timeout=PATIENCE)
    expect(tab.locator(".rd-screen")).to_have_count(0)
    tab.close()
    ada.open("This is a test")
    expect(ada.widget.button("Hint")).to_have_count(0)
    server.kill()
    ada.run(RIGHT)
    expect(ada.delivery).to_contain_text("Not sent yet")
    server.start()
    ada.page.reload()
    ada.wait_until_open().open("This is a test")
    expect(ada.widget.button("Ada")).to_be_visible()
    options = ada.widget.root.locator("[data-action=pick]")
    for index in (0, 1):
        options.nth(index).click()
        expect(options.nth(index)).to_have_attribute("aria-current", "true")
    expect(ada.widget.root).to_contain_text("You have answered 2 of 2")
    expect(ada.widget.root.locator(".rd-true")).to_have_count(0)
    chosen = options.nth(1).inner_text().strip()

    teacher.press("Close the test")
    expect(ada.widget.root).to_contain_text("The test has ended")
    page.wait_for_timeout(GRACE * 1000)
    teacher.press("Give it back")
    expect(page.locator("#test")).to_contain_text("Given back")
    total = page.locator(".results tbody td").first.inner_text()
    assert total in ("1", "2")
    expect(ada.widget.root).to_contain_text(f"You got {total} of 2")
    with ada.page.expect_popup() as opened:
        ada.page.get_by_role("link", name="See the answers").click()
    expect(opened.value.locator(".answers > :first-child").last).to_contain_text(chosen)
