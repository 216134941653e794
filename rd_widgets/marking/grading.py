"""`grade`: from a folder of hand-ins to the marks."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from rd_widgets.course.bundled import FIRST_COURSE, CourseSource, load_course
from rd_widgets.course.model import Course
from rd_widgets.errors import RiverError, interrupted_briefly
from rd_widgets.execution import runners
from rd_widgets.execution.runners import Runner, RunnerKind
from rd_widgets.files import PathLike, bundled_folder
from rd_widgets.marking.hand_ins import read_hand_ins
from rd_widgets.marking.markbook import Markbook
from rd_widgets.marking.marker import Marker
from rd_widgets.marking.marks import Row
from rd_widgets.marking.pupil import Pupil
from rd_widgets.marking.pupils import find_pupils
from rd_widgets.marking.tasks import Task, lesson_tasks, puzzle_tasks, set_tasks, tried_tasks
from rd_widgets.marking.typed_answers import TIME_LIMIT, marking_runner
from rd_widgets.progress_bar import ShowProgress, progress_bar
from rd_widgets.text import Message, quoted
from rd_widgets.text.messages import listed

_LONGEST_TIME_LIMIT = 600
_MOST_RUNNERS = 8


@interrupted_briefly()
def grade(
    folder: PathLike,
    *,
    lesson: int | None = None,
    puzzles: PathLike | None = None,
    time_limit: float = TIME_LIMIT,
    progress: bool | ShowProgress = True,
    course: CourseSource = None,
    runner: RunnerKind | None = None,
) -> Markbook:
    """Mark the notebooks and progress files in a folder or a zip. The result shows in a notebook.

    Name a `lesson`, a folder of your own `puzzles` or both, or else all that anybody tried is
    marked. Pupils' code gets `time_limit` seconds for each answer. It runs apart from this Python,
    but with your access to files and the network: that guards against accidents, not attacks.
    """
    runners.check_time_limit(time_limit, _LONGEST_TIME_LIMIT)
    if not isinstance(folder, str | os.PathLike):
        raise RiverError(Message("marking.needs_quotes", folder=quoted(folder)))
    source, is_named, course = Path(folder).expanduser(), course is not None, load_course(course)
    tasks = set_tasks(course, lesson, puzzles)
    pupils = find_pupils(read_hand_ins(source, course))
    if not pupils:
        raise RiverError(Message("marking.no_hand_ins", folder=str(folder)))
    if not is_named and _courses_tried(course, pupils) == {FIRST_COURSE}:
        course = load_course(FIRST_COURSE)
        tasks = set_tasks(course, lesson, puzzles)
    tasks = tasks or tried_tasks(course, [file for pupil in pupils for file in pupil.marked_files])
    known = _known_keys(course, tasks) if lesson is None or puzzles is not None else None
    for pupil in pupils:
        pupil.notes += _problems(pupil, tasks)
        if not is_named and (others := _courses_tried(course, [pupil]) - {course.id}):
            pupil.notes.append(
                Message("marking.other_courses", courses=map(quoted, sorted(others)))
            )
        if known is not None:
            pupil.notes += _unknown_puzzles(pupil, known)
    with progress_bar(Message("marking.marking"), progress) as show:
        rows = _rows(course, pupils, tasks, time_limit, runner or runners.safest_runner(), show)
    return Markbook(source.resolve().name, tasks, rows)


def _rows(
    course: Course,
    pupils: Sequence[Pupil],
    tasks: Sequence[Task],
    seconds: float,
    kind: RunnerKind,
    show: ShowProgress,
) -> list[Row]:
    def mark(runner: Runner, index: int) -> tuple[int, Row]:
        pupil = pupils[index]
        marker = Marker(course, pupil.marked_files, runner, seconds)
        marks = [marker.mark(task) for task in tasks]
        runner.reset()  # so that nobody's code affects another's
        files = list(dict.fromkeys(file.title for file in pupil.marked_files))
        return index, Row(pupil.name, marks, files, [*pupil.notes, *marker.notes])

    count = min(runners.useful_runner_count(kind), _MOST_RUNNERS)
    pool = [marking_runner(kind, course) for _ in range(count)]
    rows: dict[int, Row] = {}
    show(0, len(pupils))
    with closing(runners.share_out(range(len(pupils)), pool, mark)) as marked:
        for index, row in marked:
            rows[index] = row
            show(len(rows), len(pupils))
    return [rows[index] for index in sorted(rows)]


def _courses_tried(course: Course, pupils: Sequence[Pupil]) -> set[str]:
    """Their ids. `course` is the one whose answers were looked for in notebooks."""
    files = [file for pupil in pupils for file in pupil.marked_files]
    keys = [key for f in files for key in (*f.progress.exercises, *f.progress.predictions)]
    return {key.partition("/")[0] for key in keys} | {course.id for f in files if f.answers}


def _known_keys(course: Course, tasks: Sequence[Task]) -> set[str]:
    """All that a pupil may have worked on without the teacher having set it."""
    bundled = puzzle_tasks(bundled_folder("puzzles")) + puzzle_tasks(bundled_folder("notebooks"))
    return {task.key for task in (*tasks, *lesson_tasks(course, course.lessons), *bundled)}


def _problems(pupil: Pupil, tasks: Sequence[Task]) -> Iterator[Message]:
    unread = defaultdict(list)
    for file in pupil.marked_files:
        if file.problem:
            unread[file.problem].append(file.title if file.place else file.path.name)
    for problem, names in unread.items():
        yield Message("common.in_file", file=listed(dict.fromkeys(names)), cause=problem)
    readable = [file for file in pupil.marked_files if not file.problem]
    if not pupil.marked_files:
        yield Message("marking.no_work")
    elif readable and not any(file.progress.has_work for file in readable):
        if not any(file.answers for file in readable):
            yield Message("marking.no_work")
        if not all(task.is_typed for task in tasks):
            yield Message("marking.only_a_notebook")


def _unknown_puzzles(pupil: Pupil, known: set[str]) -> Iterator[Message]:
    titles = {
        work.title
        for file in pupil.marked_files
        for fingerprint, work in file.progress.puzzles.items()
        if fingerprint not in known
    }
    if titles:
        yield Message("marking.unknown_puzzles", titles=map(quoted, sorted(titles)))
