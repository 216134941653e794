"""Where marking or the teacher overrules the pupil's screen. A course's copy lacks unseen cases."""

from rd_widgets.common.text import Message
from rd_widgets.common.text.packing import with_wording
from rd_widgets.hosting.exchange import Feedback
from rd_widgets.hosting.joining.signed_in import membership_of
from rd_widgets.learning.work.attempts import Attempt
from rd_widgets.learning.work.store import Store


def feedback_on(store: Store, key: str) -> Feedback:
    """It is empty outside a class."""
    membership = membership_of(store)
    return (membership and membership.feedback.get(key)) or Feedback()


def class_mark(store: Store, key: str) -> bool | None:
    """The mark in the markbook, unless a run that may change it has yet to be marked."""
    feedback = feedback_on(store, key)
    if feedback.passed is False and not feedback.is_changed:
        run = _latest_run(store, key)
        return None if run and run.passed and run.text != feedback.run else False
    return feedback.passed


def objection(store: Store, key: str) -> Message | None:
    """Why marking failed the latest run, if that passed on the screen."""
    feedback = feedback_on(store, key)
    if _is_overruled(store, key, feedback) and not feedback.run_passed:
        verdict = with_wording(feedback.run_verdict, feedback.run_wording)
        return Message("joining.marked_wrong", verdict=verdict)
    return None


def remarks(store: Store, key: str) -> list[Message]:
    """All else that there is to tell at an exercise."""
    feedback, found = feedback_on(store, key), []
    if feedback.is_changed and feedback.passed is not None:
        found.append(Message("joining.given_pass" if feedback.passed else "joining.given_fail"))
    elif _is_overruled(store, key, feedback) and feedback.run_passed:
        found.append(Message("joining.marked_right"))
    if feedback.comment:
        found.append(Message("joining.comment", comment=feedback.comment))
    return found


def _is_overruled(store: Store, key: str, feedback: Feedback) -> bool:
    if feedback.run_passed is None or (feedback.is_changed and feedback.passed):
        return False
    run = _latest_run(store, key)
    return run is not None and run.text == feedback.run and run.passed != feedback.run_passed


def _latest_run(store: Store, key: str) -> Attempt | None:
    work = store.progress.at(key)
    runs = () if work.is_prediction else reversed(work.attempts)
    return next((each for each in runs if not each.is_draft), None)
