"""An exercise's file while it is being read."""

from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from rd_widgets.common.text import Message
from rd_widgets.learning.course_files.folder import FolderFiles
from rd_widgets.learning.course_files.river_keys import find_puzzle, open_puzzle, read_rivers
from rd_widgets.learning.course_files.tables import FolderTable
from rd_widgets.learning.missions.river_sets import RiverSet
from rd_widgets.learning.plans.river_builders import SeededRivers
from rd_widgets.learning.plans.trials import TRIALS, Trial
from rd_widgets.puzzles.model import Puzzle


class ExerciseFile(NamedTuple):
    """What a kind of exercise reads itself from. Each error names its key."""

    table: FolderTable
    path: Path
    folder: FolderFiles
    offered: tuple[str, ...]  # the commands of a mission that does not say
    shared: Mapping[str, Any]  # the fields that every kind has

    def rivers(self, key: str = "rivers") -> RiverSet:
        return read_rivers(self.table, self.folder, self.path, key)

    def seeded_rivers(self) -> SeededRivers | None:
        make = self.optional_hook("make_river")
        return SeededRivers(make, self.table.value("count")) if make else None

    def puzzle(self) -> Puzzle:
        with self.table.about("puzzle"):
            return open_puzzle(find_puzzle(self.table.text("puzzle"), self.folder))

    def trial(self) -> Trial:
        return TRIALS[self.table.one_of("trial", TRIALS, "as_it_stands")]

    def hook(self, key: str) -> Any:
        """What a key names, as `module.name`, in the `hooks` of a bundled course."""
        module, _, name = self.table.text(key).rpartition(".")
        return getattr(import_module(f"{self.folder.hooks}.{module}"), name)

    def optional_hook(self, key: str) -> Any:
        return self.hook(key) if key in self.table else None

    def one_for_each(self, key: str, count: int) -> tuple[str, ...]:
        """What a pupils' copy expects of each seen river or case. Other files have none."""
        texts = self.table.exact_texts(key)
        if texts and len(texts) != count:
            raise self.table.error(key, Message("course_file.one_for_each", count=count))
        return texts
