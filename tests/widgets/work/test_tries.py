"""Earlier tries, help and corrected exercises, in the mission and the puzzle widgets."""

import pytest

import rd_widgets as rd
from rd_widgets.learning.work.attempts import Help
from rd_widgets.learning.work.exercise_work import editor_of
from rd_widgets.learning.work.formats import to_code, to_json
from rd_widgets.learning.work.places import current_store
from rd_widgets.learning.work.store import Store
from tests.rivers import CROSSING, CROSSING_SOLUTION
from tests.saved_work import latest, texts, work_at, work_on
from tests.small_course import BRIDGE, WALK, write_course
from tests.teaching.authoring.folders import hand_out
from tests.widgets.driving import press, text_of, use_try
from tests.widgets.mission_driving import Pupil


@pytest.fixture
def course(tmp_path):
    return write_course(tmp_path / "course")


@pytest.fixture
def at(course):
    return lambda name, course=course: Pupil(rd.exercise(name, course=course))


def test_an_earlier_try_comes_back_with_one_click_and_what_was_typed_stays_among_the_tries(at):
    pupil = at("gaps")
    pupil.run("plank()  # first")
    pupil.run(BRIDGE)
    pupil.type("# <b>never run")
    press(pupil.panel, "My earlier tries")
    screen = text_of(pupil.panel)
    assert screen.index("Not run") < screen.index("✓ Passed") < screen.index("✗ Did not pass")
    assert "&lt;b&gt;never run" in screen
    use_try(pupil.panel, "# first")
    assert pupil.text == at("gaps").text == "plank()  # first"
    press(pupil.panel, "My earlier tries")
    use_try(pupil.panel, "never run")
    assert pupil.text == "# <b>never run"


def test_a_puzzle_has_earlier_tries_too():
    widget = rd.play(CROSSING)
    widget.program = CROSSING_SOLUTION
    widget.run()
    press(widget, "Reset", "My earlier tries")
    use_try(widget, "✓ Passed")
    assert [str(widget.program)] == latest(CROSSING.fingerprint) == [CROSSING_SOLUTION]


@pytest.mark.parametrize("chosen", ["# at home", "# at school"])
def test_a_pupil_who_worked_in_two_places_sees_both_and_chooses(at, course, tmp_path, chosen):
    home, course = Store(tmp_path / "home.json"), rd.load_course(course)
    editor_of(home, course, course.exercise("gaps")).type("# at home")
    (pupil := at("gaps")).type("# at school")
    current_store().merge(home.progress)
    assert "You also worked on this in another place" in text_of(pupil.panel)
    assert pupil.text == "# at school"
    use_try(pupil.panel, chosen)
    for each in (pupil, at("gaps")):
        assert (each.text, "another place" in text_of(each.panel)) == (chosen, False)
    assert {"# at home", "# at school"} <= {*texts(work_on(course, "gaps").attempts)}


@pytest.mark.parametrize("was_saved", [True, False])
def test_give_me_the_lines_keeps_the_typed_program(at, was_saved):
    pupil, own = at("gaps"), "plank()  # my own"
    pupil.press("Hint", "Next hint", "Next hint")
    if was_saved:
        pupil.type(own)
    pupil.deliver(pupil.message("Give me the lines", text=own))
    for lines in ("", "move()", "move()\nplank()"):
        pupil.type(lines)
    reloaded = at("gaps")
    press(reloaded.panel, "My earlier tries")
    use_try(reloaded.panel, "my own")
    assert reloaded.text == own


def test_start_again_keeps_the_typed_program(at, course):
    (pupil := at("gaps")).type("# my own")
    pupil.press("Start again")
    pupil.type("# another")
    assert texts(work_on(rd.load_course(course), "gaps").attempts) == ["# my own", "# another"]


def test_a_helped_pass_can_be_told_from_one_that_came_before_the_help(at, course):
    (alone := at("double")).run("def double(n):\n    return n + n")
    alone.press("Model answer")
    (helped := at("gaps")).run(WALK)
    helped.press("Hint", "Next hint", "Next hint", "Give me the lines")
    helped.run(BRIDGE)
    assert [(each.help, each.runs) for each in rd.attempts("gaps", course=course)] == [
        (Help(), 1),
        (Help(hints=3, lines=True), 2),
    ]
    work = work_on(rd.load_course(course), "double")
    assert (work.passes[0].help, work.help) == (Help(), Help(model=True))
    assert at("gaps").buttons.keys() & {"Hint", "Hints"} == {"Hints"}


def test_help_with_a_puzzle_is_recorded():
    (widget := rd.play(CROSSING)).hint()
    widget.result = CROSSING.run(CROSSING_SOLUTION)
    press(widget, "Model answer")
    work = work_at(CROSSING.fingerprint)
    assert (work.passes[0].help, work.help) == (Help(hints=1), Help(hints=1, model=True))


def test_attempts_lists_runs_and_checks_oldest_first_and_no_draft(at, course):
    assert rd.attempts("gaps", course=course) == []
    (pupil := at("gaps")).run(WALK)
    pupil.type("# never run")
    rd.check("gaps", BRIDGE, course=course)
    found = rd.attempts("gaps", course=course)
    assert [(each.text, each.passed) for each in found] == [(WALK, False), (BRIDGE, True)]
    assert pupil.text == BRIDGE
    at("guess").press("In the goal", "Lock in my prediction")
    [guess] = rd.attempts("guess", course=course)
    assert (guess.text, guess.passed) == ("arrives", False)
    with pytest.raises(rd.RiverError, match='Did you mean "gaps"'):
        rd.attempts("gasp", course=course)


def test_a_second_guess_on_another_computer_does_not_count_over_a_wrong_first_one(
    at, tmp_path, monkeypatch
):
    at("guess").press("In the goal", "Lock in my prediction")
    school = current_store().progress
    monkeypatch.setenv("RD_WIDGETS_PROGRESS", str(tmp_path / "home.json"))
    (pupil := at("guess")).press("In the water", "Lock in my prediction")
    current_store().merge(school)
    assert "Not this time" in pupil.reads("verdict")


def correct(course, name, old, new):
    path = course / f"exercises/{name}.toml"
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def marked(course, name, way=to_json):
    """The pupil's mark, and the notes for the teacher."""
    (folder := course.parent / "hand-ins").mkdir(exist_ok=True)
    (folder / "Pupil One.txt").write_text(way(current_store().progress))
    book = rd.grade(folder, course=course, progress=False)
    [row] = book.rows
    return book.mark(row.name, name).passed, " ".join(map(str, row.notes))


@pytest.mark.parametrize("way", [to_json, to_code])
def test_a_corrected_exercise_loses_its_tick_says_so_and_is_noted_for_the_teacher(at, course, way):
    at("double", copy := hand_out(course).path).run(twice := "def double(n):\n    return n + n")
    assert "Double (right)" in at("count", copy).buttons
    correct(course, "double", "2 * n", "3 * n")
    hand_out(course)
    pupil = at("double", copy)
    assert (pupil.text, "Double (right)" in at("count", copy).buttons) == (twice, False)
    assert "This has changed, run it again." in text_of(pupil.panel)
    passed, notes = marked(course, "double", way)
    assert (passed, 'Passed "Double" before you changed it' in notes) == (False, True)
    pupil.run(twice)
    assert "Not yet" in pupil.reads("verdict")
    assert "This has changed" not in text_of(pupil.panel)
    press(pupil.panel, "My earlier tries")
    assert "✗ Did not pass" in text_of(pupil.panel)
    pupil.run(twice + " + n")
    assert "Double (right)" in at("count", copy).buttons
    passed, notes = marked(course, "double", way)
    assert (passed, "changed" in notes) == (True, False)


def test_an_answer_that_still_passes_gets_its_tick_back_with_one_run(at, course):
    at("gaps").run(BRIDGE)
    correct(course, "gaps", '"H=o=G"', '"H-o=G"')
    assert marked(course, "gaps")[0]
    pupil = at("gaps")
    assert "Next ›" not in pupil.buttons
    pupil.run(BRIDGE)
    assert "Next ›" in at("gaps").buttons


@pytest.mark.parametrize(
    ("old", "new"), [("Mind the", "Watch the"), ("Reach", "Get to"), ("Look before", "Look at")]
)
def test_new_words_in_an_exercise_take_no_tick_away(at, course, old, new):
    at("gaps").run(BRIDGE)
    correct(course, "gaps", old, new)
    pupil = at("gaps")
    assert "Next ›" in pupil.buttons
    assert "This has changed" not in text_of(pupil.panel)


def test_a_corrected_prediction_can_be_answered_again_once(at, course):
    at("guess").press("In the water", "Lock in my prediction")
    correct(course, "guess", "H=o-G", "H=o=o=G")
    correct(course, "guess", "move()\\nmove()", "move()\\nmove()\\nmove()\\nmove()")
    passed, notes = marked(course, "guess")
    assert (passed, 'Answered "How does it end?" before you changed it' in notes) == (None, True)
    pupil = at("guess")
    assert "This question has changed, so you can answer it again." in text_of(pupil.panel)
    pupil.press("In the goal", "Lock in my prediction")
    assert "has changed" not in text_of(pupil.panel)
    assert "Lock in my prediction" not in at("guess").buttons
    passed, notes = marked(course, "guess", to_code)
    assert (passed, "changed" in notes) == (True, False)
