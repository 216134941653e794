"""What a class should be taught again: its mistakes by concept, and its failures by topic."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from rd_widgets.execution.concepts import Concept
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.teaching.marking.marks import ClassMarks

MarkPlace = tuple[int, int]  # a row and a column


class WeakConcept(NamedTuple):
    concept: Concept
    rows: Sequence[int]  # of those who made any of its mistakes
    mistakes: Sequence[tuple[Mistake, Sequence[MarkPlace]]]  # the commonest first


class WeakTopic(NamedTuple):
    """One of the words by which a course says what an exercise practises."""

    topic: str
    failed: int
    tried: int


def weak_concepts(book: ClassMarks) -> list[WeakConcept]:
    """First the one that most pupils have yet to learn."""
    made: dict[Concept, dict[Mistake, list[MarkPlace]]] = defaultdict(lambda: defaultdict(list))
    for at, row in enumerate(book.rows):
        for column, mark in enumerate(row.marks):
            if mark.passed is False and mark.cause:
                made[mark.cause.concept][mark.cause].append((at, column))
    found = [
        WeakConcept(
            concept,
            sorted({at for places in mistakes.values() for at, _ in places}),
            sorted(mistakes.items(), key=lambda each: -len(each[1])),
        )
        for concept, mistakes in made.items()
    ]
    return sorted(found, key=lambda each: (-len(each.rows), -len(each.mistakes[0][1])))


def weak_topics(book: ClassMarks) -> list[WeakTopic]:
    """A fall says little of its cause, but many falls in exercises on `if` do."""
    failed, tried = Counter[str](), Counter[str]()
    for row in book.rows:
        for task, mark in zip(book.tasks, row.marks, strict=True):
            if task.is_run and mark.passed is not None:
                tried.update(task.exercise.concepts)
                failed.update(() if mark.passed else task.exercise.concepts)
    return [WeakTopic(topic, count, tried[topic]) for topic, count in failed.most_common()]
