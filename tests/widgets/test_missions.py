"""The mission widget's side in the kernel."""

import json
import shutil

import pytest
from markupsafe import escape

import rd_widgets as rd
from rd_widgets.common.files import bundled_folder
from rd_widgets.learning.course_files.briefs import markdown_html
from rd_widgets.learning.work.exercise_work import Guess, editor_of
from rd_widgets.learning.work.formats import read_progress, to_code
from rd_widgets.learning.work.places import current_store
from rd_widgets.learning.work.store import Store
from rd_widgets.teaching.marking.reading import read_hand_ins
from rd_widgets.widgets.missions.course_panel import MissionPanel
from rd_widgets.widgets.missions.screen import ScriptLibrary
from rd_widgets.widgets.puzzles.panel import PuzzlePanel
from rd_widgets.widgets.puzzles.picker import PickerPanel
from tests.learning.console.programs import FARE, course_with
from tests.saved_work import clear_computer, texts, work_on
from tests.small_course import BRIDGE, COUNT, MAZE, WALK, write_course
from tests.widgets.driving import control, parts, text_of
from tests.widgets.mission_driving import Pupil


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return rd.load_course(write_course(tmp_path_factory.mktemp("course")))


@pytest.fixture
def at(course):
    return lambda name: Pupil(rd.exercise(name, course=course))


def latest(course, name):
    return texts(work_on(course, name).latest)


def passes(course, name):
    return texts(work_on(course, name).passes)


def test_opening_reading_and_an_empty_free_play_save_nothing(at, progress_file):
    pupil = at("gaps")
    pupil.press("Lesson text", "‹ Back", "Glossary", "‹ Back", "Start again")
    pupil.press("☰ Lessons", "Free play")
    pupil.run("")
    assert not progress_file.exists()


def test_free_play_comes_back_in_its_own_course_and_is_never_marked(course, progress_file):
    Pupil(rd.free_play(course=course)).run("move()  # mine")
    store = Store(progress_file)
    assert Pupil(MissionPanel(course, store, free_play=True)).text == "move()  # mine"
    assert Pupil(rd.free_play(course="first-python")).text == ""
    assert not read_progress(to_code(store.progress)).has_work
    assert not any(file.has_work for file in read_hand_ins(progress_file, course))


def test_the_first_failure_opens_with_its_line_and_concept(at):
    pupil = at("gaps")
    pupil.run(WALK)
    assert "aria-current" in pupil.buttons["River 2: it does not work"]
    assert "aria-current" not in pupil.buttons["River 1: it works"]
    assert pupil.film["fault"] == {"line": 2, "note": "conditions"}
    assert "River 2. Line 2: There is no plank ahead" in pupil.reads("verdict")
    pupil.press("River 3: it does not work")
    assert "River 3. Line 2" in pupil.reads("verdict")
    assert "Next ›" not in pupil.buttons
    assert "Model answer" not in pupil.buttons


def test_a_film_has_each_line_answer_variable_and_printed_line(at):
    pupil = at("count")
    pupil.run(COUNT)
    film = pupil.film
    steps = film["steps"]
    assert [step["line"] for step in steps] == [0, 1, *[2, 3, 4, 5] * 3, 2]
    notes = [step["note"] for step in steps if step["line"] == 2]
    assert notes == [*["at_goal() → False"] * 3, "at_goal() → True"]
    assert film["variables"][steps[4]["variables"]] == "<code>steps = 1</code>"
    assert "".join(step["printed"] for step in steps) == "Step 1\nStep 2\nStep 3\n"
    xs = [step["arrow"][0] for step in steps]
    assert xs == sorted(xs) != xs[::-1]


def test_a_step_that_comes_again_is_sent_only_once(at):
    pupil = at("maze")
    pupil.run("while not at_goal():\n    turn_left()")
    played = pupil.film["steps"]
    assert len(pupil.screen.film["steps"]) <= 10 < 1000 < len(played)
    assert [step["arrow"][2] for step in played[2:-1:2]] == [-90, 180, 90, 0] * 150


def test_the_arrow_turns_with_the_pawn():
    pupil = Pupil(rd.free_play("H=o=G"))
    pupil.run("move()\nturn_left()\nturn_around()\nturn_right()")
    assert [step["arrow"][2] for step in pupil.film["steps"]] == [0, 0, -90, 90, 180]


@pytest.mark.parametrize(
    "program",
    [
        "while True:\n    turn_left()",
        "n = 0\nwhile True:\n    n += 1\n    print(n)",
        "print('\\ud800 <script>')\nx = '\\ud800 <script>'",
    ],
)
def test_any_run_makes_a_small_film_that_can_be_sent(at, program):
    pupil = at("maze")
    pupil.run(program)
    assert len(json.dumps(pupil.screen.get_state(), ensure_ascii=False).encode()) < 800_000
    assert "<script>" not in "".join([*pupil.film["variables"], pupil.screen.verdict])
    assert "Not yet" in pupil.reads("verdict")


def test_a_draft_comes_back_and_so_does_the_version_that_passed(at, course):
    at("gaps").run(BRIDGE)
    at("gaps").type("")
    pupil = at("gaps")
    assert pupil.text == ""
    pupil.press("Get back the version that passed")
    assert [pupil.text] == latest(course, "gaps") == [BRIDGE]
    pupil.press("Start again")
    assert (pupil.text, passes(course, "gaps")) == ("move()", [BRIDGE])
    assert "↶ Undo" in pupil.reads("verdict")


def test_two_widgets_follow_each_other_and_a_restore(at, course, tmp_path):
    one, other = at("gaps"), at("gaps")
    one.type(WALK)
    assert other.text == WALK
    (elsewhere := Store(tmp_path / "elsewhere.json")).merge(current_store().progress)
    editor_of(elsewhere, course, course.exercise("gaps")).run(BRIDGE, True, "")
    current_store().merge(elsewhere.progress)
    assert one.text == other.text == BRIDGE
    assert "Mind the gaps (right)" in one.buttons


def test_what_is_typed_after_the_computer_is_cleared_is_never_saved_to_the_next_pupil(at):
    pupil = at("gaps")
    pupil.type(WALK)
    pupil.press("Hint")
    late = pupil.message("▶ Run", text=BRIDGE)
    clear_computer()
    pupil.deliver(late)
    assert "This computer was cleared" in text_of(pupil.panel)
    assert not current_store().progress.has_work
    assert (at("gaps").text, at("gaps").reads("hint")) == ("move()", "")


def test_late_messages_save_their_text_and_do_not_skip_an_exercise(at, course):
    pupil = at("sort_it")
    pupil.run(BRIDGE)
    again = pupil.message("Next ›", text=WALK)
    pupil.press("Next ›")
    pupil.deliver(again)
    assert pupil.screen.draft["name"] == "gaps"
    assert (latest(course, "sort_it"), pupil.text) == ([WALK], "move()")


def test_hints_come_one_at_a_time_and_end_with_the_lines(at):
    pupil = at("gaps")
    assert "Look before" not in str(pupil.screen.get_state())
    pupil.press("Hint")
    assert "Look before" in pupil.reads("hint")
    assert "Use water_ahead()" not in pupil.reads("hint")
    pupil.press("Next hint", "Close the hint", "Hints", "Hint 1 of 3")
    assert "Look before" in pupil.reads("hint")
    assert pupil.screen.draft["lines"] == []
    pupil.press("Next hint", "Give me the lines")
    assert sorted(pupil.screen.draft["lines"]) == sorted(map(str.strip, BRIDGE.split("\n")))
    pupil.press("Back to typing")
    assert (pupil.screen.draft["lines"], pupil.text) == ([], "move()")


def test_lines_hint_offers_the_lines_where_there_is_no_other_hint(tmp_path):
    course = course_with(tmp_path / "own", answer=FARE, cases=[["12"], ["40"]], lines_hint=True)
    copy = rd.handout(course.folder, tmp_path / "copy", progress=False).path
    pupil = Pupil(rd.exercise("task", course=copy))
    pupil.press("Hint", "Give me the lines")
    assert sorted(pupil.screen.draft["lines"]) == sorted(FARE.split("\n"))


def test_the_model_answer_can_be_run_and_is_not_saved_as_the_pupils(at, course):
    own = BRIDGE + "  # mine"
    pupil = at("gaps")
    pupil.run(own)
    pupil.press("Model answer")
    assert (pupil.text, pupil.screen.draft["read_only"]) == (BRIDGE, True)
    pupil.run(BRIDGE)
    assert pupil.film["source"] == BRIDGE
    pupil.press("‹ Back to my code")
    assert [pupil.text] == latest(course, "gaps") == passes(course, "gaps") == [own]


def test_buttons_offer_only_what_has_been_taught(at):
    inserts = [name for name, each in at("gaps").buttons.items() if "data-insert" in each]
    assert inserts == [
        *("move()", "plank()", "at_goal()", "water_ahead()", "while", "if", "else", "not")
    ]


@pytest.mark.parametrize(
    ("name", "option", "why"), [("guess", "In the goal", "no plank"), ("sum_up", "40", "adds 2")]
)
def test_a_prediction_gives_nothing_away_until_it_is_locked_in(at, course, name, option, why):
    pupil = at(name)
    pupil.press(option)
    assert why not in str(pupil.screen.get_state())
    assert "rd-true" not in pupil.screen.choices
    assert len(pupil.film.get("steps", [])) <= 1
    assert not work_on(course, name).attempts
    pupil.press("Lock in my prediction")
    for each in (pupil, at(name)):
        assert "Not this time" in each.reads("verdict")
        assert why in each.reads("verdict")
        assert len(each.film["steps"]) > 1
        assert "disabled" in each.buttons[f"✗ {option}"]


def test_next_leads_through_every_kind_and_each_lessons_text(course):
    pupil = Pupil(rd.play(course))
    pupil.press("▶ Start")
    assert "asks a question" in pupil.reads("task")
    pupil.press("Start ›", "In the water", "Lock in my prediction", "Next ›")
    assert (pupil.text, len(pupil.screen.draft["lines"])) == ("", 5)
    for _ in range(2):
        pupil.run(BRIDGE)
        pupil.press("Next ›")
    pupil.press("Next lesson ›", "Start ›")
    for program in (COUNT, "def double(n):\n    return n + n"):
        pupil.run(program)
        pupil.press("Next ›")
    pupil.type("It repeats.")
    pupil.press("Next ›")
    (cards,) = (part for part in parts(pupil.panel) if isinstance(part, PuzzlePanel))
    cards.program = str(rd.solve("first-bridge"))
    cards.run()
    pupil.press("Next ›", "Next lesson ›")
    pupil.run(MAZE)
    pupil.press("Next ›", "42", "Lock in my prediction", "Next ›")
    assert f"You have finished {course.title}!" in pupil.reads("page")
    assert control(pupil.panel, "My work: no name yet")


def test_going_on_opens_the_unfinished_exercise_or_the_one_after_a_pass(at, course):
    def goes_on_at():
        pupil = Pupil(rd.play(course))
        pupil.press("▶ Go on where I stopped")
        return pupil.screen.draft["name"]

    at("count").type("steps = 0")
    assert goes_on_at() == "count"
    at("count").run(COUNT)
    assert goes_on_at() == "double"


def test_a_function_shows_its_cases_and_marks_its_line(at):
    pupil = at("double")
    pupil.run("def double(n):\n    return n + 21")
    assert "✗double(0)021✓double(21)4242" in pupil.reads("evidence")
    pupil.run("def double(n):\n    return m")
    assert pupil.film["fault"]["line"] == 2


def test_every_exercise_of_the_first_course_opens():
    course = rd.load_course("first-python")
    pupil = Pupil(rd.play("first-python"))
    for name, exercise in course.exercises.items():
        pupil.deliver(pupil.message(action="open", value=name))
        pupil.deliver(pupil.message(action="close"))
        assert exercise.has_own_view
        assert pupil.panel.error is None
        assert str(escape(exercise.title)) in text_of(pupil.panel)
        assert pupil.reads("task")


def test_play_tells_a_course_from_puzzles_that_look_like_one(course, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for source in (
        course.folder,
        str(course.folder),
        course.folder / "course.toml",
        "first-python",
    ):
        assert isinstance(rd.play(source), MissionPanel)
    assert "Lesson 2: Counting" in Pupil(rd.play(course, lesson=2)).reads("page")
    puzzle = next(bundled_folder("puzzles").rglob("*leapfrog.toml"))
    (tmp_path / "first-python").mkdir()
    shutil.copy(puzzle, tmp_path / "first-python/course.toml")
    assert isinstance(rd.play("first-python"), PickerPanel)
    assert isinstance(rd.play("first-python/course.toml"), PuzzlePanel)


@pytest.mark.parametrize(
    ("source", "lesson", "says"),
    [("first-python", 99, "no lesson"), ("first-python", "x", "no lesson"), (None, 1, "a course")],
)
def test_a_wrong_lesson_is_explained(source, lesson, says):
    with pytest.raises(rd.RiverError, match=says):
        rd.play(source, lesson=lesson)


def test_a_broken_river_is_reported_and_the_course_goes_on(tmp_path):
    write_course(tmp_path)
    (tmp_path / "bad.toml").write_text("no puzzle")
    (tmp_path / "exercises/gaps.toml").write_text(
        'format = 1\nkind = "mission"\ntitle = "Broken"\nrivers = ["bad.toml"]'
    )
    pupil = Pupil(rd.play(tmp_path))
    pupil.press("Broken", "Start ›")
    assert "bad.toml" in text_of(pupil.panel)
    pupil.press("2 Sort it")
    assert pupil.panel.error is None


def test_free_play_goes_on_from_the_last_run_on_any_river(course):
    pupil = Pupil(rd.free_play("gaps", course=course))
    pupil.run("n = 1\nmove()\nmove()")
    pupil.run("print(n)\nmove()")
    assert "You are in the goal" in pupil.reads("verdict")
    assert pupil.film["steps"][1]["printed"] == "1\n"
    pupil.press("↺ Back to the start")
    pupil.run("print(n)")
    assert "Not yet" in pupil.reads("verdict")
    for river in ("H-o=G", rd.load_puzzle("first-bridge").share_code(), "first-bridge"):
        pupil.deliver(pupil.message("Open", value=river))
        pupil.run("move()")
        assert "fell in the water" in pupil.reads("verdict")
    pupil.deliver(pupil.message("Open", value="H=o"))
    assert pupil.panel.error


def test_a_checked_program_is_shown_and_cannot_be_edited(course, monkeypatch):
    shown = []
    monkeypatch.setattr("rd_widgets.widgets.checks.calls.display", shown.append)
    assert not rd.check("gaps", WALK, course=course)
    pupil = Pupil(*shown)
    assert pupil.screen.draft["read_only"]
    assert "▶ Run" not in pupil.buttons
    assert pupil.film["fault"]["line"] == 2
    pupil.press("River 1: it works")
    assert pupil.film["fault"] is None


def test_the_editors_script_is_sent_once_however_many_widgets_there_are(at):
    panels = [at(name).panel for name in ("gaps", "guess", "maze")]
    children = [child for panel in panels for child in panel.children]
    libraries = {child for child in children if isinstance(child, ScriptLibrary)}
    assert len(libraries) == 1
    assert all(len(panel.screen._esm) < 1000 for panel in panels)
    panels[0].close()
    assert libraries.pop().comm is not None


def test_pictures_come_only_from_the_courses_folder(at, course, tmp_path):
    pupil = at("gaps")
    assert "&lt;b&gt;missing" in pupil.screen.task
    pupil.press("Glossary")
    assert '<img src="data:image/svg+xml;base64,' in pupil.screen.page
    shutil.copy(course.folder / "plank.svg", tmp_path)
    (inside := tmp_path / "inside").mkdir()
    for address in ("../plank.svg", tmp_path / "plank.svg", "https://example.org/a.svg", "%00.svg"):
        assert markdown_html(f"![A plank]({address})", inside) == "<p><em>A plank</em></p>\n"


def test_a_program_that_marking_would_fail_is_shown_a_new_river(tmp_path):
    (tmp_path / "exercises").mkdir()
    (tmp_path / "course.toml").write_text('format = 1\nid = "new"\ntitle = "New"')
    (tmp_path / "exercises" / "walk.toml").write_text(
        'format = 1\nkind = "mission"\ntitle = "Walk"\nrivers = ["H=o=G"]\nunseen = ["H=o=o=G"]'
    )
    course = rd.load_course(tmp_path)
    pupil = Pupil(rd.exercise("walk", course=course))
    pupil.run("move()\n" * 3)
    assert "A new river" in pupil.reads("verdict")
    assert "aria-current" in pupil.buttons["River 2: it does not work"]
    assert not passes(course, "walk")
    pupil.run(WALK)
    assert passes(course, "walk") == [WALK]
    assert not any(name.startswith("River") for name in pupil.buttons)


def test_the_end_of_course_test_gives_no_hint():
    mission = next(e for e in rd.load_course("first-python").lessons[-1].exercises if e.is_text)
    buttons = Pupil(rd.exercise(mission.name, course="first-python")).buttons
    assert "Start again" in buttons
    assert "Hint" not in buttons


def first_python(name):
    return Pupil(rd.exercise(name, course="first-python"))


def test_before_a_run_the_board_shows_a_dragon_and_the_widths_that_matter():
    def at_start(name):
        film = first_python(name).film
        (step,) = film["steps"]
        shapes = (film["sprites"][each] for each in film["pictures"][step["picture"]])
        return film["captions"][step["caption"]] + "".join(shapes)

    assert ">70</text>" in at_start("long_enough")
    assert ">40</text>" not in at_start("stay_dry")
    assert "A dragon lives here" in at_start("dragon_wakes")
    assert "dragon" not in at_start("in_your_way")


def test_the_map_introduces_the_course_until_it_is_begun_and_ticks_no_wrong_prediction():
    course = rd.load_course("first-python")
    pupil = Pupil(rd.play(course))
    assert "Learn Python by crossing a river" in pupil.reads("page")
    for name, is_right in (("where_do_you_stop", True), ("walk_or_swim", False)):
        prediction = course.exercises[name]
        option = next(id for id in prediction.options if prediction.mark(id).passed == is_right)
        Guess(current_store(), course, prediction).lock_in(option)
    assert {"Where do you stop? (right)", "Walk or swim? (answered, but not right)"} <= {
        *pupil.buttons
    }
    assert pupil.reads("page").count("✓") == 1
    assert "Learn Python" not in pupil.reads("page")
    pupil.press("About")
    assert "Learn Python by crossing a river" in pupil.reads("page")


def test_a_test_never_shows_its_model_answer():
    pupil = first_python("test_race")
    pupil.run(rd.load_course("first-python").exercises["test_race"].answer)
    assert "Next ›" in pupil.buttons
    assert "Model answer" not in pupil.buttons


def test_an_exercise_for_a_cell_shows_its_brief_and_all_the_cells_that_it_needs():
    course = rd.load_course("second-python")
    panel = MissionPanel(course, current_store(), exercise=course.exercises["total_width"])
    page = Pupil(panel).reads("page")
    for needed in ("How wide is the whole", "import rd_widgets", 'view = rd.look("total_width")'):
        assert needed in page.partition('rd.check("total_width")')[0]
