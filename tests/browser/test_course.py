from playwright.sync_api import expect

WALK = """
def long_walk(view):
    program = []
    for span in view.ahead[:3]:
        print("next is", span)
        program.append([rd.move(span)])
    program.append([rd.move(view.goal)])
    return program
rd.check("long_walk")
"""
SEARCH = """
def ripple(graph, start):
    order = [start]
    for place in order:
        order += [each for each in graph.neighbors(place) if each not in order]
    return order
rd.check("ripple")
"""


def test_lesson_1_is_done_by_clicks_and_a_prediction_stays_locked(open_notebook):
    notebook = open_notebook(path="lessons/01-sequence.ipynb")
    notebook.panel(1).says("east")
    prediction = notebook.panel(2)
    prediction.press("It is laid at once")
    assert "wasted" not in prediction.root.inner_html()
    prediction.press("Lock in my prediction")
    prediction.says('The answer is "It is never laid"')

    cards = notebook.panel(3)
    cards.says("What will these cards do?")
    cards.slot(1, 1).click()
    cards.press("Later ⇢", "Later ⇢")
    expect(cards.slot(1, 3)).to_contain_text("move2")
    cards.slot(1, 1).click()
    cards.press("Later ⇢")
    expect(cards.slot(1, 1)).to_contain_text("plank")
    cards.press("▶ Run")
    cards.says("Solved!")

    notebook.restart_kernel()
    notebook.run_all()
    notebook.panel(2).says("Not this time")
    expect(notebook.panel(2).button("It is never laid")).to_be_disabled()


def test_a_challenge_opens_its_first_failure_and_steps_with_the_code(open_notebook):
    panel = open_notebook(WALK).panel()
    lit, printed = panel.root.locator(".rd-line.rd-lit"), panel.root.locator(".rd-printed:visible")
    panel.says("Not yet. River 2.")
    expect(panel.root.locator(".rd-try")).to_have_count(6)
    expect(lit).to_contain_text("rd.move(view.goal)")
    failed = panel.wait_for_pixels(bool)
    assert panel.canvas.bounding_box()["height"] < 200
    assert panel.root.bounding_box()["height"] < 500  # what JupyterLab leaves of 650 pixels

    panel.press("✓ River 1")
    panel.wait_for_pixels(lambda pixels: pixels != failed)
    panel.press(*["‹ Back"] * 12)
    expect(panel.root.locator(".rd-story")).to_contain_text("This is the start")
    expect(printed).not_to_contain_text("next is")
    panel.press("Step ›")
    expect(lit).to_contain_text("print(")
    expect(printed).to_have_text("next is A-west")
    panel.press("Step ›", "Step ›", "Step ›")
    expect(lit).to_contain_text("rd.move(span)")


def test_the_kernel_outlives_code_that_never_ends_and_slips_are_explained(open_notebook):
    notebook = open_notebook(
        'def long_walk(view):\n    while True: pass\nrd.check("long_walk")',
        'def long_walk(view):\n    while True: print("again")\nrd.check("long_walk")',
        'own_cards = [rd.move(east)]\nrd.check("own_cards")',
    )
    notebook.panel(0).says("Line 3: This did not end")
    notebook.panel(1).says("Line 3: This printed too much")
    expect(notebook.page.get_by_text("Python took east for a variable")).to_be_visible()
    assert notebook.evaluate("1 + 1") == "2"


def test_a_search_spreads_beside_networkxs(open_notebook):
    panel = open_notebook(SEARCH).panel()
    panel.says("Passed")
    finished = panel.wait_for_pixels(bool)
    panel.press(*["‹ Back"] * 11)
    expect(panel.root.locator(".rd-story")).to_have_text(
        ["Your search: west, A", "networkx: west, A"]
    )
    panel.wait_for_pixels(lambda pixels: pixels != finished)
    panel.press("▶ Play")
    panel.wait_for_pixels(lambda pixels: pixels == finished)
