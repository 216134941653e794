"""One program, replayed under two sets of rules until the runs part."""

from typing import NamedTuple

from rd_widgets.common.markup import html, tag
from rd_widgets.common.templates import Macros
from rd_widgets.common.text import Message, Wording, sentences
from rd_widgets.drawing.highlights import fault_highlights
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.puzzles.parting import Parting, RunStep, find_parting
from rd_widgets.rules.cards import SLOTS, Program, round_and_slot, slot_number
from rd_widgets.rules.position import Position
from rd_widgets.rules.switches import switch_sentence
from rd_widgets.screens.speeds import Speed
from rd_widgets.widgets.base.controls import show, write
from rd_widgets.widgets.base.panel import Panel
from rd_widgets.widgets.checks.attempts import round_of_cards
from rd_widgets.widgets.parts.board import BoardView
from rd_widgets.widgets.parts.replay import PlayVerb, Replay
from rd_widgets.widgets.what_if.panel import Poll, WhatIfPanel, guides

_MACROS = Macros(__name__)


class StepPair(NamedTuple):
    """The same step of both runs, with the positions that they start from."""

    before: tuple[Position, ...]
    steps: tuple[RunStep, RunStep]

    @property
    def after(self) -> Position:
        return self.steps[0].after


class TwinReplay(Replay[StepPair]):
    """One playback bar that moves two boards."""

    def __init__(self, panel: Panel, boards: list[BoardView], start: Position) -> None:
        super().__init__(panel, boards[0], start, verb=PlayVerb.REPLAY)
        self._boards = boards

    async def _animate_latest(self, speed: Speed) -> None:
        before, steps = self.timeline.shown[-1]
        sides = zip(self._boards, before, steps, strict=True)
        moving = [(board, start, step.event) for board, start, step in sides if step.event]
        await self._move(speed, moving)


class PartingPanel(WhatIfPanel):
    """The reader predicts the slot in which the two runs first differ."""

    def __init__(self, old: Puzzle, new: Puzzle, program: Program) -> None:
        options: dict[object, Wording] = {n: _slot_label(n, program) for n in _slots(old, program)}
        poll = Poll(Message("what_if.ask_parting"), options | {None: Message("what_if.never")})
        super().__init__(old.title, (old.rules, new.rules), [poll])
        controls = self.controls
        self._puzzles, self._program = (old, new), program
        self._parting: Parting | None = None
        self._boards = [BoardView(self, tells_rules=False) for _ in self._puzzles]
        self._stories = [controls.html() for _ in self._puzzles]
        self._replay = TwinReplay(self, self._boards, old.position)
        self._cards = controls.html(css="rd-scripts rd-follows")
        sides = self.side_by_side([board.widget for board in self._boards], self._stories)
        # The bar is above all that grows, so that its buttons stay under the mouse.
        top = controls.box(self.heading, self._replay.widget)
        self.lay_out(top, self._cards, sides, self.asking, self.prompt)

    def picture(self) -> str:
        return self._puzzles[1]._repr_svg_()

    def reveal(self) -> None:
        self._parting = find_parting(*self._puzzles, self._program)
        before: tuple[Position, ...]
        before, pairs = tuple(puzzle.position for puzzle in self._puzzles), []
        for steps in self._parting.steps:
            pairs.append(StepPair(before, steps))
            before = tuple(step.after for step in steps)
        self._replay.load(self._puzzles[0].position, pairs)
        self._replay.play()
        self.guide_focus(".rd-run")

    def refresh(self) -> None:
        super().refresh()
        timeline, parting = self._replay.timeline, self._parting
        latest = timeline.shown[-1].steps if timeline.at else None
        is_over = timeline.at_end and not self._replay.is_playing
        for side in range(2):
            self._show_side(side, latest and latest[side], parting if is_over else None)
        now = min(step.slot for step in latest) if latest else 0
        rounds = enumerate(self._program, 1)
        write(self._cards, *(tag("div", round_of_cards(self._puzzles[0], *r, now)) for r in rounds))
        show(self._replay.widget, parting)
        self._replay.show_controls()
        if parting and is_over and (stop := _shared_stop(parting)):
            self.show_prompt(stop, tone="unsure")
        elif parting and is_over:
            tone = "good" if self.is_right(parting.slot) else ""
            self.show_prompt(self.verdict(parting.slot), " ", self._why(parting), tone=tone)
        elif parting:
            self.show_prompt(Message("what_if.watch_both"))

    def _show_side(self, side: int, step: RunStep | None, ended: Parting | None) -> None:
        puzzle, result = self._puzzles[side], ended.results[side] if ended else None
        position = step.after if step else puzzle.position
        has_event = bool(step and step.event)
        if not (self._replay.is_playing and has_event):
            faults = fault_highlights(result.faults if result and not has_event else ())
            self._boards[side].show(position, (*guides(puzzle, position), *faults))
        planks = position.reserves[puzzle.you]
        reserve = Message("replay.reserve" if planks else "replay.empty_reserve", planks=planks)
        write(
            self._stories[side],
            _MACROS.story(step, reserve, result if result and has_event else None),
        )

    def _why(self, parting: Parting) -> Wording:
        if parting.slot is None:
            return Message("what_if.never_part")
        round, slot = round_and_slot(parting.slot)
        rules = self._puzzles[1].rules
        causes = (switch_sentence(name, getattr(rules, name)) for name in parting.causes)
        return html(Message("what_if.part", round=round, slot=slot, rule=sentences(*causes)))


def _shared_stop(parting: Parting) -> Message | None:
    """A program that breaks a rule on both boards, before they differ, settles no prediction."""
    ending, _ = parting.results
    if parting.slot is None and ending.outcome == "illegal":
        return Message("what_if.illegal_on_both", round=ending.round, slot=ending.slot)
    return None


def _slots(puzzle: Puzzle, program: Program) -> list[int]:
    """Those in which anybody plays a card before the program runs out."""
    size = puzzle.hand.per_round
    return [
        slot_number(round, slot)
        for round, cards in enumerate(program, 1)
        for slot in range(1, (SLOTS if puzzle.rivals and len(cards) == size else len(cards)) + 1)
    ]


def _slot_label(number: int, program: Program) -> Message:
    round, slot = round_and_slot(number)
    id = "what_if.round_and_slot" if len(program) > 1 else "what_if.slot"
    return Message(id, round=round, slot=slot)
