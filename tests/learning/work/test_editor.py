"""A pupil works in more than one place, and newer text is never buried."""

import pytest

from rd_widgets.learning.work.attempts import Help
from rd_widgets.learning.work.formats import read_progress, to_code, to_json
from rd_widgets.learning.work.store import Store
from tests.saved_work import editor_at, latest, texts

KEY = "course/walk"


@pytest.fixture
def school(tmp_path):
    return Store(tmp_path / "school.json")


@pytest.fixture
def home(tmp_path):
    return Store(tmp_path / "home.json")


def carry(source, target, way=to_json):
    target.merge(read_progress(way(source.progress)))


@pytest.mark.parametrize("way", [to_json, to_code])
def test_a_first_try_is_improved_at_home_and_school_opens_at_the_better_one(school, home, way):
    (left_open := editor_at(KEY, school)).run("first", False, "")
    carry(school, home, way)
    editor_at(KEY, home).run("better", True, "")
    carry(home, school, way)
    assert left_open.text == editor_at(KEY, school).text == "better"
    assert (latest(KEY, school), left_open.other_latest()) == (["better"], [])


def test_restoring_last_weeks_file_changes_nothing(school, home):
    (editor := editor_at(KEY, school)).run("first", False, "")
    carry(school, home)
    editor.type("newer")
    carry(home, school)
    assert (editor.text, latest(KEY, school)) == ("newer", ["newer"])


def test_running_an_old_text_again_is_counted_and_does_not_bury_a_newer_one(school):
    (editor := editor_at(KEY, school)).run("first", False, "")
    editor.run("better", False, "")
    editor_at(KEY, school).run("first", False, "")
    assert (latest(KEY, school), editor.work.runs) == (["better"], 3)


def test_typing_ones_way_back_to_an_old_text_makes_it_the_latest(school):
    (editor := editor_at(KEY, school)).run("first", False, "")
    editor.run("worse", False, "")
    editor.type("first")
    editor.run("first", False, "")
    assert latest(KEY, school) == ["first"]


def test_texts_that_were_made_apart_are_both_offered_until_the_pupil_chooses(school, home):
    (editor := editor_at(KEY, school)).run("first", False, "")
    carry(school, home)
    editor_at(KEY, home).type("at home")
    editor.type("at school")
    carry(home, school)
    editor.run("at school, and more", False, "")
    assert texts(editor.other_latest()) == ["at home"]
    editor.choose("at home")
    carry(school, home)
    assert (latest(KEY, home), editor.other_latest()) == (["at home"], [])
    assert "at school, and more" in texts(editor.work.attempts)


def test_the_same_text_in_two_places_needs_no_choice(school, home):
    (editor := editor_at(KEY, school)).run("same", False, "")
    editor_at(KEY, home).run("same", False, "")
    carry(home, school)
    assert editor.other_latest() == []
    editor.type("next")
    assert latest(KEY, school) == ["next"]


@pytest.mark.parametrize(
    "deed", [lambda tab: tab.type("old, changed"), lambda tab: tab.run("old", False, "")]
)
def test_a_tab_that_has_not_heard_of_a_newer_text_does_not_bury_it(school, deed):
    (stale := editor_at(KEY, school)).type("old")
    editor_at(KEY, Store(school.file.path)).type("newer")
    deed(stale)
    assert "newer" in latest(KEY, Store(school.file.path))
    assert texts(stale.other_latest()) == ["newer"]


def test_running_the_starter_before_a_restore_does_not_hide_the_real_work(school, home):
    editor_at(KEY, home, "starter").run("real work", False, "")
    editor_at(KEY, school, "starter").run("starter", False, "")
    carry(home, school)
    editor = editor_at(KEY, school, "starter")
    assert (editor.text, editor.other_latest()) == ("real work", [])


def test_each_place_keeps_one_draft_however_much_is_typed(school, home):
    for store, word in ((school, "school"), (home, "home")):
        editor = editor_at(KEY, store)
        for end in range(1, 7):
            editor.type(word[:end])
    carry(home, school)
    assert sorted(texts(school.progress.at(KEY).attempts)) == ["home", "school"]


def test_each_run_says_how_much_help_and_how_many_runs_came_before_it(school):
    (editor := editor_at(KEY, school)).run("alone", False, "Not yet.")
    editor.take_help(Help(hints=2))
    editor.run("helped", True, "Passed.")
    editor.take_help(Help(model=True))
    work = Store(school.file.path).progress.at(KEY)
    assert [(each.verdict, each.help, each.runs) for each in work.attempts] == [
        ("Not yet.", Help(), 1),
        ("Passed.", Help(hints=2), 2),
    ]
    assert work.help == Help(hints=2, model=True)
