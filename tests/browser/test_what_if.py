"""With every switch on, a puzzle still fits on the page, and so do two runs side by side."""

from playwright.sync_api import expect

from rd_widgets.rules.switches import SWITCHES
from tests.browser.test_puzzle_layout import SCREENS, expect_together

ALL_ON = {name: values[-1] for name, values in SWITCHES.items()}


def test_switches_and_comparisons_fit_on_the_page(open_notebook):
    notebook = open_notebook(
        f"rd.play(rd.load_puzzle('dragon-storm').with_rules({ALL_ON}))",
        f"rd.what_if_program('first-bridge', 'plank2 2 west-A 4; stone', {ALL_ON})",
    )
    runs = notebook.panel(1)
    runs.press("Slot 1", "Lock in my prediction")
    runs.says("You were right")
    runs = notebook.panel(1)
    for part in (".rd-sides", ".rd-playback", ".rd-prompt"):
        expect(runs.root.locator(part)).to_be_in_viewport(ratio=0.98)
    for size in SCREENS.values():
        notebook.page.set_viewport_size(size)
        expect_together(notebook.panel(0), ".rd-what-if", ".rd-messages")
