"""An exercise's rivers as small pictures, and the film of the one that is open."""

import itertools
import math
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Literal

from markupsafe import Markup

from rd_widgets.common.markup import css_classes, html, tag
from rd_widgets.common.text import Message
from rd_widgets.execution.code_errors import CodeError
from rd_widgets.learning.courses.missions import Mission
from rd_widgets.learning.missions.river import MissionRiver
from rd_widgets.learning.missions.trace import Trace
from rd_widgets.widgets.checks.thumbnails import tick
from rd_widgets.widgets.missions.elements import button, element
from rd_widgets.widgets.missions.film import Film, film_of, is_line, still_trace, thumbnail

Beginning = Literal["play", "step", "end"]

_serials = itertools.count()  # so that running the same program again plays it again


class RiverFilms:
    """Without `shows_board`, a film has only the lines, the variables and what is printed."""

    def __init__(
        self, rivers: Sequence[MissionRiver], offered: Collection[str], *, shows_board: bool = True
    ) -> None:
        self.rivers, self._offered, self._shows_board = rivers, offered, shows_board
        self._new_river: list[MissionRiver] = []  # on which a program failed that passed the others
        self.current = 0
        self.clear()

    @property
    def thumbnails(self) -> list[str]:
        pictures = [*self._own_thumbnails, *map(thumbnail, self._new_river)]
        return pictures if len(pictures) > 1 else []

    @cached_property
    def _own_thumbnails(self) -> list[str]:
        return [thumbnail(river) for river in self.rivers]

    @property
    def trace(self) -> Trace | None:
        """The run on the open river, if it was tried."""
        return self._traces[self.current] if self.current < len(self._traces) else None

    def clear(self) -> None:
        """Show the rivers as they are before a run."""
        self._traces: Sequence[Trace] = ()
        self._source: str | None = None
        self._new_river = []
        self.open(self._own_current(), "end")

    def load(self, traces: Sequence[Trace], source: str, begin: Beginning = "play") -> None:
        """Show the runs of a program. The first that failed opens."""
        own, new = traces[: len(self.rivers)], traces[len(self.rivers) :]
        new = [trace for trace in new if trace.error][:1]
        self._traces, self._source = [*own, *new], source
        self._new_river = [trace.river for trace in new]
        failures = (index for index, trace in enumerate(self._traces) if trace.error)
        self.open(next(failures, self._own_current()), begin)

    def open(self, index: int, begin: Beginning = "play") -> None:
        self.current = index
        self.film = self.film_of(self.trace or still_trace(self.rivers[index]), self._source, begin)

    def film_of(self, trace: Trace, source: str | None, begin: Beginning) -> Film:
        """The film of any run on one of the rivers. `source` is the text whose lines it lights."""
        film = film_of(trace, self._offered)
        if not self._shows_board:
            film["river"] = ""
        film["fault"] = fault_of(trace.error)
        return film | {"source": source, "begin": begin, "serial": next(_serials)}

    def strip(self) -> Markup:
        """The rivers' buttons, and any switches that are on for the open river."""
        notice = [*self.rivers, *self._new_river][self.current].puzzle.rules.notice
        return html(self._buttons(), tag("div", notice, css="rd-what-if") if notice else None)

    def _buttons(self) -> Markup:
        """A button for each river, with a tick or a cross once it has been tried."""
        count = len(self.thumbnails)
        are_wide = count > 3 and all(map(is_line, self.rivers))
        columns = math.ceil(count / 2) if are_wide else count
        return (
            element(
                "div",
                *map(self._button, range(count)),
                css=css_classes("rd-river-grid", wide=are_wide),
                style=f"--rd-columns: {columns}",
            )
            if count
            else html()
        )

    def _own_current(self) -> int:
        return self.current if self.current < len(self.rivers) else 0

    def _button(self, index: int) -> Markup:
        trace = self._traces[index] if index < len(self._traces) else None
        state = "untried" if trace is None else "passed" if trace.passed else "failed"
        name = Message(f"screen.river_{state}", number=index + 1)
        return button(
            "river",
            tag("b", index + 1, trace and tag("i", tick(trace.passed))),
            element("span", data_thumbnail=index),
            value=index,
            css=css_classes("rd-river", passed=state == "passed", failed=state == "failed"),
            aria_label=name,
            title=name,
            aria_current=index == self.current,
        )


def mission_films(mission: Mission) -> RiverFilms:
    return RiverFilms(mission.rivers, mission.offered, shows_board=mission.has_board)


def fault_of(error: CodeError | None) -> dict[str, object] | None:
    """The line to mark, and the concept to write beside it."""
    if error is None or not error.lines:
        return None
    return {"line": error.lines[-1].number, "note": str(error.mistake.concept.label)}
