"""The browser's copy of a pupil's progress, as each release has stored it."""

import json

import pytest

from rd_widgets.learning.work.store import current_store
from rd_widgets.widgets.base.browser import static
from rd_widgets.widgets.work.browser_backup import backup_of
from tests.samples import sample


@pytest.mark.parametrize("version", [1, 2])
def test_the_stored_sample_is_found_and_merged(browser, monkeypatch, version):
    monkeypatch.delenv("JUPYTERHUB_USER", raising=False)
    backup = backup_of(current_store())
    with browser.new_page() as page:
        page.route("**/*", lambda route: route.fulfill(content_type="text/html", body=""))
        page.goto("http://localhost/")
        stored = json.loads(sample(f"browser-copy-{version}.json"))
        page.evaluate("stored => { Object.assign(localStorage, stored); }", stored)
        page.add_script_tag(content=static("saved_copy.js"))
        found = page.evaluate("prefix => storedText(prefix, '')", backup.key_prefix)
    backup._handle_custom_msg({"found": found}, [])
    progress = backup.store.progress
    assert (progress.name, progress.score["puzzles"]) == ("pupil 1", 1)
