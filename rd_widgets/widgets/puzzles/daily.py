"""What the daily puzzles add to the widgets: their tiles, the streak, and a result to share."""

import datetime
from collections.abc import Callable
from functools import partial

import ipywidgets as widgets
from markupsafe import Markup

from rd_widgets.common.markup import tag
from rd_widgets.common.text import Message, say
from rd_widgets.learning.work.record import Progress, PuzzleWork, Work
from rd_widgets.puzzles.days import last_days, level_of, name_of, streak
from rd_widgets.puzzles.difficulty import HARDEST
from rd_widgets.puzzles.stars import star_text
from rd_widgets.widgets.base.controls import Controls, set_classes, show
from rd_widgets.widgets.puzzles.status import difficulty_marks, tile_state

_DAYS_SHOWN = 7


def streak_of(progress: Progress) -> Message | None:
    """None if there is no streak."""
    days = streak({work.name for work in progress.puzzles.values() if work.solution})
    return Message("daily.streak", days=days) if days else None


class DailyTiles:
    """Today and the days before it. They show no board, so no puzzle is made until it is opened."""

    def __init__(self, controls: Controls, play: Callable[[datetime.date], object]) -> None:
        self._controls, self._play = controls, play
        self._tiles: dict[datetime.date, widgets.Box] = {}

    def tiles(self, progress: Progress) -> list[widgets.Box]:
        stars = {work.name: work.stars for work in progress.puzzles.values()}
        days = last_days(_DAYS_SHOWN)
        for day in days:
            if day not in self._tiles:
                page = partial(_calendar_page, day)
                button = self._controls.button("", partial(self._play, day))
                self._tiles[day] = self._controls.box(self._controls.html(page), button)
            title = Message("daily.today" if day == days[0] else f"daily.weekday_{day.weekday()}")
            _, button = self._tiles[day].children
            button.description = say(
                "picker.tile", title=title, state=tile_state(stars.get(name_of(day)))
            )
            set_classes(self._tiles[day], "rd-tile", today=day == days[0])
        return [self._tiles[day] for day in days]


def _calendar_page(day: datetime.date) -> Markup:
    return tag("div", tag("b", day.day), difficulty_marks(level_of(day)), css="rd-day")


class DailyResult:
    """Words to copy once the puzzle is solved. They name no card and no place."""

    def __init__(self, controls: Controls, day: datetime.date) -> None:
        self._day = day
        self._text = controls.text(Message("daily.share"), rows=3)
        self.widget = controls.box(controls.copyable(self._text), css="rd-column rd-daily-result")

    def show(self, progress: Progress, work: Work, *, is_solved: bool) -> None:
        show(self.widget, is_solved)
        best = work.puzzle or PuzzleWork()
        self._text.value = say(
            "daily.result",
            day=self._day.isoformat(),
            stars=star_text(best.stars),
            level=Message("puzzle.difficulty", level=level_of(self._day), hardest=HARDEST),
            hints=best.hints,
            streak=streak_of(progress),
        )
