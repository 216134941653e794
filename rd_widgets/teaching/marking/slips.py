"""The page that one pupil gets back. It names nobody else, and gives no answer away."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from markupsafe import Markup

from rd_widgets.common.text import Message, say
from rd_widgets.common.text.translating import translated
from rd_widgets.execution.sources import code_lines
from rd_widgets.learning.console.cases import ConsoleLine
from rd_widgets.learning.exercises.exercise import Exercise
from rd_widgets.rules.names import fold
from rd_widgets.teaching.marking.marks import ClassMarks, Mark, Row
from rd_widgets.teaching.marking.names import in_reading_order, words
from rd_widgets.teaching.marking.page_signs import SLIP_GENERATOR
from rd_widgets.teaching.marking.pages import template
from rd_widgets.teaching.marking.tasks import Task, TaskKind

_MOST_HINTS = 2
_MOST_PASSES_WITH_CODE = 24  # a whole course would fill many pages
_SHORTEST_NAME = 3  # letters: "A", "If" and "To" start sentences
_COMMENT = re.compile("#.*")
_WORD = re.compile(r"[^\W\d_]+")
_PIECE = re.compile(r"[^\W_]+")
_IN_A_NAME = re.compile(r"(?:[ _.,'-]|[^\w\x00-\x7f])*+[^\W_]")  # between two of its pieces
_BEFORE_A_SENTENCE = re.compile(r"(?:^#*|[.!?]\s)\s*", re.MULTILINE)
_FOLLOWS_NO_NAME = re.compile(r" (?:the|an?|each|every|this|that|it|its|my|I|we|you|be|of)\b")
_SUFFIX = re.compile(r" (#\d+|\(.*\))$")


class SlipItem(NamedTuple):
    task: Task
    mark: Mark
    is_extra: bool
    answer: str  # these two without other pupils' names
    reason: str
    screens: Sequence[Sequence[ConsoleLine]] = ()

    @property
    def advice(self) -> Message | None:
        return Message(f"slip.advice_{self.mark.cause.concept}") if self.mark.cause else None

    @property
    def hints(self) -> list[str]:
        """The first few. The last of several usually spells the answer out."""
        exercise = self.task.exercise
        early = exercise.hints[:-1] or exercise.hints
        return [hint for hint in early[:_MOST_HINTS] if not _has_answer(hint, exercise)]


def slip_name(book: ClassMarks, at: int) -> str:
    return book.rows[at].own_name or say("slip.no_name", row=at + 1)


def slip_file(book: ClassMarks, file_name: str, name: str, pages: Iterable[Markup]) -> str:
    """A web page of slips. It holds its file's name, by which a copy is told from it."""
    return template("slip_file.html").render(
        generator=SLIP_GENERATOR,
        file_name=file_name,
        name=name,
        course=book.course.title,
        slips=pages,
    )


def rows_with_slips(book: ClassMarks) -> dict[int, Row]:
    """By their places among all the rows."""
    return {at: row for at, row in enumerate(book.rows) if row.gets_a_slip}


def slips(book: ClassMarks, day: date) -> Iterator[Markup]:
    """One for each of the `rows_with_slips`."""
    totals, rows = book.totals, rows_with_slips(book)
    names = _Names(row.own_name for row in book.rows)
    for at, row in rows.items():
        items = list(_items(book, row, names))
        done = [item for item in items if item.mark.passed is not None]
        judged = [i for i in done if i.task.is_run]
        passed = [item for item in judged if item.mark.passed]
        page = template("slip.html").render(
            name=slip_name(book, at),
            course=book.course,
            day=day.isoformat(),
            row=row,
            totals=[(t.kind, t.passes[at], t.set_counts[at]) for t in totals if t.set_counts[at]],
            done=done,
            failed=sorted((i for i in judged if not i.mark.passed), key=lambda i: i.is_extra),
            passed=passed,
            shows_passing_code=len(passed) <= _MOST_PASSES_WITH_CODE,
            written=[item for item in done if item.task.kind is TaskKind.WRITTEN],
            predictions=[item for item in done if item.task.kind is TaskKind.PREDICTION],
            not_done=[item for item in items if item.mark.passed is None and not item.is_extra],
        )
        yield Markup(page)


class _Names:
    """The names of a class, looked up word by word so that a big class costs no more per slip."""

    def __init__(self, names: Iterable[str]) -> None:
        in_order = (in_reading_order(_SUFFIX.sub("", name)) for name in names)
        # From either end. One word alone may as well be code, as `max` is.
        full = {way for n in in_order if len(n) > 1 for way in (n, (n[-1], *n[:-1]))}
        self._full = {"".join(_PIECE.findall(" ".join(name))): name for name in full}
        self._starts = {name[:end] for name in self._full for end in range(1, len(name) + 1)}
        self.parts = {word for name in full for word in name if len(word) >= _SHORTEST_NAME}

    def hidden(self, text: str, own: set[str]) -> str:
        """The text with `…` for each full name but the pupil's own."""
        pieces, kept, shown_to = list(_PIECE.finditer(text)), [], 0
        for at, piece in enumerate(pieces):
            if piece.start() >= shown_to and (end := self._end_of_name(pieces, at, own)):
                kept += [text[shown_to : piece.start()], "…"]
                shown_to = end
        return "".join([*kept, text[shown_to:]])

    def _end_of_name(self, pieces: Sequence[re.Match[str]], first: int, own: set[str]) -> int:
        letters, end = "", 0
        for at in range(first, len(pieces)):
            piece = pieces[at]
            letters += fold(piece[0])
            if letters in self._full and not set(self._full[letters]) <= own:
                end = piece.end()
            if letters not in self._starts or not _IN_A_NAME.match(piece.string, piece.end()):
                break
        return end


def _items(book: ClassMarks, row: Row, names: _Names) -> Iterator[SlipItem]:
    """Copied or shared work may have another pupil's name in it."""
    own = set(words(row.own_name))
    alone, required = names.parts - own, book.required_of(row)
    for at, (task, mark) in enumerate(zip(book.tasks, row.marks, strict=True)):
        answer = names.hidden(mark.answer, own)
        if task.exercise.kind == "written":
            answer = _without_names(answer, alone)
        else:
            answer = _with_nameless_comments(answer, alone)
        reason = names.hidden(translated(mark.pupils_reason), own)
        seen = () if mark.for_pupil else mark.screens  # or else the case may be an unseen one
        screens = [[e._replace(text=names.hidden(e.text, own)) for e in lines] for lines in seen]
        yield SlipItem(task, mark, at not in required, answer, reason, screens)


def _with_nameless_comments(code: str, names: set[str]) -> str:
    in_code = set(_WORD.findall(_COMMENT.sub("", code)))
    return _COMMENT.sub(lambda comment: _without_names(comment[0], names, in_code), code)


def _without_names(sentences: str, names: set[str], in_code: Collection[str] = ()) -> str:
    """One word is taken for a name only if it starts with a capital.

    Any word that begins a sentence does. So that one stays if the code has it in small letters, as
    it may have `max`, or if the next word shows it to be no name, as in "Mark the end".
    """
    openings = {found.end() for found in _BEFORE_A_SENTENCE.finditer(sentences)}

    def shown(word: re.Match[str]) -> str:
        is_common = word[0].lower() in in_code or _FOLLOWS_NO_NAME.match(sentences, word.end())
        is_name = word[0].istitle() and names & set(words(word[0]))
        return "…" if is_name and not (is_common and word.start() in openings) else word[0]

    return _WORD.sub(shown, sentences)


def _has_answer(hint: str, exercise: Exercise) -> bool:
    """Whether a hint has every line that the answer adds to the starter."""
    added = set(code_lines(exercise.answer or "")) - set(code_lines(exercise.starter))
    return bool(added) and all(line in hint for line in added)
