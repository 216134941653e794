"""`grade`: from a folder of hand-ins to the marks."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from pathlib import Path

from rd_widgets.errors import RiverError
from rd_widgets.execution.process import check_time_limit, usable_cores
from rd_widgets.files import PathLike, bundled_folder
from rd_widgets.marking.hand_ins import read_hand_ins
from rd_widgets.marking.markbook import Markbook
from rd_widgets.marking.marker import Marker
from rd_widgets.marking.marks import Row
from rd_widgets.marking.pupils import Pupil, find_pupils
from rd_widgets.marking.tasks import (
    Task,
    course_tasks,
    puzzle_tasks,
    set_tasks,
    tried_tasks,
)
from rd_widgets.phrases import listed, quoted

TIME_LIMIT = 10

_LONGEST_TIME_LIMIT = 600
_MOST_PROCESSES = 8
_BAR = 30


def grade(
    folder: PathLike,
    *,
    lesson: int | None = None,
    puzzles: PathLike | None = None,
    time_limit: float = TIME_LIMIT,
    progress: bool | Callable[[int, int], None] = True,
) -> Markbook:
    """Mark the notebooks and progress files in a folder or a zip. The result shows in a notebook.

    Name a `lesson`, a folder of your own `puzzles` or both, or else all that anybody tried is
    marked. Pupils' code gets `time_limit` seconds for each answer. It runs apart from this Python,
    but with your access to files and the network: that guards against accidents, not attacks.
    """
    check_time_limit(time_limit, _LONGEST_TIME_LIMIT)
    if not isinstance(folder, str | os.PathLike):
        raise RiverError(f'Name the folder in quotes, like "hand-ins", not {quoted(folder)}.')
    source = Path(folder).expanduser()
    tasks = set_tasks(lesson, puzzles)
    hand_ins = list(read_hand_ins(source))
    if not hand_ins:
        raise RiverError(f"There are no hand-ins in {folder}.")
    tasks = tasks or tried_tasks(hand_ins)
    pupils = find_pupils(hand_ins)
    known = [*tasks, *course_tasks(), *puzzle_tasks(bundled_folder("puzzles"))]
    known += puzzle_tasks(bundled_folder("notebooks"))  # the boards of the rules notebook
    fingerprints = {task.fingerprint for task in known}
    for pupil in pupils:
        pupil.notes += _problems(pupil, tasks)
        if lesson is None or puzzles is not None:
            pupil.notes += _unknown_puzzles(pupil, fingerprints)
    show = _print_bar if progress is True else progress or (lambda *_: None)
    return Markbook(source.resolve().name, tasks, _rows(pupils, tasks, time_limit, show))


def _rows(
    pupils: Sequence[Pupil], tasks: Sequence[Task], seconds: float, show: Callable[[int, int], None]
) -> list[Row]:
    """Pupils are marked side by side: a thread for each core waits on a pupil's process."""
    busy: set[Marker] = set()

    def mark(pupil: Pupil) -> Row:
        with closing(Marker(pupil.hand_ins, seconds)) as marker:
            busy.add(marker)
            marks = [marker.mark(task) for task in tasks]
            busy.discard(marker)
        return Row(pupil.name, marks, [str(file.path) for file in pupil.hand_ins], pupil.notes)

    threads = ThreadPoolExecutor(min(usable_cores(), _MOST_PROCESSES))
    try:
        show(0, len(pupils))
        rows = [threads.submit(mark, pupil) for pupil in pupils]
        for done, _ in enumerate(as_completed(rows), 1):
            show(done, len(pupils))
        return [row.result() for row in rows]
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for marker in list(busy):
            marker.close()


def _problems(pupil: Pupil, tasks: Sequence[Task]) -> Iterator[str]:
    for file in pupil.hand_ins:
        if file.problem:
            yield f"{file.path.name}: {file.problem}"
    readable = [file for file in pupil.hand_ins if not file.problem]
    has_progress = any(file.progress.puzzles or file.progress.exercises for file in readable)
    if readable and not has_progress:
        if not any(file.answers for file in readable):
            yield "There is no work in what was handed in."
        if any(task.fingerprint or task.kind == "prediction" for task in tasks):
            yield 'Clicked answers are not in a notebook. Ask for the "Download my work" file.'


def _unknown_puzzles(pupil: Pupil, known: set[str | None]) -> Iterator[str]:
    titles = {
        quoted(work.title)
        for file in pupil.hand_ins
        for fingerprint, work in file.progress.puzzles.items()
        if fingerprint not in known
    }
    if titles:
        yield (
            f"Not marked: {listed(sorted(titles))}. To mark a puzzle of your own, name the folder "
            "that has it, as it was when you handed it out."
        )


def _print_bar(done: int, total: int) -> None:
    bar = ("#" * (_BAR * done // total)).ljust(_BAR, ".")
    print(f"\rMarking [{bar}] {done} of {total}", end="\n" * (done == total), flush=True)
