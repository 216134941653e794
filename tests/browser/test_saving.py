"""No work is lost: not to a rerun, a restart, or a server that dies and takes its disk along."""

import pytest
from playwright.sync_api import expect

from rd_widgets.learning.work.formats import read_progress
from tests.browser.lab import LAPTOP, Server, answer, browser_copy, wait_for_browser_copy

PLAY = "rd.play('first-bridge')"


@pytest.fixture
def start_server(tmp_path):
    servers = []

    def start(port=None):
        servers.append(Server(tmp_path / f"disk{len(servers)}", port))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()


def begin(notebook):
    panel = notebook.panel()
    panel.open_my_work()
    panel.type("Your name", "Zoë")
    panel.press("stone", "A")
    panel.says("slot 2")
    wait_for_browser_copy(notebook.page, "stone A")
    return panel


def assert_work_is_back(notebook):
    panel = notebook.panel()
    expect(panel.slot(1, 1)).to_have_text("stone\nA")
    expect(panel.root.locator(".rd-owner")).to_have_text("My work: Zoë")


def clear(notebook):
    panel = notebook.panel()
    if not panel.button("Clear this computer").is_visible():
        panel.open_my_work()
    panel.press("Clear this computer")
    with notebook.page.expect_event("load"):
        panel.answer("Yes, clear it", "OK")
    notebook.wait_for_kernel()


def test_a_draft_outlives_a_rerun_and_a_restart_until_it_is_cleared(open_notebook):
    notebook = open_notebook(PLAY)
    begin(notebook)
    assert_work_is_back(notebook.run_all())
    notebook.restart_kernel()
    assert_work_is_back(notebook.run_all())
    clear(notebook)
    notebook.run_all().panel().says("slot 1")
    assert "stone A" not in browser_copy(notebook.page)


def test_work_comes_back_both_ways_after_the_server_dies(browser, open_notebook, start_server):
    with browser.new_context(viewport=LAPTOP) as same_browser:
        dying = start_server()
        notebook = open_notebook(PLAY, on=dying, context=same_browser)
        panel = begin(notebook)
        dying.kill()
        dialog = notebook.page.locator(".jp-Dialog")
        notebook.page.add_locator_handler(dialog, lambda: dialog.get_by_role("button").last.click())
        with notebook.page.expect_download() as download:
            panel.press("Download my work")
        assert download.value.suggested_filename == "river-dragons-Zoë.json"
        notebook.page.close()

        same_address = start_server(dying.port)
        notebook = open_notebook(PLAY, on=same_address, context=same_browser)
        answer(notebook.page, "Carry on as Zoë")
        assert_work_is_back(notebook)

        notebook = open_notebook(PLAY, on=same_address)  # another browser, and an empty folder
        panel = notebook.panel()
        panel.says("slot 1")
        panel.open_my_work()
        panel.restore(download.value.path())
        assert_work_is_back(notebook)
        same_address.kill()


def test_a_progress_code_restores_without_undoing_newer_work(open_notebook):
    panel = begin(open_notebook(PLAY))
    panel.press("Make my code")
    field = panel.root.get_by_label("Progress code")
    expect(field).not_to_be_empty()
    code = field.input_value()
    panel.press("move", "Restore from code")
    expect(panel.root).to_contain_text("Restored. You now have")
    expect(panel.slot(1, 2)).to_have_text("move")

    elsewhere = open_notebook(PLAY)
    panel = elsewhere.panel()
    panel.open_my_work()
    panel.type("Progress code", code[:-9])
    panel.press("Restore from code")
    panel.says("damaged")
    panel.type("Progress code", code)
    panel.press("Restore from code")
    assert_work_is_back(elsewhere)


def test_two_notebooks_at_once_lose_nothing(open_notebook, server):
    one = open_notebook(PLAY)
    path = server.write_notebook(
        "import rd_widgets as rd\nrd.play('leapfrog')", folder=one.path.split("/")[0]
    )
    other = open_notebook(path=path, context=one.page.context)
    other.panel().press("move", "A-west")
    other.panel().says("slot 2")
    panel = one.panel()
    panel.press("stone", "A")
    panel.open_my_work()
    panel.type("Your name", "Zoë")
    work = read_progress(panel.download().read_text()).work.values()
    assert sorted(each.latest[0].text for each in work) == ["move A-west", "stone A"]
    clear(one)
    expect(other.panel().root).to_contain_text("This computer was cleared")
    other.panel().press("move2")
    other.panel().says("This computer was cleared")
    assert "A-west" not in browser_copy(other.page)


def test_a_download_is_never_empty_without_saying_so(open_notebook):
    panel = open_notebook("rd.my_work()").panel()
    panel.type("Your name", "Zoë")
    panel.press("Download my work")
    expect(panel.root.page.locator(".rd-dialog")).to_contain_text("There is no work to download")
