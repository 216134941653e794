"""A link to the static site leads where it says, or says why not: on any host, after any upload."""

import json
import os
import re
import shutil

import pytest
from playwright.sync_api import expect

import rd_widgets as rd
from rd_widgets.hosting.site.building import build_site
from tests.browser.lab import PATIENCE, answer, give_name
from tests.browser.site import COURSE, OTHER_SITE, PLAIN_HTTP, Chromebook, SitePage


@pytest.fixture(scope="module")
def next_week(built, tmp_path_factory):
    """The same site, built again with one more course."""
    folder = tmp_path_factory.mktemp("next-week")
    file = shutil.copytree(COURSE, folder / "course") / "course.toml"
    file.write_text(file.read_text().replace('"example"', '"week-2"').replace("Example", "Week 2"))
    rd.handout(file.parent, folder / "pupils.zip", progress=False)
    build_site(shutil.copytree(built, folder / "site"), [str(folder / "pupils.zip")])
    return folder / "site"


def upload(site, host, *names):
    """As a host has it: every file that is sent is newer than the one before."""
    for name in names:
        shutil.copyfile(site / name, host.site / name)
    if not names:
        shutil.copytree(site, host.site, dirs_exist_ok=True, copy_function=shutil.copyfile)


def edition(site):
    return json.loads((site / "edition.json").read_bytes())["edition"]


def edition_shown(tab):
    expect(tab.cover).to_contain_text("This link does not work")
    return json.loads(tab.page.locator("#rd-site").text_content())["edition"]


@pytest.mark.long
def test_a_returning_pupil_gets_the_course_that_was_just_published(visit, host, next_week):
    tab = visit("?course=example")
    expect(tab.page.get_by_text("Works offline")).to_be_visible(timeout=PATIENCE)
    # The worker waits for this answer, so a newer worker could not take its place.
    tab.add_cell("input('Name?')").locator(".jp-Stdin").wait_for()
    upload(next_week, host)
    other = SitePage(tab.browser, f"{host.link}index.html?course=week-2")
    expect(other.panel().root).to_contain_text("Week 2")
    expect(other.notices).to_be_empty()

    tab = visit("?course=example&lesson=1")  # last week's is still there
    expect(tab.panel().root).to_contain_text("Example")


@pytest.mark.long
def test_every_load_after_publishing_is_the_new_site(visit, host, built, next_week):
    tab = visit("?course=none", wait=False)
    assert edition_shown(tab) == edition(built)
    for turn, site in enumerate([next_week, built] * 4):
        upload(site, host, "edition.json", "notebooks/index.html")
        host.listing_delay = 5 if turn == 2 else 0  # longer than the worker waits
        if turn % 3:
            tab.follow(f"{host.link}index.html?course=none", wait=False)
        else:
            tab = visit("?course=none", wait=False)
        assert edition_shown(tab) == edition(site)


@pytest.mark.long
def test_a_visit_in_the_middle_of_an_upload_leaves_no_old_page_behind(visit, host, next_week):
    edition_shown(visit("?course=none", wait=False))
    upload(next_week, host, "edition.json")
    tab = visit("?course=week-2", wait=False)
    expect(tab.cover).to_contain_text("no course called “week-2”")
    upload(next_week, host)
    tab.cover.get_by_role("button", name="Load the page again").click()
    tab.wait_until_open()
    expect(tab.panel().root).to_contain_text("Week 2")


def test_a_link_outlives_an_earlier_releases_page_and_a_forced_reload(visit, host):
    tab = visit("?course=none", wait=False)
    edition_shown(tab)
    tab.follow(f"{host.link}notebooks/?course=week-9", wait=False)
    edition_shown(tab)
    tab.page.evaluate("history.replaceState(null, '', '?path=Welcome.ipynb')")
    with tab.page.expect_navigation():
        tab.page.evaluate("location.reload()")
    expect(tab.cover).to_contain_text("week-9")

    tab.follow(f"{host.link}index.html?course=none", wait=False)
    edition_shown(tab)
    with tab.page.expect_navigation():
        tab.browser.context.new_cdp_session(tab.page).send("Page.reload", {"ignoreCache": True})
    edition_shown(tab)
    assert tab.page.evaluate("Boolean(navigator.serviceWorker.controller)")


@pytest.mark.long
def test_a_slow_hosts_newer_site_is_offered(visit, host, next_week):
    tab = visit("?course=none", wait=False)
    edition_shown(tab)
    tab.follow(f"{host.link}tree/index.html")
    upload(next_week, host)
    host.listing_delay = 6
    tab.follow(f"{host.link}tree/index.html")
    expect(tab.notices).to_contain_text("Your teacher has changed this site")
    host.listing_delay = 0
    tab.notices.get_by_role("button", name="Load the page again").click()
    expect(tab.page.locator("#rd-site-bar")).to_contain_text("Week 2", timeout=PATIENCE)
    expect(tab.page.locator("#rd-site-bar option")).to_contain_text(["Example", "Week 2"])
    expect(tab.page.locator("#rd-site-bar a")).to_contain_text(["First Python", "Village Python"])


@pytest.mark.long
def test_over_plain_http_the_browsers_cache_hides_no_newer_site(browser, host, next_week, tmp_path):
    for file in host.site.rglob("*"):
        os.utime(file, (0, 0))  # a browser keeps an old file for long without asking
    link = f"{host.link.replace('127.0.0.1', PLAIN_HTTP)}index.html"
    chromebook = Chromebook(browser.browser_type, tmp_path / "profile")
    tab = SitePage(chromebook, f"{link}?course=none", wait=False)
    edition_shown(tab)
    upload(next_week, host)
    tab.follow(f"{link}?course=none", wait=False)
    assert edition_shown(tab) == edition(next_week)
    tab.cover.get_by_role("link", name="Week 2").click()
    expect(tab.cover).to_contain_text("an address that starts with https")
    chromebook.close()


@pytest.mark.long
def test_a_mistyped_link_says_what_is_wrong(visit, host):
    tab = visit("?course=<b>x</b>", wait=False)
    expect(tab.cover).to_contain_text("no course called “<b>x</b>”")
    cut_short = rd.load_puzzle("leapfrog").share_code()[:-9]
    for query, words in {
        "lesson=99": "no lesson “99”",
        "group=fast": "no group called “fast”",
        "misson=first_steps": "Did you mean “mission”?",
        "path=Playgrund.ipynb": "Did you mean “Playground.ipynb”?",
        "path=../none/a:b.ipynb": "no notebook called",
        f"puzzle={cut_short}": "or a whole share code",
        "mission=frist_steps": "no exercise called “frist_steps”",
    }.items():
        tab.follow(f"{host.link}index.html?{query}", wait=False)
        expect(tab.cover).to_contain_text(words, timeout=PATIENCE)
    tab.errors.clear()  # Jupyter's, about the files that it looked for
    tab.cover.get_by_role("link", name="Did you mean “first_steps”?").click()
    tab.wait_until_open()
    expect(tab.panel().root).to_contain_text(
        rd.load_course("first-python").exercise("first_steps").title
    )


@pytest.mark.long
def test_no_way_round_the_site_needs_a_directory_index(browser, host, tmp_path):
    """Over plain http, where no service worker can stand in for the host."""
    chromebook = Chromebook(browser.browser_type, tmp_path / "profile")
    tab = SitePage(
        chromebook, f"{host.link.replace('127.0.0.1', PLAIN_HTTP)}index.html", wait=False
    )
    tab.page.get_by_role("link", name="Everything on this site").click()
    tab.wait_until_open()
    links = tab.page.locator("#rd-site-bar a").evaluate_all("all => all.map((a) => a.pathname)")
    assert {link.rpartition("/")[2] for link in links} == {"index.html"}
    with tab.page.expect_popup() as popup:
        tab.command("application:open-tree")
    files = popup.value
    files.get_by_text("lessons", exact=True).dblclick(timeout=PATIENCE)
    expect(files.get_by_text("04-loops.ipynb")).to_be_visible()
    with files.expect_popup() as popup:
        files.get_by_text("04-loops.ipynb").dblclick()
    give_name(popup.value, "Zoë")
    expect(popup.value.locator(".jp-Cell").first).to_be_attached(timeout=PATIENCE)
    for page in (files, popup.value):
        assert page.reload(wait_until="commit").ok
    chromebook.close()


@pytest.mark.long
def test_a_page_in_a_platforms_frame_says_that_its_work_is_apart(browser, host, tmp_path):
    frame = (
        f'<iframe src="{host.link}index.html?mission=first_steps" width=1300 height=600></iframe>'
    )
    (host.folder / "platform.html").write_text(frame)
    # This takes the place of Playwright's list, which switches off a frame's own storage.
    chromebook = Chromebook(browser.browser_type, tmp_path / "profile", ["--disable-features="])
    page = chromebook.context.new_page()
    page.goto(f"{host.url.replace('127.0.0.1', OTHER_SITE)}platform.html")
    inside = page.frame_locator("iframe")
    give_name(inside, "Zoë")
    expect(inside.locator(".rd-panel").first).to_be_visible(timeout=PATIENCE)
    expect(inside.locator("#rd-site-notices")).to_contain_text("inside another website")
    expect(inside.get_by_role("link", name="Files")).to_have_attribute("target", "_self")
    page.frames[1].evaluate("localStorage.setItem('mark', 'frame')")
    with page.expect_popup() as popup:
        inside.get_by_role("link", name="Open in its own tab").click()
    give_name(popup.value, "Zoë")
    expect(popup.value.locator("#rd-site-bar")).to_be_attached(timeout=PATIENCE)
    assert "mission=first_steps" in popup.value.url
    assert popup.value.evaluate("localStorage.getItem('mark')") is None
    expect(popup.value.locator("#rd-site-notices")).to_be_empty()
    popup.value.close()

    page.goto(f"{host.url}platform.html")  # a frame of the same site shares its storage
    answer(inside, "Carry on as Zoë")
    expect(inside.locator("#rd-site-bar")).to_be_attached(timeout=PATIENCE)
    expect(inside.locator("#rd-site-notices")).to_be_empty()
    chromebook.close()


def test_the_bare_address_has_three_doors_and_a_link_opens_clean(visit):
    tab = visit(wait=False)
    page = tab.page
    expect(page.locator(".rd-door")).to_have_count(3)
    for door in page.locator(".rd-door").all():
        expect(door).to_be_in_viewport(ratio=1)
    expect(page.locator(".rd-set a")).to_have_attribute(
        "href", re.compile(r"/notebooks/index\.html\?course=example$")
    )
    page.get_by_text("I want to learn Python").click()
    tab.wait_until_open()
    course = tab.panel()
    course.press("▶ Start", "Start ›")
    jupyters = (
        page.get_by_role("menuitem", name="Kernel"),
        page.locator(".jp-CodeCell .jp-InputArea-editor").first,
    )
    for part in jupyters:
        expect(part).to_be_hidden()
    for part in (".rd-film", ".rd-verdict", '[data-action="run"]'):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    river = page.locator(".rd-film").bounding_box()
    assert river["width"] > 0.6 * page.viewport_size["width"]
    assert river["height"] > 0.6 * page.viewport_size["height"]
    page.get_by_role("button", name="Show the notebook").click()
    for part in jupyters:
        expect(part).to_be_visible()

    page.get_by_role("link", name="First page").click()
    page.get_by_text("I want to solve puzzles").click()
    tab.wait_until_open()
    tab.panel().wait_for_pixels(bool)
