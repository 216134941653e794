"""Rivers and puzzles as a pupils' copy names them."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from rd_widgets.learning.course_files.folder import FolderFiles
from rd_widgets.learning.course_files.river_keys import ListedRiver, find_puzzle, open_puzzle
from rd_widgets.learning.missions.pictures import Picture, RiverSetup
from rd_widgets.learning.missions.river_sets import RiverSet
from rd_widgets.puzzles.catalogue import puzzle_names
from rd_widgets.puzzles.model import Puzzle

RiverEntry = str | dict[str, Any]


class PupilsRivers:
    """Gives the values of keys, and gathers the `puzzles` whose files those values name."""

    def __init__(self, files: FolderFiles) -> None:
        self._files = files
        self.puzzles: dict[str, Puzzle] = {}  # by path in the folder

    def seen(self, rivers: RiverSet | None, key: str = "rivers") -> dict[str, list[RiverEntry]]:
        """The key that lists the rivers that pupils see, if there are any."""
        entries = list(self._entries(rivers)) if rivers else []
        return {key: entries} if entries else {}

    def card_puzzle(self, written: str) -> str:
        """What the copy calls a puzzle that pupils click."""
        return self._puzzle(find_puzzle(written.strip(), self._files), is_clicked=True)

    def _entries(self, rivers: RiverSet) -> Iterator[RiverEntry]:
        """A recipe's are written out, since the recipe would give those of marking too."""
        for river in rivers.listed:
            if isinstance(river, ListedRiver):
                source = river.source
                yield _entry(
                    source.text if isinstance(source, Picture) else self._puzzle(source),
                    river.setup if isinstance(source, Picture) else RiverSetup(),
                    facing=None if river.facing is None else river.facing.name.lower(),
                    variables=dict(river.variables) or None,
                )
        for picture, setup in rivers.recipe.seen_pictures() if rivers.recipe else ():
            yield _entry(picture, setup)

    def _puzzle(self, source: Path | str, *, is_clicked: bool = False) -> str:
        """A river goes without the brief and hints that only the puzzle widget would show."""
        if source in puzzle_names():
            return str(source)
        puzzle = open_puzzle(source)
        if not is_clicked:
            puzzle = replace(puzzle, brief="", hints=())
        if isinstance(source, str):
            return puzzle.share_code()
        path = self._files.path_in_copy(source)
        if is_clicked or path not in self.puzzles:
            self.puzzles[path] = puzzle
        return path


def _entry(river: str, setup: RiverSetup, **more: object) -> RiverEntry:
    reserve = None if setup.reserve == RiverSetup().reserve else list(setup.reserve)
    keys = {"reserve": reserve, "dragons": list(setup.dragons) or None, **more}
    given = {key: value for key, value in keys.items() if value is not None}
    return {"river": river, **given} if given else river
