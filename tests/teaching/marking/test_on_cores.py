"""A class gets the same marks, pages and slips on any number of cores."""

import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

import rd_widgets as rd
from rd_widgets.execution.processes import OtherProcess
from rd_widgets.teaching.marking import on_cores
from tests.teaching.marking.hand_ins import a_class
from tests.teaching.marking.homework import a_class_on, write_homework

pytestmark = pytest.mark.usefixtures("in_scratch")

FIRST = rd.load_course("first-python")


def first_python():
    names = [each.name for each in FIRST.lessons[3].exercises[:6]]
    return a_class_on(Path(), FIRST, names, 5) / "hand-ins", FIRST


def second_python():
    return a_class(Path("class"), 3, 5), None


def homework():
    course = rd.load_course(write_homework(Path("homework")))
    return a_class_on(Path(), course, ["walk", "gaps", "wide"], 5) / "hand-ins", course


def use_other_processes(monkeypatch):
    """Only the others mark, so that it is not left to chance which pupils they get."""
    real = on_cores.markers_on_cores

    @contextmanager
    def only_the_others(course, seconds, answers):
        with real(course, seconds, 1000) as markers:
            yield markers[1:]

    monkeypatch.setattr("rd_widgets.common.host.usable_cores", lambda: 2)
    monkeypatch.setattr("rd_widgets.teaching.marking.grading.markers_on_cores", only_the_others)


def results(folder, course, slips):
    marks = rd.grade(folder, course=course, progress=False, time_limit=1)
    marks.save_feedback(slips, language="es")
    pages = {path.name: path.read_text("utf-8") for path in Path(slips).glob("*.html")}
    return marks.to_csv(), marks.to_html(), pages


@pytest.mark.parametrize("make_class", [first_python, second_python, homework])
def test_another_process_gives_the_same_results(make_class, monkeypatch):
    folder, course = make_class()
    here = results(folder, course, "here")
    use_other_processes(monkeypatch)
    assert here[2]
    assert results(folder, course, "there") == here


def test_a_process_that_ends_early_gives_a_message_and_no_marks(monkeypatch):
    folder, course = homework()
    use_other_processes(monkeypatch)
    real = OtherProcess.call
    monkeypatch.setattr(OtherProcess, "call", lambda self, *_: real(self, sys.exit))
    with pytest.raises(rd.RiverError, match="processes that mark has stopped"):
        rd.grade(folder, course=course, progress=False)


@pytest.mark.parametrize(
    ("course", "answers", "cores"),
    [(FIRST, 30, 1), (FIRST, 80, 2), (FIRST, 5000, 4), (FIRST.only(["first_steps"]), 5000, 1)],
)
def test_cores_are_used_for_many_answers_to_a_course_that_they_can_load(
    course, answers, cores, monkeypatch
):
    monkeypatch.setattr("rd_widgets.common.host.usable_cores", lambda: 8)
    with on_cores.markers_on_cores(course, 10, answers) as markers:
        assert len(markers) == cores
