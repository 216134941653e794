"""The "My work" page, and the way to it from each widget."""

from datetime import UTC, datetime

import pytest
from traitlets.utils.bunch import Bunch

import rd_widgets as rd
from rd_widgets.learning.work.formats import read_progress
from rd_widgets.learning.work.places import current_store
from rd_widgets.learning.work.store import Store
from rd_widgets.widgets.work.link import link_of
from tests.rivers import CROSSING
from tests.saved_work import editor_at, latest
from tests.widgets.driving import control, press, text_of

OPENERS = [lambda: rd.play(CROSSING), rd.play, lambda: rd.exercise("list_index")]


@pytest.mark.parametrize("opener", [*OPENERS, lambda: rd.play("first-python")])
def test_my_work_is_one_click_away_and_names_only_the_pupil_that_it_saves_for(opener):
    panel = opener()
    press(panel, "My work: no name yet")
    (box := control(panel, "Your name")).value = "Pupil One"
    box.value = "Pupil Two"
    assert box.value == current_store().progress.name == "Pupil One"
    press(panel, "My work: Pupil One")
    with pytest.raises(StopIteration):
        control(panel, "Your name")


def test_a_code_is_never_empty_without_saying_so_and_goes_when_the_name_changes():
    press(work := rd.my_work(), "Make my code")
    assert "There is no work to put in a code yet" in text_of(work)
    editor_at("a").type("mine")
    press(work, "Make my code")
    assert read_progress(control(work, "Progress code").value) == current_store().progress
    control(work, "Your name").value = "Pupil One"
    assert not control(work, "Progress code").value


def test_a_download_with_no_name_asks_for_one():
    work, link = rd.my_work(), link_of(current_store())
    editor_at("a").type("mine")
    link._handle_custom_msg({"download": {"id": "1"}}, [])
    assert "That file has no name" in text_of(work)
    control(work, "Your name").value = "Pupil One"
    link._handle_custom_msg({"download": {"id": "2"}}, [])
    assert "That file has no name" not in text_of(work)


def upload(panel, name, content):
    file = {"name": name, "type": "", "size": 0, "last_modified": datetime.now(UTC)}
    control(panel, "Restore from a file").value = [Bunch(file, content=memoryview(content))]


@pytest.mark.parametrize("content", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", b'{"cells": []}'])
def test_restoring_the_wrong_file_says_which_to_choose(content):
    upload(work := rd.my_work(), "picture.png", content)
    assert "Its name starts with river-dragons" in text_of(work)


def test_a_restore_counts_work_as_the_heading_does(tmp_path):
    home = Store(tmp_path / "home.json")
    editor_at("a", home).run("x", True, "")
    editor_at("b", home).run("x", False, "")
    upload(work := rd.my_work(), "work.json", home.file.path.read_bytes())
    assert text_of(work).count("0 puzzles solved and 1 exercise passed") == 2


def test_a_file_with_a_years_work_can_be_restored(tmp_path):
    editor_at("a", home := Store(tmp_path / "home.json")).type(text := "#" * 5_000_000)
    upload(rd.my_work(), "work.json", home.file.path.read_bytes())
    assert [len(each) for each in latest("a")] == [len(text)]
