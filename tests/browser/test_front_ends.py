"""The same widgets in Notebook 7 and in Voila."""

import pytest

from tests.browser.lab import FIRST_BRIDGE, LAPTOP, PATIENCE, Notebook, Panel

CELLS = (
    "import rd_widgets as rd\nrd.play('first-bridge')",
    "rd.sandbox()",
    "rd.game(first='pink', seed=1)",
    "rd.free_play('H=o=G')",
)


@pytest.mark.parametrize("route", ["notebooks", "voila/render"])
def test_every_widget_draws_and_takes_clicks(browser, server, route):
    with browser.new_context(viewport=LAPTOP) as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE)
        page.goto(f"{server.url}/{route}/{server.write_notebook(*CELLS)}?token={server.token}")
        if route == "notebooks":
            page.wait_for_function(Notebook.IS_READY)
            page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        puzzle, sandbox, game = (Panel(page.locator(".rd-panel").nth(n)) for n in range(3))
        puzzle.press(*FIRST_BRIDGE, "▶ Run")
        puzzle.says("Solved!")
        empty = sandbox.wait_for_pixels(bool)
        sandbox.press("D1")
        sandbox.wait_for_pixels(lambda pixels: pixels != empty)
        game.press("stone2", "stone", "plank", "move", "jump", "Put my cards down")
        game.says("Pink plays stone2.")
        assert puzzle.pixels()
        assert game.pixels()
        free_play = Panel(page.locator(".rd-panel").nth(3))
        free_play.press("move()", "move()", "move()", "▶ Run")
        free_play.root.get_by_text("You are in the goal").wait_for()
    server.end_kernels()
