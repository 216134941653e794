"""Every exercise of the first course is sound, and uses only what has been taught."""

from functools import cache

import pytest

import rd_widgets as rd
from rd_widgets.course.missions import Mission
from rd_widgets.course.proof import not_yet_taught, prove
from rd_widgets.drawing.scene import bounds
from rd_widgets.text import say

COURSE = rd.load_course("first-python")
MISSIONS = [name for name, each in COURSE.exercises.items() if isinstance(each, Mission)]
WIDEST, TALLEST = 760, 340  # on the board's own scale: more is too small to read beside the code


@cache
def proof_of(name):
    return prove(COURSE.exercises[name])


def test_every_file_is_in_one_of_at_least_ten_lessons():
    assert len(COURSE.lessons) >= 10
    assert COURSE.lessons[-1].title != say("course_file.more_exercises")


def test_nothing_is_taught_twice():
    taught = [name for lesson in COURSE.lessons for name in lesson.teaches]
    assert len(taught) == len(set(taught))


@pytest.mark.parametrize("name", COURSE.exercises)
def test_the_answer_passes_and_the_starter_and_shortcuts_do_not(name):
    assert list(map(str, proof_of(name).faults)) == []


@pytest.mark.parametrize("name", COURSE.exercises)
def test_it_uses_nothing_that_is_not_yet_taught(name):
    assert not_yet_taught(COURSE, name, proof_of(name)) == []


@pytest.mark.parametrize("name", MISSIONS)
def test_a_fixed_list_of_commands_passes_only_where_that_is_meant(name):
    assert COURSE.exercises[name].allows_fixed_list or not proof_of(name).fixed_list_passes


@pytest.mark.parametrize("name", MISSIONS)
def test_a_mission_has_help_offers_only_what_is_taught_and_fits_the_page(name):
    mission = COURSE.exercises[name]
    assert mission.brief
    assert mission.hints
    assert set(mission.offered) <= COURSE.taught_by(COURSE.lesson_of(name))
    for river in mission.rivers:
        box = bounds(river.puzzle.position.board)
        assert box.width <= WIDEST
        assert box.height <= TALLEST
