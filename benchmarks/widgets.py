"""Click to pixels on the standard board, and the kernel's memory, in real JupyterLab.

    python -m benchmarks.widgets

A click is timed in the page, from its event to the first animation frame in which the canvas has
changed round the clicked spot. The progress file already holds a draft for every bundled puzzle.
"""

import statistics
import tempfile

from playwright.sync_api import BrowserContext, sync_playwright

from tests.browser.lab import LAPTOP, Notebook, Panel, Server, launch_chromium

PLAY = """
import rd_widgets as rd
from rd_widgets.learning.work.places import current_store
from rd_widgets.widgets.puzzles.workspace import PuzzleWorkspace
from rd_widgets.widgets.sandbox.puzzle_edits import on_standard_board

for name in rd.puzzle_names():
    PuzzleWorkspace(rd.load_puzzle(name), current_store()).saved.type("move; move2; jump")
rd.play(on_standard_board(players=2))
"""
CLICKS = (
    "stone2 D1* D3* stone D4* plank2 5 D1-west* 3 D1-D3* plank 2 D3-D4* move2 D1-D3* "
    "stone D6* plank2 4 D4-D6* 6 D6-east* move2 D4-D6* move D6-east* remove D1-west*"
)  # those with a * are on the board, and are timed
TIME_A_CLICK = """async (button) => {
    const canvas = button.closest('.rd-board').querySelector('canvas');
    const [x, y] = [parseFloat(button.style.left), parseFloat(button.style.top)];
    const look = () => canvas.getContext('2d')
        .getImageData(canvas.width * x / 100 - 12, canvas.height * y / 100 - 12, 24, 24)
        .data.join();
    await new Promise((settled) => setTimeout(settled, 300));
    const before = look(), began = performance.now();
    button.click();
    while (look() === before) await new Promise(requestAnimationFrame);
    return performance.now() - began;
}"""
MEGABYTES = "__import__('psutil').Process().memory_info().rss // 2**20"
ANIMATIONS = "sum('_animate' in repr(task) for task in __import__('asyncio').all_tasks())"
ANIMATED = """
import rd_widgets as rd
widget = rd.play("first-bridge", str(rd.solve("first-bridge")))
widget.run()
widget
"""


def click_times(panel: Panel) -> list[float]:
    times = []
    for _ in range(3):
        for name in CLICKS.split():
            if name.endswith("*"):
                times.append(panel.button(name[:-1]).evaluate(TIME_A_CLICK))
            else:
                panel.press(f"Plank {name}" if name.isdigit() else name)
        panel.press("Reset")
    return times


def report(context: BrowserContext, server: Server) -> None:
    def opened(*cells: str) -> Notebook:
        return Notebook(context, server, server.write_notebook(*cells)).run_all()

    notebook = opened(PLAY)
    times = click_times(notebook.panel())
    median, slow = statistics.median(times), statistics.quantiles(times, n=10)[-1]
    print(f"click to pixels  median {median:.0f} ms, 90% within {slow:.0f} ms (target: 50 ms)")
    notebook.page.close()

    kinds = ["rd.play('dragon-delta')", "rd.sandbox()", "rd.game(4)", "rd.play()"]
    notebook = opened(ANIMATED, *(kinds * 5)[:19])
    print(f"20 widgets       {notebook.evaluate(MEGABYTES)} MB")
    notebook.page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 0")
    for _ in range(100):
        notebook.command("notebook:run-cell")
    print(f"and 100 reruns   {notebook.evaluate(MEGABYTES)} MB (target: 300 MB)")
    print(f"animations left  {notebook.evaluate(ANIMATIONS)} (target: at most the last one)")
    assert not notebook.errors, notebook.errors


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(folder)
        try:
            report(launch_chromium(playwright).new_context(viewport=LAPTOP), server)
        finally:
            server.kill()
