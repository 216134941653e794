"""Firefox: a puzzle is solved, and another browser gets that work back from its code."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import FIRST_BRIDGE, LAPTOP, Notebook


@pytest.fixture
def open_puzzle(firefox, server):
    """Each time in a new folder, and in a browser with no past."""
    notebooks = []

    def open_puzzle():
        path = server.write_notebook("import rd_widgets as rd\nrd.play('first-bridge')")
        context = firefox.new_context(viewport=LAPTOP)
        notebooks.append(Notebook(context, server, path))
        return notebooks[-1].run_all().panel()

    yield open_puzzle
    errors = [error for notebook in notebooks for error in notebook.errors]
    server.end_kernels()
    assert not errors


def type_keys(panel, label, text):
    """Playwright fills Firefox's boxes by script, which the browser does not count as a change."""
    panel.root.get_by_label(label).press_sequentially(text)


def test_a_puzzle_is_solved_and_restored_elsewhere(open_puzzle):
    panel = open_puzzle()
    start = panel.wait_for_pixels(bool)
    panel.press(*FIRST_BRIDGE, "▶ Run")
    panel.says("Solved!")
    panel.wait_for_pixels(lambda pixels: pixels not in (0, start))
    panel.open_my_work()
    type_keys(panel, "Your name", "Zoë")
    panel.press("Make my code")
    field = panel.root.get_by_label("Progress code")
    expect(field).not_to_be_empty()
    code = field.input_value()

    elsewhere = open_puzzle()
    elsewhere.says("slot 1")
    elsewhere.open_my_work()
    type_keys(elsewhere, "Progress code", code)
    elsewhere.press("Restore from code")
    expect(elsewhere.slot(1, 1)).to_have_text("stone\nA")
    expect(elsewhere.root.get_by_label("Your name")).to_have_value("Zoë")
