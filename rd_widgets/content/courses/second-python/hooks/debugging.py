"""Lesson 2: the state after each card, and finding the card that is wrong."""

from rd_widgets.execution.scripts import run_cells
from rd_widgets.learning.exercises.kinds.prediction import Prediction


def reserve_left(prediction: Prediction) -> str:
    reserve = prediction.attempts[0].result.position.reserves["red"]
    return "+".join(map(str, reserve)) or "none"


def last_place(prediction: Prediction) -> str:
    return prediction.attempts[0].result.position.pawns["red"]


def printed_with_cards(prediction: Prediction) -> str:
    """The usual run of a prediction's code is a mission's, which may not import the cards."""
    return run_cells([prediction.code]).printed.strip()
