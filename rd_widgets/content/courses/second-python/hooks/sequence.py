"""Lesson 1: cards run one at a time, in order."""

from rd_widgets.learning.exercises.kinds.prediction import Prediction
from rd_widgets.rules.events import PlankLaid, Wasted


def plank_fate(prediction: Prediction) -> str:
    events = prediction.attempts[0].result.events
    first = next(e for e in events if isinstance(e, PlankLaid | Wasted))
    return "at_once" if isinstance(first, PlankLaid) else "never"


def walk_fate(prediction: Prediction) -> str:
    outcome = prediction.attempts[0].result.outcome
    return {"solved": "arrives", "illegal": "stops"}.get(outcome, "falls")
