"""Every file of a pupils' copy. Only what the course names goes in, so nothing stray can.

Each file is written afresh from its data, so no comment comes along. Answers, shortcuts and all
that is unseen are left out, and these keys take their place:

rivers       a recipe's seen rivers, as pictures, since the recipe would give marking's too
expected     what a function returns, or a program shows, in each seen case
printed      what a mission with `prints` prints on each seen river
lines        the answer's lines and any distractors, shuffled and not indented
sealed       a prediction's `why`, or a break's right outputs, which only a true choice opens
version      a hash of all that can change a verdict
starters     a lesson's own notebook's code, as it was handed out
handed_out   a fingerprint of each file
"""

import ast
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import tomlkit

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import read_bytes, read_text
from rd_widgets.common.notebook_files import LARGEST_NOTEBOOK, read_cells, read_code_cells
from rd_widgets.common.text import Message, Wording
from rd_widgets.common.toml_tables import parse_toml
from rd_widgets.execution.sources import nodes_of
from rd_widgets.learning.course_files.briefs import is_picture_file, pictures_in
from rd_widgets.learning.course_files.folder import (
    COURSE_FILE,
    EXERCISES_FOLDER,
    GLOSSARY_FILE,
    FolderFiles,
    name_in_lesson,
)
from rd_widgets.learning.course_files.pupils_rivers import PupilsRivers
from rd_widgets.learning.course_files.river_keys import ListedRiver
from rd_widgets.learning.course_files.tables import (
    FolderTable,
    errors_in,
    read_data,
    with_plain_keys,
)
from rd_widgets.learning.courses.course_file import FILE_KEYS, exercise_files
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.exercises.exercise import Exercise
from rd_widgets.learning.exercises.named_function import NamedFunction
from rd_widgets.learning.exercises.reading import PUBLIC_KEYS, VERSION_KEY
from rd_widgets.teaching.authoring.pupils_notebooks import cleaned_notebook, pupils_notebooks
from rd_widgets.teaching.authoring.review import holds_answer
from rd_widgets.teaching.authoring.sent_translations import catalogues_for_part
from rd_widgets.teaching.translations import faults_in, gaps_in


class PupilsFiles:
    """Add each of the course's own exercises, and then the rest. Each step raises `RiverError`."""

    def __init__(self, course: Course, files: FolderFiles) -> None:
        self._course, self._files = course, files
        self._own = exercise_files(files)
        self._rivers = PupilsRivers(files)
        self._unseen = {
            files.path_in_copy(path)
            for name in self._own
            for path in _unseen_files(course.exercises[name])
        }
        self.contents: dict[str, bytes] = {}  # by path; all but the course's own file
        self.course_data: dict[str, Any] = {}

    def add_exercise(self, exercise: Exercise) -> None:
        """Its file is written afresh from its data, so no comment comes along."""
        data = pupils_data(exercise, self._rivers)
        self._add(f"{EXERCISES_FOLDER}/{exercise.name}.toml", tomlkit.dumps(data))

    def add_course_file(self) -> None:
        data = with_plain_keys(read_data(self._files.folder / COURSE_FILE))
        tables = FolderTable(data, FILE_KEYS).items("lessons")
        self.course_data = {key: data[key] for key in data if key not in ("files", "lessons")}
        if tables:
            lessons = zip(tables, self._course.lessons, strict=False)
            self.course_data["lessons"] = [self._lesson(t, each.notebook) for t, each in lessons]
        for path, puzzle in self._rivers.puzzles.items():
            self._add(path, puzzle.to_toml())

    def add_notebooks(self) -> None:
        lessons = self._course.lessons
        own = {each.number: each.notebook for each in lessons if each.notebook}
        paths = {number: self._files.path_in_copy(path) for number, path in own.items()}
        for file, text in pupils_notebooks(self._course, paths).items():
            self._add(file, text)
        for notebook in own.values():
            self._add_notebook(notebook)

    def add_other_files(self) -> None:
        """The glossary, the translations, the pictures in any text, and what `files` lists."""
        folder, texts = self._files.folder, list(_markdown_of(self._course))
        if (folder / GLOSSARY_FILE).is_file():
            texts.append(read_text(self._files.named(GLOSSARY_FILE)))
            self._add(GLOSSARY_FILE, texts[-1])
        if faults := faults_in(folder):
            raise RiverError(faults[0])
        for path, content in catalogues_for_part(self._course, with_why=False).items():
            self._add(path, content.decode())
        for text in texts:
            self._add_pictures(text, folder)
        for exercise in self._course.exercises.values():
            self._add_borrowed_pictures(exercise)
        with errors_in(folder / COURSE_FILE):
            table = FolderTable(read_data(folder / COURSE_FILE), FILE_KEYS)
            with table.about("files"):
                for written in table.texts("files"):
                    self._add_listed(self._files.named(written))

    def warnings(self) -> Iterator[Wording]:
        for path in sorted(self._unseen & self.contents.keys()):
            yield Message("handout.unseen_is_seen", path=path)
        yield from gaps_in(self._course)

    def _lesson(self, table: Mapping[str, Any], notebook: Path | None) -> dict[str, Any]:
        """Pupils write in its notebook, so what that held at first is kept apart, as `starters`."""
        data = with_plain_keys(table)
        data.pop("notebook", None)
        if notebook:
            data["starters"] = list(read_code_cells(notebook))
        for key in data.keys() & {"review", "exercises", "puzzles"}:
            names = FolderTable({key: data[key]}, [key]).texts(key)
            data[key] = [self._listed(name, is_puzzle=key == "puzzles") for name in names]
        return data

    def _listed(self, written: str, *, is_puzzle: bool) -> str:
        name = name_in_lesson(written)
        is_file = written.casefold().endswith(".toml") and name not in self._own
        return self._rivers.card_puzzle(written) if is_puzzle or is_file else written

    def _add_notebook(self, path: Path) -> None:
        cells = read_cells(path)
        own = (self._course.exercises[name] for name in self._own)
        if names := [each.name for each in own if any(_answers(text, each) for _, text in cells)]:
            raise RiverError(Message("handout.answer_in_notebook", path=path, names=names))
        self._add(self._files.path_in_copy(path), cleaned_notebook(path))
        for _, text in cells:
            self._add_pictures(text, path.parent)

    def _add_pictures(self, markdown: str, start: Path) -> None:
        for written in pictures_in(markdown):
            path = start / written.replace("\\", "/")
            if os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on names that are too long
                picture = Path(os.path.realpath(path))
                if picture.is_relative_to(os.path.realpath(self._files.folder)):
                    self._add_listed(picture)

    def _add_borrowed_pictures(self, exercise: Exercise) -> None:
        """A notebook shows the brief of one that is answered in a cell."""
        if exercise.is_answered_in_a_cell and exercise.folder and exercise.name not in self._own:
            for written in pictures_in("\n\n".join(exercise.markdown())):
                self._add(written, read_text(exercise.folder / written))

    def _add_listed(self, path: Path) -> None:
        name, suffix = self._files.path_in_copy(path), path.suffix.casefold()
        is_courses = name.casefold().startswith((COURSE_FILE, f"{EXERCISES_FOLDER}/"))
        if name in self._unseen or (is_courses and not is_picture_file(name)):
            raise RiverError(Message("handout.not_for_pupils", path=name))
        if suffix == ".ipynb":
            self._add_notebook(path)
        elif suffix == ".toml":
            self.contents.setdefault(name, tomlkit.dumps(parse_toml(read_text(path))).encode())
        else:
            self.contents[name] = read_bytes(path, limit=LARGEST_NOTEBOOK)

    def _add(self, path: str, text: str) -> None:
        self.contents[path] = text.encode(errors="replace")


def pupils_data(exercise: Exercise, rivers: PupilsRivers) -> dict[str, Any]:
    """What pupils may have of an exercise's file."""
    assert exercise.source
    written = with_plain_keys(exercise.source.data)
    public = (*PUBLIC_KEYS, *exercise.public_keys)
    data = {key: value for key, value in written.items() if key in public}
    return data | exercise.for_pupils(written, rivers) | {VERSION_KEY: exercise.version}


def _unseen_files(exercise: Exercise) -> Iterator[Path]:
    rivers = exercise.river_set
    for river in rivers.listed_unseen if rivers else ():
        if isinstance(river, ListedRiver) and isinstance(river.source, Path):
            yield river.source


def _markdown_of(course: Course) -> Iterator[str]:
    yield course.intro
    yield from (lesson.intro for lesson in course.lessons)
    for exercise in course.exercises.values():
        yield from exercise.markdown()


def _answers(cell: str, exercise: Exercise) -> bool:
    """Whether a cell has the teacher's answer, or a function of the right name that passes."""
    if holds_answer(cell, exercise):
        return True
    module = next(nodes_of(cell), None)
    kinds = ast.FunctionDef | ast.Import | ast.ImportFrom
    parts = [node for node in getattr(module, "body", ()) if isinstance(node, kinds)]
    is_defined = any(getattr(node, "name", "") == exercise.name for node in parts)
    if not (is_defined and isinstance(exercise, NamedFunction)):
        return False
    return exercise.mark_text("\n".join(map(ast.unparse, parts))).passed
