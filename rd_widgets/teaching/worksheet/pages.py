"""The two HTML files: the pupils' pages and the key."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from markupsafe import Markup

from rd_widgets.common.markup import html, tag
from rd_widgets.common.text import Message, Wording, quoted
from rd_widgets.learning.courses.briefs import markdown_html
from rd_widgets.learning.courses.crossings import CardPuzzle
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.puzzles.solver import NotKnownError
from rd_widgets.puzzles.solver.limits import TIME_LIMIT, Limit
from rd_widgets.puzzles.solver.solving import shortest
from rd_widgets.rules.cards import Program
from rd_widgets.teaching.worksheet.choosing import SheetItem
from rd_widgets.teaching.worksheet.exercises import exercise_answer, exercise_section
from rd_widgets.teaching.worksheet.puzzles import puzzle_answer, puzzle_page

Tell = Callable[[Message], object]

_FIRST_WORD_AFTER, _WORD_EVERY = 2, 10  # seconds


def worksheet(items: Sequence[SheetItem]) -> str:
    """A puzzle has a page of its own. Other exercises share theirs, under a line for a name."""
    parts, has_name_line = [], False
    for heading, item in _headed(items):
        if isinstance(item, Puzzle):
            parts.append(puzzle_page(heading, item))
        elif isinstance(card_puzzle := item.exercise, CardPuzzle):
            puzzle, starter = card_puzzle.river(), card_puzzle.starter
            brief = markdown_html(card_puzzle.brief, item.course.folder)
            start = starter and html(tag("p", Message("worksheet.start_from")), tag("pre", starter))
            puzzle = replace(puzzle, brief="") if brief else puzzle
            parts.append(puzzle_page(heading, puzzle, brief, start))
        else:
            name = tag("span", Message("worksheet.name"), css="name")
            parts += [] if has_name_line else [tag("header", name, tag("h1", item.course.title))]
            parts.append(exercise_section(heading, *item))
        has_name_line = _puzzle_of(item) is None
    return _document(Message("worksheet.title"), parts)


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
        if puzzle := _puzzle_of(item):
            verdict, program = _solved(puzzle, _TellingLimit(time_limit, heading, waiting))
            answer = puzzle_answer(heading, puzzle, verdict, program)
            fault = None if program else verdict
        elif not isinstance(item, Puzzle):
            answer, fault = exercise_answer(heading, item.exercise)
        answers.append(answer)
        if fault:
            lacking(Message("worksheet.note", heading=heading, note=fault))
    top = tag("h1", Message("worksheet.key_heading")), tag("p", Message("worksheet.key_advice"))
    return _document(Message("worksheet.key_title"), [tag("div", *top, *answers, css="key")])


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


def _solved(puzzle: Puzzle, limit: Limit) -> tuple[Wording, Program]:
    try:
        solution = shortest(puzzle, limit=limit)
    except NotKnownError as error:
        return error.reason, Program()
    if solution is None:
        return Message("worksheet.no_answer"), Program()
    return Message("worksheet.answer", par=solution.par), solution.program


def _headed(items: Sequence[SheetItem]) -> Iterator[tuple[str, SheetItem]]:
    for number, item in enumerate(items, 1):
        yield f"{number}. {(item if isinstance(item, Puzzle) else item.exercise).title}", item


def _puzzle_of(item: SheetItem) -> Puzzle | None:
    if isinstance(item, Puzzle):
        return item
    return item.exercise.river() if isinstance(item.exercise, CardPuzzle) else None


def _document(title: Message, parts: Iterable[Markup]) -> str:
    style = Markup(Path(__file__).with_name("worksheet.css").read_text(encoding="utf-8"))
    head = html(Markup('<meta charset="utf-8">'), tag("title", title), tag("style", style))
    return f'<!doctype html><html lang="en">{tag("head", head)}{tag("body", *parts)}</html>'
