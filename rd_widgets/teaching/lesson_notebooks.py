"""The notebooks of a course whose lessons have pages: the pupils', and the teacher's."""

from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from rd_widgets.common.files import read_text
from rd_widgets.common.notebook_files import CellText, notebook_text
from rd_widgets.common.text import say
from rd_widgets.learning.courses.answer_cells import followed_by
from rd_widgets.learning.courses.bundled import folder_of, name_in_calls
from rd_widgets.learning.courses.lesson_pages import page_cells
from rd_widgets.learning.courses.model import Course, Lesson
from rd_widgets.learning.exercises.exercise import Exercise
from rd_widgets.learning.exercises.kinds.prediction import Prediction
from rd_widgets.learning.exercises.kinds.written import WrittenAnswer
from rd_widgets.learning.notebook_folder import TEACHER_FOLDER

_NOTE_AT = 2  # under the title, and the cell that every lesson starts with


def lesson_files(course: Course) -> Iterator[tuple[str, str]]:
    """The path of each among the bundled notebooks, and its text."""
    called = name_in_calls(course)
    for lesson, following in zip_longest(course.lessons, course.lessons[1:]):
        assert lesson.page is not None
        pupils: list[CellText] = []
        teachers: list[CellText] = []
        for kind, text, exercise in page_cells(read_text(lesson.page), course.exercises, called):
            pupils.append(cell := (kind, text.replace("](pictures/", "](../pictures/")))
            teachers += [cell, _model_cell(exercise, called)] if exercise else [cell]
        teachers.insert(_NOTE_AT, ("markdown", say("notebook.teachers_copy")))
        ending, only_teachers = list(_ending(following)), set(teachers) - set(pupils)
        yield str(lesson.page_notebook), notebook_text(pupils + ending)
        name = f"{TEACHER_FOLDER}/{_file_name(lesson)}"
        yield name, notebook_text(teachers + ending, only_teachers)
    for picture in sorted(folder_of(course).glob("pictures/*")):
        yield f"pictures/{picture.name}", read_text(picture)


def _model_cell(exercise: Exercise, course: str) -> CellText:
    """A cell of code checks itself, so running the teacher's notebook proves the lesson."""
    name, answer, title = exercise.name, exercise.right_answer() or "", say("notebook.model_answer")
    if isinstance(exercise, WrittenAnswer):
        answer = f'{name} = """\n{answer}\n"""'
    named = f', course="{course}"' if course else ""
    if exercise.is_answered_in_a_cell:
        check = f'assert rd.check("{name}", {name}{named})'
        return "code", followed_by(f"# {title}\n{answer}", check)
    if isinstance(exercise, Prediction):
        answer = exercise.options[answer]
    return "code", f'# {title}\nassert rd.check("{name}", {_in_quotes(answer)}{named})'


def _in_quotes(text: str) -> str:
    if "\n" in text:
        return f'"""\n{text}\n"""'
    return repr(text) if '"' in text else f'"{text}"'


def _ending(following: Lesson | None) -> Iterator[CellText]:
    yield "markdown", say("notebook.keep_your_lesson")
    yield "code", "rd.my_work()"
    if following is None:
        yield "markdown", say("notebook.last_lesson")
    else:
        number, title, file = following.number, following.title, _file_name(following)
        yield "markdown", say("notebook.next_lesson", number=number, title=title, file=file)


def _file_name(lesson: Lesson) -> str:
    return Path(str(lesson.page_notebook)).name
