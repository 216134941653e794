"""A test's marks. The teacher's table, the spreadsheet and the pupil's page all read these."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sql
from sqlalchemy.orm import Session

from rd_widgets.common.text import say
from rd_widgets.hosting.server.closed_tests.own_papers import source_of
from rd_widgets.hosting.server.closed_tests.running import is_work_on
from rd_widgets.hosting.server.closed_tests.sitting import Examinee, examinees_of
from rd_widgets.hosting.server.data.tables import ClosedTest, StoredWork
from rd_widgets.teaching.marking import cells
from rd_widgets.teaching.marking.marks import Mark
from rd_widgets.teaching.marking.spreadsheet import csv_file
from rd_widgets.teaching.marking.stored_marks import read_mark
from rd_widgets.teaching.marking.tasks import Task, TaskKind


class QuestionMark(NamedTuple):
    task: Task  # as its course has it, and not as any one paper does
    mark: Mark
    score: int | None  # the teacher's
    comment: str

    @property
    def is_unread(self) -> bool:
        """Only a teacher can say whether a written answer is right."""
        return self.task.kind is TaskKind.WRITTEN and bool(self.mark.passed) and self.score is None

    @property
    def point(self) -> int:
        return int(
            bool(self.mark.passed and not self.is_unread if self.score is None else self.score)
        )


class MarkedPaper(NamedTuple):
    examinee: Examinee
    questions: Sequence[QuestionMark]

    @property
    def has_sat(self) -> bool:
        return bool(self.examinee.desk.begun_at) or any(
            q.point or q.mark.answer for q in self.questions
        )

    @property
    def total(self) -> int:
        return sum(each.point for each in self.questions)


def questions_of(db: Session, test: ClosedTest) -> list[Task]:
    tasks = source_of(db, test).by_name
    return [tasks[name] for name in test.names if name in tasks]


def marked_papers(
    db: Session, test: ClosedTest, examinees: Sequence[Examinee] | None = None
) -> list[MarkedPaper]:
    """Of these examinees, or else of all."""
    examinees, tasks = examinees or examinees_of(db, test), questions_of(db, test)
    is_theirs = StoredWork.pupil_id.in_([each.pupil.id for each in examinees])
    rows: dict[str, dict[str, StoredWork]] = defaultdict(dict)
    for row in db.scalars(sql.select(StoredWork).where(is_theirs, is_work_on(test))):
        rows[row.pupil_id][row.key.partition("/")[2]] = row
    return [
        MarkedPaper(each, [_marked(task, rows[each.pupil.id].get(task.name)) for task in tasks])
        for each in examinees
    ]


def results_csv(db: Session, test: ClosedTest) -> bytes:
    """The cells of a pupil who did not sit it are empty."""
    tasks = questions_of(db, test)
    total = say("tests.column_total", count=len(tasks))
    rows = [[cells.PUPIL, cells.GROUP, total, *(task.name for task in tasks)]]
    for paper in marked_papers(db, test):
        pupil, points = paper.examinee.pupil, [paper.total, *(q.point for q in paper.questions)]
        rows.append([pupil.name, pupil.group, *(str(n) if paper.has_sat else "" for n in points)])
    return csv_file(rows)


def _marked(task: Task, row: StoredWork | None) -> QuestionMark:
    if row is None:
        return QuestionMark(task, Mark(), None, "")
    return QuestionMark(task, read_mark(row.mark), row.score, row.comment)
