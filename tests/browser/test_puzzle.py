"""The puzzle widget, by mouse."""

import re

from playwright.sync_api import expect

from rd_widgets.drawing.scene import bounds
from tests.browser.lab import FIRST_BRIDGE, Notebook
from tests.rivers import CROSSING, CROSSING_SOLUTION, MARKED_UP, MARKUP

PLAY = f"w = rd.play({CROSSING.share_code()!r}); w"
PLAY_SOLVED = f"w = rd.play({CROSSING.share_code()!r}, {CROSSING_SOLUTION!r}); w"
BOX = bounds(CROSSING.position.board)


def test_a_newcomer_solves_the_welcome_puzzle_by_clicks_alone(browser, server):
    with browser.new_context() as context:
        notebook = Notebook(context, server).run_all()
        panel = notebook.panel()
        empty = panel.wait_for_pixels(bool)
        panel.press(*FIRST_BRIDGE, "▶ Run")
        panel.says("★★★ Solved!")
        assert panel.pixels() != empty
        expect(panel.root.locator(".rd-log")).to_contain_text("Red lays plank 2 on A-west.")
        panel.press("Next puzzle ›")
        expect(panel.root.locator(".rd-title:visible")).to_have_text("One stone")
        assert not notebook.errors


def test_illegal_clicks_say_why_and_edits_mark_broken_cards(open_notebook):
    notebook = open_notebook(PLAY)
    panel = notebook.panel()
    panel.press("stone2", "A", "B", "plank", "Plank 2")
    panel.says("Click a lit gap")
    panel.click_at(BOX, 99, 61)
    panel.says("Plank 2 is 50 long and this gap is 58. Plank 3 reaches.")
    panel.press("Plank 3")
    panel.button("A-B").dblclick()
    panel.says("Round 1, slot 3.")
    assert notebook.evaluate("w.error") == "None"
    panel.slot(1, 1).click()
    panel.press("stone2", "A", "C")
    expect(panel.slot(1, 2)).to_have_class(re.compile("rd-broken"))
    panel.says("There is no stone on B")
    panel.press("⇠ Earlier")
    expect(panel.slot(1, 1)).to_contain_text("plank")
    panel.press("Delete", "Undo", "Undo", "Redo", "Program")
    expect(panel.root.get_by_label("Notation")).to_have_value("plank 3 A-B; stone2 A C")
    panel.press("Reset")
    expect(panel.root.get_by_label("Notation")).to_have_value("")


def test_programs_are_pasted_in_and_copied_out(open_notebook):
    notebook = open_notebook(PLAY, permissions=["clipboard-read", "clipboard-write"])
    panel = notebook.panel()
    panel.press("Program")
    panel.type("Notation", "stoen A")
    panel.press("Use this notation")
    panel.says('Did you mean "stone"?')
    expect(panel.root.get_by_label("Notation")).to_have_value("stoen A")
    panel.type("Python", '[[stone("b"), move()]]')
    panel.press("Use this Python")
    expect(panel.root.get_by_label("Notation")).to_have_value("stone B; move")
    panel.press("Copy")
    assert notebook.page.evaluate("navigator.clipboard.readText()") == "stone B; move"
    assert notebook.evaluate("w.result.outcome") == "'unfinished'"
    notebook.evaluate("setattr(w, 'program', 'jump')")
    expect(panel.slot(1, 1)).to_contain_text("jump")


def test_a_run_can_be_paused_stepped_scrubbed_and_interrupted(open_notebook):
    panel = open_notebook(PLAY_SOLVED).panel()
    panel.choose("Speed", "Slow")
    panel.button("▶ Run").dblclick()
    panel.press("❚❚ Pause")
    slider = panel.root.get_by_role("slider")
    slider.press("Home")
    panel.says("This is the start.")
    panel.button("Step ›").dblclick()
    panel.press("Step ›", "‹ Back")
    panel.says("Red puts a stone on B.")
    slider.press("End")
    panel.says("Solved!")
    panel.press("▶ Run")
    for _ in range(8):
        panel.slot(1, 2).click()
        panel.press("Step ›", "Step ›", "‹ Back")
    panel.slot(1, 3).click()
    panel.says("Round 1, slot 3.")
    expect(panel.button("▶ Run")).to_be_visible()
    panel.press("Position")
    words = panel.root.locator(".rd-words:visible")
    expect(words).to_contain_text("A-B (red 3), A-west (red 2).")


def test_hints_start_from_the_program_and_the_model_answer_follows_success(open_notebook):
    notebook = open_notebook(PLAY.replace("'); w", "', 'move; move2; jump; remove; plank 1'); w"))
    panel, advice = notebook.panel(), notebook.page.locator(".rd-messages .rd-advice")
    panel.button("Hint").dblclick()
    expect(advice).to_contain_text("Hint 1. Stones come first.")
    panel.press("Hint (1)")
    expect(advice).to_contain_text("can no longer be solved")
    panel.button("Hint (2)").dblclick()
    expect(panel.root.locator(".rd-messages")).to_contain_text("costs a star")
    panel.press("Show me")
    expect(advice).to_contain_text('play "')
    expect(panel.button("Model answer")).to_be_hidden()
    notebook.evaluate(f"setattr(w, 'program', {CROSSING_SOLUTION!r})")
    panel.choose("Speed", "Instant")
    panel.press("▶ Run")
    panel.says("★★☆ Solved!")
    panel.press("Model answer")  # no more stars can be won, so it does not ask
    expect(advice).to_contain_text("One shortest program")
    assert CROSSING.run(advice.locator(".rd-answer").inner_text()).slots == 6


def test_two_widgets_follow_each_other_and_survive_a_reload(open_notebook):
    notebook = open_notebook(PLAY, PLAY)
    first, second = notebook.panel(0), notebook.panel(1)
    untouched = second.wait_for_pixels(bool)
    notebook.panel(0).press("stone", "A")
    first.says("slot 2")
    changed = first.wait_for_pixels(lambda pixels: pixels != untouched)
    notebook.panel(1).says("slot 2")
    second.wait_for_pixels(lambda pixels: pixels == changed)
    notebook.reload()
    notebook.panel(1).wait_for_pixels(lambda pixels: pixels == changed)
    notebook.panel(0).wait_for_pixels(lambda pixels: pixels == changed)
    first.press("stone2", "B")
    first.wait_for_pixels(lambda pixels: pixels != changed)


def test_the_picker_shows_stars_and_makes_another(open_notebook):
    panel = open_notebook("rd.play()").panel()
    panel.root.get_by_role("button", name="First bridge").click()
    panel.choose("Speed", "Instant")
    panel.press(*FIRST_BRIDGE, "▶ Run")
    panel.says("Solved!")
    panel.press("Another like this")
    expect(panel.root.locator(".rd-title:visible")).not_to_have_text("First bridge")
    panel.press("‹ All puzzles")
    expect(panel.root).to_contain_text("Made for you 0/1")
    panel.root.get_by_role("button", name="Building bridges").click()
    expect(panel.root.get_by_role("button", name="First bridge")).to_contain_text("★★★")
    expect(panel.root).to_contain_text("1 of")


def test_markup_stays_text(open_notebook):
    code = MARKED_UP.share_code()
    notebook = open_notebook(
        f"rd.play({code!r})", f"rd.sandbox({code!r})", f"rd.load_puzzle({code!r})"
    )
    panel = notebook.panel()
    panel.press("Hint")
    panel.open_my_work()
    panel.type("Your name", MARKUP)
    for part in (".rd-title", ".rd-owner", ".rd-brief", ".rd-messages .rd-advice"):
        expect(panel.root.locator(part)).to_contain_text(MARKUP)
    expect(notebook.panel(1).root.locator(".rd-title")).to_have_text(MARKUP)
    assert notebook.page.evaluate("[window.hacked, document.getElementById('bold')]") == [
        None,
        None,
    ]
