import html

import pytest

import rd_widgets as rd
from rd_widgets.common.notebook_files import read_cells
from rd_widgets.execution.sources import run_source
from rd_widgets.learning.courses.bundled import default_course
from rd_widgets.learning.work.places import current_store
from rd_widgets.widgets.checks import calls
from tests.learning.courses.answers import NOTEBOOKS
from tests.saved_work import clear_computer, texts, work_on
from tests.widgets.driving import press, text_of

COURSE = default_course()

WALK = """
def long_walk(view):
    return [[rd.move(space)] for space in view.ahead + [view.goal]]
"""


@pytest.fixture
def shown(monkeypatch):
    panels = []
    monkeypatch.setattr(calls, "display", lambda panel, **_: panels.append(panel))
    return panels


def run_cell(source):
    return run_source(source, {"__name__": "__main__", "rd": rd, "move": rd.move})


def saved(name):
    return work_on(COURSE, name)


def test_a_check_finds_the_answer_by_name_and_saves_it_as_python(shown):
    run_cell(WALK + "rd.check('long_walk')")
    assert "Passed" in text_of(shown[0])
    answer = run_source(saved("long_walk").passes[-1].text)["long_walk"]
    assert COURSE.exercise("long_walk").mark(answer).passed


def test_a_later_wrong_answer_does_not_replace_the_pass(shown):
    run_cell(WALK + "rd.check('long_walk')")
    run_cell("def long_walk(view):\n    return []\nrd.check('long_walk')")
    assert "Not yet" in text_of(shown[1])
    assert "return []" in saved("long_walk").latest[0].text
    assert "view.ahead" in saved("long_walk").passes[-1].text


def test_an_untouched_starter_and_a_given_answer_are_not_saved(shown):
    cells = read_cells(NOTEBOOKS / "lessons" / "04-loops.ipynb")
    run_cell(next(text for _, text in cells if 'rd.check("long_walk")' in text))
    run_cell(WALK + "assert rd.check('long_walk', long_walk)")
    assert len(shown) == 2
    assert not current_store().progress.has_work
    assert "This is not saved. To save it, write rd.check(" in text_of(shown[1])


def test_a_call_that_is_advised_names_the_course(shown, tmp_path):
    course = rd.new_course(tmp_path / "week").folder
    rd.check("count_wide", lambda gaps, limit: 0, course=course)
    assert 'write rd.check("count_wide", course="' in html.unescape(text_of(shown[0]))
    rd.check("count_wide", "def count_wide(gaps, limit): return 0", course=course)
    assert "not saved" not in text_of(shown[1])
    with pytest.raises(rd.RiverError, match='"first_steps", course="first-python"'):
        rd.check("first_steps", course="first-python")


def test_a_missing_answer_is_not_yet_rather_than_an_error(shown):
    run_cell("assert not rd.check('long_walk')")
    assert "nothing called long_walk" in text_of(shown[0])


def test_an_exercise_opened_the_wrong_way_says_which_is_right():
    with pytest.raises(rd.RiverError, match=r"rd\.exercise"):
        rd.check("where_next")
    with pytest.raises(rd.RiverError, match=r"rd\.check"):
        rd.exercise("long_walk")


def test_a_pupils_code_and_prints_stay_text(shown):
    run_cell("def long_walk(view):\n    print('<img src=x>')\nrd.check('long_walk')")
    assert "<img" not in text_of(shown[0])
    assert text_of(shown[0]).count("&lt;img src=x&gt;") == 2


def test_a_prediction_hides_its_answer_until_it_is_locked_and_then_stays_locked():
    why = COURSE.exercise("list_index").why
    panel = rd.exercise("list_index")
    press(panel, "Lock in my prediction")
    assert "Choose an answer first" in text_of(panel)
    press(panel, "2")
    assert why not in text_of(panel)
    press(panel, "Lock in my prediction")
    assert why in text_of(panel)
    again = rd.exercise("list_index")
    press(again, "3")
    assert "Not this time" in text_of(again)
    assert texts(saved("list_index").attempts) == ["2"]
    clear_computer()
    current_store()
    assert why not in text_of(again)


def test_the_two_trials_sum_up_what_happened():
    race = rd.whoever_starts("move A-B; move2 east", "race")
    assert race.summary == "A race: your plan works only when Red starts."
    assert rd.whoever_starts("stone; jump B-east; move east", "either_way").passed
    dragons = rd.any_one_dragon("plank; move A-east; move2 east", "one_dragon")
    assert dragons.summary == "Your plan survives 2 of 3 dragons."
    assert "<b>Dragon in round 1, slot 3. </b>" in text_of(dragons)


def test_a_replay_can_be_stepped_all_the_way_back_on_any_puzzle():
    panel = rd.watch(lambda view: [rd.stone(), rd.move()], "first-bridge")
    press(panel, *["‹ Back"] * 5)
    assert "This is the start" in text_of(panel)
    press(panel, "Step ›")
    assert "Red puts a stone on A" in text_of(panel)


@pytest.mark.parametrize("name", ["three_cards", "four_cards", "short_plank", "early_bug"])
def test_given_cards_tell_nothing_of_what_they_do_until_they_are_run(name):
    panel = rd.exercise(name)
    editor, start = panel._workspace.editor, panel.puzzle.position

    def is_silent():
        marks = {css for button in panel._slots._buttons for css in button._dom_classes}
        return (
            (editor.position, editor.events, editor.chooser) == (start, [], None)
            and not marks & {"rd-broken", "rd-warned", "rd-spare"}
            and "What will these cards do?" in text_of(panel)
        )

    assert is_silent()
    for index in range(3):
        panel._slots._buttons[index].click()
        assert is_silent()
    panel.run()
    panel._slots._buttons[2].click()
    assert not is_silent()
    press(panel, "⇠ Earlier")
    assert is_silent()


def test_a_starter_with_slots_to_spare_can_be_added_to_at_once():
    panel = rd.play("first-bridge", "stone A")
    press(panel, "move")
    assert [card.name for card in panel.program.cards] == ["stone", "move"]
