"""`grade`: from a folder of hand-ins to the marks."""

import os
from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from rd_widgets.common.errors import RiverError, interrupted_briefly
from rd_widgets.common.files import PathLike, given_path
from rd_widgets.common.progress_bar import ShowProgress, progress_bar
from rd_widgets.common.text import Message, quoted
from rd_widgets.common.text.messages import listed
from rd_widgets.execution.code_errors import check_time_limit
from rd_widgets.execution.threads import share_out
from rd_widgets.learning.courses.bundled import BUNDLED, SEARCH_COURSE, CourseSource, load_course
from rd_widgets.learning.courses.course_file import is_copy
from rd_widgets.learning.courses.model import Course, Lesson
from rd_widgets.learning.work.formats import to_json
from rd_widgets.learning.work.record import Progress
from rd_widgets.puzzles.days import day_of
from rd_widgets.teaching.marking.groups import (
    class_group_problems,
    exercises_set,
    group_problems,
    tasks_set,
)
from rd_widgets.teaching.marking.hand_ins import HandIn, Naming, ids_of, titles
from rd_widgets.teaching.marking.markbook import Markbook
from rd_widgets.teaching.marking.marker import Marker
from rd_widgets.teaching.marking.marks import ClassMarks, Row
from rd_widgets.teaching.marking.matching import SHORT_NUMBER
from rd_widgets.teaching.marking.on_cores import NewMarker, markers_on_cores
from rd_widgets.teaching.marking.pupils import Pupil, find_pupils
from rd_widgets.teaching.marking.reading import read_hand_ins
from rd_widgets.teaching.marking.records import digest
from rd_widgets.teaching.marking.roster import RosterEntry, read_rosters
from rd_widgets.teaching.marking.tasks import (
    Task,
    TaskKind,
    begun_tasks,
    bundled_tasks,
    distinct,
    lesson_tasks,
    numbered_lessons,
    puzzle_tasks,
    tried_keys,
)
from rd_widgets.teaching.marking.typed_answers import TIME_LIMIT, place_for

_LONGEST_TIME_LIMIT = 600
_EVIDENCE_LETTERS = 12


@interrupted_briefly()
def grade(
    folder: PathLike,
    *,
    lesson: int | Iterable[int] | None = None,
    puzzles: PathLike | Iterable[PathLike] | None = None,
    time_limit: float = TIME_LIMIT,
    progress: bool | ShowProgress = True,
    course: CourseSource = None,
    roster: PathLike | Iterable[PathLike] | None = None,
    trust: bool = False,
) -> Markbook:
    """Mark the notebooks and progress files in a folder or a zip. The result shows in a notebook.

    Name a `course`, a `lesson` or a folder of your own `puzzles`, or else all that anybody tried
    is marked. A `roster` lists the class and its groups. All but `course` may be lists.

    Pupils' code runs in the sandbox, and gets `time_limit` seconds' worth of work for each answer.
    With `trust` it runs in this Python, where it can use your libraries, and change your files.

    Here the folder "hand-ins" holds Ada.py, which has her answer to `plank_length`.

    >>> marks = rd.grade("hand-ins", lesson=6, progress=False)
    >>> marks.mark("Ada", "plank_length").passed
    True
    """
    check_time_limit(time_limit, _LONGEST_TIME_LIMIT)
    if not isinstance(folder, str | os.PathLike):
        raise RiverError(Message("marking.needs_quotes", folder=quoted(folder)))
    source, is_named, course = given_path(Path(folder)), course is not None, load_course(course)
    if is_copy(course.folder):
        raise RiverError(Message("marking.with_a_copy", folder=course.folder))
    numbers, rosters = _as_list(lesson), _as_list(roster)
    own_puzzles = [task for each in _as_list(puzzles) for task in puzzle_tasks(each)]
    entries, roster_notes = read_rosters(rosters, course.groups)
    with place_for(course, time_limit, trust, progress):  # whose Python also reads the notebooks
        files = _without_rosters(read_hand_ins(source, course), source, rosters)
    files = [_under_old_names(course, file) for file in files]
    pupils = find_pupils(files, entries, source.resolve().stem)
    tried = _courses_tried(course, pupils)
    if not is_named:  # the furthest that has any work
        # One keen pupil's search lesson must not outweigh a class's Second Python.
        furthest = [*(id for id in reversed(BUNDLED) if id != SEARCH_COURSE), SEARCH_COURSE]
        course = load_course(next((id for id in furthest if id in tried), course))
    lessons = numbered_lessons(course, numbers)
    if not any(pupil.hand_ins for pupil in pupils):
        raise RiverError(Message("marking.no_hand_ins", folder=str(folder)))
    tasks = _tasks(course, is_named, lessons, own_puzzles, pupils)
    known = _known_keys(course, tasks) if own_puzzles or not numbers else None
    for pupil in pupils:
        pupil.notes += [*group_problems(course, pupil.entry), *_problems(pupil, tasks)]
        others = _courses_tried(course, [pupil])
        # Progress holds every course that a pupil has met, so with a named one the rest is no news.
        if others - {course.id} and not (is_named and course.id in others):
            courses = map(quoted, sorted(others - {course.id}))
            pupil.notes.append(Message("marking.other_courses", courses=courses))
        pupil.notes += _unknown_exercises(pupil, course)
        if known is not None:
            pupil.notes += _unknown_puzzles(pupil, known)
    with place_for(course, time_limit, trust, progress):
        _prepare_sandbox(tasks, trust, progress)
        with progress_bar(Message("marking.marking"), progress) as show:
            rows = _rows(course, pupils, tasks, time_limit, trust, show)
    remarks = [*roster_notes, *class_group_problems(course, entries)]
    marked = ClassMarks(source.resolve().name, course, tasks, rows, remarks)
    return Markbook(marked, [_entry(pupil, has_roster=bool(entries)) for pupil in pupils])


def _entry(pupil: Pupil, *, has_roster: bool) -> RosterEntry:
    """Who to look for in an export. Work that the roster left in doubt goes by its row's name."""
    accounts = () if has_roster else (each.sender.account for each in pupil.submissions)
    return pupil.entry or RosterEntry(pupil.name, accounts=tuple(filter(None, accounts)))


def _as_list(given: Any) -> list[Any]:
    if given is None:
        return []
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _without_rosters(
    hand_ins: Iterable[HandIn], source: Path, rosters: Iterable[PathLike]
) -> list[HandIn]:
    """A roster that is kept among the hand-ins is no pupil's unreadable file."""
    paths = {os.path.realpath(given_path(each)) for each in rosters}
    return [
        file
        for file in hand_ins
        if not file.problem or file.place or os.path.realpath(source / file.path) not in paths
    ]


def _under_old_names(course: Course, file: HandIn) -> HandIn:
    """A renamed exercise may have been handed out before the course had its old name."""
    keys = {f"{course.id}/{name}": course.progress_key(name) for name in course.old_names}
    if not keys.keys() & file.progress.work.keys():
        return file
    work = (replace(each, key=keys.get(key, key)) for key, each in file.progress.work.items())
    return replace(file, progress=replace(file.progress, work=Progress.of(*work).work))


def _tasks(
    course: Course,
    is_named: bool,
    lessons: Sequence[Lesson],
    own_puzzles: Sequence[Task],
    pupils: Sequence[Pupil],
) -> list[Task]:
    """Those that were asked for, or else those that were tried or set to a group."""
    if lessons or (own_puzzles and not is_named):
        return distinct([*lesson_tasks(course, lessons), *own_puzzles])
    tried = tried_keys(course, (file for pupil in pupils for file in pupil.marked_files))
    for_groups = {name for pupil in pupils for name in exercises_set(course, pupil.entry) or ()}
    tasks = begun_tasks(course, tried, for_groups)
    if is_named and not tasks and not own_puzzles:
        tasks = lesson_tasks(course, course.lessons)
    bundled = [task for task in bundled_tasks("puzzles") if task.key in tried]
    return distinct([*tasks, *own_puzzles, *(t._replace(is_set=not is_named) for t in bundled)])


def _prepare_sandbox(tasks: Sequence[Task], trust: bool, progress: bool | ShowProgress) -> None:
    """Building the sandbox has a progress bar of its own, so it comes before marking's."""
    if not trust and any(task.kind is not TaskKind.PUZZLE for task in tasks):
        from rd_widgets.execution.sandbox import machine

        machine.prepare(progress)


def _rows(
    course: Course,
    pupils: Sequence[Pupil],
    tasks: Sequence[Task],
    seconds: float,
    trust: bool,
    show: ShowProgress,
) -> list[Row]:
    has_roster = any(pupil.entry for pupil in pupils)

    def mark(new_marker: NewMarker, index: int) -> tuple[int, Row]:
        pupil = pupils[index]
        marker = new_marker(pupil.marked_files)
        marks = [
            marker.mark(task)._replace(is_set=is_set)
            for task, is_set in zip(tasks, tasks_set(course, pupil.entry, tasks), strict=True)
        ]
        return index, Row(
            pupil.name,
            marks,
            titles(pupil.hand_ins),
            [*pupil.notes, *marker.notes],
            given=marks,
            own_name=pupil.own_name,
            group=pupil.entry.group if pupil.entry else "",
            evidence=_evidence(pupil),
            is_missing=not pupil.hand_ins,
            is_unmatched=has_roster and not pupil.entry,
            is_stray=_is_stray(pupil, has_roster),
            has_unread_files=any(file.problem for file in pupil.marked_files),
        )

    def marked_rows() -> Generator[tuple[int, Row], None, None]:
        indexes = range(len(pupils))
        if trust:
            here = partial(Marker, course, seconds=seconds, trust=True)
            yield from (mark(here, index) for index in indexes)
            return
        tried = (tried_keys(course, pupil.marked_files) for pupil in pupils)
        answers = sum(task.is_typed and task.key in keys for keys in tried for task in tasks)
        with markers_on_cores(course, seconds, answers) as markers:
            yield from share_out(indexes, [partial(mark, each) for each in markers])

    rows: dict[int, Row] = {}
    show(0, len(pupils))
    with closing(marked_rows()) as marked:
        for index, row in marked:
            rows[index] = row
            show(len(rows), len(pupils))
    return [rows[index] for index in sorted(rows)]


def _is_stray(pupil: Pupil, has_roster: bool) -> bool:
    """Whether a row has only such things as photos, and nothing shows that it is a pupil's."""
    is_placed = pupil.entry if has_roster else not all(s.is_loose for s in pupil.submissions)
    is_sent = any(s.sender.naming not in (Naming.FOLDER, Naming.FILE) for s in pupil.submissions)
    problems = {file.problem for file in pupil.marked_files}
    return not (is_placed or is_sent) and problems == {Message("hand_in.other_kind")}


def _evidence(pupil: Pupil) -> frozenset[str]:
    """Of their ids and accounts, and of each file's work, which stays the same when it is moved."""
    files = [file for file in pupil.marked_files if file.has_work]
    work = (f"{to_json(file.progress)}{file.answers}" for file in files)
    sent = filter(None, (each.sender.account for each in pupil.submissions))
    accounts = (*sent, *(pupil.entry.accounts if pupil.entry else ()))
    lasting = (each for each in accounts if not each.isdecimal() or len(each) > SHORT_NUMBER)
    ids = ids_of(pupil.hand_ins)
    return frozenset(digest(each, _EVIDENCE_LETTERS) for each in (*ids, *lasting, *work))


def _courses_tried(course: Course, pupils: Sequence[Pupil]) -> set[str]:
    """Their ids. `course` is the one whose answers were looked for in notebooks."""
    files = [file for pupil in pupils for file in pupil.marked_files]
    keys = [key for f in files for key in f.progress.work if "/" in key]
    return {key.partition("/")[0] for key in keys} | {course.id for f in files if f.answers}


def _known_keys(course: Course, tasks: Sequence[Task]) -> set[str]:
    """All that a pupil may have worked on without the teacher having set it."""
    bundled = bundled_tasks("puzzles") + bundled_tasks("notebooks")
    return {task.key for task in (*tasks, *lesson_tasks(course, course.lessons), *bundled)}


def _problems(pupil: Pupil, tasks: Sequence[Task]) -> Iterator[Message]:
    unread = defaultdict(list)
    for file in pupil.marked_files:
        if file.problem:
            unread[file.problem].append(file.title if file.place else file.path.name)
    for problem, names in unread.items():
        yield Message("common.in_file", file=listed(dict.fromkeys(names)), cause=problem)
    readable = [file for file in pupil.marked_files if not file.problem]
    if pupil.hand_ins and not pupil.marked_files:
        yield Message("marking.no_work")
    elif readable and not any(file.progress.has_work for file in readable):
        is_empty = not any(file.answers for file in readable)
        if is_empty:
            yield Message("marking.no_work")
        is_notebook = any(file.path.suffix.casefold() == ".ipynb" for file in readable)
        if (is_empty and is_notebook) or not all(task.is_typed for task in tasks):
            yield Message("marking.only_a_notebook")


def _unknown_exercises(pupil: Pupil, course: Course) -> Iterator[Message]:
    """Work is kept under an exercise's name, so renaming its file would lose a pass unseen."""
    start, known = course.progress_key(""), set(map(course.progress_key, course.exercises))
    work = (each for file in pupil.marked_files for each in file.progress.work.values())
    passed = {each.key for each in work if each.key.startswith(start) and each.passes}
    if names := sorted(key.removeprefix(start) for key in passed - known):
        yield Message("marking.unknown_exercises", names=map(quoted, names))


def _unknown_puzzles(pupil: Pupil, known: set[str]) -> Iterator[Message]:
    unknown = {
        work.title
        for file in pupil.marked_files
        for fingerprint, work in file.progress.puzzles.items()
        if fingerprint not in known and not day_of(work.name)
    }
    if unknown:
        yield Message("marking.unknown_puzzles", titles=map(quoted, sorted(unknown)))
