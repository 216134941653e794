"""A class's stored marks as the `Markbook` that `grade` gives, and what the teacher adds."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date

import sqlalchemy as sql
from sqlalchemy.orm import Session

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, Wording, quoted, say, suggestion
from rd_widgets.hosting.server.access import found
from rd_widgets.hosting.server.assignments import SetTasks, set_to_class
from rd_widgets.hosting.server.data.tables import PupilAccount, SchoolClass, StoredWork
from rd_widgets.hosting.server.subjects import Subject, subject_named, subjects_of
from rd_widgets.hosting.server.work import row_at
from rd_widgets.learning.courses.bundled import FIRST_COURSE
from rd_widgets.teaching.marking import cells
from rd_widgets.teaching.marking.markbook import Markbook
from rd_widgets.teaching.marking.marks import Change, ClassMarks, Edits, Mark, Row
from rd_widgets.teaching.marking.records import digest
from rd_widgets.teaching.marking.stored_marks import read_mark
from rd_widgets.teaching.marking.tasks import Task, TaskKind

# Loading these alone, and not as objects, takes a third of the time.
_COLUMNS = ("pupil_id", "key", "mark", "notes", "passed_at", "comment", "score", "scored_answer")


def markbook(
    db: Session,
    school_class: SchoolClass,
    pupils: Sequence[PupilAccount],
    subject: Subject,
    part: Sequence[Task] | None = None,
) -> Markbook:
    """Of a `part` of a course, or else of all that was set or tried."""
    query = sql.select(*(getattr(StoredWork, name) for name in _COLUMNS))
    query = query.where(StoredWork.pupil_id.in_([pupil.id for pupil in pupils]))
    stored: dict[str, dict[str, StoredWork]] = defaultdict(dict)
    for row in db.execute(query.where(StoredWork.key.in_(subject.by_key))):
        stored[row.pupil_id][row.key] = row  # type: ignore[assignment]
    set_tasks = [each for each in set_to_class(db, school_class.id) if each.subject is subject]
    tried = {key for rows in stored.values() for key in rows}
    tasks = part or _columns(subject, set_tasks, tried)
    rows = [_row(pupil, tasks, stored[pupil.id], set_tasks) for pupil in pupils]
    return Markbook(ClassMarks(school_class.title, subject.course, tasks, rows))


def chosen_part(
    db: Session, class_id: str, course: str, lesson: int | None = None, assignment: str = ""
) -> tuple[Subject, Sequence[Task] | None]:
    """With no `course`, it is the one that was last set. Raises `RiverError`."""
    if assignment:
        same = (each for each in set_to_class(db, class_id) if each.assignment.id == assignment)
        return found(next(same, None))[1:]
    course = course or next((each.name for each in subjects_in_use(db, class_id)), FIRST_COURSE)
    if not (subject := subject_named(db, class_id, course)):
        advice = suggestion(course, [each.name for each in subjects_of(db, class_id)])
        raise RiverError(Message("server.no_such_course", name=quoted(course), advice=advice))
    if lesson is None:
        return subject, None
    return subject, [subject.by_name[each.name] for each in subject.course.chosen([lesson])]


def subjects_in_use(db: Session, class_id: str) -> list[Subject]:
    """Those that were set, the latest first, and then any others that were tried."""
    keys = sql.select(StoredWork.key).join(PupilAccount).where(PupilAccount.class_id == class_id)
    tried = set(db.scalars(keys.distinct()))
    were_set = [each.subject for each in set_to_class(db, class_id)]
    were_tried = [each for each in subjects_of(db, class_id) if tried & each.by_key.keys()]
    return list({each.name: each for each in (*were_set, *were_tried)}.values())


def change_mark(db: Session, pupil: PupilAccount, task: Task, score: int | None) -> None:
    """None gives marking's own back."""
    if score is not None and score not in (scores := cells.scores(task)):
        raise RiverError(Message("server.bad_score", most=scores[-1]))
    row = changed_row(db, pupil, task)
    row.score, row.scored_answer = score, digest(read_mark(row.mark or "").answer)


def changed_row(db: Session, pupil: PupilAccount, task: Task) -> StoredWork:
    row = row_at(db, pupil, task.key)
    row.revision = pupil.revision = pupil.revision + 1
    return row


def _columns(subject: Subject, set_tasks: Sequence[SetTasks], tried: set[str]) -> list[Task]:
    """With nothing set, they are those of `grade`: each lesson that anybody has begun."""
    if set_tasks:
        wanted = tried | {task.key for each in set_tasks for task in each.tasks}
        return [task for task in subject.tasks if task.key in wanted]
    begun = {task.section for task in subject.tasks if task.key in tried}
    return [task for task in subject.tasks if task.section in begun or not begun]


def _row(
    pupil: PupilAccount,
    tasks: Sequence[Task],
    stored: Mapping[str, StoredWork],
    set_tasks: Sequence[SetTasks],
) -> Row:
    # The newest assignment's date is the one that counts, so it is put in last.
    theirs = [each for each in reversed(set_tasks) if each.is_for(pupil)]
    due = {task.key: each.assignment.due for each in theirs for task in each.tasks}
    given, marks, changes, comments = [], [], {}, [pupil.comment] if pupil.comment else []
    for task in tasks:
        row = stored.get(task.key)
        mark = read_mark(row.mark if row else "")
        given.append(
            mark := mark._replace(is_set=False) if set_tasks and task.key not in due else mark
        )
        if row and row.score is not None:
            cell = _cell_for(task, mark, row.score)
            changes[cells.task_heading(task)] = Change(cell, row.scored_answer)
            mark = cells.changed_mark(task, mark, cell) or mark
        marks.append(mark)
        if row and row.comment:
            comments.append(say("server.comment_on", title=task.title, comment=row.comment))
    return Row(
        pupil.name,
        marks,
        files=(),
        remarks=list(_remarks(pupil, tasks, given, stored, due)),
        given=given,
        own_name=pupil.name,
        group=pupil.group,
        evidence=frozenset(),
        is_missing=not any(row.mark for row in stored.values()),
        is_unmatched=False,
        is_stray=False,
        has_unread_files=False,
        edits=Edits("\n".join(comments), changes),
    )


def _cell_for(task: Task, given: Mark, score: int) -> str:
    stars = score if task.kind is TaskKind.PUZZLE else 0
    return cells.mark_cell(task, given._replace(passed=score > 0, stars=stars, is_changed=True))


def _remarks(
    pupil: PupilAccount,
    tasks: Sequence[Task],
    given: Sequence[Mark],
    stored: Mapping[str, StoredWork],
    due: Mapping[str, date | None],
) -> Iterator[Wording]:
    late = []
    for task, mark in zip(tasks, given, strict=True):
        if row := stored.get(task.key):
            yield from row.notes
            if row.score is not None and row.scored_answer != digest(mark.answer):
                yield Message("server.answered_since_change", title=quoted(task.title))
            if (
                row.passed_at
                and (day := due.get(task.key))
                and day < date.fromtimestamp(row.passed_at)
            ):
                late.append(quoted(task.title))
    if late:
        yield Message("server.late", titles=late)
    if pupil.names_in_work:
        yield Message("hand_in.former_names", names=map(quoted, pupil.names_in_work))
