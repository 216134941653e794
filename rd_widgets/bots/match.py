"""One whole game, among people and bots, advanced a step at a time."""

from collections.abc import Mapping, Sequence
from random import Random, randrange
from typing import Any, NamedTuple

from rd_widgets.bots import saving
from rd_widgets.bots.entrants import PERSON, Entrant
from rd_widgets.bots.players import Enclosure, ForfeitError, Player
from rd_widgets.bots.protocol import View, read_answer, read_program
from rd_widgets.errors import RiverError
from rd_widgets.files import PathLike, read_text, write_text
from rd_widgets.phrases import listed, quoted
from rd_widgets.rules.cards import SLOTS, Card, choice_text
from rd_widgets.rules.choices import read_colour
from rd_widgets.rules.events import Event
from rd_widgets.rules.frozen import FrozenDict
from rd_widgets.rules.standard import COLOURS_PLAYING, DRAW_AFTER_ROUNDS, starting_position
from rd_widgets.rules.state import Advance, State


class Forfeit(NamedTuple):
    """A bot has left the game, and the report says why."""

    colour: str
    round: int
    report: str


class Match:
    """A game for 2 to 6 `players`, clockwise: each is "person" or a bot.

    With a `time_limit`, in seconds an answer, bots that are not built in run in their own process.
    """

    def __init__(
        self,
        players: int | Sequence[object] = 2,
        *,
        side: str = "islands",
        first: str | None = None,
        seed: int | None = None,
        by_eye: bool = False,
        time_limit: float | None = None,
    ) -> None:
        is_list = isinstance(players, list | tuple)
        given: Any = players
        self.start = starting_position(len(given) if is_list else given, side)
        colours = tuple(self.start.seats)
        self.first = colours[0] if first is None else self._seated(first)
        self.side, self.by_eye = side, bool(by_eye)
        self.seed = randrange(10**9) if seed is None else seed
        if not isinstance(self.seed, int):
            raise RiverError(f"The seed must be a whole number, not {quoted(seed)}.")
        self.state = State.start(self.start, self.first)
        self.events: list[Event] = []
        self.forfeits: list[Forfeit] = []
        self.notice = ""  # what a person should be told about a game that was loaded
        self.bots: dict[str, Entrant] = {
            colour: Entrant.of(player)
            for colour, player in zip(colours, given if is_list else (), strict=False)
            if not (isinstance(player, str) and player.strip().casefold() in (PERSON, "human"))
        }
        self.people = tuple(colour for colour in colours if colour not in self.bots)
        self.players: dict[str, Player | Enclosure] = {
            colour: Enclosure(bot, time_limit)
            if time_limit and not bot.is_built_in
            else Player(bot)
            for colour, bot in self.bots.items()
        }
        self._programs: dict[str, tuple[Card, ...]] = {}
        self._history: tuple[FrozenDict[str, Card], ...] = ()
        self._steps: list[saving.Step] = []
        self._answers = dict.fromkeys(colours, 0)

    @property
    def playing(self) -> tuple[str, ...]:
        """The colours that have not forfeited, clockwise."""
        out = [forfeit.colour for forfeit in self.forfeits]
        return tuple(colour for colour in self.start.seats if colour not in out)

    @property
    def round(self) -> int:
        """The round being programmed or played or, once the game is over, the last one."""
        state = self.state
        is_next = state.slot == SLOTS and not (state.decision or state.winner or self.is_draw)
        return state.round + is_next

    @property
    def winner(self) -> str | None:
        """Who reached their goal, or was left alone when all the others had forfeited."""
        if self.forfeits and len(left := self.playing) == 1:
            # A bot must give one legal answer, or of two broken ones the second would always win.
            return left[0] if left[0] in self.people or self._answers[left[0]] else None
        return self.state.winner

    @property
    def is_draw(self) -> bool:
        """Whether bots alone have played their last round with no winner, or all forfeited."""
        state = self.state
        is_late = (state.round, state.slot) == (DRAW_AFTER_ROUNDS, SLOTS) and not state.decision
        return (is_late and not self.people and not self.winner) or not self.playing

    @property
    def is_over(self) -> bool:
        """Whether the game is won or drawn."""
        return bool(self.winner) or self.is_draw

    @property
    def outcome(self) -> str:
        """How the game ended, in a sentence. It is empty until then."""
        if self.winner:
            how = f"in round {self.round}" if self.state.winner else "by forfeit"
            return f"{self.winner.title()} wins {how}."
        if not self.playing:
            return "It is a draw, because every bot forfeited."
        return f"It is a draw after {DRAW_AFTER_ROUNDS} rounds." if self.is_draw else ""

    @property
    def to_program(self) -> tuple[str, ...]:
        """The colours, people and bots, whose cards for this round are not yet down."""
        if self.state.decision or self.is_over:
            return ()
        return tuple(colour for colour in self.playing if colour not in self._programs)

    @property
    def waiting_for(self) -> tuple[str, ...]:
        """The people who must program or choose before the game can go on."""
        decision = None if self.is_over else self.state.decision
        due = (decision.colour,) if decision else self.to_program
        return tuple(colour for colour in due if colour in self.people)

    @property
    def decisions(self) -> int:
        """How many choices have been made on the board."""
        return sum(step[0] == "choose" for step in self._steps)

    def cards(self, colour: str) -> tuple[Card, ...]:
        """A colour's five cards for this round, face-down ones too, or none if not yet down."""
        return self._programs.get(self._seated(colour), ())

    def view(self, colour: str) -> View:
        """What a colour may know, as a bot in its seat would be shown it."""
        colour = self._seated(colour)
        # A generator for each answer lets a loaded game go on just as it would have.
        rng = Random(f"{self.seed} {colour} {self._answers[colour]}")
        return View(colour, self.state, self.cards(colour), self._history, rng)

    def program(self, colour: str, cards: object) -> None:
        """Put a colour's five cards face down. They may be cards, names or a line of notation."""
        colour = self._seated(colour)
        self._check_not_over()
        if colour not in self.to_program:
            raise RiverError(f"{colour.title()} has no cards to put down just now.")
        self._programs[colour] = read = read_program(self.state.position, colour, cards)
        self._answers[colour] += 1
        self._steps.append(("program", colour, "; ".join(map(str, read))))

    def choose(self, choice: object) -> list[Event]:
        """Answer `state.decision`, and give the events that follow. A refusal changes nothing."""
        self._check_not_over()
        read = read_answer(self.state, choice)
        assert self.state.decision
        self._answers[self.state.decision.colour] += 1
        return self._advance(("choose", choice_text(read)), self.state.choose(read))

    def step(self) -> bool:
        """Do the next thing that needs no person, and say whether there was one."""
        if self.is_over:
            return False
        decision = self.state.decision
        due = (decision.colour,) if decision else self.to_program
        if not due:
            self._reveal()
        elif bots := [colour for colour in due if colour in self.bots]:
            self._ask(bots[0])
        else:
            return False
        return True

    def play(self) -> "Match":
        """Step on until a person is needed or the game is over."""
        while self.step():
            pass
        return self

    def to_json(self) -> str:
        """The game so far as a saved game, face-down cards included."""
        names = tuple(saving.saved_name(self.bots.get(colour)) for colour in self.start.seats)
        saved = saving.Saved(names, self.side, self.first, self.seed, self.by_eye, self._steps)
        return saving.to_json(saved)

    @classmethod
    def from_json(
        cls, text: str, bots: Mapping[str, object] | None = None, time_limit: float | None = None
    ) -> "Match":
        """A saved game, replayed through the rules.

        It holds no code, so pass your own `bots` again, by colour, or greedy takes their seats.
        """
        saved = saving.from_json(text)
        colours = COLOURS_PLAYING[len(saved.players)]
        players = dict(zip(colours, map(saving.saved_player, saved.players), strict=True))
        given = {read_colour(colour): bot for colour, bot in (bots or {}).items()}
        match = cls(
            [given.get(colour, player) for colour, player in players.items()],
            side=saved.side,
            first=saved.first,
            seed=saved.seed,
            by_eye=saved.by_eye,
            time_limit=time_limit,
        )
        for number, step in enumerate(saved.steps, 1):
            with saving.blame(f"Step {number}"):
                match._replay(step)
        missing = [
            colour.title()
            for colour in match.playing
            if isinstance(players[colour], Entrant) and colour not in given
        ]
        if missing and not match.is_over:
            match.notice = f"A saved game holds no code, so greedy plays for {listed(missing)}."
        return match

    def save(self, path: PathLike, *, overwrite: bool = False) -> None:
        """Write the game to a file. An existing file stays unless `overwrite`."""
        write_text(path, self.to_json(), overwrite=overwrite)

    @classmethod
    def load(
        cls,
        path: PathLike,
        bots: Mapping[str, object] | None = None,
        time_limit: float | None = None,
    ) -> "Match":
        """The game in a file, as `from_json` reads it."""
        text = read_text(path, limit=saving.MAX_BYTES)
        try:
            return cls.from_json(text, bots, time_limit)
        except RiverError as error:
            raise RiverError(f"{path}: {error}") from None

    def __repr__(self) -> str:
        reports = (f"{each.colour.title()} forfeits. {each.report}" for each in self.forfeits)
        return f"<Match: {' '.join([*reports, self.outcome or f'Round {self.round}.'])}>"

    def _seated(self, written: object) -> str:
        if (colour := read_colour(written)) not in self.start.seats:
            raise RiverError(
                f"{colour.title()} is not playing. Use {listed(self.start.seats, 'or')}."
            )
        return colour

    def _check_not_over(self) -> None:
        if self.is_over:
            raise RiverError(f"The game is over. {self.outcome}")

    def _ask(self, colour: str) -> None:
        try:
            answer = self.players[colour].answer(self.view(colour))
        except ForfeitError as error:
            self._forfeit(colour, str(error))
        else:
            if self.state.decision:
                self.choose(answer)
            else:
                self.program(colour, answer)

    def _reveal(self) -> None:
        if self.to_program:
            raise RiverError("Not everybody has put their cards down.")
        slot = self.state.next_slot()[1]
        cards = FrozenDict((colour, self._programs[colour][slot - 1]) for colour in self.playing)
        self._advance(("reveal",), self.state.reveal(cards))
        self._history += (cards,)

    def _forfeit(self, colour: str, report: str) -> None:
        """The pawn stays where it is and plays no more cards."""
        self.forfeits.append(Forfeit(colour, self.round, report))
        if self.state.decision:
            self._advance(("forfeit", colour, report), self.state.without(colour))
        else:
            self._steps.append(("forfeit", colour, report))

    def _advance(self, step: saving.Step, advance: Advance) -> list[Event]:
        self.state, events = advance
        self.events += events
        self._steps.append(step)
        if self.state.slot == SLOTS and not self.state.decision:
            self._programs = {}
        return events

    def _replay(self, step: saving.Step) -> None:
        self._check_not_over()
        decision = self.state.decision
        match step:
            case ("program", colour, cards):
                self.program(colour, cards)
            case ("choose", choice):
                self.choose(choice)
            case ("reveal",) if not decision:
                self._reveal()
            case ("forfeit", colour, report) if colour in self.bots and colour in (
                (decision.colour,) if decision else self.to_program
            ):
                self._forfeit(colour, report)
            case _:
                raise RiverError(f"{quoted(' '.join(step))} cannot happen here.")
