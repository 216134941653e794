"""A question in the page, with a button for each answer."""

from functools import partial

from rd_widgets.widgets.base.controls import Controls, show, write
from rd_widgets.widgets.parts.pending_question import Question

_MOST_ANSWERS = 3


class QuestionView:
    """Hidden while there is nothing to ask."""

    def __init__(self, controls: Controls) -> None:
        self._question: Question | None = None
        self._text = controls.html(css="rd-asked")
        self._buttons = [
            controls.button("", partial(self._answer, index)) for index in range(_MOST_ANSWERS)
        ]
        self.widget = controls.box(self._text, *self._buttons, css="rd-row rd-asking rd-hidden")

    def show(self, question: Question | None) -> None:
        self._question = question
        if question:
            write(self._text, question.text)
            labels = [*question.answers, *[""] * _MOST_ANSWERS]
            for button, label in zip(self._buttons, labels, strict=False):
                button.description = str(label)
                show(button, label)
        show(self.widget, question)

    def _answer(self, index: int) -> None:
        question, self._question = self._question, None  # a double click must not answer twice
        if question:
            for action in list(question.answers.values())[index : index + 1]:
                action()
