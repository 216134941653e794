"""A test's marks. The teacher's table, the spreadsheet and the pupil's page all read these."""

from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sql
from sqlalchemy.orm import Session

from rd_widgets.common.text import say
from rd_widgets.hosting.server.closed_tests.own_papers import source_of
from rd_widgets.hosting.server.closed_tests.running import is_work_on
from rd_widgets.hosting.server.closed_tests.sitting import Examinee, examinees_of
from rd_widgets.hosting.server.data.tables import ClosedTest, PupilAccount, StoredWork
from rd_widgets.teaching.marking import cells
from rd_widgets.teaching.marking.marks import Mark
from rd_widgets.teaching.marking.marks_page import OtherTotal
from rd_widgets.teaching.marking.spreadsheet import csv_file
from rd_widgets.teaching.marking.stored_marks import read_mark
from rd_widgets.teaching.marking.tasks import Task, TaskKind


class QuestionMark(NamedTuple):
    task: Task  # as its course has it, and not as any one paper does
    mark: Mark
    score: int | None  # the teacher's
    comment: str
    is_queued: bool

    @property
    def is_waiting(self) -> bool:
        """Whether marking has yet to see an answer that may change its mark."""
        return self.is_queued and self.score is None

    @property
    def is_unread(self) -> bool:
        """Only a teacher can say whether a written answer is right."""
        return self.task.kind is TaskKind.WRITTEN and bool(self.mark.passed) and self.score is None

    @property
    def point(self) -> int:
        return int(
            bool(self.mark.passed and not self.is_unread if self.score is None else self.score)
        )

    @property
    def is_blank(self) -> bool:
        return self.mark.passed is None and self.score is None

    @property
    def cell(self) -> str:
        """As in the markbook's spreadsheet."""
        if self.is_unread:
            return say("marking.cell_written")
        return "" if self.is_blank else str(self.point)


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
    columns = StoredWork.mark, StoredWork.score, StoredWork.comment, StoredWork.due_at
    query = sql.select(StoredWork.pupil_id, StoredWork.key, *columns)
    marked = {
        (pupil_id, key.partition("/")[2]): (read_mark(mark), score, comment, due_at is not None)
        for pupil_id, key, mark, score, comment, due_at in db.execute(
            query.where(is_theirs, is_work_on(test))
        )
    }
    blank = Mark(), None, "", False
    return [
        MarkedPaper(
            each, [QuestionMark(t, *marked.get((each.pupil.id, t.name), blank)) for t in tasks]
        )
        for each in examinees
    ]


def totals_of_tests(db: Session, class_id: str, pupils: Sequence[PupilAccount]) -> list[OtherTotal]:
    """For the markbook: each test that has been opened, with its resits after it."""
    query = sql.select(ClosedTest).filter_by(class_id=class_id).order_by(ClosedTest.made_at)
    tests = db.scalars(query.where(ClosedTest.opened_at.is_not(None))).all()
    places: dict[str | None, tuple[int, ...]] = {}
    for number, test in enumerate(tests):
        places[test.id] = (*places.get(test.resit_of, ()), number)
    return [_total_of(db, test, pupils) for test in sorted(tests, key=lambda each: places[each.id])]


def results_csv(db: Session, test: ClosedTest) -> bytes:
    """A pupil who did not sit it has no total."""
    tasks = questions_of(db, test)
    total = say("tests.column_total", count=len(tasks))
    titles = (say("tests.column_question", number=n, title=t.title) for n, t in enumerate(tasks, 1))
    rows = [[cells.PUPIL, cells.GROUP, total, *titles]]
    for paper in marked_papers(db, test):
        pupil, points = paper.examinee.pupil, str(paper.total) if paper.has_sat else ""
        rows.append([pupil.name, pupil.group, points, *(each.cell for each in paper.questions)])
    return csv_file(rows)


def _total_of(db: Session, test: ClosedTest, pupils: Sequence[PupilAccount]) -> OtherTotal:
    totals = {
        paper.examinee.pupil.id: say(
            "marks_page.fraction", passes=paper.total, count=len(paper.questions)
        )
        + " ✎" * any(each.is_unread for each in paper.questions)
        for paper in marked_papers(db, test)
        if paper.has_sat
    }
    title = test.title if test.resit_of else say("tests.in_markbook", title=test.title)
    return OtherTotal(title, f"../../tests/{test.id}", [totals.get(each.id, "") for each in pupils])
