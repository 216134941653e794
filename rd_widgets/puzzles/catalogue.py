"""Finding puzzles: by bundled name, path or share code, and by chapter in a folder."""

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rd_widgets.common.errors import PuzzleError
from rd_widgets.common.files import PathLike, bundled_folder, read_text
from rd_widgets.common.text import Message, did_you_mean, quoted
from rd_widgets.common.text.user_text import alphabetical, hyphenated
from rd_widgets.puzzles.definition import puzzle_words
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.puzzles.reading import from_share_code, from_toml
from rd_widgets.puzzles.sharing import SHARE_CODE

PuzzleSource = Puzzle | PathLike


class Chapter(NamedTuple):
    """A folder of puzzle files. A README.md in it may give a `# Title` and an introduction."""

    title: str
    introduction: str
    paths: tuple[Path, ...]


def puzzle_names() -> list[str]:
    """The names of the puzzles that come with River Dragons, in course order.

    >>> rd.puzzle_names()[:2]
    ['first-steps', 'missing-plank']
    """
    return list(_bundled_paths())


def load_puzzle(source: PuzzleSource) -> Puzzle:
    """Get a puzzle from its name, its file or its share code.

    Raises `PuzzleError` if there is no such puzzle, or if its file has a mistake.

    >>> puzzle = rd.load_puzzle("first-steps")
    >>> puzzle.title, puzzle.goal, puzzle.rounds
    ('First steps', 'east', 1)
    """
    if isinstance(source, Puzzle):
        return source
    if isinstance(source, os.PathLike):
        return _load_file(Path(source))
    if not isinstance(source, str):
        raise PuzzleError(
            Message("puzzle.not_a_name", example=puzzle_names()[0], source=quoted(source))
        )
    name = hyphenated(source)
    if name in _bundled_paths():
        return _load_bundled(name)
    for path in (source, source.strip(), f"{source}.toml"):
        if os.path.lexists(path):
            return _load_file(Path(path))
    if name.endswith(".toml") and "\n" not in source:
        raise PuzzleError(Message("file.missing", path=source))
    if SHARE_CODE.recognises(source):
        return from_share_code(source)
    advice = did_you_mean(name, puzzle_names()) or Message("puzzle.how_to_list")
    raise PuzzleError(Message("puzzle.not_found", source=quoted(source), advice=advice))


def chapters(folder: PathLike | None = None) -> list[Chapter]:
    """The bundled puzzles, or those of a teacher's folder: a chapter for each folder with any.

    A bundled chapter's name, such as "dragons", stands for its folder.
    """
    root = bundled_folder("puzzles") if folder is None else _folder(folder)
    if not root.is_dir():
        advice = None if folder is None else did_you_mean(folder, _bundled_chapters())
        raise PuzzleError(Message("puzzle.no_folder", folder=root, advice=advice))
    folders: dict[Path, list[Path]] = {}
    paths = root.rglob("*.[tT][oO][mM][lL]")
    for path in sorted(paths, key=lambda path: list(map(alphabetical, path.parts))):
        if not any(part.startswith(".") for part in path.relative_to(root).parts):
            folders.setdefault(path.parent, []).append(path)
    if not folders:
        raise PuzzleError(Message("puzzle.empty_folder", folder=root))
    headings = {parent: _heading(parent) for parent in folders}
    return [
        Chapter(puzzle_words(title), puzzle_words(introduction), tuple(folders[parent]))
        for parent, (title, introduction) in headings.items()
    ]


def chapter_of(title: str, names: Iterable[str]) -> Chapter:
    """Some of the bundled puzzles. Raises `PuzzleError`."""
    return Chapter(title, "", tuple(_bundled_paths()[load_puzzle(name).name] for name in names))


def load_puzzles(source: PuzzleSource) -> list[Puzzle]:
    """Every puzzle in a folder, or else the one that `source` names."""
    if not isinstance(source, Puzzle) and is_folder(source):
        return [load_puzzle(path) for chapter in chapters(source) for path in chapter.paths]
    return [load_puzzle(source)]


def is_folder(source: object) -> bool:
    """Whether a source names a folder of puzzles rather than one puzzle."""
    if not isinstance(source, str | os.PathLike) or source in _bundled_paths():
        return False
    return bool(str(source)) and os.path.isdir(_folder(source))  # noqa: PTH112


def _folder(source: PathLike) -> Path:
    if os.path.lexists(source):  # unlike Path's methods, this does not raise on a long share code
        return Path(source)
    return _bundled_chapters().get(str(source).casefold(), Path(source))


def _bundled_chapters() -> dict[str, Path]:
    return {_unnumbered(path.parent.name): path.parent for path in _bundled_paths().values()}


def _load_file(path: Path) -> Puzzle:
    is_bundled = path in _bundled_paths().values()
    puzzle = from_toml(read_text(path, PuzzleError), str(path))
    return replace(puzzle, name=_unnumbered(path.stem) if is_bundled else path.stem)


@cache
def _load_bundled(name: str) -> Puzzle:
    return _load_file(_bundled_paths()[name])


@cache
def _bundled_paths() -> dict[str, Path]:
    return {_unnumbered(path.stem): path for chapter in chapters() for path in chapter.paths}


def _heading(folder: Path) -> tuple[str, str]:
    readme = folder / "README.md"
    first, _, rest = (read_text(readme) if readme.is_file() else "").strip().partition("\n")
    if first.startswith("#"):
        return first.strip("# "), " ".join(rest.split())
    return _unnumbered(folder.resolve().name).replace("-", " ").capitalize(), ""


def _unnumbered(name: str) -> str:
    return re.sub(r"^[0-9]+-", "", name)
