"""Making the notebooks that have a source elsewhere: `python -m rd_widgets.course.notebooks`.

notebooks/lessons/    the teacher's lessons, less the cells tagged `teacher`
notebooks/chapters/   the catalogue's chapters
notebooks/teacher/Guide.ipynb    docs/course.md
"""

import json
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from rd_widgets.files import bundled_folder, read_text, write_text
from rd_widgets.phrases import counted
from rd_widgets.puzzle.catalogue import Chapter, chapters, load_puzzle

TEACHER_TAG = "teacher"
LESSON_FILES = "[0-9][0-9]-*.ipynb"

_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
_BACK = "Back to [the chapters](Contents.ipynb) or to [Welcome](../Welcome.ipynb)."

Cell = tuple[str, str]  # "markdown" or "code", and the text


def read_cells(path: Path, *, answers: bool = False) -> list[Cell]:
    """A notebook's cells, with or without those that are only for the teacher."""
    return [
        (cell["cell_type"], "".join(cell["source"]))
        for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]
        if answers or TEACHER_TAG not in cell["metadata"].get("tags", ())
    ]


def is_starter(source: str) -> bool:
    """Whether a cell is still exactly as a lesson handed it out."""
    return source.strip() in _starters()


def generated(checkout: Path) -> dict[Path, str]:
    """The text that each generated notebook should have."""
    folder = checkout / "notebooks"
    notebooks = {
        folder / "lessons" / path.name: read_cells(path)
        for path in sorted((folder / "teacher").glob(LESSON_FILES))
    }
    named = {f"{chapter.paths[0].parent.name}.ipynb": chapter for chapter in chapters()}
    for name, chapter in named.items():
        notebooks[folder / "chapters" / name] = list(_chapter_cells(chapter))
    notebooks[folder / "chapters" / "Contents.ipynb"] = [("markdown", _contents(named))]
    notebooks[folder / "teacher" / "Guide.ipynb"] = _guide_cells(checkout / "docs" / "course.md")
    return {path: _notebook_text(cells) for path, cells in notebooks.items()}


def left_over(checkout: Path) -> list[Path]:
    """Generated notebooks whose source has gone."""
    folders = (checkout / "notebooks" / name for name in ("lessons", "chapters"))
    present = {path for folder in folders for path in folder.glob("*.ipynb")}
    return sorted(present - generated(checkout).keys())


def regenerate(checkout: Path) -> None:
    """Bring the generated notebooks up to date."""
    for path in left_over(checkout):
        path.unlink()
    for path, text in generated(checkout).items():
        write_text(path, text, overwrite=True)


@cache
def _starters() -> set[str]:
    paths = (bundled_folder("notebooks") / "lessons").glob(LESSON_FILES)
    return {text.strip() for path in paths for kind, text in read_cells(path) if kind == "code"}


def _chapter_cells(chapter: Chapter) -> Iterator[Cell]:
    how = "Run each cell with **Shift + Enter**, starting with this one."
    yield "markdown", f"# {chapter.title}\n\n{chapter.introduction}\n\n{how}"
    yield "code", "import rd_widgets as rd"
    for number, puzzle in enumerate(map(load_puzzle, chapter.paths), 1):
        yield "markdown", f"## {number}. {puzzle.title}"
        yield "code", f'rd.play("{puzzle.name}")'
    keep = "Your cards and stars are saved as you go. To take them with you, download them here."
    yield "markdown", f"## Keep your work\n\n{keep}"
    yield "code", "rd.my_work()"
    yield "markdown", _BACK


def _contents(named: dict[str, Chapter]) -> str:
    rows = (
        f"{number}. [{each.title}]({name}), {counted(len(each.paths), 'puzzle')}. "
        + each.introduction
        for number, (name, each) in enumerate(named.items(), 1)
    )
    return "\n".join(["# Puzzle chapters", "", *rows, "", "Back to [Welcome](../Welcome.ipynb)."])


def _guide_cells(page: Path) -> list[Cell]:
    """A cell for each section. Teachers are not handed the other pages, so links become names."""
    text = re.sub(r"\[([^\]]*)\]\((\w+\.md)\)", r"\1 (docs/\2 in the project)", read_text(page))
    text = text.replace("../notebooks/teacher/", "")
    return [("markdown", section.strip()) for section in re.split(r"^(?=## )", text, flags=re.M)]


def _notebook_text(cells: Iterable[Cell]) -> str:
    def written(number: int, kind: str, text: str) -> dict[str, Any]:
        unrun: dict[str, Any] = {"execution_count": None, "outputs": []} if kind == "code" else {}
        source = text.splitlines(keepends=True)
        return {"cell_type": kind, "id": f"cell-{number}", "metadata": {}, "source": source} | unrun

    notebook = {
        "cells": [written(number, *cell) for number, cell in enumerate(cells, 1)],
        "metadata": {"kernelspec": _KERNEL, "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    regenerate(Path(__file__).parents[2])
