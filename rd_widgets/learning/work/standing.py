"""What a pupil's attempts come to at an exercise as it is now. Its teacher may change it."""

from dataclasses import replace

from rd_widgets.learning.exercises.exercise import Exercise
from rd_widgets.learning.exercises.kinds.written import WrittenAnswer
from rd_widgets.learning.work.attempts import Attempt
from rd_widgets.learning.work.record import Work


def is_current(attempt: Attempt, exercise: Exercise) -> bool:
    """False only if it is known to be at another version."""
    return attempt.version == exercise.version or not (attempt.version and exercise.version)


def current_passes(work: Work, exercise: Exercise) -> list[Attempt]:
    """Less those that marking would fail, and those of no known version that have failed since."""
    now = exercise.version
    failed = {each.text for each in work.attempts if each.passed is False and each.version == now}
    passes = (each for each in work.passes if is_current(each, exercise) and not each.warned)
    return [each for each in passes if each.version == now or each.text not in failed]


def passed_text(work: Work, exercise: Exercise) -> str:
    """The latest text that passed, or "" if none has. A written answer needs no run."""
    if isinstance(exercise, WrittenAnswer):
        return next((each.text for each in work.latest[::-1] if exercise.mark(each.text)), "")
    return next((each.text for each in current_passes(work, exercise)[::-1]), "")


def runs_in(work: Work, exercise: Exercise) -> list[Attempt]:
    """Oldest first. Format 2 did not say whether a guess was right, so guesses are judged here."""
    runs = [each for each in work.attempts if not each.is_draft]
    if work.is_prediction:
        return [replace(each, passed=exercise.mark(each.text).passed) for each in runs]
    return runs


def has_changed(work: Work, exercise: Exercise) -> bool:
    """Whether it was done, and has not been run since it changed."""
    runs = [each for each in work.attempts if not each.is_draft]
    was_done = runs if work.is_prediction else work.passes
    return bool(was_done) and not any(is_current(each, exercise) for each in runs)


def first_guess(work: Work, prediction: Exercise) -> str | None:
    """The option that was locked in at this version.

    Of guesses that were made apart, a wrong one counts. A later guess knows the answer, and no
    clock can be trusted to say which that was.
    """
    guesses = [*dict.fromkeys(each.text for each in work.attempts if is_current(each, prediction))]
    if len(guesses) > 1:
        guesses.sort(key=lambda option: prediction.mark(option).passed)
    return next(iter(guesses), None)
