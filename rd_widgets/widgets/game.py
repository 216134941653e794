"""The widget for the whole game: people at one screen, and bots."""

from threading import Event

from markupsafe import Markup

from rd_widgets.bots import Match
from rd_widgets.bots.players import TIME_LIMIT
from rd_widgets.drawing.markup import chip, html, tag
from rd_widgets.drawing.overlays import OverlayKind
from rd_widgets.editing.chooser import Choices, Chooser
from rd_widgets.editing.clicks import Click
from rd_widgets.editing.hot_seat import HotSeat
from rd_widgets.errors import RiverError
from rd_widgets.narration import narrate
from rd_widgets.rules.cards import SLOTS
from rd_widgets.rules.events import Event as GameEvent
from rd_widgets.rules.events import Revealed
from rd_widgets.widgets.controls import show, write
from rd_widgets.widgets.game_cards import SecretCards, table_cards
from rd_widgets.widgets.game_setup import HOW_TO_PLAY, GameSetup
from rd_widgets.widgets.panel import BackgroundTask, Panel
from rd_widgets.widgets.parts.board import BoardView
from rd_widgets.widgets.parts.drawer import Drawer, OverlayPicker, Tab
from rd_widgets.widgets.parts.file_saver import FileSaver
from rd_widgets.widgets.parts.focus import CARD, next_to_press
from rd_widgets.widgets.parts.hand import ReserveView
from rd_widgets.widgets.parts.replay import PlayVerb, Replay

_MEASURING_OVERLAYS = (OverlayKind.GAPS, OverlayKind.CHEAPEST_WAY)


class GamePanel(Panel):
    """From a cell, `match` is the game being played, or None before it starts."""

    def __init__(self, proposal: Match, seed: int | None, *, started: bool) -> None:
        super().__init__()
        self.match: Match | None = None
        self._seat: HotSeat | None = None
        self._is_setting_up = True
        self._bots = BackgroundTask(self)
        controls = self.controls
        self._heading = controls.html(css="rd-heading")
        self._board = BoardView(self, self._click)
        self._replay = Replay[GameEvent](
            self, self._board, proposal.start, verb=PlayVerb.REPLAY, on_end=self._go_on
        )
        self._overlay = OverlayPicker(controls)
        self._setup = GameSetup(controls, proposal, seed, self._begin)
        self._secret = SecretCards(controls, self.guide_focus, self._put_down)
        self._reserve = ReserveView(
            controls,
            lambda number: self._answer(self._chooser().pick(number)),
            lambda: self._answer((self._chooser().held,)),
        )
        self._resume = controls.button("Back to the game", self._catch_up, css="rd-primary")
        self._again = controls.button("Play again", self._set_up_again, css="rd-primary")
        self._table = controls.html(css="rd-table")
        self._reports = controls.html(css="rd-warning")
        saving = controls.box(
            FileSaver(self, "my-game.json", self._saved_game).widget,
            controls.upload("Open a saved game", self._open),
            controls.button("New game", self._set_up_again),
        )
        self._drawer = Drawer(
            controls,
            {
                "rules": Tab("How to play", controls.html(HOW_TO_PLAY)),
                "saving": Tab("Save or open", saving),
            },
        )
        self._drawer.tabs.open("rules")
        left = self._board.widget, self._replay.widget, self._overlay.widget
        right = (
            *(self.prompt, self._setup.widget, self._resume, self._again),
            self._reserve.widget,
            *(self._secret.widget, self._table, self._reports),
        )
        self.add_class("rd-game")
        self.lay_out(self._heading, controls.columns(left, right), self._drawer.widget)
        if started:
            self.act(lambda: self._begin(proposal))

    def picture(self) -> str:
        return self._replay.timeline.position._repr_svg_()

    def refresh(self) -> None:
        match = None if self._is_setting_up else self.match
        seat = self._seat if match and self._is_live else None
        chooser = seat.chooser if seat else None
        if match:
            self._show_match(match, seat)
        else:
            self._board.show(self._setup.position)
            self._setup.show()
            self._drawer.show(self._setup.position, ())
            self.say("Who is playing? Choose a person or a bot for each colour.")
            write(self._heading, tag("span", "River Dragons", css="rd-title"))
        self._secret.show(None if chooser else seat)
        is_stopped = not (self._replay.is_playing or self._bots.is_running or seat)
        show(self._resume, self.match and (not match or (is_stopped and not match.is_over)))
        show(self._again, match and self._shows_end_of(match))
        show(self._setup.widget, not match)
        show(self._replay.widget, match)
        show(self._overlay.widget, match)
        show(self._table, match and (chooser or not seat))
        show(self._reports, match and self._reports.value)
        show(self._reserve.widget, seat)

    @property
    def _is_live(self) -> bool:
        """Whether the board shows the present, rather than the past or a move in flight."""
        return self._replay.timeline.at_end and not self._replay.is_playing

    def _shows_end_of(self, match: Match) -> bool:
        return match.is_over and self._is_live and not self._bots.is_running

    def _show_match(self, match: Match, seat: HotSeat | None) -> None:
        timeline, chooser = self._replay.timeline, seat.chooser if seat else None
        position, slot = timeline.position, timeline.revealed
        overlay = self._overlay.highlights(
            position, seat.colour if seat else (match.people or (match.first,))[0]
        )
        if chooser:
            self._board.show(
                position, (*overlay, *chooser.highlights), takes_point=chooser.takes_point
            )
            self._replay.show_controls()
        else:
            self._replay.show(overlay)
        if seat:
            reserve = position.reserves[seat.colour]
            self._reserve.show(
                seat.colour, reserve, position.supply, chooser, lengths=not match.by_eye
            )
        is_over = self._shows_end_of(match)
        self.say(
            match.outcome if is_over else self._instruction(match, seat), tone="good" * is_over
        )
        is_now = slot is not None and slot.round == match.round
        own = {c: match.cards(c) for c in match.people if is_now and len(match.people) == 1}
        names = {colour: bot.name for colour, bot in match.bots.items()}
        write(self._table, table_cards(timeline.shown, names, own))
        round = slot.round if slot and not seat else match.round
        write(self._heading, tag("span", "River Dragons", css="rd-title"), f"Round {round}")
        reports = [f"{each.colour.title()} forfeits. {each.report}" for each in match.forfeits]
        write(self._reports, *(tag("p", line) for line in (match.notice, *reports) if line))
        self._drawer.show(position, timeline.shown, match.outcome if is_over else "")

    def _instruction(self, match: Match, seat: HotSeat | None) -> Markup:
        shown = self._replay.timeline.shown
        if seat is None:
            return html(narrate(shown[-1]) if shown else "The game begins.")
        if seat.chooser:
            return html(
                chip(seat.colour), f" plays {seat.chooser.decision.card}. ", seat.chooser.prompt
            )
        first = match.state.next_slot()[2][0].title()
        task = "Click five cards, in the order to play them."
        if seat.covered:
            task = "It is your turn to choose cards."
        elif seat.is_ready:
            task = "Happy? Put your cards down. They cannot be changed after that."
        goal = match.start.seats[seat.colour].goal
        return html(chip(seat.colour), f" must reach {goal}. {task} {first} plays first.")

    def _begin(self, match: Match) -> None:
        self._bots.cancel()
        self.match = match
        self._overlay.offer(
            [kind for kind in OverlayKind if not (match.by_eye and kind in _MEASURING_OVERLAYS)]
        )
        self._drawer.tabs.open(Drawer.LOG if match.events else "rules")
        self._catch_up()

    def _go_on(self) -> None:
        """The board has caught up with the game: ask a person, or let the bots play."""
        match = self.match
        if match is None or self._bots.is_running or self._is_setting_up:
            return
        if not match.waiting_for:
            self._seat = None
            if not match.is_over:
                self._bots.start(
                    lambda stop: _play_without_people(match, stop), self._show_new_events
                )
        elif self._seat is None or self._seat.is_stale(match):
            self._seat = seat = HotSeat(match)
            cover = ".rd-cover button" if seat.covered else CARD
            self.guide_focus(next_to_press(seat.chooser) if seat.chooser else cover)

    def _show_new_events(self, match: Match) -> None:
        self._seat = None
        timeline = self._replay.timeline
        if match.events and not timeline.entries and self._drawer.tabs.current == "rules":
            self._drawer.tabs.open(Drawer.LOG)
        is_watching = timeline.at_end
        seen = sum(not isinstance(event, Revealed) for event in timeline.shown)
        self._replay.load(match.start, match.events, at=seen)
        if is_watching and not self._is_setting_up:
            self._replay.play()

    def _catch_up(self) -> None:
        self._is_setting_up = False
        if match := self.match:
            self._replay.load(match.start, match.events, at=len(match.events))
        self._go_on()

    def _put_down(self) -> None:
        if self._seat:
            self._seat.put_down()
            self._go_on()

    def _chooser(self) -> Chooser:
        if self._seat and self._seat.chooser and self._is_live:
            return self._seat.chooser
        raise RiverError("Not yet. You choose where when your card comes up.")

    def _click(self, click: Click) -> None:
        if not (self._is_setting_up or self._replay.is_playing):
            self._answer(self._chooser().click(click))

    def _answer(self, choices: Choices) -> None:
        if self.match and self._seat and choices:
            self._seat.answer(choices)
            self._show_new_events(self.match)
        elif self._seat:
            self.guide_focus(next_to_press(self._seat.chooser))

    def _saved_game(self) -> str:
        if self.match is None:
            raise RiverError("There is no game to save yet.")
        return self.match.to_json()

    def _open(self, text: str) -> None:
        self._begin(Match.from_json(text, time_limit=TIME_LIMIT))

    def _set_up_again(self) -> None:
        self._is_setting_up = True
        self._replay.stop()


def _play_without_people(match: Match, stop: Event) -> Match:
    """Play until a person is needed or, so that there is soon something to watch, a round ends."""
    known = len(match.events)
    while not stop.is_set() and match.step():
        if len(match.events) > known and match.state.slot == SLOTS and not match.state.decision:
            break
    return match
