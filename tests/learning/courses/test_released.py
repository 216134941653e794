"""Pupils keep the notebooks of the first release. The samples have their code cells."""

import json

import pytest

import rd_widgets as rd
from rd_widgets.execution.sources import run_source
from rd_widgets.learning.courses.bundled import default_course
from rd_widgets.teaching.marking.typed_answers import UNSEEN_SEEDS
from tests.learning.courses.answers import answers_in
from tests.samples import sample
from tests.teaching.marking.hand_ins import write

COURSE = default_course()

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
