"""Marking one pupil's work. Whatever a file claims, everything is played or run again."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from rd_widgets.course.contests import Contest
from rd_widgets.execution.process import CrashError, TimeLimitError, Worker, WorkerError
from rd_widgets.marking import running
from rd_widgets.marking.hand_ins import HandIn
from rd_widgets.marking.marks import Mark
from rd_widgets.marking.tasks import Task
from rd_widgets.progress.record import PuzzleWork
from rd_widgets.puzzle.stars import stars

_CONTEST_FACTOR = 6  # a bot plays dozens of whole games
_EMPTY_SLOT = re.compile(r"(?<![^\s;])_")


class Marker:
    """Has a process and a scratch folder for one pupil, so that nobody's code affects another's."""

    def __init__(self, hand_ins: Sequence[HandIn], seconds: float) -> None:
        self._hand_ins, self._seconds = hand_ins, seconds
        self._scratch = TemporaryDirectory(prefix="rd-marking-", ignore_cleanup_errors=True)
        self._worker = Worker(folder=self._scratch.name)
        self._is_warm = self._is_closed = False

    def mark(self, task: Task) -> Mark:
        """The mark of the pupil's best answer to a task."""
        if key := task.fingerprint:
            saved = (file.progress.puzzles.get(key) for file in self._hand_ins)
            return _best_replay(task, list(filter(None, saved)))
        return _first_pass(self._scripts(task), lambda script: self._run(task, script))

    def close(self) -> None:
        """End the process and delete the folder. Another thread may do this during `mark`."""
        self._is_closed = True
        self._worker.close()
        self._scratch.cleanup()

    def _scripts(self, task: Task) -> list[str]:
        found = (file.progress.exercises.get(task.name) for file in self._hand_ins)
        saved = sorted(filter(None, found), key=lambda work: -work.saved_at)
        if task.kind == "prediction":  # a second guess, made after seeing the answer, is none
            return [work.code for work in saved[-1:]]
        typed = [script for file in self._hand_ins for script in file.answers.get(task.name, ())]
        return [*typed, *(script for work in saved for script in (work.code, work.passed_code))]

    def _run(self, task: Task, script: str) -> Mark:
        if self._is_closed:
            return Mark()
        if not self._is_warm:
            Path(self._scratch.name).mkdir(exist_ok=True)  # an earlier answer may have deleted it
            self._worker.call(running.warm_up)
            self._is_warm = True
        seconds = self._seconds * (_CONTEST_FACTOR if isinstance(task.exercise, Contest) else 1)
        try:
            return self._worker.call(running.run_answer, task.name, script, seconds=seconds)
        except WorkerError as error:
            self._worker.close()
            self._is_warm = False
            return _mishap(error, script)


def _mishap(error: WorkerError, script: str) -> Mark:
    line = next((at.line for at in reversed(error.frames) if at.file.startswith("<cell")), 0)
    mistake = {TimeLimitError: "never finished", CrashError: "crashed"}.get(type(error), "error")
    return Mark(False, f"Line {line}: {error}" if line else str(error), mistake, 0, script, line)


def _first_pass(answers: Iterable[str], mark: Callable[[str], Mark]) -> Mark:
    """The first pass, or else the first failure."""
    marks = []
    for answer in dict.fromkeys(filter(str.strip, answers)):
        marks.append(mark(answer))
        if marks[-1].passed:
            break
    return max(marks, key=_merit, default=Mark())


def _best_replay(task: Task, saved: list[PuzzleWork]) -> Mark:
    marks = []
    for work in sorted(saved, key=lambda work: -work.drafted_at):
        par = task.exercise.river().par
        draft = _EMPTY_SLOT.split(work.draft)[0]
        for program in filter(str.strip, (draft, work.solution)):
            verdict = task.exercise.mark(program)
            mark = Mark.of(verdict, program)
            if verdict.passed:
                slots = verdict.attempts[0].result.slots
                # Hints that were opened after a solution was saved do not take its stars away.
                earned = stars(slots, par, max(each.cards_given for each in saved))
                claimed = min(work.stars, stars(slots, par)) if program == work.solution else 0
                mark = mark._replace(stars=max(earned, claimed))
            marks.append(mark)
    return max(marks, key=_merit, default=Mark())


def _merit(mark: Mark) -> tuple[bool, bool, int]:
    return bool(mark.passed), mark.passed is not None, mark.stars
