"""The notebooks of a pupils' copy: a way in, one for each lesson, and one for each group."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

from rd_widgets.common.files import read_text
from rd_widgets.common.notebook_files import LARGEST_NOTEBOOK, CellText, notebook_text, read_cells
from rd_widgets.common.text import say
from rd_widgets.common.text.user_text import one_line
from rd_widgets.learning.course_files.briefs import without_raw_html
from rd_widgets.learning.courses import answer_cells
from rd_widgets.learning.courses.answer_cells import THIS_COURSE
from rd_widgets.learning.courses.model import Course, Lesson
from rd_widgets.learning.exercises.exercise import IMPORT_PACKAGE, Exercise
from rd_widgets.learning.notebook_folder import WELCOME

_LONGEST_FILE_NAME = 50


def pupils_notebooks(course: Course, teachers_own: Mapping[int, str]) -> dict[str, str]:
    """Each by its file's name. `teachers_own` has the paths of those that some lessons have."""
    notebooks: dict[str, list[CellText]] = {}
    lessons, groups = [], []
    for lesson in (each for each in course.lessons if each.exercises or each.notebook):
        title = say("pupils_notebook.lesson", number=lesson.number, title=lesson.title)
        if (file := teachers_own.get(lesson.number)) is None:
            file = _file_name(say("pupils_notebook.lesson_file", number=lesson.number), notebooks)
            notebooks[file] = list(_lesson_cells(title, lesson))
        lessons.append(_link(title, file))
    for group in filter(course.groups.get, course.groups):
        file = _file_name(say("pupils_notebook.group_file", group=group), notebooks)
        notebooks[file] = list(_group_cells(course, group))
        groups.append(_link(group, file))
    notebooks[WELCOME] = list(welcome_cells(course, THIS_COURSE, lessons, groups))
    return {file: notebook_text(cells) for file, cells in notebooks.items()}


def welcome_cells(
    course: Course, called: str, lessons: Sequence[str] = (), groups: Sequence[str] = ()
) -> Iterator[CellText]:
    """The whole course in one widget. `lessons` and `groups` are links to other notebooks."""
    start = say("pupils_notebook.start")
    if groups:
        start = say("pupils_notebook.groups", links=", ".join(groups), start=start)
    yield _heading(1, course.title, without_raw_html(course.intro), start)
    yield "code", f'{IMPORT_PACKAGE}\nrd.play("{called}")'
    if lessons:
        links = "\n".join(f"- {link}" for link in lessons)
        yield "markdown", say("pupils_notebook.lessons", links=links)
    yield from _hand_in_cells()


def cleaned_notebook(path: Path, cells: Iterable[CellText] | None = None) -> str:
    """A teacher's own, less its outputs, its metadata and the cells that are tagged `teacher`.

    Other `cells` may take the place of its own. Those that it had keep their pasted pictures.
    """
    notebook = json.loads(notebook_text(read_cells(path) if cells is None else cells))
    originals = json.loads(read_text(path, limit=LARGEST_NOTEBOOK))["cells"]
    pasted = {"".join(cell["source"]): cell.get("attachments") or {} for cell in originals}
    for cell in notebook["cells"]:
        text = "".join(cell["source"])
        if shown := {name: data for name, data in pasted.get(text, {}).items() if name in text}:
            cell["attachments"] = shown
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def _lesson_cells(title: str, lesson: Lesson) -> Iterator[CellText]:
    yield _heading(1, title, without_raw_html(lesson.intro), say("pupils_notebook.run_each"))
    imports, *rest = _exercise_cells(lesson.exercises)
    # From here on cells are saved as they are typed, and work from elsewhere is offered.
    yield from (imports, ("code", "rd.my_work()"), *rest)
    yield from _hand_in_cells()


def _group_cells(course: Course, group: str) -> Iterator[CellText]:
    title = say("pupils_notebook.group", course=course.title, group=group)
    yield _heading(1, title, without_raw_html(course.intro), say("pupils_notebook.start"))
    yield "code", f'{IMPORT_PACKAGE}\nrd.play("{THIS_COURSE}", group={_in_quotes(group)})'
    exercises = course.for_group(group).exercises.values()
    if typed := [each for each in exercises if each.is_answered_in_a_cell]:
        yield "markdown", say("pupils_notebook.in_cells")
        yield from _exercise_cells(typed)
    yield from _hand_in_cells()


def _exercise_cells(exercises: Sequence[Exercise]) -> Iterator[CellText]:
    yield "code", answer_cells.import_cell(exercises)
    for exercise in exercises:
        text = _brief(exercise) if exercise.is_answered_in_a_cell else ()  # a widget shows its own
        yield _heading(2, exercise.title, *text)
        if exercise.setup:
            yield "code", exercise.setup
        yield "code", answer_cells.answer_cell(exercise)


def _brief(exercise: Exercise) -> Iterator[str]:
    yield without_raw_html(exercise.brief)
    for number, hint in enumerate(exercise.hints, 1):
        yield say("pupils_notebook.hint", number=number, hint=without_raw_html(hint))


def _hand_in_cells() -> Iterator[CellText]:
    yield "markdown", say("pupils_notebook.hand_in")
    yield "code", "rd.my_work()"


def _heading(level: int, title: str, *paragraphs: str) -> CellText:
    return "markdown", "\n\n".join([f"{'#' * level} {_plain(title)}", *filter(None, paragraphs)])


def _link(words: str, file: str) -> str:
    return f"[{_plain(words)}]({quote(file)})"


def _plain(text: str) -> str:
    """Text that Markdown shows as it is."""
    return re.sub(r"[\\`*_\[\]<>&#$~]", lambda sign: f"&#{ord(sign[0])};", one_line(text))


def _in_quotes(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _file_name(words: str, taken: Iterable[str]) -> str:
    """One that any system allows, and that differs from the others in more than letter case."""
    stem = "-".join(re.findall(r"\w+", words))[:_LONGEST_FILE_NAME]
    while f"{stem}.ipynb".casefold() in map(str.casefold, taken):
        stem += "_"
    return f"{stem}.ipynb"
