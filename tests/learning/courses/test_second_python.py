import re

import pytest

import rd_widgets as rd
from rd_widgets.learning.courses.lesson_pages import page_cells
from rd_widgets.teaching.authoring.review import review
from rd_widgets.teaching.guides import guide_of
from tests.learning.courses.answers import answers_in
from tests.teaching.authoring.folders import write_course

COURSE = rd.load_course("second-python")


@pytest.mark.parametrize("name", COURSE.exercises)
def test_it_is_held_to_the_same_proof_as_any_course(name):
    assert review(COURSE.exercises[name], COURSE, strict=True).faults == ()


@pytest.mark.parametrize(
    "keys",
    [
        "kind = 'plan'\nmake_river = 'loops.two_planks'",
        "kind = 'value'\nobjection = 'faults.bluff_objection'",
        "kind = 'written'\nsetup = 'import os'",
    ],
)
def test_a_teachers_folder_cannot_name_python_to_run(tmp_path, keys):
    with pytest.raises(rd.RiverError, match=r"make_river|value|setup"):
        rd.load_course(write_course(tmp_path, own=keys))


def short_path(lesson):
    note = lesson.page.read_text(encoding="utf-8").split("take the short path")[1].split("\n\n")[0]
    return re.findall(r"`(\w+)`", note)


def test_the_guide_gives_the_short_path_that_the_lessons_do():
    table = guide_of(COURSE).split("## The short path")[1].split("\n## ")[0]
    path = [name for lesson in COURSE.lessons[:6] for name in short_path(lesson)]
    assert re.findall(r"`(\w+)`", table) == path


@pytest.mark.parametrize("lesson", COURSE.lessons[:6], ids=lambda lesson: lesson.number)
def test_the_short_path_passes_with_all_else_left_unanswered(lesson):
    path, cells = [COURSE.exercises[name] for name in short_path(lesson)], []
    assert path == [each for each in lesson.required if each in path]
    for kind, text, exercise in page_cells(lesson.page.read_text("utf-8"), COURSE.exercises, ""):
        if exercise in path and exercise.is_answered_in_a_cell:
            cells.append(f"{exercise.answer}\nrd.check({exercise.name!r})")
        elif kind == "code":
            cells.append(text)
    answers, _ = answers_in(cells)
    for each in path:
        assert not each.is_answered_in_a_cell or each.mark(answers[each.name]), each.name
