"""Files from pupils who worked elsewhere. They are read and matched as `grade` does it."""

import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from pathlib import Path

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, Wording, say
from rd_widgets.hosting.server.data.tables import PupilAccount
from rd_widgets.hosting.server.rosters import locked_pupil
from rd_widgets.hosting.server.school import School
from rd_widgets.hosting.server.work import add_work
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.work.attempts import Attempt
from rd_widgets.learning.work.record import Progress, Work
from rd_widgets.teaching.marking.hand_ins import HandIn
from rd_widgets.teaching.marking.handed_files import safe_path
from rd_widgets.teaching.marking.pupils import find_pupils
from rd_widgets.teaching.marking.reading import read_hand_ins
from rd_widgets.teaching.marking.records import digest
from rd_widgets.teaching.marking.typed_answers import TIME_LIMIT, place_for

_LONGEST_FILE_NAME = 60


@dataclass(frozen=True)
class TakenIn:
    added: list[str]  # the names of the pupils whose work has grown
    unmatched: list[str]  # nothing of these was kept
    notes: list[str]


def take_in(
    school: School, pupils: Sequence[PupilAccount], course: Course, name: str, content: bytes
) -> TakenIn:
    """`name` is the file's. Notebooks are searched for answers to `course`."""
    with tempfile.TemporaryDirectory() as scratch, place_for(course, TIME_LIMIT, progress=False):
        path = Path(scratch, safe_path(name).name[-_LONGEST_FILE_NAME:] or "hand-ins.zip")
        path.write_bytes(content)
        files = read_hand_ins(path, course)
    accounts = {pupil.entry: pupil for pupil in pupils}
    result = TakenIn([], [], [])
    for sender in (each for each in find_pupils(files, list(accounts), path.stem) if each.hand_ins):
        notes: list[Wording] = [*sender.notes, *_problems(sender.marked_files)]
        if not sender.entry:  # its notes are about a roster and a command
            result.unmatched.append(sender.name)
            notes = list(_problems(sender.marked_files))
        try:
            if sender.entry and _add(school, accounts[sender.entry], course, sender.marked_files):
                result.added.append(sender.name)
        except RiverError as error:
            notes.append(error.reason)
        result.notes.extend(say("common.in_file", file=sender.name, cause=each) for each in notes)
    return result


def _problems(files: Sequence[HandIn]) -> Iterator[Message]:
    for file in files:
        if file.problem:
            yield Message("common.in_file", file=file.path.name, cause=file.problem)


def _add(school: School, pupil: PupilAccount, course: Course, files: Sequence[HandIn]) -> bool:
    answers = Progress.of(
        *(
            Work(course.progress_key(name), (_attempt(script),))
            for file in files
            for name, scripts in file.answers.items()
            for script in scripts
        )
    )
    progress = reduce(Progress.merge, (file.progress for file in files), answers)
    with school.database.writing() as db:
        gained = add_work(db, locked_pupil(db, pupil.id), progress, draft_delay=0)
    return bool(gained)


def _attempt(script: str) -> Attempt:
    """A notebook does not say how a run ended. The same text twice is the same draft."""
    return Attempt(digest(script, 8), 1, script)
