"""The two HTML files: the pupils' pages and the key."""

import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from markupsafe import Markup

from rd_widgets.common.templates import Macros
from rd_widgets.common.text import Message, quoted
from rd_widgets.puzzles.solver.limits import TIME_LIMIT, Limit
from rd_widgets.teaching.worksheet.choosing import SheetItem

Tell = Callable[[Message], object]

_FIRST_WORD_AFTER, _WORD_EVERY = 2, 10  # seconds


_parts = Macros(__name__)


def worksheet(items: Sequence[SheetItem]) -> str:
    """Some exercises have a page of their own. Others share theirs, under a line for a name."""
    parts, has_name_line = [], False
    for heading, (exercise, course_title) in _headed(items):
        if not (exercise.fills_a_page or has_name_line):
            parts.append(_parts.header(course_title))
        parts.append(exercise.on_paper(heading))
        has_name_line = not exercise.fills_a_page
    return str(_parts.document(Message("worksheet.title"), _style(), parts))


def answer_key(
    items: Sequence[SheetItem],
    *,
    time_limit: float = TIME_LIMIT,
    waiting: Tell = lambda _: None,
    lacking: Tell = lambda _: None,
) -> str:
    """`waiting` is told of a slow search while it runs, and `lacking` of each missing answer."""
    answers = []
    for heading, item in _headed(items):
        answer, fault = item.exercise.in_key(heading, _TellingLimit(time_limit, heading, waiting))
        answers.append(answer)
        if fault:
            lacking(Message("worksheet.note", heading=heading, note=fault))
    return str(_parts.document(Message("worksheet.key_title"), _style(), [_parts.key(answers)]))


class _TellingLimit(Limit):
    """The solver checks its limit many times a second, so no thread is needed to show progress."""

    def __init__(self, seconds: float, heading: str, tell: Tell) -> None:
        super().__init__(seconds)
        self._heading, self._tell = heading, tell
        self._began, self._next_word = time.monotonic(), _FIRST_WORD_AFTER

    def check(self) -> None:
        super().check()
        if (seconds := int(time.monotonic() - self._began)) >= self._next_word:
            self._next_word = seconds + _WORD_EVERY
            title = quoted(self._heading)
            self._tell(Message("worksheet.still_solving", title=title, seconds=seconds))


def _headed(items: Sequence[SheetItem]) -> Iterator[tuple[str, SheetItem]]:
    for number, item in enumerate(items, 1):
        yield f"{number}. {item.exercise.title}", item


def _style() -> Markup:
    return Markup(Path(__file__).with_name("worksheet.css").read_text(encoding="utf-8"))
