"""Bots' games under two sets of rules, as charts."""

from functools import partial
from math import ceil

from markupsafe import Markup

from rd_widgets.bots.comparison import (
    MEASURES,
    Estimate,
    Experiment,
    GamePair,
    Trend,
    end_alike,
    estimates,
)
from rd_widgets.bots.comparison_chart import measure_svg
from rd_widgets.common.templates import Macros
from rd_widgets.common.text import Message, sentences
from rd_widgets.rules.standard import DRAW_AFTER_ROUNDS
from rd_widgets.widgets.base.background import BackgroundTask
from rd_widgets.widgets.base.controls import show, write
from rd_widgets.widgets.what_if.panel import Poll, WhatIfPanel

_MACROS = Macros(__name__)
_PARTS = 32  # in which the games are played, with the progress bar moved after each


class ExperimentPanel(WhatIfPanel):
    """The reader predicts how each measure changes. Then the bots play."""

    def __init__(self, experiment: Experiment) -> None:
        polls = [
            Poll(
                Message(f"what_if.ask_{measure}"),
                {change: _option(measure, change) for change in Trend},
            )
            for measure in MEASURES
        ]
        self._count = len(experiment.fixtures)
        title = Message("what_if.games_title", bots=experiment.seats, games=self._count)
        super().__init__(title, experiment.rules, polls)
        self._experiment = experiment
        self._pairs: list[GamePair] = []
        self._background = BackgroundTask(self, lambda: None)
        self._charts = self.controls.html(css="rd-charts")
        self.lay_out(self.heading, self.side_by_side(), self.asking, self._charts, self.prompt)

    def reveal(self) -> None:
        done = len(self._pairs)
        part = slice(done, done + ceil(self._count / _PARTS))
        self._background.start(partial(self._experiment.play, part), self._go_on)

    def refresh(self) -> None:
        super().refresh()
        done = len(self._pairs)
        show(self._charts, done == self._count)
        if done == self._count:
            self._show_results()
        elif self.is_locked:
            self.show_prompt(_MACROS.playing(done, self._count))

    def _go_on(self, pairs: list[GamePair]) -> None:
        self._pairs += pairs
        if len(self._pairs) < self._count:
            self.reveal()

    def _show_results(self) -> None:
        results = estimates(self._pairs)
        write(self._charts, *(self._result(at, *each) for at, each in enumerate(results.items())))
        forfeits = [each for pair in self._pairs for game in pair for each in game.forfeits]
        is_unclear = any(Trend.between(*pair) is Trend.UNCLEAR for pair in results.values())
        doubt = Message("what_if.end_alike" if end_alike(self._pairs) else "what_if.overlaps")
        notes = sentences(
            Message("what_if.forfeits", count=len(forfeits), report=forfeits[0].report)
            if forfeits
            else None,
            Message("what_if.intervals"),
            doubt if is_unclear else None,
        )
        self.show_prompt(notes, tone="unsure" if forfeits else "")

    def _result(self, poll: int, measure: str, pair: tuple[Estimate, Estimate]) -> Markup:
        change, seats = Trend.between(*pair), self._experiment.seats
        news = Message(f"what_if.found_{measure}_{change.name.lower()}")
        note = Message(f"what_if.note_{measure}", rounds=DRAW_AFTER_ROUNDS, seats=seats)
        chart = Markup(measure_svg(measure, pair, seats))
        return _MACROS.result(chart, self.verdict(change, poll), news, note)


def _option(measure: str, change: Trend) -> Message:
    if change is Trend.UNCLEAR:
        return Message("what_if.option_unclear")
    return Message(f"what_if.option_{measure}_{change.name.lower()}")
