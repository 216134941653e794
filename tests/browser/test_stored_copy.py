"""The browser's copy of a pupil's progress, as each release has stored it."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.lab import LAPTOP, Notebook, answer, wait_for_browser_copy
from tests.samples import sample

CELL = "import rd_widgets as rd\nrd.my_work()"
STORE_ROWS = """async (rows) => {
    const request = indexedDB.open("rd-widgets", 1);
    request.onupgradeneeded = () => {
        const make = (name, ...keyPath) => request.result.createObjectStore(name, {keyPath});
        const pupils = make("pupils", "scope", "key");
        const entries = make("entries", "scope", "pupil", "id");
        rows.pupils.forEach((row) => pupils.put(row));
        rows.entries.forEach((row) => entries.put(row));
    };
    await new Promise((done) => request.onsuccess = done);
}"""


@pytest.mark.parametrize("version", [1, 2, 3])
def test_the_stored_sample_comes_back_on_a_new_server(browser, server, version):
    with browser.new_context(viewport=LAPTOP) as context:
        page = context.new_page()
        page.goto(f"{server.url}/api")
        store = STORE_ROWS if version == 3 else "rows => { Object.assign(localStorage, rows) }"
        page.evaluate(store, json.loads(sample(f"browser-copy-{version}.json")))
        notebook = Notebook(context, server, server.write_notebook(CELL)).run_all()
        answer(notebook.page, "Carry on as pupil 1")
        expect(notebook.panel().root).to_contain_text("1 puzzle solved")
        wait_for_browser_copy(page, '"format": 3')
        assert "rd-widgets//work/pupil 1" not in page.evaluate("Object.keys(localStorage)")
    server.end_kernels()
