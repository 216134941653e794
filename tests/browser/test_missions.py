"""The mission widget in JupyterLab, by keyboard, mouse and touch."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import Panel
from tests.small_course import BRIDGE, COUNT, MAZE, WALK, write_course

SMALL_LAPTOP = {"width": 1366, "height": 650}
TABLET = {"viewport": {"width": 820, "height": 1100}, "has_touch": True}
# Found and measured in one step, since a drag draws the lines anew.
BOX_OF_LINE = """(root, text) => [...root.querySelectorAll('[data-line] code')]
    .find((code) => code.textContent === text).getBoundingClientRect().toJSON()"""
NOTE_MESSAGES = """() => {
    window.heard = "";
    const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
    kernel.iopubMessage.connect((_, { content }) => { heard += JSON.stringify(content) });
}"""
NOTE_HEIGHTS = """(prompt) => {
    window.heights = [];
    new MutationObserver(() => heights.push(prompt.offsetHeight))
        .observe(prompt, { attributes: true });
}"""


@pytest.fixture
def open_exercises(open_notebook, tmp_path):
    folder = str(write_course(tmp_path / "course"))

    def open_exercises(*names, **options):
        cells = [f"rd.exercise({name!r}, course={folder!r})" for name in names]
        notebook = open_notebook(*cells, **{"viewport": SMALL_LAPTOP} | options)
        return notebook, *(Mission(notebook.panel(index).root) for index in range(len(names)))

    return open_exercises


class Mission(Panel):
    def __init__(self, root):
        super().__init__(root)
        self.editor, self.verdict = root.locator(".rd-editor textarea"), root.locator(".rd-verdict")
        self.keyboard, self.mouse = root.page.keyboard, root.page.mouse

    def press(self, *names):
        """A lesson's text has an editor too, which must have gone before the exercise is typed."""
        super().press(*names)
        if names[-1] == "Start ›":
            expect(self.root.locator(".rd-lesson-text")).to_have_count(0)

    def write(self, text):
        self.editor.click()
        self.keyboard.press("Control+a")
        self.keyboard.insert_text(text)

    def shows(self, text):
        """Exactly, with every indent."""
        expect(self.editor).to_have_value(text)
        assert self.root.locator(".rd-code-lines > div").all_text_contents() == text.split("\n")

    def line(self, code):
        return self.button(code).locator("code")

    def corner_of(self, code, down):
        box = self.root.evaluate(BOX_OF_LINE, code)
        return box["x"] + 5, box["y"] + down

    def drag_above(self, code, other):
        """The mouse's button is left down."""
        self.mouse.move(*self.corner_of(code, down=5))
        self.mouse.down()
        self.mouse.move(*self.corner_of(other, down=1))


def test_typing_indents_runs_and_never_traps_the_keyboard(open_exercises):
    notebook, mission = open_exercises("maze")
    keyboard = mission.keyboard
    mission.editor.click()
    keyboard.type("while not at_goal():\nif way_right():\nturn_right()\nmove()\n")
    keyboard.type("elif way_ahead():\nmove()\nelse:\nturn_left()")
    mission.shows(MAZE)
    keyboard.type("\n\n\nprint(“dd”)")
    mission.shows(MAZE + '\nprint("dd")')
    keyboard.press("Tab")
    mission.shows(MAZE + '\n    print("dd")')
    keyboard.press("Control+z")
    mission.shows(MAZE + '\nprint("dd")')
    keyboard.press("Control+y")
    for key in ("Tab", "Shift+Tab", *["ArrowLeft"] * len('print("dd")'), "Backspace"):
        keyboard.press(key)
    mission.shows(MAZE + '\nprint("dd")')
    keyboard.press("Shift+Enter")
    expect(mission.verdict).to_contain_text("works on all 6 rivers")
    expect(mission.editor).to_be_focused()
    expect(mission.root.get_by_text("Esc and then Tab")).to_be_visible()
    keyboard.press("Escape")
    keyboard.press("Tab")
    expect(mission.button("move()")).to_be_focused()
    keyboard.type("dd")
    expect(notebook.page.locator(".jp-Cell")).to_have_count(1)

    mission.root.evaluate("panel => panel.scrollIntoView()")
    for part in (".rd-film", ".rd-verdict", ".rd-instructions", '[data-action="run"]'):
        expect(mission.root.locator(part)).to_be_in_viewport(ratio=0.99)


def test_a_run_can_be_stepped_both_ways_and_a_fault_is_marked(open_exercises):
    _, mission = open_exercises("count")
    lit, values = (
        mission.root.locator(".rd-code-lines > .rd-lit"),
        mission.root.locator(".rd-values"),
    )
    mission.write(COUNT)
    mission.press("Step ›")
    expect(lit).to_have_text("steps = 0")
    mission.press("Step ›")
    expect(lit).to_have_attribute("data-note", "at_goal() → False")
    expect(mission.root.locator(".rd-says")).to_have_text("at_goal() → False")
    mission.press("End »", "‹ Back", "‹ Back", "‹ Back")
    expect(lit).to_have_text("move()")
    expect(values).to_have_text("steps = 2")
    expect(mission.root.locator(".rd-output")).to_have_text("Step 1 Step 2")
    mission.press("▶ Play")
    expect(values).to_have_text("steps = 3")
    assert mission.root.locator(".rd-film").bounding_box()["height"] < 200

    mission.write("move()\nwhile True:\n    at_goal()")
    expect(lit).to_have_count(0)
    mission.keyboard.press("Control+Enter")
    expect(mission.verdict).to_contain_text("Not yet · loops")
    expect(mission.button("❚❚ Pause")).to_be_visible()
    mission.press("End »")
    expect(mission.root.locator(".rd-code-lines > .rd-faulty")).to_have_attribute(
        "data-note", "loops"
    )


def test_a_tablet_needs_only_taps_and_drags(open_exercises):
    notebook, mission = open_exercises("gaps", **TABLET)
    taps = "✕ Delete line", "while", "not", "at_goal()", "if", "water_ahead()", "plank()", "move()"
    for name in (*taps, "⇤ Left", "▶ Run"):
        mission.button(name).tap()
    mission.shows(BRIDGE)
    expect(mission.verdict).to_contain_text("Well done")
    expect(mission.editor).to_have_attribute("autocapitalize", "off")
    expect(mission.editor).not_to_be_focused()

    mission.button("Sort it").tap()
    for name in ("while not at_goal():", "if water_ahead():", "⇥ Indent", "move()"):
        mission.button(name).tap()
    mission.shows(BRIDGE.replace("        plank()\n", ""))
    touch = notebook.page.context.new_cdp_session(notebook.page)
    for kind, code, right, down in (
        ("touchStart", "plank()", 9, 9),
        ("touchMove", "move()", 9, 30),
        ("touchMove", "move()", 37, 0),
    ):
        line = mission.root.evaluate(BOX_OF_LINE, code)
        point = {"x": line["x"] + right, "y": line["y"] + down}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    mission.shows(BRIDGE)


def test_lines_are_put_in_order_by_mouse_and_keys_and_come_back_after_a_reload(open_exercises):
    notebook, mission = open_exercises("sort_it")
    mission.press("move()", "else:")
    mission.line("while not at_goal():").drag_to(
        mission.line("move()"), source_position={"x": 5, "y": 5}, target_position={"x": 5, "y": 1}
    )
    mission.line("else:").drag_to(mission.root.locator(".rd-unplaced"))
    mission.shows("while not at_goal():\nmove()")
    for code, keys in (
        ("move()", "ArrowRight"),
        ("if water_ahead():", "Enter ArrowUp"),
        ("plank()", "Enter ArrowUp ArrowRight"),
    ):
        mission.button(code).focus()
        for key in keys.split():
            mission.keyboard.press(key)
    mission.keyboard.press("Shift+Enter")
    expect(mission.verdict).to_contain_text("Well done")
    mission.press("Start again")
    expect(mission.root.locator(".rd-placed button")).to_have_count(0)
    mission.verdict.get_by_role("button", name="Undo").click()
    expect(mission.root.locator(".rd-placed button")).to_have_count(4)
    mission.press("Mind the gaps")
    expect(mission.root.locator("h2")).to_have_text("Mind the gaps")
    mission.press("Sort it (right)")
    expect(mission.root.locator("h2")).to_have_text("Sort it")
    notebook.reload()
    expect(mission.root.locator(".rd-placed button")).to_have_count(4)


@pytest.fixture
def sorting(link, open_exercises):
    """One line is placed, and the kernel's answer to that is held up until the link is mended."""
    _, mission = open_exercises("sort_it", on=link)
    expect(mission.button("move()")).to_be_visible()
    link.stall_at('"receipt"')
    mission.press("move()")
    return mission


def test_a_save_that_is_answered_during_a_drag_does_not_undo_it(sorting, link):
    sorting.drag_above("while not at_goal():", "move()")
    link.mend()
    expect(sorting.button("Sort it (started)")).to_be_visible()
    sorting.mouse.up()
    sorting.shows("while not at_goal():\nmove()")


def test_a_line_dropped_after_another_exercise_has_opened_leaves_its_text(sorting, link):
    sorting.press("plank()", "Mind the gaps")  # or the lines would equal that exercise's starter
    sorting.drag_above("else:", "move()")
    link.mend()
    expect(sorting.root.locator("h2")).to_have_text("Mind the gaps")
    sorting.mouse.up()
    sorting.shows("move()")


def test_a_drag_can_follow_another_before_any_timer_has_run(sorting):
    """A busy browser puts the pointer's events ahead of its timers."""
    sorting.root.evaluate("() => { window.setTimeout = () => 0 }")
    for code in ("else:", "plank()"):
        sorting.drag_above(code, "move()")
        sorting.mouse.up()
    sorting.shows("else:\nplank()\nmove()")


def test_a_save_that_is_answered_during_a_click_does_not_swallow_it(sorting, link):
    page = sorting.root.page
    page.evaluate(NOTE_MESSAGES)
    sorting.button("Mind the gaps").hover()
    sorting.mouse.down()
    link.mend()
    page.wait_for_function("heard.includes('Sort it (started)')")
    sorting.mouse.up()
    expect(sorting.root.locator("h2")).to_have_text("Mind the gaps")
    expect(sorting.button("Sort it (started)")).to_be_visible()


def test_a_save_does_not_flash_the_empty_prompt_and_so_move_the_buttons(sorting, link):
    sorting.root.locator("> .rd-prompt").evaluate(NOTE_HEIGHTS)
    link.mend()
    sorting.press("Mind the gaps")
    expect(sorting.root.locator("h2")).to_have_text("Mind the gaps")
    assert not any(sorting.root.page.evaluate("heights"))


def test_of_two_exercises_clicked_before_the_kernel_answers_the_last_opens(link, open_exercises):
    notebook, mission = open_exercises("sort_it", on=link)
    expect(mission.button("move()")).to_be_visible()
    link.stall_at('"receipt"')
    mission.press("move()", "Mind the gaps", "Sort it")
    link.mend()
    notebook.reload()
    expect(mission.root.locator("h2")).to_have_text("Sort it")
    mission.shows("move()")


def test_on_a_slow_network_typing_stays_put(link, open_exercises):
    notebook, one, other = open_exercises("gaps", "gaps", on=link)
    link.seconds = 0.6
    one.write("while :\n    move()")
    for key in ("ArrowUp", "Home", *["ArrowRight"] * 6):
        one.keyboard.press(key)
    for word in ("not", " at_", "goal()"):
        notebook.page.wait_for_timeout(650)  # so that a save is answered between two keys
        one.keyboard.type(word, delay=80)
    one.keyboard.press("Shift+Enter")
    expect(one.verdict).to_contain_text("River 2. Line 2: There is no plank ahead")
    one.shows(WALK)
    other.shows(WALK)

    one.press("Start again")
    other.shows("move()")
    one.press("↶ Undo")
    other.shows(WALK)


def test_a_mission_comes_into_sight_and_keeps_what_was_typed_during_a_restart(open_notebook):
    cell = "\n" * 8 + "rd.exercise('travellers_diary', course='first-python')"
    notebook = open_notebook(cell)
    mission = Mission(notebook.page.locator(".rd-missions"))
    for part in (".rd-brief-text", ".rd-film", ".rd-verdict", '[data-action="run"]'):
        expect(mission.root.locator(part)).to_be_in_viewport(ratio=0.99)
    mission.write("move()")
    expect(mission.button("The traveller's diary (started)")).to_be_visible()
    notebook.restart_kernel()
    mission.write("move()\njump()")
    notebook.run_all()
    expect(mission.root.locator(".rd-connection")).to_be_hidden()
    mission.shows("move()\njump()")
    mission.press("▶ Run")
    expect(mission.verdict).to_contain_text("Line 2")
    mission.shows("move()\njump()")
