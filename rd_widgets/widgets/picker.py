"""The picker: every puzzle by chapter, with the stars won so far."""

import random
from functools import partial
from pathlib import Path

import ipywidgets as widgets
from markupsafe import Markup

from rd_widgets.drawing.markup import tag
from rd_widgets.drawing.svg import position_svg
from rd_widgets.errors import PuzzleError, RiverError
from rd_widgets.progress.store import Store
from rd_widgets.puzzle.catalogue import Chapter, load_puzzle
from rd_widgets.puzzle.model import Puzzle
from rd_widgets.puzzle.runs import Result
from rd_widgets.puzzle.stars import MOST_STARS, star_text
from rd_widgets.rules.cards import Program
from rd_widgets.text import Message, say
from rd_widgets.widgets.background import BackgroundTask
from rd_widgets.widgets.controls import set_classes, show, write
from rd_widgets.widgets.panel import Panel
from rd_widgets.widgets.parts.focus import CARD
from rd_widgets.widgets.parts.owner_line import OwnerLine
from rd_widgets.widgets.parts.work import WorkView
from rd_widgets.widgets.puzzle import PuzzlePanel


class PickerPanel(Panel):
    """Chooses a puzzle and plays it in place. `program` and `result` are the open puzzle's."""

    def __init__(self, chapters: list[Chapter], store: Store, rng: random.Random) -> None:
        super().__init__()
        self._chapters, self._store, self._rng = chapters, store, rng
        self._paths = [path for chapter in chapters for path in chapter.paths]
        self._puzzles = {path: _try_to_load(path) for path in self._paths}
        self._chapter = chapters[0]
        self._path = self._paths[0]
        self._open: PuzzlePanel | None = None
        self._background = BackgroundTask(self, lambda: (self._open, store.handovers))
        controls = self.controls
        self._heading = controls.html(css="rd-heading")
        self._tabs = [controls.button("", partial(self._open_chapter, each)) for each in chapters]
        self._introduction = controls.html()
        self._tiles: dict[Path, widgets.Box] = {}
        self._grid = controls.box(css="rd-tiles")
        owner = OwnerLine(self, store, self._heading)
        self._menu = controls.box(
            *(owner.widget, controls.box(*self._tabs, css="rd-row rd-tabs"), self._introduction),
            *(self._grid, WorkView(self, store).widget),
            css="rd-column",
        )
        self._another = controls.button("", self._ask_for_another)
        self._bar = controls.box(
            controls.button(Message("picker.all_puzzles"), lambda: self._play(None)),
            controls.button(Message("picker.next"), self._play_next),
            self._another,
        )
        self._stage = controls.box(css="rd-column")
        self.listen(store.changes, lambda: not self._open)
        self.lay_out(self._bar, self.prompt, self._menu, self._stage)

    @property
    def program(self) -> Program:
        return self._playing().program

    @program.setter
    def program(self, written: object) -> None:
        self._playing().program = written

    @property
    def result(self) -> Result:
        return self._playing().result

    @result.setter
    def result(self, result: Result) -> None:
        self._playing().result = result

    def picture(self) -> str | None:
        first = self._puzzles[self._paths[0]]
        return first._repr_svg_() if first else None

    def refresh(self) -> None:
        self.show_prompt()
        show(self.prompt, self.error)
        show(self._bar, self._open)
        show(self._menu, not self._open)
        self._another.description = say(
            "picker.making_one" if self._background.is_running else "picker.another"
        )
        if not self._open:
            self._show_menu()

    def close(self) -> None:
        if getattr(self, "_open", None):
            self._play(None)
        super().close()

    def _show_menu(self) -> None:
        work = self._store.progress.puzzles
        stars = {
            path: min(MOST_STARS, work[puzzle.fingerprint].stars)
            for path, puzzle in self._puzzles.items()
            if puzzle and puzzle.fingerprint in work
        }
        solved = [path for path, won in stars.items() if won]
        write(
            self._heading,
            tag("span", Message("picker.title"), css="rd-title"),
            Message(
                "picker.score",
                solved=len(solved),
                count=len(self._paths),
                stars=sum(stars.values()),
            ),
        )
        for chapter, tab in zip(self._chapters, self._tabs, strict=True):
            done = sum(path in solved for path in chapter.paths)
            tab.description = f"{chapter.title} {done}/{len(chapter.paths)}"
            set_classes(tab, "rd-tab", open=chapter == self._chapter)
        write(self._introduction, self._chapter.introduction)
        self._grid.children = [self._tile(path, stars.get(path)) for path in self._chapter.paths]

    def _tile(self, path: Path, stars: int | None) -> widgets.Box:
        puzzle = self._puzzles[path]
        if path not in self._tiles:
            picture = (
                Markup(position_svg(puzzle.position, width=160))
                if puzzle
                else Message("picker.unreadable")
            )
            button = self.controls.button("", partial(self._play_file, path))
            self._tiles[path] = self.controls.box(
                self.controls.html(picture), button, css="rd-tile"
            )
        state = say("picker.begun") if stars == 0 else star_text(stars or 0)
        _, button = self._tiles[path].children
        button.description = f"{puzzle.title if puzzle else path.name}\n{state}"
        return self._tiles[path]

    def _open_chapter(self, chapter: Chapter) -> None:
        self._chapter = chapter

    def _play_file(self, path: Path) -> None:
        self._path = path
        self._chapter = next(chapter for chapter in self._chapters if path in chapter.paths)
        self._play(load_puzzle(path))

    def _play_next(self) -> None:
        later = self._paths[self._paths.index(self._path) + 1 :]
        if later:
            self._play_file(later[0])
        else:
            self._play(None)

    def _play(self, puzzle: Puzzle | None) -> None:
        self._background.cancel()
        self._store.reload()
        old, self._open = self._open, PuzzlePanel(puzzle, self._store) if puzzle else None
        self._stage.children = [self._open] if self._open else []
        self.guide_focus(CARD if puzzle else ".rd-tile button")
        if old:
            old.close()

    def _ask_for_another(self) -> None:
        from rd_widgets.solver import another_like

        model, seed = self._playing().puzzle, self._rng.randrange(10**6)
        self._background.start(lambda stop: another_like(model, seed, stop=stop), self._play)

    def _playing(self) -> PuzzlePanel:
        if self._open is None:
            raise RiverError(Message("picker.none_open"))
        return self._open


def _try_to_load(path: Path) -> Puzzle | None:
    """One broken file must not hide the rest. Clicking its tile says what is wrong with it."""
    try:
        return load_puzzle(path)
    except PuzzleError:
        return None
