from tests.browser.test_puzzle import PLAY_SOLVED

COUNT_WIDGETS = "len(__import__('ipywidgets').widgets.widget._instances)"
COUNT_ANIMATIONS = "sum('_animate' in repr(task) for task in __import__('asyncio').all_tasks())"


def test_a_rerun_closes_the_old_widget_and_ends_its_animation(open_notebook):
    notebook = open_notebook(PLAY_SOLVED)
    panel = notebook.panel()
    panel.choose("Speed", "Slow")
    panel.press("▶ Run")
    panel.button("❚❚ Pause").wait_for()
    widgets = notebook.evaluate(COUNT_WIDGETS)
    assert notebook.evaluate(COUNT_ANIMATIONS) == "1"
    for _ in range(3):
        notebook.run_all()
    assert notebook.evaluate(COUNT_ANIMATIONS) == "0"
    assert notebook.evaluate(COUNT_WIDGETS) == widgets
    notebook.panel().wait_for_pixels(bool)
