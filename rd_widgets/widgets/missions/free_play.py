"""Free play: code with no goal, on any river. Each run goes on from where the last one ended."""

import os
from random import Random

from rd_widgets.execution.asking import seeded
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.exercises.kinds.mission import Mission
from rd_widgets.learning.missions import pictures
from rd_widgets.learning.missions.compass import river_of
from rd_widgets.learning.missions.recipes import Between, Recipe, RiverShape
from rd_widgets.learning.missions.river import MissionRiver
from rd_widgets.learning.missions.session import MissionSession
from rd_widgets.learning.missions.trace import Trace
from rd_widgets.puzzles.catalogue import PuzzleSource, load_puzzle
from rd_widgets.puzzles.sharing import SHARE_CODE
from rd_widgets.screens.console_runs import with_reply

_RECIPES = (
    Recipe("open", gaps=Between(5, 7), open=Between(2, 3)),
    Recipe("bare", gaps=Between(5, 6), open=Between(3, 4), bare=Between(1, 2)),
    Recipe("rivals", gaps=Between(7, 8), rivals=Between(1, 2)),
    Recipe("bends", RiverShape.BENDS, gaps=Between(5, 7)),
    Recipe("maze", RiverShape.MAZE),
)


def sample_rivers() -> list[MissionRiver]:
    """One new river of each sort."""
    return [recipe.unseen(Random().randrange(10**9)) for recipe in _RECIPES]


def find_river(source: PuzzleSource, course: Course) -> MissionRiver:
    """From a picture, a mission's name or title, or a puzzle's source. Raises `RiverError`."""
    if isinstance(source, str) and not os.path.lexists(source):
        wanted = source.strip().casefold()
        for each in course.exercises.values():
            if isinstance(each, Mission) and wanted in (
                each.name.casefold(),
                each.title.casefold(),
            ):
                return each.rivers[0]
        if pictures.is_picture(source) and not SHARE_CODE.recognises(source):
            return pictures.build_river(pictures.read_picture(source), pictures.RiverSetup())
    return river_of(load_puzzle(source))


class FreePlay:
    def __init__(self, river: MissionRiver) -> None:
        self.start_on(river)

    def start_on(self, river: MissionRiver) -> None:
        self._session = MissionSession(river)
        self.trace: Trace = self._session.now()
        self.has_run = False

    @property
    def question(self) -> str | None:
        """That waits for a reply."""
        return self._session.question

    def run(self, text: str) -> None:
        self.text_run, self._seed = text, Random().getrandbits(32)
        self._run_with(())

    def reply(self, text: str) -> None:
        """The run is made again from its start, with the same random numbers."""
        self._run_with(with_reply(self._replies, text))

    def _run_with(self, replies: tuple[str, ...]) -> None:
        self._replies: tuple[str, ...] = replies
        with seeded(self._seed):
            self.trace, self.has_run = self._session.run(self.text_run, replies), True
