"""What the what-if widgets share: two sets of rules, and a prediction before any result."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

import ipywidgets as widgets
from markupsafe import Markup

from rd_widgets.common.errors import RiverError
from rd_widgets.common.markup import html, tag
from rd_widgets.common.text import Message, Wording, sentences
from rd_widgets.drawing.highlights import Highlight
from rd_widgets.learning.plans.view import open_spans
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.puzzles.spans import usable_spans
from rd_widgets.rules.position import Position
from rd_widgets.rules.switches import SWITCHES, Rules, switch_sentence
from rd_widgets.widgets.base.controls import set_classes, show
from rd_widgets.widgets.checks.panel import CoursePanel


class Poll(NamedTuple):
    """A question, and the labels of its answers."""

    question: Message
    options: Mapping[object, Wording]


class WhatIfPanel(CoursePanel):
    """Nothing is worked out until `reveal`, which follows the locking in of a prediction.

    The prediction is not saved, because the reader goes on to change the question.
    """

    def __init__(self, title: Wording, rules: tuple[Rules, Rules], polls: Sequence[Poll]) -> None:
        super().__init__()
        self.add_class("rd-comparing")
        controls = self.controls
        self._polls = polls
        self._picks: dict[int, object] = {}  # by poll
        self.is_locked = False
        self._buttons = [
            {
                id: controls.button(label, partial(self._pick, index, id))
                for id, label in poll.options.items()
            }
            for index, poll in enumerate(polls)
        ]
        rows = [
            controls.box(controls.html(poll.question, css="rd-question"), *buttons.values())
            for poll, buttons in zip(polls, self._buttons, strict=True)
        ]
        lock = controls.button(Message("check.lock_in"), self._lock_in, css="rd-primary")
        self.asking = controls.box(*rows, lock, css="rd-column rd-polls")
        self.heading = controls.html(lambda: tag("span", title, css="rd-title"))
        told = [name for name in SWITCHES if any(name in each.changed for each in rules)]
        old, new = rules
        self._labels = (
            controls.html(
                lambda: _label(Message("what_if.old_rules"), old, told), css="rd-old-rules"
            ),
            controls.html(
                lambda: _label(Message("what_if.new_rules"), new, told), css="rd-what-if"
            ),
        )

    def side_by_side(self, *rows: Sequence[widgets.Widget]) -> widgets.Box:
        """Two columns under their rules. Each row has a widget for the old and one for the new."""
        cells = (cell for row in (self._labels, *rows) for cell in row)
        return self.controls.box(*cells, css="rd-sides")

    def reveal(self) -> None:
        """Begin to show what really happens."""
        raise NotImplementedError

    def refresh(self) -> None:
        show(self.asking, not self.is_locked)
        for index, buttons in enumerate(self._buttons):
            for id, button in buttons.items():
                is_picked = index in self._picks and self._picks[index] == id
                set_classes(button, "rd-option rd-toggle", on=is_picked)
        if not self.is_locked:
            several = len(self._polls) > 1
            self.show_prompt(Message("what_if.choose_each" if several else "check.choose"))

    def is_right(self, truth: object, poll: int = 0) -> bool:
        return self._picks[poll] == truth

    def verdict(self, truth: object, poll: int = 0) -> Markup:
        """Whether the prediction was right and, if not, what it was."""
        if self.is_right(truth, poll):
            return tag("b", Message("check.predicted_right"))
        said = Message("what_if.you_said", answer=self._polls[poll].options[self._picks[poll]])
        return html(sentences(tag("b", Message("check.predicted_wrong")), said))

    def _pick(self, poll: int, id: object) -> None:
        if not self.is_locked:
            self._picks[poll] = id

    def _lock_in(self) -> None:
        if len(self._picks) < len(self._polls):
            several = len(self._polls) > 1
            raise RiverError(Message("what_if.answer_each" if several else "check.choose_first"))
        if not self.is_locked:
            self.is_locked = True
            self.bridge.scroll_to(".rd-title")  # the button may be a page below the boards
            self.reveal()


def guides(puzzle: Puzzle, position: Position) -> list[Highlight]:
    """A dashed line wherever a plank could go in this puzzle."""
    usable = usable_spans(puzzle)
    return [line for line in open_spans(position) if line.place in usable]


def _label(name: Message, rules: Rules, switches: Sequence[str]) -> Message:
    told = sentences(*(switch_sentence(each, getattr(rules, each)) for each in switches))
    return Message("what_if.named_rules", name=tag("b", name), rules=told)
