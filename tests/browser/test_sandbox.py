import re

from playwright.sync_api import expect

import rd_widgets as rd
from rd_widgets.drawing.scene import TALLEST_ASPECT, bounds
from rd_widgets.widgets.sandbox import puzzle_edits

DOTS_THAT_MISS = """dots => dots.filter((dot) => {
    const {x, y, width, height} = dot.getBoundingClientRect();
    const [clientX, clientY] = [x + width / 2, y + height / 2];
    dot.parentElement.dispatchEvent(new PointerEvent('pointermove', {clientX, clientY}));
    return !dot.matches('.rd-meant');
}).map((dot) => dot.ariaLabel)"""


def test_building_trying_cards_and_reading_the_graphs(open_notebook):
    notebook = open_notebook("box = rd.sandbox(); box")
    panel = notebook.panel()
    panel.button("D1").dblclick()
    expect(panel.button("D1")).to_be_hidden()
    panel.says("Click an island")
    panel.press("D3", "Plank 5", "D1-west", "Plank 1")
    panel.says("fits nowhere")
    lit = panel.pixels()
    panel.click_at(bounds(puzzle_edits.on_standard_board().position.board), 146, 214)
    panel.says("A plank must reach. Plank 1 is 40 long and this gap is 60. Plank 3 reaches.")
    assert panel.pixels() != lit
    panel.choose("Colour", "■ Black")
    panel.press("Plank 3", "D1-D3", "Pawn", "D1-D3", "move2", "west")
    panel.says("Black reaches the goal and wins!")
    assert notebook.evaluate("list(box.walk_graph['D1-west'])") == "['west', 'D1-D3']"
    panel.press("Undo")
    for overlay, caption in [
        ("Weak planks", "Losing D1-west would cut the way."),
        ("Shortest ways", "Black is 2 steps from west."),
        ("Connected parts", "1 connected part"),
        ("Cheapest way to build", "already built"),
    ]:
        panel.choose("Show", overlay)
        expect(panel.root.locator(".rd-caption")).to_contain_text(caption)
    shown = panel.pixels()
    notebook.reload()
    notebook.panel().wait_for_pixels(lambda pixels: pixels == shown)


def test_the_keyboard_lays_a_stone_on_the_open_side(open_notebook):
    notebook = open_notebook("box = rd.sandbox(side='open'); box")
    panel = notebook.panel()
    pointer = panel.root.get_by_role("button", name=re.compile("^Point"))
    for key in ("ArrowLeft", "Shift+ArrowUp", "Enter"):
        pointer.press(key)
    expect(panel.root.locator(".rd-log")).to_contain_text("lays stone S1")
    assert notebook.evaluate("box.position.board.points['S1']") == "(190, 199)"


def test_a_teacher_makes_checks_saves_and_shares_a_puzzle(open_notebook, server):
    notebook = open_notebook("rd.sandbox()")
    panel = notebook.panel()
    panel.choose("Start from", "A blank river")
    panel.press("Board")
    panel.says("add an island")
    view = bounds(puzzle_edits.blank().position.board).grown(25).widened(TALLEST_ASPECT)
    for point in [(120, 130), (200, 130), (160, 200)]:
        panel.click_at(view, *point)
    panel.click_at(view, 125, 135)
    panel.says("too close")
    panel.press("Delete", "C", "Move", "A")
    panel.says("Click where A should go")
    panel.click_at(view, 115, 120)
    panel.press("Players", "jump", "1", "Add a rival")
    panel.type("Script", "wiat")
    panel.says("Blue's script, round 1")
    panel.type("Script", "dragon red")
    panel.press("Words")
    panel.type("Title", "Île")
    panel.type("Hints", "One\nTwo")
    panel.type("Rounds", "1")
    panel.press("Share", "Check")
    expect(panel.root).to_contain_text("There is no solution in 1 round.")
    panel.press("Undo", "Check")
    expect(panel.root).to_contain_text(re.compile(r"Par is \d"))
    panel.press("Save", "Make share code", "Save")
    expect(panel.root).to_contain_text("There is already a file called my-puzzle.toml.")
    panel.press("Replace it")
    saved = rd.load_puzzle((server.root / notebook.path).with_name("my-puzzle.toml"))
    assert rd.load_puzzle(panel.root.get_by_label("Share code").input_value()) == saved
    assert (saved.title, saved.hints, saved.par) == ("Île", ("One", "Two"), rd.solve(saved).par)
    assert (list(saved.position.board.islands), str(saved.scripts["blue"])) == (
        ["A", "B"],
        "dragon red",
    )
    assert "jump" not in saved.cards
    assert saved.position.reserves["red"] == (2, 3, 4, 5, 6)


def test_on_a_narrow_screen_a_click_and_a_hover_go_to_the_nearest_dot(open_notebook):
    notebook = open_notebook("box = rd.sandbox(side='stones', editor=False); box")
    panel, mouse = notebook.panel(), notebook.page.mouse
    panel.press("Plank 6")
    dot = panel.button("B3-C4")
    dot.wait_for()
    panel.root.locator(".rd-board").evaluate("board => board.style.width = '300px'")
    dot.scroll_into_view_if_needed()
    assert panel.root.locator(".rd-target").evaluate_all(DOTS_THAT_MISS) == []
    spot = dot.bounding_box()
    centre = spot["x"] + spot["width"] / 2, spot["y"] + spot["height"] / 2
    mouse.move(*centre)
    expect(panel.root.locator(".rd-meant")).to_have_accessible_name("B3-C4")
    mouse.click(*centre)
    expect(panel.root.locator(".rd-log")).to_contain_text("plank 6 on B3-C4")
