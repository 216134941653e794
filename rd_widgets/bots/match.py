"""One whole game, among people and bots. `Match._apply` is the only code that changes it."""

import threading
from collections.abc import Mapping, Sequence
from random import Random, randrange
from typing import Any, assert_never

from rd_widgets.bots import saved_games
from rd_widgets.bots.actions import Choose, Forfeit, GameAction, Leave, PutDown, TurnUp
from rd_widgets.bots.bot_player import BotPlayer, forfeit_report
from rd_widgets.bots.entrants import PERSON, Entrant
from rd_widgets.bots.protocol import GameView, read_answer, read_program
from rd_widgets.bots.saved_games import SavedStep
from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import PathLike, read_text, write_text
from rd_widgets.common.listeners import Listeners
from rd_widgets.common.text import Message, quoted, say, sentences
from rd_widgets.common.text.user_text import one_line
from rd_widgets.drawing.inspectable import InspectablePosition
from rd_widgets.drawing.pictured import HasPicture
from rd_widgets.execution.code_errors import CodeFailedError
from rd_widgets.rules.cards import SLOTS, Card
from rd_widgets.rules.choices import read_colour
from rd_widgets.rules.events import Event
from rd_widgets.rules.frozen import FrozenDict, removed
from rd_widgets.rules.standard import COLOURS_PLAYING, DRAW_AFTER_ROUNDS, starting_position
from rd_widgets.rules.state import Advance, State
from rd_widgets.rules.switches import WrittenRules

_TURN_UP = TurnUp()


class BotTurn:
    """A question for a bot. Any thread may work out the answer, which changes nothing in the game.

    The bot is asked once: whoever asks while it thinks waits for the same answer.
    """

    def __init__(self, player: BotPlayer, view: GameView) -> None:
        self.colour = view.colour
        self._player, self._view = player, view
        self._thinking = threading.RLock()
        self._action: GameAction | None = None

    def answer(self) -> GameAction:
        with self._thinking:
            self._action = self._action or _ask(self._player, self._view)
            return self._action


class Match(HasPicture):
    """A game for 2 to 6 `players`, clockwise: each is "person" or a bot.

    A bot that is not built in forfeits if an answer takes over `time_limit` seconds. A bot's file
    plays in the sandbox. With `trust` it plays in this Python, and can use your files.

    >>> match = rd.bots.Match(["greedy", "random"], seed=1).play()
    >>> match.winner
    'pink'
    """

    def __init__(
        self,
        players: int | Sequence[object] = 2,
        *,
        side: str = "islands",
        first: str | None = None,
        seed: int | None = None,
        by_eye: bool = False,
        rules: WrittenRules = None,
        time_limit: float | None = None,
        trust: bool = False,
    ) -> None:
        seated = players if isinstance(players, list | tuple) else ()
        count: Any = len(seated) or players
        self.start = InspectablePosition(*starting_position(count, side, rules))
        self.rules = self.start.rules
        self._players = {
            colour: each
            if isinstance(each, BotPlayer)
            else BotPlayer(Entrant.of(each, trust), time_limit)
            for colour, each in zip(self.start.seats, seated, strict=False)
            if not (isinstance(each, str) and each.strip().casefold() in (PERSON, "human"))
        }
        self.bots = {colour: player.entrant for colour, player in self._players.items()}
        self.people = tuple(colour for colour in self.start.seats if colour not in self.bots)
        self.first = next(iter(self.start.seats)) if first is None else self._seated(first)
        self.side, self.by_eye = side, bool(by_eye)
        self.seed = randrange(10**9) if seed is None else seed
        if not isinstance(self.seed, int):
            raise RiverError(Message("match.bad_seed", seed=quoted(seed)))
        self.notice = ""  # what a person should be told about a game that was loaded
        self.changes = Listeners()

        self.actions: list[GameAction] = []
        self.state = State.start(self.start, self.first)
        self.events: list[Event] = []
        self.forfeits: list[Forfeit] = []
        self.playing = tuple(self.start.seats)  # those who have not forfeited, clockwise
        self._programs: dict[str, tuple[Card, ...]] = {}
        self._history: tuple[FrozenDict[str, Card], ...] = ()
        self._answers = dict.fromkeys(self.start.seats, 0)
        self._open_turn: BotTurn | None = None

    # Where the game is.

    @property
    def round(self) -> int:
        """The round being programmed or played or, once the game is over, the last one."""
        state = self.state
        is_next = state.slot == SLOTS and not (state.decision or state.winner or self.is_draw)
        return state.round + 1 if is_next else state.round

    @property
    def winner(self) -> str | None:
        """Who reached their goal, or was left alone when all the others had forfeited."""
        if len(self.playing) == 1:
            # A bot must give one legal answer, or of two broken ones the second would always win.
            [last] = self.playing
            return last if last in self.people or self._answers[last] else None
        return self.state.winner

    @property
    def is_draw(self) -> bool:
        """Whether bots alone have played their last round with no winner, or all forfeited."""
        state = self.state
        is_late = state.round == DRAW_AFTER_ROUNDS and state.slot == SLOTS and not state.decision
        return (is_late and not self.people and not self.winner) or not self.playing

    @property
    def is_over(self) -> bool:
        """Whether the game is won or drawn."""
        state = self.state
        if state.round < DRAW_AFTER_ROUNDS and not self.forfeits:  # asked at every step
            return state.winner is not None
        return self.winner is not None or self.is_draw

    @property
    def outcome(self) -> str:
        """How the game ended, in a sentence. It is empty until then."""
        if self.winner and self.state.winner:
            return say("match.wins", winner=self.winner, round=self.round)
        if self.winner:
            return say("match.wins_by_forfeit", winner=self.winner)
        if not self.playing:
            return say("match.all_forfeited")
        return say("match.draw", rounds=DRAW_AFTER_ROUNDS) if self.is_draw else ""

    @property
    def to_program(self) -> tuple[str, ...]:
        """The colours, people and bots, whose cards for this round are not yet down."""
        return () if self.state.decision else self._due()

    @property
    def waiting_for(self) -> tuple[str, ...]:
        """The people who must program or choose before the game can go on."""
        return tuple(colour for colour in self._due() if colour in self.people)

    @property
    def decisions(self) -> int:
        """How many choices have been made on the board."""
        return sum(isinstance(action, Choose) for action in self.actions)

    def cards(self, colour: str) -> tuple[Card, ...]:
        """A colour's five cards for this round, face-down ones too, or none if not yet down.

        >>> match = rd.bots.Match(2)
        >>> match.program("pink", "stone; plank; move; move2; jump")
        >>> match.cards("pink")
        (stone(), plank(), move(), move2(), jump())
        """
        return self._programs.get(self._seated(colour), ())

    def view(self, colour: str) -> GameView:
        """What a colour may know, as a bot in its seat would be shown it.

        >>> rd.bots.Match(2).view("pink").rivals
        ('black',)
        """
        return self._view(self._seated(colour))

    def __repr__(self) -> str:
        return say("match.repr", state=self._summary())

    def _summary(self) -> Message:
        reports = (Message("match.forfeits", colour=c, report=why) for c, _, why in self.forfeits)
        return sentences(*reports, self.outcome or Message("match.round", round=self.round))

    def _svg(self, animated: bool) -> str:
        from rd_widgets.drawing.animated_svg import animated_svg
        from rd_widgets.drawing.svg import position_svg

        if animated:
            return animated_svg(self.start, self.events, self._summary())
        return position_svg(self.state.position, caption=self._summary())

    # Advancing it.

    def program(self, colour: str, cards: object) -> None:
        """Put a colour's five cards face down. They may be cards, names or a line of notation.

        >>> match = rd.bots.Match(2)
        >>> match.program("pink", ["stone", "plank", "move", "move2", "jump"])
        >>> match.waiting_for
        ('black',)
        """
        self._apply(self._read_put_down(colour, cards))
        self.changes.notify()

    def choose(self, choice: object) -> list[Event]:
        """Answer `state.decision`, and give the events that follow. A refusal changes nothing.

        >>> match = rd.bots.Match(["person", "greedy"], seed=1)
        >>> match.program("pink", "stone; plank; move; move2; jump")
        >>> match.play().state.decision.kind
        'island'
        >>> events = match.choose("C1")
        >>> match.state.position.stones
        ('C1',)
        """
        known = len(self.events)
        self._apply(self._read_choice(choice))
        events = self.events[known:]
        self.changes.notify()
        return events

    def step(self) -> bool:
        """Do the next thing that needs no person, and say whether there was one.

        >>> match = rd.bots.Match(["person", "greedy"])
        >>> match.step()  # the bot puts its cards down
        True
        >>> match.step()  # now the person must do that
        False
        """
        if has_stepped := self._step():
            self.changes.notify()
        return has_stepped

    def play(self) -> "Match":
        """Step on until a person is needed or the game is over. It returns this same match.

        >>> rd.bots.Match(["person", "greedy"]).play().waiting_for
        ('pink',)
        >>> rd.bots.Match(["greedy", "greedy"]).play().is_over
        True
        """
        while self._step():
            pass
        self.changes.notify()
        return self

    def bot_turn(self) -> BotTurn | None:
        """The question that the next `step` would put to a bot, to be answered ahead of it.

        The match itself still takes that step, so an answer that is out of date is never used.
        """
        if self._open_turn is None and (colour := self._first_bot(self._due())):
            self._open_turn = BotTurn(self._players[colour], self._view(colour))
        return self._open_turn

    def _step(self) -> bool:
        due = self._due()
        if self._open_turn:
            self._apply(self._open_turn.answer())
        elif colour := self._first_bot(due):
            self._apply(_ask(self._players[colour], self._view(colour)))
        elif due or self.is_over:
            return False
        else:
            self._apply(_TURN_UP)
        return True

    def _apply(self, action: GameAction) -> None:
        """Carry out an action that is known to be legal."""
        state, colour = self.state, ""
        match action:
            case Choose():
                assert state.decision
                colour = state.decision.colour
                self._advance(state.choose(action.choice))
                self._answers[colour] += 1
            case TurnUp():
                index = state.next_slot().slot - 1
                cards = FrozenDict({each: self._programs[each][index] for each in self.playing})
                self._advance(state.reveal(cards))
                self._history += (cards,)
            case PutDown():
                colour = action.colour
                self._programs[colour] = action.cards
                self._answers[colour] += 1
            case Leave():
                colour = action.colour
                self.forfeits.append(Forfeit(colour, self.round, action.report))
                self.playing = removed(self.playing, colour)
                if state.decision:
                    self._advance(state.without(colour))
            case _:
                assert_never(action)
        self.actions.append(action)
        if self._open_turn and (self._open_turn.colour == colour or self.is_over):
            self._open_turn = None

    def _advance(self, advance: Advance) -> None:
        self.state, events = advance
        self.events += events
        if self.state.slot == SLOTS and not self.state.decision:
            self._programs = {}

    def _due(self) -> tuple[str, ...]:
        """The colours that must choose, or put their cards down."""
        if self.is_over:
            return ()
        if decision := self.state.decision:
            return (decision.colour,)
        return tuple([colour for colour in self.playing if colour not in self._programs])

    def _first_bot(self, colours: tuple[str, ...]) -> str | None:
        for colour in colours:
            if colour in self._players:
                return colour
        return None

    def _view(self, colour: str) -> GameView:
        # A generator for each answer lets a loaded game go on just as it would have.
        rng = Random(f"{self.seed} {colour} {self._answers[colour]}")
        return GameView(colour, self.state, self._programs.get(colour, ()), self._history, rng)

    def _read_put_down(self, colour: str, cards: object) -> PutDown:
        colour = self._seated(colour)
        self._check_not_over()
        if colour not in self.to_program:
            raise RiverError(Message("match.no_cards_due", colour=colour))
        return PutDown(colour, read_program(self.state.position, colour, cards))

    def _read_choice(self, choice: object) -> Choose:
        self._check_not_over()
        return Choose(read_answer(self.state, choice))

    def _seated(self, written: object) -> str:
        if (colour := read_colour(written)) not in self.start.seats:
            raise RiverError(Message("match.not_playing", colour=colour, colours=self.start.seats))
        return colour

    def _check_not_over(self) -> None:
        if self.is_over:
            raise RiverError(Message("match.is_over", outcome=self.outcome))

    # Saved games.

    def to_json(self) -> str:
        """The game so far as a saved game, face-down cards included.

        >>> import json
        >>> text = rd.bots.Match(["person", "greedy"]).to_json()
        >>> json.loads(text)["players"]
        ['person', 'greedy']
        """
        names = [saved_games.saved_name(self.bots.get(colour)) for colour in self.start.seats]
        settings = saved_games.Settings(
            tuple(names), self.side, self.first, self.seed, self.by_eye, self.rules
        )
        return saved_games.to_json(settings, self.actions)

    @classmethod
    def from_json(
        cls,
        text: str,
        bots: Mapping[str, object] | None = None,
        time_limit: float | None = None,
        *,
        trust: bool = False,
    ) -> "Match":
        """A saved game, replayed through the rules.

        It holds no code, so pass your own `bots` again, by colour, or greedy takes their seats.

        >>> text = rd.bots.Match(["greedy", "random"], seed=1).play().to_json()
        >>> rd.bots.Match.from_json(text).winner
        'pink'
        """
        settings, steps = saved_games.from_json(text)
        colours = COLOURS_PLAYING[len(settings.players)]
        players = dict(zip(colours, map(saved_games.saved_player, settings.players), strict=True))
        given = {read_colour(colour): bot for colour, bot in (bots or {}).items()}
        seated = [given.get(colour, player) for colour, player in players.items()]
        match = cls(
            seated,
            side=settings.side,
            first=settings.first,
            seed=settings.seed,
            by_eye=settings.by_eye,
            rules=settings.rules,
            time_limit=time_limit,
            trust=trust,
        )
        for number, step in enumerate(steps, 1):
            try:
                match._apply(match._read_step(step))
            except RiverError as error:
                reason = Message("saved_game.unplayable_step", number=number, cause=error.reason)
                raise RiverError(reason) from None
        missing = [
            Message(f"colour.{colour}")
            for colour in match.playing
            if isinstance(players[colour], Entrant) and colour not in given
        ]
        if missing and not match.is_over:
            match.notice = say("match.greedy_stands_in", colours=missing)
        return match

    def save(self, path: PathLike, *, overwrite: bool = False) -> None:
        """Write the game to a file. An existing file stays unless `overwrite`.

        >>> match = rd.bots.Match(["person", "greedy"])
        >>> match.save("friday.json")
        >>> match.play().save("friday.json", overwrite=True)
        """
        write_text(path, self.to_json(), overwrite=overwrite)

    @classmethod
    def load(
        cls,
        path: PathLike,
        bots: Mapping[str, object] | None = None,
        time_limit: float | None = None,
        *,
        trust: bool = False,
    ) -> "Match":
        """The game in a file, as `from_json` reads it.

        >>> rd.bots.Match(["greedy", "random"], seed=1).play().save("friday.json")
        >>> rd.bots.Match.load("friday.json").winner
        'pink'
        """
        text = read_text(path, limit=saved_games.SAVED_GAME.limit)
        try:
            return cls.from_json(text, bots, time_limit, trust=trust)
        except RiverError as error:
            reason = Message("common.in_file", file=str(path), cause=error.reason)
            raise RiverError(reason) from None

    def _read_step(self, step: SavedStep) -> GameAction:
        self._check_not_over()
        match step:
            case ("program", colour, cards):
                return self._read_put_down(colour, cards)
            case ("choose", choice):
                return self._read_choice(choice)
            case ("reveal",) if not self.state.decision:
                if self.to_program:
                    raise RiverError(Message("match.cards_missing"))
                return _TURN_UP
            case ("forfeit", colour, report) if colour in self.bots and colour in self._due():
                return Leave(colour, report)
        raise RiverError(Message("saved_game.step_out_of_place", step=quoted(" ".join(step))))


def _ask(player: BotPlayer, view: GameView) -> GameAction:
    try:
        answer = player.answer(view)
    except CodeFailedError as failure:
        return Leave(view.colour, one_line(str(forfeit_report(failure.error))), failure.error)
    return Choose(answer) if view.state.decision else PutDown(view.colour, answer)
