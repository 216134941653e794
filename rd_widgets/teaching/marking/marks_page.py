"""The marks as one web page."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cache
from itertools import groupby
from typing import NamedTuple

from rd_widgets.common.text import Wording, say
from rd_widgets.common.text.languages import ENGLISH, speaking
from rd_widgets.puzzles.stars import star_text
from rd_widgets.teaching.marking.marks import ClassMarks, Mark, Row, Total
from rd_widgets.teaching.marking.page_signs import MARKS_PAGE_GENERATOR
from rd_widgets.teaching.marking.pages import template
from rd_widgets.teaching.marking.tasks import Task, TaskKind
from rd_widgets.teaching.marking.weak_points import MarkPlace, weak_concepts, weak_topics

_WIDEST_GRID = 26  # tasks. With more, each section gets a grid of its own.
_MOST_PICTURES = 300  # shared among the tasks, so that a whole course still opens quickly


class AlikeAnswers(NamedTuple):
    """Answers to one task that ended in the same way, and so share a card."""

    anchor: str
    mark: Mark
    answers: Sequence[tuple[Mark, Sequence[str]]]  # each different one, and whose it is

    @property
    def names(self) -> list[str]:
        return [name for _, names in self.answers for name in names]


class Section(NamedTuple):
    """A lesson or a chapter."""

    anchor: str
    title: Wording
    columns: Sequence[int]
    scores: Sequence[tuple[int, int]]  # for each row: how many it passed, of those required


class OtherTotal(NamedTuple):
    """A column beside the totals, for marks that are kept elsewhere."""

    title: str
    link: str
    cells: Sequence[str]  # for each row


class GridCell(NamedTuple):
    look: str
    sign: str
    tip: str


@speaking(ENGLISH)
def to_html(
    book: ClassMarks,
    *,
    whole: bool,
    with_answers: bool = True,
    prefix: str = "",
    other_totals: Sequence[OtherTotal] = (),
) -> str:
    """A `whole` document, or else a part for another page. Its ids start with `prefix`."""
    columns = range(len(book.tasks))
    outcomes = [_outcomes(book, column, prefix) if with_answers else [] for column in columns]
    runs = groupby(columns, key=lambda column: book.tasks[column].section)
    required = list(map(book.required_of, book.rows))
    sections = [
        _section(book, required, f"{prefix}part-{number}", title, list(columns))
        for number, (title, columns) in enumerate(runs, 1)
    ]
    return template("marks_page.html").render(
        generator=MARKS_PAGE_GENERATOR,
        book=book,
        whole=whole,
        with_answers=with_answers,
        totals=(totals := book.totals),
        other_totals=other_totals,
        sections=sections,
        cells=[list(map(_cell, book.tasks, row.marks)) for row in book.rows],
        pass_counts=[_pass_count(book, column) for column in columns],
        has_unset=not all(mark.is_set for row in book.rows for mark in row.marks),
        is_long=len(book.tasks) > _WIDEST_GRID and len(sections) > 1,
        outcomes=outcomes,
        most_pictures=max(2, _MOST_PICTURES // max(1, len(book.tasks))),
        links={
            (name, column): outcome.anchor
            for column, found in enumerate(outcomes)
            for outcome in found
            for name in outcome.names
        },
        shares=_shares(book, totals),
        concepts=weak_concepts(book),
        topics=weak_topics(book),
        by_column=_by_column,
        cache=cache,
    )


def _shares(book: ClassMarks, totals: Sequence[Total]) -> Iterator[tuple[TaskKind, int]]:
    """The per cent passed of what the class was set. Unmatched work was set to nobody."""
    pupils = [at for at, row in enumerate(book.rows) if not row.is_unmatched]
    for total in totals:
        if out_of := sum(total.set_counts[at] for at in pupils):
            yield total.kind, round(100 * sum(total.passes[at] for at in pupils) / out_of)


def _cell(task: Task, mark: Mark) -> GridCell:
    if mark.passed is None:
        look, sign = "none", "–" if mark.is_set else ""
    elif not mark.passed:
        look, sign = ("guess", "○") if task.kind is TaskKind.PREDICTION else ("fail", "✗")
    elif task.kind is TaskKind.WRITTEN and not mark.is_changed:
        look, sign = "written", "✎"
    else:
        look, sign = "pass", star_text(mark.stars) if task.kind is TaskKind.PUZZLE else "✓"
    if mark.passed and mark.help:
        sign += say("marks_page.helped")
    tips = [mark.effort]
    if not mark.passed:
        id = "marks_page.not_started" if mark.is_set else "marks_page.not_set"
        tips.insert(0, mark.reason or say(id))
    look, sign = look + " unset" * (not mark.is_set), sign + "*" * mark.is_changed
    return GridCell(look, sign, "\n".join(filter(None, tips)))


def _pass_count(book: ClassMarks, column: int) -> tuple[int, int]:
    """How many pupils passed a task, and were set it."""
    marks = (row.marks[column] for row in book.rows if not row.is_unmatched)
    passes = [bool(mark.passed) for mark in marks if mark.is_set]
    return sum(passes), len(passes)


def _outcomes(book: ClassMarks, column: int, prefix: str) -> list[AlikeAnswers]:
    """The commonest failure first, and the passes last."""
    is_prediction = book.tasks[column].kind is TaskKind.PREDICTION
    alike: dict[object, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for row in book.rows:
        mark = row.marks[column]
        if mark.passed is False:
            ending = mark.mistake, mark.reason, mark.position, mark.arrow
            alike[ending][mark.answer].append(row)
        elif mark.passed and not is_prediction:
            alike[True][mark.answer].append(row)
    found = []
    for number, answers in enumerate(alike.values(), 1):
        shared = sorted(answers.values(), key=len, reverse=True)
        named = [(rows[0].marks[column], [row.name for row in rows]) for rows in shared]
        found.append(AlikeAnswers(f"{prefix}run-{column + 1}-{number}", named[0][0], named))
    return sorted(found, key=lambda each: (each.mark.passed, -len(each.names)))


def _section(
    book: ClassMarks,
    required: Sequence[Set[int]],
    anchor: str,
    title: Wording,
    columns: Sequence[int],
) -> Section:
    judged = [at for at in columns if book.tasks[at].is_run]
    counted = [
        [row.marks[at] for at in judged if at in own]
        for row, own in zip(book.rows, required, strict=True)
    ]
    scores = [(sum(bool(mark.passed) for mark in marks), len(marks)) for marks in counted]
    return Section(anchor, title, columns, scores)


def _by_column(places: Iterable[MarkPlace]) -> list[MarkPlace]:
    """One place in each column, starting with the column that has most."""
    places = list(places)
    first = {column: row for row, column in reversed(places)}
    counts = Counter(column for _, column in places)
    return [(first[column], column) for column, _ in counts.most_common()]
