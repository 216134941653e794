"""The picker: every puzzle by chapter, with the stars won so far."""

import datetime
from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path
from random import Random
from typing import Literal

import ipywidgets as widgets
from markupsafe import Markup

from rd_widgets.common.errors import PuzzleError, RiverError
from rd_widgets.common.markup import html, tag
from rd_widgets.common.text import Message, did_you_mean, quoted, say, sentences
from rd_widgets.drawing.svg import position_svg
from rd_widgets.learning.work.record import Work
from rd_widgets.learning.work.store import Store
from rd_widgets.puzzles.catalogue import Chapter, load_puzzle
from rd_widgets.puzzles.days import day_of, today
from rd_widgets.puzzles.difficulty import known_difficulty
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.puzzles.reading import from_share_code
from rd_widgets.puzzles.runs import Result
from rd_widgets.puzzles.stars import MOST_STARS
from rd_widgets.rules.cards import Program
from rd_widgets.rules.switches import switch_label
from rd_widgets.widgets.base.background import BackgroundTask
from rd_widgets.widgets.base.controls import set_classes, show, write
from rd_widgets.widgets.base.event_loop import has_event_loop
from rd_widgets.widgets.base.panel import Panel
from rd_widgets.widgets.parts.focus import CARD
from rd_widgets.widgets.puzzles.daily import DailyTiles, streak_of
from rd_widgets.widgets.puzzles.panel import PuzzlePanel
from rd_widgets.widgets.puzzles.status import difficulty_marks, tile_state
from rd_widgets.widgets.puzzles.workspace import blank_work
from rd_widgets.widgets.work.bar import WorkBar

_Source = Path | Puzzle | datetime.date
_OtherTab = Literal["generated", "daily"]


class PickerPanel(Panel):
    """Chooses a puzzle and plays it in place. `program` and `result` are the open puzzle's.

    It opens at the puzzle where the player stopped, if it is to `resume` and there is one.
    Otherwise it opens at the puzzle whose name is `start`, or at its menu.
    """

    def __init__(
        self,
        chapters: list[Chapter],
        store: Store,
        start: str | None = None,
        *,
        resume: bool = False,
        has_daily: bool = False,
    ) -> None:
        self._chapters, self._store, self._has_daily = chapters, store, has_daily
        self._paths = [path for chapter in chapters for path in chapter.paths]
        self._puzzles = {path: _try_to_load(path) for path in self._paths}
        first = None if start is None else self._path_named(start)
        super().__init__()
        self.add_class("rd-picker")
        self._chapter: Chapter | _OtherTab = chapters[0]
        self._path = self._paths[0]  # of the latest file that was opened
        self._open: PuzzlePanel | None = None
        self._background = BackgroundTask(self, lambda: self._open)
        controls = self.controls
        self._heading = controls.html(css="rd-heading")
        self._tabs = [controls.button("", partial(self._open_chapter, each)) for each in chapters]
        self._generated_tab = controls.button("", partial(self._open_chapter, "generated"))
        self._daily_tab = controls.button(
            Message("daily.tab"), partial(self._open_chapter, "daily")
        )
        self._daily = DailyTiles(controls, self._play_day)
        daily = [self._daily_tab] if has_daily else []
        tabs = controls.box(*daily, *self._tabs, self._generated_tab, css="rd-row rd-tabs")
        self._introduction = controls.html()
        self._tiles: dict[Path | Puzzle, widgets.Box] = {}
        self._grid = controls.box(css="rd-tiles")
        work = WorkBar(self, store, self._heading).widget
        self._menu = controls.box(work, tabs, self._introduction, self._grid, css="rd-column")
        self._another = controls.button("", self._ask_for_another)
        self._next = controls.button(Message("picker.next"), self._play_next, css="rd-next")
        self._bar = controls.box(
            controls.button(Message("picker.all_puzzles"), lambda: self._play(None)),
            self._next,
            self._another,
            css="rd-row rd-tools",
        )
        self._stage = controls.box(css="rd-column rd-stage")
        self.listen(store.changes, lambda: not self._open)
        stopped_at = self._stopped_at()
        if stopped_at and resume:
            self._resume(stopped_at)
        elif first:
            self._play_source(first)
        elif stopped_at:
            self._chapter = self._chapter_of(stopped_at)
        self._awaits_work = resume and not stopped_at
        self.listen(store.changes, self._notice_work)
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
        shown = self._puzzles[self._path]
        return shown._repr_svg_() if shown else None

    def refresh(self) -> None:
        self.show_prompt()
        show(self.prompt, self.error)
        show(self._bar, self._open)
        show(self._next, self._chapter != "daily")
        show(self._menu, not self._open)
        is_making = self._background.is_running
        self._another.description = say("picker.making_one" if is_making else "picker.another")
        if not self._open:
            self._show_menu()

    def change_language(self) -> bool:
        self._tiles.clear()  # their pictures are described in words
        return super().change_language()

    def close(self) -> None:
        if getattr(self, "_open", None):
            self._play(None)
        super().close()

    def _path_named(self, name: str) -> Path:
        paths = {puzzle.name: path for path, puzzle in self._puzzles.items() if puzzle}
        if not isinstance(name, str) or name not in paths:
            advice = did_you_mean(str(name), paths)
            raise PuzzleError(Message("puzzle.not_found", source=quoted(name), advice=advice))
        return paths[name]

    def _stopped_at(self) -> _Source | None:
        """The file, the generated puzzle or the day with the latest work."""
        sources: dict[str, _Source] = {each.fingerprint: each for each in self._generated()}
        sources |= {puzzle.fingerprint: path for path, puzzle in self._puzzles.items() if puzzle}
        work = self._store.progress.work.values()
        days = {w.key: day for w in work if w.puzzle and (day := day_of(w.puzzle.name))}
        sources |= days if self._has_daily else {}
        latest = max((each for each in work if each.key in sources), key=_recency, default=None)
        return sources[latest.key] if latest else None

    def _resume(self, source: _Source) -> None:
        """An earlier day's puzzle leads to the list, which has today's and the streak."""
        if not isinstance(source, datetime.date):
            self._play_source(source)
        elif source == today():
            from rd_widgets.puzzles.solver.daily import daily_puzzle

            self._play_source(daily_puzzle(source))
        else:
            self._play(None)
            self._chapter = "daily"

    def _notice_work(self) -> bool:
        """The browser's copy of the work, or the class server's, comes after the widget."""
        if self._awaits_work and has_event_loop():
            self.spawn(self._resume_late())
        return False

    async def _resume_late(self) -> None:
        """Once the store has finished, and knows whether the work was done in this notebook."""
        if self.is_used or (self._open and self._open.is_used) or self._store.added_here.puzzles:
            self._awaits_work = False
        elif stopped_at := self._stopped_at():
            self.act(partial(self._resume, stopped_at))

    def _stars(self, puzzle: Puzzle | None) -> int | None:
        """None until it is begun."""
        work = self._store.progress.at(puzzle.fingerprint).puzzle if puzzle else None
        return min(MOST_STARS, work.stars) if work else None

    def _generated(self) -> list[Puzzle]:
        """What "Another like this" has made for this pupil, unfinished ones first."""
        saved = sorted(self._store.progress.puzzles.values(), key=lambda w: w.stars > 0)
        return [p for work in saved if work.share_code and (p := _try_to_unpack(work.share_code))]

    def _show_menu(self) -> None:
        won = [stars for puzzle in self._puzzles.values() if (stars := self._stars(puzzle))]
        write(
            self._heading,
            tag("span", Message("picker.title"), css="rd-title"),
            Message("picker.score", solved=len(won), count=len(self._paths), stars=sum(won)),
        )
        if not (generated := self._generated()) and self._chapter == "generated":
            self._chapter = self._chapters[0]
        for chapter, tab in zip(self._chapters, self._tabs, strict=True):
            puzzles = [self._puzzles[path] for path in chapter.paths]
            self._show_tab(tab, chapter.title, puzzles, is_open=chapter == self._chapter)
        title = say("picker.generated")
        self._show_tab(self._generated_tab, title, generated, is_open=self._chapter == "generated")
        set_classes(self._daily_tab, "rd-tab", "rd-daily-tab", open=self._chapter == "daily")
        if isinstance(self._chapter, Chapter):
            write(self._introduction, self._chapter.introduction)
            self._grid.children = [self._tile(path) for path in self._chapter.paths]
        elif self._chapter == "daily":
            progress, is_making = self._store.progress, self._background.is_running
            news = Message("picker.making_one") if is_making else streak_of(progress)
            write(self._introduction, sentences(Message("daily.introduction"), news))
            self._grid.children = self._daily.tiles(progress)
        else:
            write(self._introduction, Message("picker.generated_introduction"))
            self._grid.children = [self._tile(puzzle) for puzzle in generated]

    def _show_tab(
        self, tab: widgets.Button, title: str, puzzles: Sequence[Puzzle | None], *, is_open: bool
    ) -> None:
        done = sum(bool(self._stars(puzzle)) for puzzle in puzzles)
        tab.description = say("picker.tab", title=title, done=done, count=len(puzzles))
        set_classes(tab, "rd-tab", open=is_open, hidden=not puzzles)

    def _tile(self, source: Path | Puzzle) -> widgets.Box:
        """The tile of a file, or of a generated puzzle."""
        puzzle = self._puzzles[source] if isinstance(source, Path) else source
        play = partial(self._play_source, source)
        if source not in self._tiles:
            picture = partial(_tile_picture, puzzle) if puzzle else Message("picker.unreadable")
            self._tiles[source] = self.controls.box(
                self.controls.html(picture), self.controls.button("", play), css="rd-tile"
            )
        _, button = self._tiles[source].children
        title, state = puzzle.title if puzzle else source.name, tile_state(self._stars(puzzle))
        button.description = say("picker.tile", title=title, state=state)
        return self._tiles[source]

    def _open_chapter(self, chapter: Chapter | _OtherTab) -> None:
        self._chapter = chapter

    def _chapter_of(self, source: _Source) -> Chapter | _OtherTab:
        if isinstance(source, datetime.date):
            return "daily"
        if isinstance(source, Puzzle):
            return "daily" if day_of(source.name) else "generated"
        return next(chapter for chapter in self._chapters if source in chapter.paths)

    def _play_source(self, source: Path | Puzzle) -> None:
        self._chapter = self._chapter_of(source)
        if isinstance(source, Path):
            self._path = source
            self._play(load_puzzle(source))
        else:
            self._play(source, is_generated=True)

    def _play_day(self, day: datetime.date) -> None:
        from rd_widgets.puzzles.solver.daily import daily_puzzle

        self._background.start(lambda _: daily_puzzle(day), self._play_source)

    def _play_next(self) -> None:
        later = self._paths[self._paths.index(self._path) + 1 :]
        if later:
            self._play_source(later[0])
        else:
            self._play(None)

    def _play(self, puzzle: Puzzle | None, *, is_generated: bool = False) -> None:
        self._background.cancel()
        self._store.reload()
        new = PuzzlePanel(puzzle, self._store, is_generated=is_generated) if puzzle else None
        old, self._open = self._open, new
        self._stage.children = [self._open] if self._open else []
        self.guide_focus(CARD if puzzle else ".rd-tile button")
        if old:
            old.close()

    def _ask_for_another(self) -> None:
        from rd_widgets.puzzles.solver import another_like

        model, seed = self._playing().puzzle, Random().randrange(10**6)
        self._background.start(lambda stop: another_like(model, seed, stop=stop), self._play_new)

    def _play_new(self, puzzle: Puzzle) -> None:
        self._store.add(blank_work(puzzle, is_generated=True))
        self._play_source(puzzle)

    def _playing(self) -> PuzzlePanel:
        if self._open is None:
            raise RiverError(Message("picker.none_open"))
        return self._open


def _recency(work: Work) -> tuple[int, float]:
    """Attempts are numbered across all of a pupil's work. Older formats have only a time."""
    return work.last_number, max((attempt.at for attempt in work.attempts), default=0)


def _tile_picture(puzzle: Puzzle) -> Markup:
    """The board and its difficulty, above a line for each switch that is on."""
    board = Markup(position_svg(puzzle.position, width=160, tells_rules=False))
    lines = [tag("p", switch_label(*switch)) for switch in puzzle.rules.changed.items()]
    switches = tag("div", *lines, css="rd-what-if") if lines else None
    return html(board, difficulty_marks(known_difficulty(puzzle)), switches)


@lru_cache(maxsize=256)
def _try_to_unpack(share_code: str) -> Puzzle | None:
    try:
        return from_share_code(share_code)
    except RiverError:
        return None


def _try_to_load(path: Path) -> Puzzle | None:
    """One broken file must not hide the rest. Clicking its tile says what is wrong with it."""
    try:
        return load_puzzle(path)
    except PuzzleError:
        return None
