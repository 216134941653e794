"""Making the notebooks that have a source elsewhere. Run this module to bring them up to date.

notebooks/lessons/    the pages and exercises of Second Python, and of Search and game AI
notebooks/teacher/    the same lessons, with their model answers
notebooks/pictures/   those courses' pictures
notebooks/chapters/   the catalogue's chapters
notebooks/teacher/Guide.ipynb   the guide.md of Second Python
"""

import re
from collections.abc import Iterator
from pathlib import Path

from rd_widgets.common.files import write_text
from rd_widgets.common.notebook_files import CellText, notebook_text
from rd_widgets.common.text import say
from rd_widgets.learning.courses.bundled import PAGED_COURSES, default_course, load_course
from rd_widgets.puzzles.catalogue import Chapter, chapters, load_puzzle
from rd_widgets.teaching.guides import guide_of
from rd_widgets.teaching.lesson_notebooks import lesson_files


def generated(checkout: Path) -> dict[Path, str]:
    """The text that each generated file should have."""
    folder, course = checkout / "notebooks", default_course()
    paged = map(load_course, PAGED_COURSES)
    files = {folder / name: text for each in paged for name, text in lesson_files(each)}
    notebooks: dict[Path, list[CellText]] = {}
    named = {f"{chapter.paths[0].parent.name}.ipynb": chapter for chapter in chapters()}
    for name, chapter in named.items():
        notebooks[folder / "chapters" / name] = list(_chapter_cells(chapter))
    notebooks[folder / "chapters" / "Contents.ipynb"] = [("markdown", _contents(named))]
    notebooks[folder / "teacher" / "Guide.ipynb"] = _guide_cells(guide_of(course))
    return files | {path: notebook_text(cells) for path, cells in notebooks.items()}


def left_over(checkout: Path) -> list[Path]:
    """Generated notebooks whose source has gone."""
    patterns = ("lessons/*.ipynb", "chapters/*.ipynb", "teacher/[0-9]*.ipynb", "pictures/*.svg")
    present = {path for pattern in patterns for path in (checkout / "notebooks").glob(pattern)}
    return sorted(present - generated(checkout).keys())


def regenerate(checkout: Path) -> None:
    """Bring the generated notebooks up to date."""
    for path in left_over(checkout):
        path.unlink()
    for path, text in generated(checkout).items():
        write_text(path, text, overwrite=True)


def _chapter_cells(chapter: Chapter) -> Iterator[CellText]:
    yield (
        "markdown",
        say("notebook.chapter", title=chapter.title, introduction=chapter.introduction),
    )
    yield "code", "import rd_widgets as rd"
    for number, puzzle in enumerate(map(load_puzzle, chapter.paths), 1):
        yield "markdown", f"## {number}. {puzzle.title}"
        yield "code", f'rd.play("{puzzle.name}")'
    yield "markdown", say("notebook.keep_your_work")
    yield "code", "rd.my_work()"
    yield "markdown", say("notebook.back_to_chapters")


def _contents(named: dict[str, Chapter]) -> str:
    rows = (
        say(
            "notebook.contents_row",
            number=number,
            title=each.title,
            file=name,
            count=len(each.paths),
            introduction=each.introduction,
        )
        for number, (name, each) in enumerate(named.items(), 1)
    )
    return say("notebook.contents", rows="\n".join(rows))


def _guide_cells(guide: str) -> list[CellText]:
    """A cell for each section. Teachers are not handed the other pages, so links become names."""
    text = re.sub(
        r"\[([^\]]*)\]\([./]*docs/([\w-]+\.md)\)",
        lambda link: say("notebook.page_in_project", text=link[1], page=link[2]),
        guide,
    )
    text = re.sub(r"[./]*notebooks/(teacher/)?", lambda link: "" if link[1] else "../", text)
    return [("markdown", section.strip()) for section in re.split(r"^(?=## )", text, flags=re.M)]


if __name__ == "__main__":
    regenerate(Path(__file__).parents[2])
