"""`handout`: from a teacher's folder to the pupils' copy."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import PathLike, given_path, write_bytes
from rd_widgets.common.progress_bar import ShowProgress, progress_bar
from rd_widgets.common.text import Message, Wording, say
from rd_widgets.common.text.user_text import printable
from rd_widgets.learning.course_files.folder import FolderFiles
from rd_widgets.learning.courses.bundled import BUNDLED, CourseSource, folder_of
from rd_widgets.learning.courses.course_file import exercise_files, is_copy, read_course
from rd_widgets.learning.exercises.exercise import Exercise
from rd_widgets.learning.exercises.kinds.puzzle import CardPuzzle
from rd_widgets.puzzles.catalogue import puzzle_names
from rd_widgets.teaching.authoring import copies
from rd_widgets.teaching.authoring.proof import prove_helpers
from rd_widgets.teaching.authoring.pupils_files import PupilsFiles
from rd_widgets.teaching.authoring.review import left_out_files, review


class Handout(NamedTuple):
    """Where the pupils' copy is, how many exercises it has, and any `warnings` as sentences."""

    path: Path
    exercises: int
    warnings: tuple[str, ...]

    def __repr__(self) -> str:
        warnings = (say("handout.warning", warning=each) for each in self.warnings)
        return "\n".join([*warnings, say("handout.done", path=self.path, count=self.exercises)])


def handout(
    folder: CourseSource, out: PathLike, *, progress: bool | ShowProgress = True
) -> Handout:
    """Check a course folder, and write the pupils' copy in the folder or the zip `out`.

    The copy has notebooks, and no answer or unseen case. Pupils' work in an earlier copy stays.
    If any exercise has a fault, nothing is written, and one `RiverError` gives every reason.

    >>> course = rd.new_course("my-course")
    >>> copy = rd.handout("my-course", "for-pupils.zip", progress=False)
    >>> copy.path.name, copy.warnings
    ('for-pupils.zip', ())
    """
    files, out = FolderFiles(folder_of(folder)), given_path(out)
    if is_copy(files.folder):
        raise RiverError(Message("authoring.is_a_copy", folder=folder))
    draft = _DraftCopy(files)
    if any(lesson.page for lesson in draft.course.lessons):
        raise RiverError(Message("course_file.no_folder", course=draft.course.title))
    with draft.noting_faults():
        if files.folder.is_relative_to(os.path.realpath(out)):
            raise RiverError(Message("handout.over_own_folder", path=out))
        copies.check_place(out, draft.course.id)
    with progress_bar(Message("handout.trying"), progress) as show:
        contents = draft.contents(show)
    warnings = (*draft.warnings, *copies.write_copy(out, contents))
    return Handout(out, len(draft.course.exercises), tuple(printable(str(w)) for w in warnings))


class _DraftCopy:
    """Goes on past a fault, so that the teacher hears of them all at once."""

    def __init__(self, files: FolderFiles) -> None:
        self._unreadable: dict[str, Wording] = {}
        self.warnings = list(left_out_files(files))
        try:
            self.course = read_course(files, BUNDLED, unreadable=self._unreadable)
        except RiverError as error:
            raise _refusal([*self._unreadable.values(), error.reason, *self.warnings]) from None
        self._faults = list(self._unreadable.values())
        self._own = exercise_files(files)
        self._files = PupilsFiles(self.course, files)

    @contextmanager
    def noting_faults(self, name: str = "") -> Iterator[None]:
        try:
            yield
        except RiverError as error:
            self._faults.append(_about(name, error.reason) if name else error.reason)

    def contents(self, show: ShowProgress) -> copies.Contents:
        """Raises `RiverError` if there has been any fault."""
        exercises = [e for e in self.course.exercises.values() if e.name not in self._unreadable]
        for done, exercise in enumerate(exercises, 1):
            with self.noting_faults(exercise.name):
                self._add(exercise)
            show(done, len(exercises))
        files = self._files
        for add in (files.add_course_file, files.add_notebooks, files.add_other_files):
            with self.noting_faults():
                add()
        self.warnings += files.warnings()
        in_groups = {name for names in self.course.groups.values() for name in names}
        if in_groups and (unset := [name for name in self._own if name not in in_groups]):
            self.warnings.append(Message("handout.in_no_group", names=unset))
        contents = copies.with_course_file(files.contents, files.course_data)
        if not self._faults:
            with self.noting_faults():
                self._try(contents)
        if self._faults:
            raise _refusal(self._faults)
        return contents

    def _add(self, exercise: Exercise) -> None:
        is_own = exercise.name in self._own
        if is_own or (isinstance(exercise, CardPuzzle) and exercise.name not in puzzle_names()):
            faults, warnings = review(exercise, self.course)
        else:  # a bundled one is sound, but may have been taken from those that it builds on
            faults, warnings = prove_helpers(self.course, exercise)
        self._faults += (_about(exercise.name, each) for each in faults)
        self.warnings += (_about(exercise.name, each) for each in warnings)
        if is_own and not faults:
            self._files.add_exercise(exercise)

    def _try(self, contents: copies.Contents) -> None:
        """The copy must open, and pass every answer, before anybody is given it."""
        with tempfile.TemporaryDirectory() as scratch:
            for name, content in contents.items():
                write_bytes(Path(scratch, name), content)
            copy = read_course(FolderFiles(Path(scratch)), BUNDLED)
            for exercise in map(self.course.exercise, self._own):
                answer = exercise.right_answer()
                if answer and not (verdict := copy.exercise(exercise.name).mark_text(answer)):
                    fault = Message("handout.fails_in_copy", cause=verdict.reason)
                    self._faults.append(_about(exercise.name, fault))


def _about(name: str, reason: Wording) -> Message:
    return Message("handout.about", name=name, reason=reason)


def _refusal(faults: Iterable[Wording]) -> RiverError:
    lines = (f"  - {printable(str(fault))}" for fault in faults)
    return RiverError(Message("handout.refused", faults="\n".join(lines)))
