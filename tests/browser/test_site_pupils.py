"""Pupils who share a browser on the static site: each has their own files and work."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from rd_widgets.learning.work.formats import read_progress
from tests.browser.lab import PATIENCE, answer, browser_copy, give_name, wait_for_browser_copy
from tests.browser.site import SitePage
from tests.browser.test_missions import Mission
from tests.browser.test_site import LESSON, publish_again
from tests.samples import SAMPLES

MISSION = "?course=first-python&mission=first_steps"
READ = """async path => JSON.stringify(
    await jupyterapp.serviceManager.contents.get(path, {content: true}))"""
FORGET_PUPILS = """() => new Promise((done) => {
    indexedDB.open('rd-widgets').onsuccess = ({target}) => {
        const pupils = target.result.transaction("pupils", "readwrite").objectStore("pupils");
        pupils.clear().onsuccess = done;
    };
})"""


def come_as(visit, link, name):
    tab = visit(link, wait=False)
    expect(tab.page.locator(".rd-dialog")).to_contain_text("Carry on as", timeout=PATIENCE)
    answer(tab.page, "I am somebody else")
    give_name(tab.page, name)
    tab.wait_until_open()
    return tab


def test_each_pupil_has_their_own_work_and_is_offered_the_corrected_notebook(visit, host):
    link = "?course=second-python&lesson=4"
    tab = visit(link, wait=False)
    expect(tab.page.locator(".rd-dialog")).to_contain_text("What is your name?", timeout=PATIENCE)
    tab.wait_until_open()
    expect(tab.add_cell("'by Zoë' * 2")).to_contain_text("Zoëby", timeout=PATIENCE)
    tab = come_as(visit, link, "Pupil Two")
    assert "by Zoë" not in tab.page.evaluate(READ, LESSON)
    expect(tab.add_cell("'by Two' * 2")).to_contain_text("Twoby", timeout=PATIENCE)

    publish_again(host.site, LESSON, "A newer lesson")
    for name, text in ("zoë", "by Zoë"), ("Pupil Two", "by Two"):
        tab = come_as(visit, link, name)
        expect(tab.notices).to_contain_text("There is a newer version")
        assert text in tab.page.evaluate(READ, LESSON)


@pytest.mark.long
def test_two_tabs_keep_all_progress_until_the_computer_is_cleared(visit, host):
    one = visit(MISSION)
    other = SitePage(one.browser, f"{host.link}index.html?puzzle=first-bridge")
    Mission(one.panel().root).write("move()  # in one")
    other.panel().press("stone", "A")
    for text in ("in one", "stone A"):
        wait_for_browser_copy(one.page, text)
    one.page.get_by_role("button", name="Show the notebook").click()
    work = read_progress(one.panel(1).download().read_text()).work.values()
    assert sorted(each.latest[0].text for each in work) == ["move()  # in one", "stone A"]

    shutil.copytree(host.site, host.site.with_name("another"))
    another = SitePage(one.browser, f"{host.link}../another/index.html{MISSION}", wait=False)
    expect(another.page.locator(".rd-dialog")).to_have_text(
        "What is your name?OK", timeout=PATIENCE
    )
    another.page.close()

    one.panel(1).press("Clear this computer")
    answer(one.page, "Yes, clear it", "OK")
    expect(one.page.locator(".rd-dialog")).to_have_text("What is your name?OK", timeout=PATIENCE)
    assert browser_copy(one.page) == ""


@pytest.mark.long
def test_a_drive_that_pupils_shared_is_shared_out(visit):
    tab = visit("?path=Link.ipynb")
    files = {file.name: file.read_text() for file in (SAMPLES / "shared-computer-1").glob("river*")}
    for name, text in files.items():  # through Python, which gives each the form that it had
        tab.run_python(f"__import__('pathlib').Path('/drive', {name!r}).write_text({text!r})")
    tab.page.evaluate(FORGET_PUPILS)
    last, earlier, cells = (files[name] for name in sorted(files))

    tab = visit("?path=Link.ipynb")
    expect(tab.panel().root.get_by_label("Your name")).to_have_value(read_progress(last).name)
    assert "river-dragons-progress" not in tab.page.evaluate(READ, "")
    tab = come_as(visit, "?path=Link.ipynb", read_progress(earlier).name)
    assert read_progress(tab.panel().download().read_text()) == read_progress(earlier)
    notebook = json.loads(tab.page.evaluate(READ, "lessons/06-functions.ipynb"))["content"]
    assert notebook["cells"] == json.loads(cells)["cells"]


@pytest.mark.long
def test_open_tabs_ask_again_and_a_late_name_brings_a_first_cells_work(visit, host):
    first = visit(MISSION)
    tab = SitePage(first.browser, f"{host.link}index.html?path=courses/example/Lesson-1.ipynb")
    check = tab.add_cell("count_wide = len\nrd.check('count_wide', course='.');")
    expect(check).to_contain_text("Not yet", timeout=PATIENCE)
    tab.page.get_by_role("link", name="My work").click()
    tab.page.get_by_label("Your name").first.fill("Pupil Two")
    tab.page.keyboard.press("Enter")
    with tab.page.expect_navigation():
        answer(tab.page, "No, I am Pupil Two", "Yes, I did it")
    tab.wait_until_open()
    download = read_progress(tab.panel().download().read_text())
    assert (download.name, list(download.work)) == ("Pupil Two", ["example/count_wide"])
    assert download.former_names == {"Zoë"}
    expect(first.page.locator(".rd-dialog")).to_contain_text("Carry on as Zoë")
