"""Keyboard, touch, scrolling, dense screens and a small laptop."""

from playwright.sync_api import expect

from tests.browser.lab import FIRST_BRIDGE

PLAY = "rd.play('first-bridge')"


def tab_to(page, button):
    button.wait_for()
    for _ in range(60):
        if button.evaluate("button => button === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {button}")


def test_the_keyboard_alone_solves_a_puzzle_and_is_led_along(open_notebook):
    notebook = open_notebook(PLAY)
    panel, page = notebook.panel(), notebook.page
    panel.root.evaluate("panel => panel.closest('.jp-Cell').focus()")
    tab_to(page, panel.button("stone"))
    for name in FIRST_BRIDGE:
        if name == "east":
            expect(panel.button("A-east")).to_be_focused()
            page.keyboard.press("ArrowRight")
        expect(panel.button(name)).to_be_focused()
        page.keyboard.press("Space" if name == "move" else "Enter")
    expect(panel.button("▶ Run")).to_be_focused()
    page.keyboard.press("Enter")
    panel.says("Solved!")


def test_focus_is_not_trapped_and_letters_do_not_delete_the_cell(open_notebook):
    notebook = open_notebook(PLAY, "1")
    panel, page = notebook.panel(), notebook.page
    panel.press("stone")
    cells = page.locator(".jp-Cell").count()
    page.keyboard.type("ddxm")
    panel.press("A")
    panel.says("slot 2")
    assert page.locator(".jp-Cell").count() == cells
    panel.button("▶ Run").focus()
    visited = []
    while panel.root.evaluate("panel => panel.contains(document.activeElement)"):
        visited.append(page.evaluate("document.activeElement.tagName"))
        page.keyboard.press("Tab")
        assert len(visited) < 60
    assert "CANVAS" not in visited


def test_a_tablet_solves_it_by_touch_on_a_crisp_board(open_notebook):
    tablet = {"viewport": {"width": 820, "height": 1180}, "device_scale_factor": 2}
    panel = open_notebook(PLAY, has_touch=True, **tablet).panel()
    for name in (*FIRST_BRIDGE, "▶ Run"):
        panel.button(name).tap()
    panel.says("Solved!")
    assert panel.canvas.evaluate("canvas => canvas.width >= 2 * canvas.clientWidth")
    assert panel.root.evaluate("panel => panel.scrollWidth <= panel.clientWidth")


def test_the_notebook_scrolls_over_the_board(open_notebook):
    notebook = open_notebook(PLAY, PLAY)
    panel = notebook.panel()
    panel.root.locator(".rd-targets").hover()
    top = panel.root.bounding_box()["y"]
    notebook.page.mouse.wheel(0, 200)
    notebook.page.wait_for_function(
        f"document.querySelector('.rd-panel').getBoundingClientRect().y < {top - 100}"
    )
    assert panel.root.bounding_box()["y"] < top
