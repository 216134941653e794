"""Reading the keys of an exercise's file that say what its rivers are."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from rd_widgets.common.errors import PuzzleError, RiverError
from rd_widgets.common.text import Message, quoted
from rd_widgets.common.toml_tables import KeyPath, TomlKeyError
from rd_widgets.learning.course_files.folder import FolderFiles, exercise_name
from rd_widgets.learning.course_files.tables import FolderTable, errors_in
from rd_widgets.learning.missions import pictures
from rd_widgets.learning.missions.compass import river_of
from rd_widgets.learning.missions.pictures import Picture, RiverSetup
from rd_widgets.learning.missions.recipes import Between, Recipe, RiverShape
from rd_widgets.learning.missions.river import Direction, MissionRiver
from rd_widgets.learning.missions.river_sets import FACTS, RiverSet
from rd_widgets.learning.missions.scenery import SCENERY, WIDTHS
from rd_widgets.puzzles.catalogue import load_puzzle, puzzle_names
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.puzzles.reading import MAX_ROUNDS, from_share_code
from rd_widgets.puzzles.sharing import SHARE_CODE
from rd_widgets.rules.cards import SLOTS
from rd_widgets.rules.frozen import FrozenDict
from rd_widgets.rules.geometry import PLANK_NUMBERS

MOST_RIVERS = 12  # seen, and as many again unseen
SETUP_KEYS = ("reserve", "facts", "endless_planks", "scenery")
RIVER_KEYS = ("rivers", "unseen", "recipe", *SETUP_KEYS)

_DIRECTIONS = {direction.name.lower(): direction for direction in Direction}
_ENTRY_KEYS = ("river", "reserve", "dragons", "facing", "variables")
_FOR_ANY_SHAPE = ("shape", "count", "seed", "open", "dragons", "reserve")
_KEYS_BY_SHAPE = {
    RiverShape.LINE: ("gaps", "bare", "widths", "rivals", "moving_rivals", "start_on_plank"),
    RiverShape.BENDS: ("gaps",),
    RiverShape.FORKS: ("gaps", "forks"),
    RiverShape.MAZE: ("size",),
}
_RECIPE_KEYS = (*_FOR_ANY_SHAPE, *dict.fromkeys(k for ks in _KEYS_BY_SHAPE.values() for k in ks))
_LONGEST_MAZE_SIDE = 8
_EVERY_GAP = Between(99, 99)

RiverSource = Picture | Path | str  # a text is a share code or a bundled puzzle's name


@dataclass(frozen=True)
class ListedRiver:
    """One entry of a list of rivers. Calling it builds the river."""

    source: RiverSource
    setup: RiverSetup
    facing: Direction | None
    variables: FrozenDict[str, object]
    file: Path
    path: KeyPath

    def __call__(self) -> MissionRiver:
        with errors_in(self.file):
            try:
                if isinstance(self.source, Picture):
                    river = pictures.build_river(self.source, self.setup)
                else:
                    river = river_of(open_puzzle(self.source))
            except TomlKeyError as error:  # about a key that the author of a picture never wrote
                raise TomlKeyError(self.path, error.cause) from None
            except RiverError as error:
                raise TomlKeyError(self.path, error.reason) from None
        if self.facing is not None:
            river = replace(river, heading=river.heading._replace(direction=self.facing))
        return replace(river, variables=self.variables)


def read_rivers(
    table: FolderTable, folder: FolderFiles, file: Path, key: str = "rivers"
) -> RiverSet:
    """Pictures are read and paths are checked now. Rivers are built, and files opened, later."""
    table.check_counts(**{key: MOST_RIVERS, "unseen": MOST_RIVERS})
    setup = _read_setup(table, RiverSetup())
    is_endless = table.switch("endless_planks")
    listed, unseen = (
        tuple(
            _read_entry(entry, (each, number), setup, folder, file)
            for number, entry in enumerate(table.items(each), 1)
        )
        for each in (key, "unseen")
    )
    recipe = None
    if "recipe" in table:
        keys = FolderTable(table.value("recipe"), _RECIPE_KEYS, ("recipe",))
        recipe = replace(_read_recipe(keys, setup, exercise_name(file)), endless_planks=is_endless)
    facts, scenery = _read_facts(table), table.some_of("scenery", SCENERY)
    if "widths" in facts.values():
        scenery += (WIDTHS,)
    rivers = RiverSet(listed, unseen, recipe, facts, is_endless, scenery)
    if rivers.count > MOST_RIVERS:
        raise table.error(key, Message("course_file.too_many_rivers", most=MOST_RIVERS))
    return rivers


def recipe_keys(shape: RiverShape) -> tuple[str, ...]:
    """All that a recipe of this shape may have."""
    return (*_FOR_ANY_SHAPE, *_KEYS_BY_SHAPE[shape])


def find_puzzle(written: str, folder: FolderFiles) -> Path | str:
    """A file in the folder, a share code or a bundled name. Raises `PuzzleError`."""
    if written in puzzle_names():
        return written
    if SHARE_CODE.recognises(written) and not written.casefold().endswith(".toml"):
        return written
    path = folder.named(written)
    if not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on names that are too long
        raise PuzzleError(Message("course_file.no_river", path=quoted(written)))
    return path


def open_puzzle(source: Path | str) -> Puzzle:
    """What `find_puzzle` found. A text never means a file, which could be outside the folder."""
    is_code = isinstance(source, str) and source not in puzzle_names()
    return from_share_code(str(source)) if is_code else load_puzzle(source)


def _read_entry(
    entry: object, path: KeyPath, setup: RiverSetup, folder: FolderFiles, file: Path
) -> ListedRiver:
    table = FolderTable(entry if isinstance(entry, Mapping) else {}, _ENTRY_KEYS, path)
    written = table.value("river") if isinstance(entry, Mapping) else entry
    if not isinstance(written, str):
        raise TomlKeyError(path, Message("toml.not_text"))
    try:
        is_picture = pictures.is_picture(written) and not SHARE_CODE.recognises(written)
        source = pictures.read_picture(written) if is_picture else find_puzzle(written, folder)
    except RiverError as error:
        raise TomlKeyError(path, error.reason) from None
    for key in ("reserve", "dragons"):
        if key in table and not is_picture:
            raise table.error(key, Message("course_file.only_for_pictures"))
    table.check_counts(dragons=MAX_ROUNDS)
    dragons = table.numbers("dragons", 0, SLOTS)
    setup = replace(_read_setup(table, setup), dragons=dragons)
    facing = _DIRECTIONS[table.one_of("facing", _DIRECTIONS)] if "facing" in table else None
    return ListedRiver(source, setup, facing, FrozenDict(table.variables()), file, path)


def _read_setup(table: FolderTable, setup: RiverSetup) -> RiverSetup:
    if "reserve" not in table:
        return setup
    reserve = table.numbers("reserve", PLANK_NUMBERS[0], PLANK_NUMBERS[-1])
    if len(set(reserve)) < len(reserve):
        raise table.error("reserve", Message("course_file.plank_twice"))
    return replace(setup, reserve=reserve)


def _read_facts(table: FolderTable) -> FrozenDict[str, str]:
    facts = table.by_variable("facts")
    return FrozenDict(
        (name, FolderTable({"facts": fact}, ["facts"]).one_of("facts", FACTS))
        for name, fact in facts.items()
    )


def _read_recipe(table: FolderTable, setup: RiverSetup, name: str) -> Recipe:
    shape = RiverShape(table.one_of("shape", list(RiverShape), RiverShape.LINE))
    for key in _RECIPE_KEYS:
        if key in table and key not in recipe_keys(shape):
            raise table.error(key, Message("course_file.not_for_shape", shape=shape))
    usual, most = Recipe(""), pictures.MOST_GAPS
    is_all_open = str(table.value("open", "")).casefold() == "all"
    recipe = Recipe(
        seed=f"{name} {table.number('seed', 0, 10**9, 0)}",
        shape=shape,
        count=table.number("count", 1, MOST_RIVERS, usual.count),
        gaps=table.between("gaps", 2, most, usual.gaps),
        open=_EVERY_GAP if is_all_open else table.between("open", 0, most, usual.open),
        bare=table.between("bare", 0, most, usual.bare),
        widths=table.between("widths", pictures.NARROWEST, pictures.WIDEST, usual.widths),
        rivals=table.between("rivals", 0, len(pictures.RIVAL_COLOURS), usual.rivals),
        moving_rivals=table.between(
            "moving_rivals", 0, len(pictures.RIVAL_COLOURS), usual.moving_rivals
        ),
        forks=table.between("forks", 0, pictures.MOST_ISLANDS - most, usual.forks),
        size=_read_size(table) if "size" in table else usual.size,
        start_on_plank=table.switch("start_on_plank"),
        dragons=table.switch("dragons"),
        setup=_read_setup(table, setup),
    )
    if recipe.rivals.high + recipe.moving_rivals.high > len(pictures.RIVAL_COLOURS):
        most_rivals = len(pictures.RIVAL_COLOURS)
        raise table.error("rivals", Message("course_file.too_many_rivals", most=most_rivals))
    if not recipe.can_be_bridged:
        raise table.error("reserve", Message("course_file.reserve_too_short"))
    return recipe


def _read_size(table: FolderTable) -> tuple[int, int]:
    match table.numbers("size", 2, _LONGEST_MAZE_SIDE):
        case (columns, rows) if columns * rows <= pictures.MOST_ISLANDS:
            return columns, rows
    raise table.error("size", Message("course_file.bad_size", most=pictures.MOST_ISLANDS))
