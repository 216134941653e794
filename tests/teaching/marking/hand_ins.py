"""Hand-ins to mark, made from the real lessons. benchmarks/marking.py uses these too."""

import ast
import io
import json
import random
import re
import zipfile
from functools import cache

from rd_widgets.common.files import bundled_folder
from rd_widgets.common.notebook_files import read_cells
from rd_widgets.learning.courses.bundled import default_course
from rd_widgets.learning.exercises.kinds.prediction import Prediction
from rd_widgets.learning.exercises.kinds.puzzle import CardPuzzle
from rd_widgets.learning.work.format_2 import PuzzleWork2
from rd_widgets.puzzles.solver import solve
from tests.learning.courses.answers import all_cells

COURSE = default_course()

ACCIDENTS = ["while True: pass", "input()", "1 / 0", "import os; os._exit(1)"]


def notebook(*sources):
    cells = [{"cell_type": "code", "metadata": {}, "source": source} for source in sources]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5})


def progress(name="", named_at=0, puzzles=None, **code):
    """A progress file as the first release wrote it."""
    data = {"kind": "rd-widgets progress", "format": 1, "name": name, "named_at": named_at}
    data["puzzles"] = {key: vars(work).copy() for key, work in (puzzles or {}).items()}
    for work in data["puzzles"].values():
        del work["cards_before_solution"]
    data["exercises"] = {key: {"code": code[key], "saved_at": named_at + 1} for key in code}
    return json.dumps(data)


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def lesson_cells(number, *, solved=True):
    """A lesson's code cells, as handed out or with each starter replaced by its model answer."""
    [path] = (bundled_folder("notebooks") / "teacher").glob(f"{number:02}-*.ipynb")
    cells = []
    for kind, text in all_cells(path) if solved else read_cells(path):
        if kind == "code" and not text.startswith("# Model answer"):
            cells.append(text)
        elif kind == "code" and not cells[-1].startswith("rd.exercise"):
            own = text.removeprefix("# Model answer\n").rpartition("assert rd.check")[0]
            cells[-1] = f"{_helpers(cells[-1], own)}{own}{cells[-1].splitlines()[-1]}"
    return cells


def _helpers(starter, answer):
    """The part of a starter that the model answer leaves as it is."""
    first = re.match(r"(def )?\w+", answer)[0]
    try:
        ast.parse(starter)
    except SyntaxError:
        return ""
    before, found, _ = starter.partition(first)
    return before if found else starter.rpartition("rd.check")[0]


@cache
def _solution(puzzle):
    return str(solve(puzzle))


def a_class(folder, lesson, pupils):
    """A folder for each pupil, with a notebook and a progress file. One answer in four is wrong."""
    right, starters = lesson_cells(lesson), lesson_cells(lesson, solved=False)
    for number in range(1, pupils + 1):
        rng = random.Random(number)
        cells = [_attempt(rng, *pair) for pair in zip(right, starters, strict=True)]
        typed = [at for at, cell in enumerate(cells) if "rd.check" in cell]
        if typed and number % 5 == 0:
            at = rng.choice(typed)
            accident = ACCIDENTS[number // 5 % len(ACCIDENTS)]
            cells[at] = re.sub(r"(?m)^(def .*\n)", rf"\1    {accident}\n", cells[at])
        cells = [re.sub(r"(?m)^(def .*:)$", rf"\1  # by {number}", cell) for cell in cells]
        guesses, clicked = {}, {}
        for exercise in COURSE.lessons[lesson - 1].exercises:
            if isinstance(exercise, Prediction):
                guesses[exercise.name] = (
                    f"{exercise.name} = {rng.choice([*exercise.options.values()])!r}"
                )
            if isinstance(exercise, CardPuzzle):
                best = _solution(exercise.puzzle)
                draft = rng.choice([best] * 5 + [exercise.starter, best.rpartition(";")[0]])
                clicked[exercise.puzzle.fingerprint] = PuzzleWork2(draft=draft, drafted_at=1)
        name = f"pupil {number}"
        saved = progress(name, number, clicked, **guesses)
        write(folder / name, {f"lesson{lesson}.ipynb": notebook(*cells), "progress.json": saved})
    return folder


def _attempt(rng, right, starter):
    if "rd.check" not in right or rng.random() < 0.75:
        return right
    slips = [("return ", "print; "), ("[0]", "[1]"), (">=", ">"), ("view.goal", "view.at")]
    slips += [(" + 1", ""), ("view.ahead", "view.ahead[1:]"), ("move(", "mvoe(")]
    return rng.choice([starter, *(right.replace(*s) for s in slips if s[0] in right)])


def workbook_of(*sheets, strings=""):
    """An .xlsx file from the XML of each sheet's rows, and of the texts that they share."""
    parts = {f"worksheets/{n}": f"<sheetData>{rows}</sheetData>" for n, rows in enumerate(sheets)}
    wrapped = '<part xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">{}</part>'
    parts["sharedStrings"] = strings
    return zipped(
        {
            f"xl/{name}.xml": wrapped.format(xml).encode(errors="replace")
            for name, xml in parts.items()
        }
    )


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()
