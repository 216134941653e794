"""The layouts in cases/hand-ins.jsonl, from a zip to the rows of the marks.

A case has `files`, the `rows` that they give (a piece of the name, and whether `plank_length`
passes), and the kinds of `notes` that the teacher gets, who must get no others. It may have
the text of a `roster`.
"""

import json
import textwrap
from functools import cache
from itertools import permutations

import pytest

import rd_widgets as rd
from rd_widgets.common.files import bundled_folder
from rd_widgets.learning.courses.bundled import default_course
from rd_widgets.learning.notebook_folder import TEACHER_FOLDER
from rd_widgets.learning.work.formats import to_code, to_json
from rd_widgets.learning.work.record import Progress
from tests.cases import read_cases
from tests.teaching.marking.hand_ins import notebook, write, zipped
from tests.teaching.marking.homework import one_run

COURSE = default_course()

CODE = {
    "right": "def plank_length(number):\n    return 30 + 10 * number",
    "wrong": "def plank_length(number):\n    return number",
    "loops": "def long_walk(view):\n    return []",
    "untouched": "import rd_widgets as rd",
}


def progress_of(answer, name="", ids=(), named_at=1, **_):
    work = Progress.of(one_run(COURSE.progress_key("plank_length"), CODE[answer])).work
    return Progress(name, named_at if name else 0, work, frozenset(ids))


def content(file):
    match file:
        case {"notebook": answer}:
            owner = {"name": file.get("name", ""), "ids": file.get("ids", [])}
            metadata = {"rd_widgets": {"owner": owner}}
            return json.dumps(json.loads(notebook(CODE[answer])) | {"metadata": metadata})
        case {"progress": answer}:
            return to_json(progress_of(answer, **file))
        case {"code": answer}:
            code = to_code(progress_of(answer, **file))
            lines = textwrap.wrap(code[: len(code) - file.get("cut", 0)], file.get("wrap") or 9999)
            return file.get("around", "{}").format(file.get("between", "\n").join(lines))
        case {"zip": files}:
            return zipped(contents(files))
    return file["text"].format(*map(content, file.get("codes", ())))


def contents(files):
    made = {}
    for name, file in files.items():
        if "course" in file:
            made |= {f"{name}/{path}": raw for path, raw in course_files(file["course"]).items()}
        else:
            made[name] = content(file)
    return made


@cache
def course_files(reader):
    folder = bundled_folder("notebooks")
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*.*")
        if path.suffix in (".ipynb", ".toml")
        if reader == "teacher" or path.parent.name != TEACHER_FOLDER
    }


@pytest.mark.parametrize("case", read_cases("hand-ins"), ids=lambda case: case["case"])
def test_each_pupil_gets_one_row_and_only_true_notes(tmp_path, case):
    write(tmp_path, {"all.zip": zipped(contents(case["files"]))})
    roster = (
        write(tmp_path, {"class.csv": case["roster"]}) / "class.csv" if "roster" in case else None
    )
    book = rd.grade(tmp_path / "all.zip", lesson=6, roster=roster, progress=False)
    rows = [(row.name, book.mark(row.name, "plank_length").passed) for row in book.rows]
    assert len(rows) == len(case["rows"]), book.to_csv()
    assert any(
        all(
            piece.casefold() in name.casefold() and passes is passed
            for (piece, passes), (name, passed) in zip(case["rows"], order, strict=True)
        )
        for order in permutations(rows)
    ), rows
    notes = [note.arguments.get("cause", note) for row in book.rows for note in row.remarks]
    kinds = {note.id.partition(".")[2] for note in notes} - {"only_a_notebook"}
    assert sorted(kinds) == case["notes"], str(book)
