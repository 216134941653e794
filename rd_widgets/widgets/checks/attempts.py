"""Attempts as small pictures, and the replay of one beside the code and cards that made it."""

from collections.abc import Sequence

import ipywidgets as widgets
from markupsafe import Markup

from rd_widgets.common.markup import css_classes, html, tag
from rd_widgets.common.text import Message, Wording, sentences
from rd_widgets.drawing.highlights import fault_highlights
from rd_widgets.drawing.theme import chip
from rd_widgets.learning.plans.attempts import PlanAttempt
from rd_widgets.learning.plans.steps import Pause, Step, lit_lines, printed, steps_of
from rd_widgets.learning.plans.view import open_spans
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.rules.cards import SLOTS, Card, slot_number
from rd_widgets.rules.events import Revealed
from rd_widgets.rules.narration import narrate
from rd_widgets.rules.position import Position
from rd_widgets.widgets.base.controls import show, write
from rd_widgets.widgets.base.panel import Panel
from rd_widgets.widgets.checks.listing import listing, printout
from rd_widgets.widgets.checks.thumbnails import Thumbnail, ThumbnailStrip
from rd_widgets.widgets.parts.board import BoardView
from rd_widgets.widgets.parts.replay import PlayVerb, Replay
from rd_widgets.widgets.parts.slots import shown_card


class AttemptsView:
    """It opens at the end of the first attempt that failed.

    `told` is the attempt whose ending the panel has already put into words, so it is not repeated.
    """

    def __init__(
        self, panel: Panel, attempts: Sequence[PlanAttempt], told: PlanAttempt | None = None
    ) -> None:
        controls = panel.controls
        self._attempts, self._told = attempts, told
        thumbnails = [Thumbnail(each.label, each.result.position, each.passed) for each in attempts]
        self._thumbnails = ThumbnailStrip(controls, thumbnails, self._load)
        board = BoardView(panel)
        self._replay: Replay[Step] = Replay(
            panel, board, attempts[0].puzzle.position, verb=PlayVerb.REPLAY
        )
        self._every_line = controls.field(
            widgets.Checkbox, Message("replay.every_line"), self._rewind, indent=False
        )
        self._story = controls.html(css="rd-story")
        self._facts = controls.html(css="rd-caption")
        self._cards = controls.html(css="rd-scripts")
        self._code = controls.html(css="rd-listing rd-follows")
        self._variables = controls.html(css="rd-variables")
        self._printed = controls.html(css="rd-printed rd-follows")
        left = board.widget, self._replay.widget, controls.box(self._facts, self._every_line)
        right = self._story, self._code, self._variables, self._printed, self._cards
        self.widget = controls.box(
            self._thumbnails.widget, controls.columns(left, right), css="rd-column rd-tries"
        )
        show(self._every_line, any(each.calls for each in attempts))
        self._load()

    @property
    def _attempt(self) -> PlanAttempt:
        return self._attempts[self._thumbnails.current]

    def play(self) -> None:
        """Replay the open attempt from its start."""
        self._replay.timeline.seek(0)
        self._replay.play()

    def show(self) -> None:
        attempt, timeline = self._attempt, self._replay.timeline
        shown = timeline.shown
        is_over = timeline.at_end and not self._replay.is_playing
        faults = fault_highlights(attempt.result.faults if is_over else ())
        self._replay.show((*open_spans(timeline.position), *faults))
        self._thumbnails.show()
        label = (
            tag("b", Message("replay.label", label=attempt.label), " ") if attempt.label else None
        )
        write(self._story, label, self._ending() if is_over else self._narration(shown))
        write(self._facts, facts(attempt.puzzle, timeline.position))
        write(self._cards, self._rounds(timeline.revealed))
        self._show_code(shown, is_over)

    def _show_code(self, shown: Sequence[Step], is_over: bool) -> None:
        attempt = self._attempt
        functions = [each for _, made in attempt.calls for each in made.functions]
        is_stuck = bool(attempt.error) or attempt.result.outcome == "illegal"
        code = listing(functions, lit_lines(attempt, shown), faulty=is_over and is_stuck)
        write(self._code, code)
        show(self._code, code)
        moment = shown[-1].moment if shown and isinstance(shown[-1], Pause) else None
        variables = moment.variables if moment else ()
        write(self._variables, *(tag("code", tag("b", n), f" = {value}") for n, value in variables))
        write(self._printed, printout(printed(shown)))
        show(self._printed, any(made.printed for _, made in attempt.calls))

    def _ending(self) -> Wording:
        attempt = self._attempt
        if attempt is not self._told:
            return attempt.reason
        return Message("replay.end" if attempt.result.events else "replay.no_card_played")

    def _narration(self, shown: Sequence[Step]) -> Wording:
        if not shown:
            return Message("replay.start")
        if not isinstance(last := shown[-1], Pause):
            return narrate(last)
        if last.moment is None:
            return self._attempt.reason
        if last.moment.printed:
            return Message("replay.line_prints", number=last.moment.line.number)
        return Message("replay.line_is_next", number=last.moment.line.number)

    def _rounds(self, playing: Revealed | None) -> Markup:
        """A function's present round, or every round of a fixed program."""
        attempt = self._attempt
        numbers = range(1, max(1, len(attempt.program)) + 1)
        if attempt.calls:
            numbers = numbers[playing.round - 1 if playing else 0 :][:1]
        now = slot_number(playing.round, playing.slot) if playing else 0
        return html(
            *(
                round_of_cards(attempt.puzzle, number, cards, now, attempt.cancelled_slot)
                for number, cards in zip(
                    numbers, [*attempt.program, ()][numbers[0] - 1 :], strict=False
                )
            )
        )

    def _load(self) -> None:
        steps = steps_of(self._attempt, every_line=self._every_line.value)
        self._replay.load(self._attempt.puzzle.position, steps, at=len(steps))

    def _rewind(self) -> None:
        self._load()
        self._replay.timeline.seek(0)


def facts(puzzle: Puzzle, position: Position) -> Message:
    """The cards, planks, stones and rounds that there are to work with."""
    planks = position.reserves[puzzle.you]
    return sentences(
        Message("replay.cards", cards=puzzle.hand.playable),
        Message("replay.reserve", planks=planks) if planks else Message("replay.empty_reserve"),
        Message("replay.supply", stones=position.supply) if "stone" in puzzle.cards else None,
        Message("replay.time", rounds=puzzle.rounds),
    )


def round_of_cards(
    puzzle: Puzzle, round: int, cards: Sequence[Card], now: int = 0, cancelled: int | None = None
) -> Markup:
    """Your cards for a round, above each rival's. `now` and `cancelled` count slots as par does."""
    rows = {puzzle.you: cards} if cards else {}
    for rival in puzzle.scripts:
        rows[rival] = [puzzle.scripted(rival, round, slot) for slot in range(1, SLOTS + 1)]
    grids = []
    for colour, row in rows.items():
        faces = (
            shown_card(
                card,
                colour,
                current=number == now,
                css=css_classes(cancelled=number == cancelled and colour == puzzle.you),
            )
            for number, card in enumerate(row, slot_number(round, 1))
        )
        whose = tag("span", chip(colour), " ", Message("card.round", round=round), css="rd-whose")
        grids.append(tag("div", whose, *faces, css="rd-slots"))
    return html(*grids)
