"""The widgets in other languages, aloud, enlarged, by keyboard and through a screen reader."""

import json
import re

import pytest
from playwright.sync_api import expect

from rd_widgets.common.text import Message
from rd_widgets.common.text.languages import language_named, speaking
from rd_widgets.common.text.translating import translated
from tests.browser.axe import violations
from tests.browser.lab import FIRST_BRIDGE, wait_for_browser_copy
from tests.browser.lessons import COURSE, STARTER, write_lesson
from tests.browser.screen_reader import ScreenReader
from tests.browser.test_missions import Mission
from tests.small_course import BRIDGE

MISSION = "rd.exercise('mind_the_gaps', course='first-python')"
ORDER = "rd.exercise('stay_dry', course='first-python')"
PREDICTION = "rd.exercise('where_do_you_stop', course='first-python')"
PUZZLE = "rd.play('first-bridge')"
ZOOMED = {"width": 683, "height": 325}

# A headless browser has no voices.
VOICES = """() => {
    window.said = [];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
    speechSynthesis.getVoices = () => [
        { name: "far", lang: "es-ES", localService: false },
        { name: "near", lang: "es-MX", localService: true },
        { name: "far", lang: "ar-EG", localService: false },
    ];
    speechSynthesis.speak = ({ voice, text }) => said.push(`${voice.name}: ${text}`);
    speechSynthesis.dispatchEvent(new Event("voiceschanged"));
}"""
# As Chrome does it: each text is replaced by two `font` elements round other words.
TRANSLATE = """() => {
    const swap = () => {
        for (const each of document.querySelectorAll(".rd-panel *, .jp-MarkdownCell details *")) {
            if (each.closest('font, [translate="no"], style, option')) continue;
            for (const node of [...each.childNodes].filter((node) => node.data?.trim())) {
                const font = document.createElement("font");
                font.innerHTML = "<font>zzz</font>";
                node.replaceWith(font);
            }
        }
    };
    swap();
    window.swapping = setInterval(swap, 100);
}"""
NOTE_FRAMES = """from rd_widgets.widgets.parts.board import BoardView
frames = []
BoardView.show_motion = lambda *drawn: frames.append(drawn)"""

HOME_IS_CLEAR = """() => {
    const home = [...document.querySelectorAll(".rd-film text")].find(t => t.textContent == "home");
    const planks = document.querySelector(".rd-carried");
    return home.getBoundingClientRect().bottom <= planks.getBoundingClientRect().top;
}"""


def words(code, id):
    with speaking(language_named([code])):
        return translated(Message(id))


def choose(panel, name, value=None):
    """Click one of the settings, and close them."""
    panel.root.locator(".rd-settings-button:visible").click()
    with_value = "" if value is None else f'[value="{value}"]'
    panel.root.locator(f'.rd-settings [name="{name}"]{with_value}:visible').click()
    panel.root.page.keyboard.press("Escape")
    expect(panel.root.locator(":popover-open")).to_have_count(0)


def direction(part):
    return part.first.evaluate("each => getComputedStyle(each).direction")


def set_theme(notebook, name):
    notebook.command("apputils:change-theme", {"theme": f"JupyterLab {name}"})
    is_light = json.dumps(name == "Light")
    expect(notebook.page.locator("body")).to_have_attribute("data-jp-theme-light", is_light)
    expect(notebook.page.locator("#jupyterlab-splash")).to_have_count(0)


def faults_in(notebook, index):
    """axe cannot judge the colours of what is scrolled out of sight."""
    root = notebook.panel(index).root
    root.evaluate("panel => panel.id = 'judged'")
    found = violations(notebook.page, "#judged")
    root.evaluate("panel => panel.removeAttribute('id')")
    return found


def test_a_mission_and_a_puzzle_without_sight_or_a_mouse(open_notebook):
    notebook = open_notebook(
        MISSION, ORDER, PUZZLE, PREDICTION, NOTE_FRAMES, reduced_motion="reduce"
    )
    keyboard = notebook.page.keyboard
    notebook.panel(2).canvas.wait_for()
    reader = ScreenReader(notebook.panel().root)
    before_editor = reader.read_to("textbox, Your program")
    assert re.search(
        r"Reach the goal.*You face east.*From A, east to B: water", before_editor, re.S
    )
    reader.write("move()\nmove()")
    reader.press("▶ Run")
    reader.hears("There is no plank ahead")
    reader.hears("Step 2 of 2. Line 2.")
    reader.press("‹ Back")
    reader.hears("Step 1 of 2. Line 1. move(). Red steps to A-home.")
    reader.read_to("textbox, Your program")
    reader.write(BRIDGE)
    reader.press("▶ Run")
    reader.hears("Well done!")

    order = notebook.panel(1).root
    order.locator(".rd-settings-button").focus()
    for _ in range(2):
        keyboard.press("Tab")
    keyboard.press("ArrowRight")
    expect(order.locator(".rd-dot").nth(3)).to_be_focused()
    for _ in range(2):
        keyboard.press("Tab")
    expect(order.locator("[data-line]").first).to_be_focused()

    reader = ScreenReader(notebook.panel(2).root)
    assert "Red is at home in west" in reader.read_to("needs plank 2")
    for name, answer in [
        *(("stone", "island"), ("A", "slot 2"), ("plank2", "plank"), ("Plank 2", "2")),
        *(("A-west", "plank"), ("Plank 4", "4"), ("A-east", "slot 3"), ("move", "slot 3")),
        *(("A-west", "slot 4"), ("move2", "slot 4"), ("east", "Run")),
    ]:
        reader.press(name)
        reader.hears(answer)
    reader.press("▶ Run")
    reader.hears("Red puts a stone on")
    reader.hears("Solved!")
    assert notebook.evaluate("len(frames)") == "0"

    prediction = notebook.panel(3).root
    prediction.locator('[data-action="pick"]').last.press("Space")
    expect(prediction.locator('[data-action="pick"][aria-current]')).to_be_focused()
    keyboard.press("Tab")
    keyboard.press("Enter")
    expect(prediction.locator(".rd-true")).to_be_visible()
    expect(prediction.locator(".rd-watching :focus")).to_be_attached()


def test_settings_keep_the_work_and_the_page_works_when_swapped_or_zoomed(open_notebook):
    notebook = open_notebook(MISSION, PUZZLE, locale="es-MX")
    page, puzzle = notebook.page, notebook.panel(1)
    expect(puzzle.root).to_have_attribute("lang", "es")
    page.evaluate(VOICES)
    mission = Mission(notebook.panel().root)
    run, brief = (
        mission.root.locator('[data-action="run"]'),
        mission.root.locator(".rd-brief-text"),
    )
    choose(mission, "aloud")
    [said] = page.evaluate("said.splice(0)")
    assert said.startswith("near: Llega a la meta")
    assert "Reach" not in said
    mission.write("move()\nmove()")
    run.click()
    page.wait_for_function("said.length")
    assert [each[:16] for each in page.evaluate("said")] == ["near: Todavía no"]

    mission.editor.press("Control+End")
    mission.keyboard.insert_text("  # new")
    choose(mission, "language", "ar")
    expect(mission.root.locator('[data-local="end"]')).to_have_text(words("ar", "screen.end"))
    expect(puzzle.root.locator(".rd-round")).to_contain_text("الجولة")
    mission.shows("move()\nmove()  # new")
    mission.editor.press("Control+z")
    expect(mission.editor).not_to_have_value(re.compile("new"))
    assert direction(brief) == direction(puzzle.prompt) == "rtl"
    for part in ("textarea", ".rd-film", "[type=range]", ".rd-slots", ".rd-hand"):
        assert {direction(each) for each in page.locator(f".rd-panel {part}").all()} == {"ltr"}
    expect(mission.root.locator(".rd-without-voice")).to_have_js_property("hidden", False)
    expect(brief.locator(".rd-english").first).to_be_hidden()
    choose(mission, "english")
    expect(brief.locator(".rd-english").first).to_be_visible()
    height = mission.root.locator(".rd-code-lines > div").first.bounding_box()["height"]
    choose(mission, "size", 1.5)
    assert (
        mission.root.locator(".rd-code-lines > div").first.bounding_box()["height"] > 1.4 * height
    )
    stored = json.loads(page.evaluate("localStorage['rd-widgets settings']"))
    assert stored == {"language": "ar", "english": True, "size": 1.5, "aloud": True}
    assert faults_in(notebook, 0) == faults_in(notebook, 1) == []
    faint = '<p style="color: #ccc; background: #fff">So axe does judge colours here</p>'
    puzzle.prompt.evaluate("(each, html) => each.insertAdjacentHTML('afterend', html)", faint)
    assert [fault[:14] for fault in faults_in(notebook, 1)] == ["color-contrast"]
    choose(mission, "size", 1)
    choose(mission, "language", "en")
    expect(run).to_have_text("▶ Run")

    page.set_viewport_size(ZOOMED)
    page.evaluate(TRANSLATE)
    expect(run).to_have_text("zzz")
    mission.write(BRIDGE)
    mission.shows(BRIDGE)
    run.click()
    expect(mission.verdict.locator(".rd-good")).to_be_attached()
    mission.root.locator(".rd-writing").evaluate("each => each.scrollIntoView()")
    for part in (mission.root.locator(".rd-scroller"), mission.root.locator(".rd-film"), run):
        expect(part).to_be_in_viewport(ratio=0.98)
    for name in FIRST_BRIDGE:
        plank = puzzle.root.locator(f".rd-plank-{name[-1]}")
        (plank if name.startswith("Plank") else puzzle.button(name)).click()
    puzzle.root.locator(".rd-run").click()
    expect(puzzle.root.locator(".rd-prompt.rd-good")).to_be_attached()
    expect(puzzle.root.locator(".rd-log")).to_contain_text("zzzA-westzzz")


def test_the_row_of_planks_covers_no_name_on_a_low_board(open_notebook):
    notebook = open_notebook("rd.exercise('in_your_way', course='first-python')")
    mission = Mission(notebook.panel().root)
    choose(mission, "language", "es")
    choose(mission, "english")
    mission.press(words("es", "playback.verb_run"))
    expect(mission.verdict).to_contain_text("Not yet")
    notebook.page.wait_for_function(HOME_IS_CLEAR, timeout=5000)


@pytest.mark.long
def test_a_named_pupils_settings_are_their_own_and_outlast_a_reload(open_notebook):
    notebook = open_notebook("rd.my_work()", PUZZLE)
    page = notebook.page
    notebook.panel().type("Your name", "Zoë")
    expect(notebook.panel(1).root.locator(".rd-owner")).to_have_text("My work: Zoë")
    page.wait_for_timeout(500)  # the name reaches the browser's copy after the widgets
    choose(notebook.panel(1), "language", "es")
    [key] = [key for key in page.evaluate("Object.keys(localStorage)") if "settings" in key]
    assert re.fullmatch(r"rd-widgets settings \S+", key)
    notebook.restart_kernel()
    notebook.reload()
    notebook.run_all()
    page.locator(".rd-dialog button").first.click()
    expect(notebook.panel(1).root.locator(".rd-run")).to_have_text(words("es", "playback.verb_run"))


@pytest.mark.long
def test_a_hint_in_a_lessons_text_counts_when_its_words_are_swapped(open_notebook, server):
    [hint] = COURSE.exercises["long_walk"].hints
    folded = f"<details><summary>Hint</summary>\n\n{hint}\n\n</details>"
    notebook = open_notebook(path=write_lesson(server, folded, STARTER))
    notebook.panel(1).says("Not yet")
    notebook.page.evaluate(TRANSLATE)
    notebook.page.locator(".jp-MarkdownCell summary").click()
    wait_for_browser_copy(notebook.page, '"hints":1')


SCREENS = {
    MISSION: ["Hint", "▶ Run", "My earlier tries", "My work: no name yet", "Lesson text", "▶ Try"],
    ORDER: ["move()", "▶ Run", "Glossary"],
    "rd.play('first-python')": ["About"],
    "rd.free_play()": ["▶ Run"],
    PREDICTION: [],
    "rd.exercise('why_order_matters', course='first-python')": [],
    "rd.exercise('plank_length', course='first-python')": ["▶ Run"],
    "rd.exercise('load_the_ferry', course='village-python')": ["▶ Run"],
    "rd.exercise('bos_full_ferry', course='village-python')": ["▶ Run"],
    "rd.exercise('a_game_for_the_fair', course='village-python')": [],
    "rd.check('first_steps', 'move()', course='first-python');": [],
    "rd.check('long_walk', lambda view: []);": [],
    "rd.play('dragon-storm')": ["Hint", "Position", "Program", "Aa: Language"],
    "rd.play(resume=False)": ["Daily puzzle"],
    "rd.sandbox('leapfrog')": ["Rules", "Board", "Players", "Words", "Share"],
    "rd.game(players=3)": ["Save or open", "Start"],
    "rd.what_if_par('zigzag', {'planks_per_stone': 4})": [],
    "rd.my_work()": [],
    "rd.make_mission('week-4')": [],
}


@pytest.mark.long
@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_axe_passes_on_every_screen(open_notebook, theme):
    notebook = open_notebook(*SCREENS)
    set_theme(notebook, theme)
    faults = {}
    try:
        for index, (cell, presses) in enumerate(SCREENS.items()):
            panel = notebook.panel(index)
            for name in ["", *presses]:
                if name:
                    button = panel.root.get_by_role("button").filter(has_text=name)
                    button.or_(panel.root.get_by_role("button", name=name)).first.click()
                notebook.wait_for_kernel()
                notebook.page.wait_for_timeout(400)
                faults |= dict.fromkeys(faults_in(notebook, index), (cell, name))
            notebook.page.keyboard.press("Escape")
    finally:
        set_theme(notebook, "Light")  # the server remembers it
    assert not faults, "\n".join(f"{where}: {fault}" for fault, where in faults.items())
