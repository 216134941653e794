"""A replay on a real event loop, while its timeline grows."""

import asyncio

import pytest

from rd_widgets.learning.plans.steps import Pause
from rd_widgets.widgets.base.panel import Panel
from rd_widgets.widgets.parts import replay as replay_module
from rd_widgets.widgets.parts.board import BoardView
from rd_widgets.widgets.parts.replay import Replay
from rd_widgets.widgets.parts.timeline import Timeline
from tests.rivers import CROSSING, CROSSING_SOLUTION

START = CROSSING.position
EVENTS = CROSSING.run(CROSSING_SOLUTION).events
FIRST, REST = EVENTS[:3], EVENTS[3:]  # two stones, and all that follows


class Watcher(Panel):
    """Notes each step at which it is refreshed."""

    def __init__(self):
        super().__init__()
        self.replay = Replay(self, BoardView(self), START)
        self.seen = []

    def refresh(self):
        self.replay.show()
        if self.seen[-1:] != [self.replay.timeline.at]:
            self.seen.append(self.replay.timeline.at)


@pytest.fixture
def watch(monkeypatch):
    """Act on a replay of some entries, and give the steps that are shown until it stops."""
    monkeypatch.setattr(replay_module, "seconds", lambda _: 0.01)
    monkeypatch.setattr(replay_module, "STEP_SECONDS", 0.01)

    async def watch(entries, *actions):
        panel = Watcher()
        panel.replay.load(START, entries)
        for action in actions:
            action(panel.replay)
            panel.redraw()
        while panel.replay.is_playing:
            await asyncio.sleep(0.01)
        panel.close()
        return panel.seen

    return lambda *arguments: asyncio.run(watch(*arguments))


def extend(replay):
    replay.extend(REST)


def go_to_end(replay):
    replay.timeline.seek(replay.timeline.steps)


@pytest.mark.parametrize("cut", range(len(EVENTS) + 1))
def test_a_timeline_that_is_extended_stays_put_and_has_the_steps_of_a_whole_one(cut):
    whole, grown = Timeline(START, EVENTS), Timeline(START, EVENTS[:cut])
    grown.seek(grown.steps)
    grown.extend(EVENTS[cut:])
    assert (grown.shown, grown.steps) == (EVENTS[:cut], whole.steps)
    for step in range(whole.steps + 1):
        whole.seek(step)
        grown.seek(step)
        assert (grown.shown, grown.at) == (whole.shown, step)


@pytest.mark.parametrize(("before", "first_seen"), [(Replay.play, 1), (go_to_end, 2)])
def test_a_replay_that_is_playing_or_at_its_end_plays_on(watch, before, first_seen):
    last = Timeline(START, EVENTS).steps
    assert watch(FIRST, before, extend) == list(range(first_seen, last + 1))


def test_a_replay_that_was_stepped_back_stays(watch):
    assert watch(FIRST, go_to_end, lambda replay: replay.step(-1), extend) == [2, 1]


def test_a_replay_that_was_paused_stays_even_on_its_last_step(watch):
    assert watch(FIRST, Replay.play, Replay.play, Replay.toggle, extend) == [1, 2]


def test_entries_that_are_not_events_are_played_too(watch):
    assert watch([Pause(START)] * 3, Replay.play) == [1, 2, 3]
