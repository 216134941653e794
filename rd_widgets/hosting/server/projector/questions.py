"""A question for the whole class: it is asked, the votes are shown, and then the answer is."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

import sqlalchemy as sql
from sqlalchemy.orm import Session

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message
from rd_widgets.hosting.question_exchange import AskedQuestion, QuestionStage, Vote
from rd_widgets.hosting.server import limits
from rd_widgets.hosting.server.closed_tests.sitting import is_in_a_test
from rd_widgets.hosting.server.data.questions import ClassQuestion, StoredVote
from rd_widgets.hosting.server.data.tables import PupilAccount
from rd_widgets.hosting.server.refusals import conflict
from rd_widgets.hosting.server.rosters import tell_pupils
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.exercises.kinds.prediction import MOST_OPTIONS, Prediction
from rd_widgets.teaching.marking.typed_answers import TIME_LIMIT, place_for


@dataclass(frozen=True)
class VoteCount:
    voted: int
    votes: list[int] | None  # for each option. While it is open, they would lead the rest.


def own_question(text: str, code: str, options: Sequence[str]) -> ClassQuestion:
    """Its answer is chosen only when it is shown, since the class can watch it being typed."""
    options = list(dict.fromkeys(filter(None, options)))
    if not text:
        raise RiverError(Message("projector.no_question_text"))
    if not 2 <= len(options) <= MOST_OPTIONS:
        raise RiverError(Message("projector.option_count", most=MOST_OPTIONS))
    return ClassQuestion(course="", exercise="", text=text, code=code, options=options, why="")


def predicting(course: Course, prediction: Prediction) -> ClassQuestion:
    """Raises `BrokenExerciseError`."""
    with place_for(course, TIME_LIMIT, progress=False):
        truth = prediction.right_answer()
    return ClassQuestion(
        course=course.id,
        exercise=prediction.name,
        text="\n\n".join(dict.fromkeys((prediction.brief, prediction.question))).strip(),
        code=prediction.code.rstrip("\n"),
        options=list(prediction.options.values()),
        answer=list(prediction.options).index(truth),
        why=prediction.why,
    )


def question_in(db: Session, class_id: str) -> ClassQuestion | None:
    """One that was forgotten must not meet the pupils again at their homework."""
    is_recent = ClassQuestion.asked_at > time.time() - 60 * limits.QUESTION_MINUTES
    return db.scalar(sql.select(ClassQuestion).filter_by(class_id=class_id).where(is_recent))


def ask(db: Session, class_id: str, question: ClassQuestion) -> None:
    end(db, class_id)
    question.class_id, question.stage, question.asked_at = class_id, "open", time.time()
    db.add(question)


def close(db: Session, class_id: str) -> None:
    if (question := _to_change(db, class_id)).stage == "open":
        question.stage = "closed"


def show_answer(db: Session, class_id: str, chosen: int | None) -> None:
    """A prediction knows its own, so nothing need be `chosen`."""
    question = _to_change(db, class_id)
    if not question.exercise:
        question.answer = _checked_option(question, chosen)
    question.stage = "answered"


def end(db: Session, class_id: str) -> None:
    tell_pupils(db, [class_id])
    db.execute(sql.delete(ClassQuestion).filter_by(class_id=class_id))


def vote_count(db: Session, question: ClassQuestion) -> VoteCount:
    query = sql.select(StoredVote.option).filter_by(question_id=question.id)
    votes = db.scalars(query.join(PupilAccount).filter_by(class_id=question.class_id)).all()
    by_option = [votes.count(option) for option in range(len(question.options))]
    return VoteCount(len(votes), None if question.stage == "open" else by_option)


def as_asked(question: ClassQuestion) -> AskedQuestion:
    """Only what the class may know by now."""
    stage, options = cast(QuestionStage, question.stage or "open"), tuple(question.options)
    is_markdown = bool(question.exercise)
    asked = AskedQuestion(
        question.id,
        stage,
        question.text,
        is_markdown,
        question.code,
        options,
        course=question.course,
    )
    is_answered = stage == "answered"
    return replace(asked, answer=question.answer, why=question.why) if is_answered else asked


def question_for(db: Session, pupil: PupilAccount) -> AskedQuestion | None:
    if not (question := _question_put_to(db, pupil)):
        return None
    vote = db.get(StoredVote, (question.id, pupil.id))
    return replace(as_asked(question), vote=vote.option if vote else None)


def take_vote(db: Session, pupil: PupilAccount, vote: Vote) -> None:
    """The pupil must be locked. One that is too late is dropped, as their next news shows."""
    pupil.revision += 1
    question = _question_put_to(db, pupil)
    if question and question.id == vote.question and question.stage == "open":
        option = _checked_option(question, vote.option)
        db.merge(StoredVote(question_id=question.id, pupil_id=pupil.id, option=option))


def _question_put_to(db: Session, pupil: PupilAccount) -> ClassQuestion | None:
    question = question_in(db, pupil.class_id)
    return None if question and is_in_a_test(db, pupil) else question


def _to_change(db: Session, class_id: str) -> ClassQuestion:
    tell_pupils(db, [class_id])
    if not (question := question_in(db, class_id)):
        raise conflict(Message("projector.question_ended"))
    return question


def _checked_option(question: ClassQuestion, option: int | None) -> int:
    if option is None or not 0 <= option < len(question.options):
        raise RiverError(Message("projector.no_such_option"))
    return option
