"""Pupils keep the notebooks of the first release. The samples have their code cells."""

import json
import re
from pathlib import Path

import pytest

import rd_widgets as rd
from rd_widgets.execution.sources import run_source
from rd_widgets.learning.courses.lessons.contents import COURSE
from rd_widgets.teaching.marking.tasks import lesson_tasks
from rd_widgets.teaching.marking.typed_answers import UNSEEN_SEEDS
from tests.learning.courses.answers import answers_in
from tests.samples import sample
from tests.teaching.marking.hand_ins import notebook, write

RELEASED = json.loads(sample("lessons-1.json"))
OTHERS = json.loads(sample("notebooks-1.json"))
each_lesson = pytest.mark.parametrize("number", range(1, 11))


@pytest.fixture
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, OTHERS["files"]))


def pupils_cells(number):
    return [cell for cell in RELEASED["cells"][number - 1] if not cell.startswith("# Model answer")]


@each_lesson
def test_the_cells_run_and_every_model_answer_passes_in_its_own_lesson(number, own_folder):
    _, answers = answers_in(RELEASED["cells"][number - 1], rd)
    exercises = {each.name: each for each in COURSE.lessons[number - 1].exercises}
    assert len(answers) >= 5
    for name, answer in answers.items():
        assert exercises[name].mark(answer, UNSEEN_SEEDS).passed, name


@pytest.mark.parametrize("path", OTHERS["cells"])
def test_the_other_notebooks_run(path, own_folder):
    namespace = {"__name__": "__main__"}
    for cell in OTHERS["cells"][path]:
        run_source(cell, namespace)
    assert namespace["rd"] is rd


def test_every_river_plays_as_it_did():
    for name, fingerprints in RELEASED["rivers"].items():
        for number, fingerprint in enumerate(fingerprints.split(), 1):
            assert COURSE.river(name, number).fingerprint == fingerprint, name


@each_lesson
def test_an_untouched_cell_is_still_a_starter(number):
    assert all(map(COURSE.is_starter, pupils_cells(number)))


def test_an_untouched_notebook_has_no_failed_attempts(tmp_path):
    for number in range(2, 11):
        cells = notebook(*pupils_cells(number))
        folder = write(tmp_path / str(number), {"Pupil One.ipynb": cells})
        [row] = rd.grade(folder, lesson=number, progress=False).rows
        assert {mark.passed for mark in row.marks} == {None}, number


def test_the_guide_says_which_exercises_are_new_and_what_that_does_to_the_core_totals():
    guide = (Path(__file__).parents[3] / "docs" / "course.md").read_text(encoding="utf-8")
    assert (
        set(re.findall(r"`(\w+)`†", guide)) == COURSE.exercises.keys() - RELEASED["rivers"].keys()
    )
    columns = []
    for lesson in COURSE.lessons:
        core = {task.name for task in lesson_tasks(COURSE, [lesson]) if task.kind == "core"}
        if core - RELEASED["rivers"].keys():
            columns.append((lesson.number, len(core & RELEASED["rivers"].keys()), len(core)))
    for row in zip(*columns, strict=True):
        assert f"| {' | '.join(map(str, row))} |" in guide
