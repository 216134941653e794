"""The list of a pupil's tries at an exercise, and the choice between two that were made apart."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import ipywidgets as widgets

from rd_widgets.common.templates import Macros
from rd_widgets.common.text import Message
from rd_widgets.learning.exercises.exercise import Exercise
from rd_widgets.learning.work.attempts import Attempt
from rd_widgets.learning.work.editor import Editor
from rd_widgets.learning.work.standing import is_current
from rd_widgets.widgets.base.controls import Controls, show, write
from rd_widgets.widgets.parts.ages import age_of

_MACROS = Macros(__name__)


class Tried(NamedTuple):
    """What is being worked on. `bring_back` is None where a text cannot be put back."""

    editor: Editor
    bring_back: Callable[[str], object] | None
    exercise: Exercise | None = None

    def tries(self) -> list["Try"]:
        """Each text once, newest first, as it was last run."""
        by_text: dict[str, Attempt] = {}
        for each in self.editor.work.attempts:
            text = self.editor.shown(each)
            if not (each.is_draft and text in by_text):
                by_text.pop(text, None)
                by_text[text] = each
        return [self._try_of(each) for text, each in reversed(by_text.items()) if text.strip()]

    def choices(self) -> list["Try"]:
        """The text here and those that were made elsewhere, if the pupil has yet to choose."""
        editor = self.editor
        if editor.work.is_prediction or not (others := editor.other_latest()):
            return []
        here = Try(editor.text, Message("tries.here"), Message("tries.keep"))
        by_text = {editor.shown(each): each for each in others}
        return [*map(self._try_of, reversed(by_text.values())), here]

    def _try_of(self, attempt: Attempt) -> "Try":
        outcome = {None: "draft", True: "passed", False: "failed"}[attempt.passed]
        if attempt.passed and self.exercise and not is_current(attempt, self.exercise):
            outcome = "passed_before"
        heading = Message(f"tries.was_{outcome}", age=age_of(attempt.at))
        text = self.editor.shown(attempt)
        return Try(text, heading, Message("tries.use"), outcome, attempt.verdict)


class Try(NamedTuple):
    text: str
    heading: Message
    label: Message  # of its button
    outcome: str = ""
    verdict: str = ""


class TriesView:
    """Tries side by side, each with a button that calls `use`. Hidden while there are none."""

    def __init__(self, controls: Controls, use: Callable[[str], object]) -> None:
        self._controls, self._use = controls, use
        self._tries: Sequence[Try] = ()
        self._cards: list[widgets.Box] = []
        self.widget = controls.box(css="rd-earlier rd-hidden")

    def show(self, tries: Sequence[Try], *, can_use: bool) -> None:
        controls, self._tries = self._controls, tries
        for index in range(len(self._cards), len(tries)):
            button = controls.button("", partial(self._press, index))
            self._cards.append(
                controls.box(controls.html(), button, css="rd-column rd-earlier-try")
            )
        for card, each in zip(self._cards, tries, strict=False):
            text, button = card.children
            write(text, _MACROS.card(each))
            button.description = str(each.label)
            show(button, can_use)
        self.widget.children = self._cards[: len(tries)]
        show(self.widget, tries)

    def _press(self, index: int) -> None:
        for each in self._tries[index : index + 1]:  # after a double click it may have gone
            self._use(each.text)
