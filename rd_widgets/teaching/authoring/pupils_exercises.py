"""An exercise's file as pupils get it: written afresh from its data, so no comment comes along."""

import ast
import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, quoted
from rd_widgets.learning.courses.crossings import CardPuzzle
from rd_widgets.learning.courses.exercise import Exercise
from rd_widgets.learning.courses.folder_files import FolderFiles
from rd_widgets.learning.courses.folder_functions import FolderFunction
from rd_widgets.learning.courses.folder_tables import with_plain_keys
from rd_widgets.learning.courses.missions import Mission, OrderMission
from rd_widgets.learning.courses.questions import FolderPrediction
from rd_widgets.learning.courses.river_keys import ListedRiver, find_puzzle, open_puzzle
from rd_widgets.learning.courses.seals import seal
from rd_widgets.learning.missions.pictures import Picture, RiverSetup
from rd_widgets.learning.missions.river_sets import RiverSet
from rd_widgets.puzzles.catalogue import puzzle_names
from rd_widgets.puzzles.model import Puzzle

# Any other key is left out, or written anew below.
KEYS_FOR_PUPILS = frozenset(
    {
        *("format", "kind", "title", "brief", "tier", "concepts", "hints", "starter"),
        *("facts", "endless_planks", "commands", "arrive", "all_stones", "planks_back"),
        *("no_planks", "prints", "most_lines", "must_use", "must_not_use", "must_define"),
        *("question", "options", "code", "cases", "hand", "rounds", "each_round"),
    }
)


class PupilsExercises:
    """Gives each exercise's data, and gathers the `puzzles` whose files that data names."""

    def __init__(self, files: FolderFiles) -> None:
        self._files = files
        self.puzzles: dict[str, Puzzle] = {}  # by path in the folder

    def data(self, exercise: Exercise, written: Mapping[str, Any]) -> dict[str, Any]:
        """From the teacher's exercise and its file's data. Raises `RiverError`."""
        written = with_plain_keys(written)
        data = {key: value for key, value in written.items() if key in KEYS_FOR_PUPILS}
        rivers = getattr(exercise, "river_set", None)
        if rivers and (seen := list(self._seen(rivers))):
            data["river" if isinstance(exercise, FolderPrediction) else "rivers"] = seen
        match exercise:
            case Mission():
                data |= _in_place_of_a_program(exercise)
            case FolderFunction():
                data["expected"] = list(map(_literal, exercise.expected_values(exercise.cases)))
            case FolderPrediction():
                data["sealed"] = seal(exercise.why, exercise.name, exercise.truth())
                data |= {"asks": exercise.asks} if exercise.asks else {}
            case CardPuzzle():
                data["puzzle"] = self.card_puzzle(written["puzzle"])
        return data

    def card_puzzle(self, written: str) -> str:
        """What the copy calls a puzzle that pupils click."""
        return self._puzzle(find_puzzle(written.strip(), self._files), is_clicked=True)

    def _seen(self, rivers: RiverSet) -> Iterator[str | dict[str, Any]]:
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
        path = path_in_copy(self._files, source)
        if is_clicked or path not in self.puzzles:
            self.puzzles[path] = puzzle
        return path


def path_in_copy(files: FolderFiles, path: Path) -> str:
    """The copy has no links, so a file goes where it really is."""
    return Path(os.path.realpath(path)).relative_to(os.path.realpath(files.folder)).as_posix()


def _entry(river: str, setup: RiverSetup, **more: object) -> str | dict[str, Any]:
    reserve = None if setup.reserve == RiverSetup().reserve else list(setup.reserve)
    keys = {"reserve": reserve, "dragons": list(setup.dragons) or None, **more}
    given = {key: value for key, value in keys.items() if value is not None}
    return {"river": river, **given} if given else river


def _in_place_of_a_program(mission: Mission) -> dict[str, list[str]]:
    """Lines that are not needed go among the rest, where nothing tells them apart."""
    data = {}
    if mission.goal.prints:
        data["printed"] = [mission.expected_output(river) for river in mission.rivers]
    if isinstance(mission, OrderMission) or mission.hands_out_lines:
        data["lines"] = list(mission.lines_to_order())
    return data


def _literal(value: object) -> str:
    try:
        if type(read := ast.literal_eval(text := repr(value))) is type(value) and read == value:
            return text
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        pass
    raise RiverError(Message("handout.value_not_plain", value=quoted(value)))
