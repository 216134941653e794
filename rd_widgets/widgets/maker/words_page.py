"""The mission maker's page for what a mission says and what it asks for."""

import re
from collections.abc import Callable
from functools import partial
from typing import get_args

import ipywidgets as widgets

from rd_widgets.common.text import Message
from rd_widgets.learning.exercises.exercise import Tier
from rd_widgets.learning.exercises.kinds.mission import GOAL_SWITCHES, MOST_LINES
from rd_widgets.teaching.authoring.mission_draft import MissionDraft
from rd_widgets.widgets.base.controls import Controls


class WordsPage:
    """`draft` gives the mission that is open."""

    def __init__(self, controls: Controls, draft: Callable[[], MissionDraft]) -> None:
        self._draft = draft
        self._texts = {
            key: controls.text(label, partial(self._set_text, key), rows, example)
            for key, label, rows, example in (
                ("title", Message("editor.title"), 1, Message("maker.title_example")),
                ("brief", Message("editor.brief"), 5, Message("maker.brief_example")),
                ("hints", Message("editor.hints"), 5, Message("maker.hints_example")),
            )
        }
        self._name = controls.text(Message("maker.name"), lambda: draft().rename(self._name.value))
        tiers = {tier: Message(f"screen.tier_{tier}") for tier in get_args(Tier)}
        self._tier = controls.dropdown(Message("maker.tier"), tiers, self._set_tier)
        labels = {key: Message(f"demand.end_{key}") for key in ("arrive", *GOAL_SWITCHES)}
        labels |= {"prints": Message("maker.prints"), "lines_hint": Message("maker.lines_hint")}
        self._switches = {
            key: controls.field(widgets.Checkbox, label, partial(self._switch, key), indent=False)
            for key, label in labels.items()
        }
        self._is_order = controls.field(
            widgets.Checkbox, Message("maker.order"), self._set_kind, indent=False
        )
        self._most_lines = controls.field(
            widgets.BoundedIntText,
            Message("maker.most_lines"),
            lambda: draft().set("most_lines", self._most_lines.value or None),
            max=MOST_LINES,
        )
        *goals, lines_hint = self._switches.values()
        left = controls.box(*self._texts.values(), self._name, css="rd-column rd-form")
        right = controls.box(
            controls.html(Message("maker.goals"), css="rd-subheading"),
            *(*goals, self._most_lines),
            controls.html(Message("maker.help"), css="rd-subheading"),
            *(self._tier, lines_hint, self._is_order),
            css="rd-column rd-switches",
        )
        self.widget = controls.columns([left], [right])

    def show(self) -> None:
        draft = self._draft()
        table = draft.table
        self._texts["title"].value = table.text("title", "")
        self._texts["brief"].value = table.code("brief")
        self._texts["hints"].value = "\n\n".join(table.codes("hints"))
        self._name.value = draft.chosen_name
        self._name.placeholder = draft.name if "title" in table else ""
        self._tier.value = table.one_of("tier", get_args(Tier), "core")
        for key, switch in self._switches.items():
            switch.value = table.switch(key, default=key == "arrive")
        self._is_order.value = table.text("kind").casefold() == "order"
        self._most_lines.value = table.number("most_lines", 0, MOST_LINES, 0)

    def _set_text(self, key: str) -> None:
        text = self._texts[key].value.strip("\n").rstrip()
        hints = [hint for hint in re.split(r"\n\s*\n(?=\S)", text) if hint]
        self._draft().set(key, hints if key == "hints" else text)

    def _set_tier(self) -> None:
        self._draft().set("tier", None if self._tier.value == "core" else self._tier.value)

    def _switch(self, key: str) -> None:
        is_on = self._switches[key].value
        self._draft().set(key, None if is_on == (key == "arrive") else is_on)

    def _set_kind(self) -> None:
        self._draft().set("kind", "order" if self._is_order.value else "mission")
        if not self._is_order.value:
            self._draft().set("distractors", None)
