"""One file in two tabs of the static site: no dialog, and no text lost."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.site import PLAIN_HTTP, Chromebook, SitePage

NOTEBOOK = "Playground.ipynb"
ADD_TEXT_AT = """([text, time]) => void setTimeout(() => {
    const { context } = jupyterapp.shell.currentWidget;
    const cell = context.model.sharedModel.cells.at(-1);
    cell.setSource(cell.getSource() + text);
    context.save();
}, time - Date.now())"""


@pytest.fixture(params=["127.0.0.1", pytest.param(PLAIN_HTTP, marks=pytest.mark.long)])
def open_tab(request, browser, host, tmp_path):
    chromebook, tabs = Chromebook(browser.browser_type, tmp_path / "profile"), []

    def open_tab(address):
        tabs.append(SitePage(chromebook, host.link.replace("127.0.0.1", request.param) + address))
        return tabs[-1]

    yield open_tab
    dialogs = [tab.page.locator(".jp-Dialog").all_inner_texts() for tab in tabs]
    chromebook.close()
    assert not any(dialogs)
    assert [error for tab in tabs for error in tab.errors] == []


def stored(tab, path):
    get = "async (path) => (await jupyterapp.serviceManager.contents.get(path, {content: true}))"
    return json.dumps(tab.page.evaluate(get, path)["content"])


def type_in(tab, text):
    tab.page.locator(".jp-CodeCell .cm-content, .jp-FileEditor .cm-content").last.click()
    tab.page.keyboard.press("Control+End")
    tab.page.keyboard.type(text, delay=40)


def test_the_tab_that_is_typed_in_has_the_notebook(open_tab):
    one, two = (open_tab(f"index.html?path={NOTEBOOK}") for _ in range(2))
    one.command("docmanager:save")  # with nothing typed, this troubles no other tab
    type_in(two, " # typed in two")
    expect(one.notices).to_contain_text("You changed this page in another tab")
    one.page.keyboard.type("x y z ")
    one.command("docmanager:save")
    with one.page.expect_navigation():
        one.notices.get_by_role("button", name="Work here instead").click()
    one.wait_until_open()
    type_in(one, " and then in one")
    expect(two.notices).to_contain_text("Work here instead")
    one.command("docmanager:save")
    assert "# typed in two and then in one" in stored(one, NOTEBOOK)
    expect(one.notices).not_to_contain_text("tab")


@pytest.mark.long
def test_two_saves_at_one_moment_keep_both_texts(open_tab):
    tabs = [open_tab(f"index.html?path={NOTEBOOK}") for _ in range(2)]
    moment = tabs[0].page.evaluate("Date.now() + 2000")
    for number, tab in enumerate(tabs):
        tab.page.evaluate(ADD_TEXT_AT, [f" # tab {number}", moment])
    copy = "Playground (copy).ipynb"
    while not (told := [copy in tab.notices.inner_text() for tab in tabs]).count(True):
        assert tabs[0].page.evaluate("Date.now()") < moment + 30_000
    assert f"# tab {told.index(True)}" in stored(tabs[0], copy)
    assert f"# tab {told.index(False)}" in stored(tabs[0], NOTEBOOK)


@pytest.mark.long
def test_a_text_file_is_guarded_too(open_tab):
    path = "courses/example/course.toml"
    one, two = (open_tab(f"edit/index.html?path={path}") for _ in range(2))
    type_in(two, "# typed in two")
    expect(one.notices).to_contain_text("Work here instead")
    for tab in (two, one):
        tab.command("docmanager:save")
    assert "# typed in two" in stored(one, path)


@pytest.mark.long
def test_two_links_can_be_open_side_by_side(visit, host):
    one = visit("?mission=first_steps")
    two = SitePage(one.browser, f"{host.link}index.html?puzzle=leapfrog")
    for tab in (one, two, one):
        tab.command("docmanager:save")
    for tab in (one, two):
        expect(tab.notices).to_be_empty()
        expect(tab.page.locator(".jp-Dialog, .jp-Document[inert]")).to_have_count(0)


@pytest.mark.long
def test_a_change_to_only_a_cells_text_is_saved(visit):
    tab = visit(f"?path={NOTEBOOK}")
    tab.run_python("")  # after the opening cells, whose outputs would set off a save
    tab.page.wait_for_timeout(1000)
    model = "jupyterapp.shell.currentWidget.context.model"
    tab.page.evaluate(f"{model}.sharedModel.cells[0].setSource('My notes')")
    tab.page.wait_for_function(f"!{model}.dirty")
    assert "My notes" in stored(tab, NOTEBOOK)
