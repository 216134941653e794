"""The board, the cards, Run and the latest message are on the screen together."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import LAPTOP, PATIENCE, Notebook, Panel

SCREENS = {
    "laptop": LAPTOP,
    "tablet": {"width": 820, "height": 1100},
    "tablet on its side": {"width": 1080, "height": 740},
}
RING = 3  # pixels round a card that is lit
CUT_OFF = """cards => cards
    .filter(card => card.scrollWidth > card.clientWidth || card.scrollHeight > card.clientHeight)
    .map(card => card.textContent)"""


def expect_together(panel, *more):
    parts = ".rd-targets", ".rd-hand", ".rd-slot.rd-current", ".rd-run", ".rd-hint", *more
    for part in parts:
        expect(panel.root.locator(part)).to_be_in_viewport(ratio=0.98)


def test_welcome_needs_no_scrolling_and_says_what_to_do_after_a_restart(browser, server):
    (server.root / "river-dragons-progress.json").unlink(missing_ok=True)  # another test's solution
    with browser.new_context(viewport=LAPTOP) as context:
        notebook = Notebook(context, server)
        notebook.page.locator(".jp-CodeCell .cm-content").first.click()
        notebook.command("notebook:run-cell")
        panel = Panel(notebook.page.locator(".rd-panel").first)
        panel.canvas.wait_for(timeout=PATIENCE)
        expect_together(panel, ".rd-messages", ".rd-next")
        panel.press("Hint")
        expect_together(panel, ".rd-messages .rd-advice", ".rd-next")
        notebook.restart_kernel()
        expect(panel.root.locator(".rd-connection").first).to_contain_text("has started again")
    server.end_kernels()


@pytest.mark.parametrize("screen", SCREENS)
def test_rounds_and_rivals_fit_and_no_card_is_cut_off(open_notebook, screen):
    options = {"viewport": SCREENS[screen], "has_touch": screen != "laptop"}
    notebook = open_notebook("w = rd.play(); w", **options)
    panel = notebook.panel()
    panel.root.get_by_role("button", name="Dragons").click()
    panel.root.get_by_role("button", name="Dragon storm").click()
    panel.press("Hint")
    expect_together(panel, ".rd-messages .rd-advice", ".rd-messages")
    assert panel.root.get_by_role("slider").bounding_box()["width"] >= 60
    notebook.evaluate("setattr(w, 'program', str(rd.solve('dragon-storm')))")
    expect(panel.slot(2, 1)).not_to_have_text("1")
    assert panel.root.locator(".rd-card, .rd-slot, .rd-shown").evaluate_all(CUT_OFF) == []


def test_a_lit_card_is_clear_of_its_rivals_name_and_a_days_result_is_whole(open_notebook):
    solved = "w = rd.play(day := rd.daily('2027-01-04'), rd.solve(day)); w.result = w.result; w"
    notebook = open_notebook("rd.play('leapfrog')", solved)
    script = notebook.panel().root.locator(".rd-scripts")
    name, card = (script.locator(each).bounding_box() for each in (".rd-chip", ".rd-current"))
    assert card["y"] - RING >= name["y"] + name["height"]

    result = notebook.panel(1).root.get_by_label("Share")
    expect(result).to_be_visible()
    assert "Difficulty: 1 of 5." in result.input_value()
    assert result.evaluate_all(CUT_OFF) == []


def test_a_chapter_opens_with_run_in_sight_and_a_finale_fits_a_tablet(browser, server):
    with browser.new_context(viewport=LAPTOP) as context:
        notebook = Notebook(context, server, "chapters/7-finales.ipynb")
        page = notebook.page
        page.locator(".jp-CodeCell .cm-content").first.click()
        for _ in range(3):
            notebook.command("notebook:run-cell-and-select-next")
        panel = Panel(page.locator(".rd-panel").first)
        panel.canvas.wait_for(timeout=PATIENCE)
        expect_together(panel)
        assert not page.get_by_text("Jupyter news").count()
        for width, height in ((1024, 768), (768, 1024)):
            page.set_viewport_size({"width": width, "height": height})
            expect(page.locator(".jp-DirListing")).to_be_hidden()
            page.wait_for_function("document.querySelector('.rd-board').offsetWidth >= 450")
    server.end_kernels()
