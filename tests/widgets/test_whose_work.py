"""What the widgets say of their owner, and do with saved code, where no browser helps."""

from datetime import UTC, datetime

import pytest
from traitlets.utils.bunch import Bunch

import rd_widgets as rd
from rd_widgets.learning.courses.bundled import default_course
from rd_widgets.learning.work.formats import to_json
from rd_widgets.learning.work.record import Progress
from rd_widgets.learning.work.store import Store, current_store
from rd_widgets.widgets.work.browser_backup import backup_of
from rd_widgets.widgets.work.checked_answer import CheckedAnswer
from rd_widgets.widgets.work.notebook_link import keeper_of
from rd_widgets.widgets.work.saved_code import AnswerPanel
from tests.rivers import CROSSING
from tests.widgets.driving import control, press, text_of

COURSE = default_course()


@pytest.mark.parametrize(
    "opener", [lambda: rd.play(CROSSING), rd.play, rd.my_work, lambda: rd.exercise("list_index")]
)
def test_a_widget_names_only_the_pupil_that_it_saves_for(opener):
    panel, work = opener(), rd.my_work()
    assert "Saving with no name" in text_of(panel)
    box = control(work, "Your name")
    box.value = "<i>One"
    assert "Saving as <b>&lt;i&gt;One" in text_of(panel)
    box.value = "Pupil Two"
    assert (box.value, "Still saving as" in text_of(panel)) == ("<i>One", True)
    press(work, "Make my code")
    assert not control(work, "Progress code").value
    press(work, "No, I am Pupil Two")
    assert "Saving as <b>Pupil Two" in text_of(panel)
    assert control(work, "Progress code").value


def test_saved_code_is_shown_to_copy_where_cells_cannot_be_reached():
    store = current_store()
    store.save_answer(COURSE, "long_walk", "good = 1", passed=True)
    store.save_answer(COURSE, "long_walk", "bad = (", passed=False, cell="typed = (")
    panel = AnswerPanel(CheckedAnswer(keeper_of(store), COURSE, "long_walk", cell=""))
    for words in ("copy it into the cell", "good = 1", "typed = ("):
        assert words in text_of(panel)
    store.hand_over(Progress("Pupil Two"))
    assert "good = 1" not in text_of(panel)


def test_a_browser_copy_that_arrives_after_a_hand_over_is_not_merged():
    store = current_store()
    store.save_name("Pupil One")
    store.save_draft(CROSSING, "move")
    copy = to_json(store.progress)
    store.hand_over(Progress("Pupil Two"))
    backup_of(store)._handle_custom_msg({"found": copy}, [])
    assert (store.progress.name, store.progress.has_work) == ("Pupil Two", False)


def test_a_download_with_no_name_asks_for_one():
    work, backup = rd.my_work(), backup_of(current_store())
    backup._handle_custom_msg({"download": 1}, [])
    assert "That file has no name" in text_of(work)
    control(work, "Your name").value = "Pupil One"
    backup._handle_custom_msg({"download": 2}, [])
    assert "That file has no name" not in text_of(work)


def test_asking_to_clear_the_computer_puts_no_doubt_on_the_name():
    work = rd.my_work()
    control(work, "Your name").value = "Pupil One"
    press(work, "Clear this computer")
    assert "Saving as <b>Pupil One" in text_of(work)


def upload(panel, name, content):
    file = {"name": name, "type": "", "size": 0, "last_modified": datetime.now(UTC)}
    control(panel, "Restore from a file").value = [Bunch(file, content=memoryview(content))]


@pytest.mark.parametrize("content", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", b'{"cells": []}'])
def test_restoring_the_wrong_file_says_which_to_choose(content):
    upload(work := rd.my_work(), "picture.png", content)
    assert "Its name starts with river-dragons" in text_of(work)


def test_a_restore_counts_work_as_the_heading_does(tmp_path):
    (home := Store(tmp_path / "home.json")).save_draft(CROSSING, "move")
    home.save_answer(COURSE, "long_walk", "x", passed=True)
    home.save_answer(COURSE, "thrifty", "x", passed=False)
    upload(work := rd.my_work(), "work.json", home.path.read_bytes())
    assert text_of(work).count("0 puzzles solved and 1 exercise passed") == 2
