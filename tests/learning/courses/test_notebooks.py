import re
from pathlib import Path

import nbformat
import pytest

from rd_widgets import puzzle_names
from rd_widgets.common.notebook_files import read_cells
from rd_widgets.common.text.user_text import alphabetical
from rd_widgets.learning.courses.bundled import default_course
from rd_widgets.teaching import generated_notebooks as notebooks
from tests.learning.courses.answers import NOTEBOOKS, TEACHER_LESSONS, all_cells

COURSE = default_course()

CHECKOUT = Path(__file__).parents[3]
PUPILS = [NOTEBOOKS / "Welcome.ipynb", *NOTEBOOKS.glob("lessons/*.ipynb")]
PUPILS += NOTEBOOKS.glob("chapters/*.ipynb")


def text_of(path, read=read_cells):
    return "\n".join(text for _, text in read(path))


def links_in(path):
    return {
        (path.parent / link).resolve() for link in re.findall(r"\]\(([\w./-]+)\)", text_of(path))
    }


def test_the_generated_notebooks_are_up_to_date():
    stale = [
        path
        for path, text in notebooks.generated(CHECKOUT).items()
        if not path.exists() or path.read_text(encoding="utf-8") != text
    ]
    assert not stale + notebooks.left_over(CHECKOUT), (
        "Run python -m rd_widgets.teaching.generated_notebooks"
    )


def test_every_notebook_is_valid_and_has_not_been_run():
    for path in [*PUPILS, *TEACHER_LESSONS]:
        notebook = nbformat.read(path, as_version=4)
        nbformat.validate(notebook)
        assert notebook.metadata.kernelspec.name == "python3"
        assert "widgets" not in notebook.metadata
        assert not any(cell.get("outputs") for cell in notebook.cells), path


@pytest.mark.parametrize("lesson", COURSE.lessons, ids=lambda lesson: lesson.title)
def test_a_lesson_has_its_exercises_in_order_and_only_the_teacher_has_answers(lesson):
    teachers = TEACHER_LESSONS[lesson.number - 1]
    pupils = text_of(NOTEBOOKS / "lessons" / teachers.name, all_cells)
    names = [exercise.name for exercise in lesson.exercises]
    assert pupils.startswith(f"# Lesson {lesson.number}: {lesson.title}\n")
    assert re.findall(r'rd\.(?:check|exercise)\("(\w+)"\)', pupils) == names
    models = text_of(teachers, all_cells)
    assert re.findall(r'assert rd\.check\(\s*"(\w+)",', models) == names
    assert all(each.answer in models for each in lesson.exercises if each.answer)
    assert "assert rd.check" not in pupils
    assert "Model answer" not in pupils


def test_welcome_leads_to_everything_that_a_pupil_has_and_nothing_else():
    found, to_do = set(), [PUPILS[0].resolve()]
    while to_do:
        if (path := to_do.pop()) not in found:
            found.add(path)
            to_do += links_in(path) if path in PUPILS else ()
    handed_out = {*PUPILS, *NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("pictures/*")}
    assert found == {path.resolve() for path in handed_out}


def test_the_chapters_hold_every_puzzle_in_course_order():
    paths = sorted(NOTEBOOKS.glob("chapters/*.ipynb"), key=lambda path: alphabetical(path.name))
    text = "\n".join(map(text_of, paths))
    assert re.findall(r'rd\.play\("(.+)"\)', text) == puzzle_names()


def test_the_lessons_have_no_hard_words_outside_the_names_that_were_released():
    hard = re.compile(r"\b(mend\w*|fussy|thrifty|underfoot|crow\w*|nasty|cures?|hasty)\b", re.I)
    for path in TEACHER_LESSONS:
        prose = "\n".join(text for kind, text in read_cells(path) if kind == "markdown")
        assert not hard.findall(re.sub(r"`[^`]*`", "", prose)), path.name


def test_the_guide_plans_classes_of_fifty_minutes_and_every_exercise_of_each_lesson():
    guide = (COURSE.folder / "guide.md").read_text(encoding="utf-8")
    for lesson, section in zip(COURSE.lessons, guide.split("\n## Lesson ")[1:], strict=True):
        plans = section.split("| Minutes |")[1:]
        assert {sum(map(int, re.findall(r"(?m)^\| (\d+) \|", plan))) for plan in plans} == {50}
        assert all(f"`{exercise.name}`" in section for exercise in lesson.exercises)
        assert all(part in section for part in ("**Aim", "**Misconceptions", "Exit question"))
