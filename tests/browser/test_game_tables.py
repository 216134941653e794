"""The whole game across machines: on the class server's site, and in JupyterLab."""

import pytest
from playwright.sync_api import expect

from tests.browser.class_server import ClassServer, SubPathProxy
from tests.browser.lab import Panel
from tests.browser.pupil_tab import PupilTab
from tests.browser.site import PLAIN_HTTP, SitePage
from tests.browser.teacher_tab import TeacherTab

FIVE = ("stone", "plank", "move", "stone2", "remove", "Put my cards down")


@pytest.fixture(scope="module")
def school(browser, tmp_path_factory):
    server = ClassServer(tmp_path_factory.mktemp("school"))
    yield server
    server.kill()


def game_in(tab):
    return Panel(tab.page.locator(".rd-game"))


@pytest.mark.long
def test_a_class_plays_over_plain_http_through_a_reload_and_a_restart(school, computer):
    made = school.make_class("Zoë Adams", "Ben <b>Okafor</b>")
    root = school.url.replace("127.0.0.1", PLAIN_HTTP)
    teacher = TeacherTab((desk := computer()).context, f"{root}teacher#token={school.token}")
    teacher.follow("Class 9b")
    teacher.follow("Games")
    teacher.page.get_by_label("Players at each table").select_option("3")
    teacher.open_menu("More choices")
    teacher.page.get_by_label("planks_per_stone").select_option("4")
    teacher.press("Open the tables")
    link = teacher.page.get_by_label("The link of table 1").input_value()

    zoe = PupilTab(computer(), f"{root}class/{made['id']}").sign_in(made["pupils"][0]["secret"])
    zoe.page.get_by_role("link", name="Play", exact=True).click()
    zoe.page.wait_for_url(lambda url: "table=" in url, wait_until="commit")
    zoe.wait_until_open()
    pink = game_in(zoe)
    pink.press("Play as Pink")
    ben = PupilTab(computer(), link).sign_in(made["pupils"][1]["secret"])
    red = game_in(ben)
    red.press("Play as Red")
    expect(pink.root).to_contain_text("Ben <b>Okafor</b>")
    pink.press("Let a bot play Blue", *FIVE)
    pink.says("Waiting for the cards of")

    zoe.page.reload()
    zoe.wait_until_open()
    pink.says("Waiting for the cards of")
    expect(pink.root).to_contain_text("You are")
    school.kill()
    red.press(*FIVE)
    expect(red.root).to_contain_text("Your seat is kept")
    school.start()
    for each in (pink, red):
        expect(each.root.locator(".rd-log")).to_contain_text("Round 1, slot 1")
    for each in (zoe, ben):
        each.page.close()

    watching = SitePage(desk, link)
    watcher = game_in(watching)
    expect(watcher.root).to_contain_text("You are watching")
    expect(watcher.root.locator(".rd-face-down")).to_have_count(12)


@pytest.mark.long
def test_guests_play_under_a_sub_path_from_a_browser_and_a_notebook(
    school, computer, open_notebook, request
):
    request.addfinalizer((proxy := SubPathProxy(school)).stop)
    [table] = school.call("POST", "api/guest-tables", {"players": 6, "bots": 4, "bot": "random"})
    link = table["link"].replace(school.url, proxy.url)
    tab, notebook = SitePage(computer(), link), open_notebook(f"rd.game({link!r})")
    pink, yellow = game_in(tab), notebook.panel()
    pink.press("Play as Pink")
    yellow.press("Play as Yellow", *FIVE)
    notebook.restart_kernel()
    notebook.run_all()
    tab.page.reload()
    tab.wait_until_open()
    yellow.says("Waiting for the cards of")
    tab.browser.context.set_offline(True)
    pink.press(*FIVE)
    expect(pink.root).to_contain_text("Your seat is kept")
    tab.browser.context.set_offline(False)
    expect(yellow.root.locator(".rd-log")).to_contain_text("Round 1, slot 1")
    pink.press("Let a bot play Pink")
    yellow.says("Yellow plays")
    expect(yellow.root).to_contain_text("A bot, for a guest")
    pink.press("Take my seat back")
    expect(yellow.root).not_to_contain_text("A bot, for a guest")
