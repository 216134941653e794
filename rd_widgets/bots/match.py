"""One whole game, among people and bots, advanced a step at a time."""

from collections.abc import Mapping, Sequence
from random import Random, randrange
from typing import Any

from rd_widgets.bots import saving
from rd_widgets.bots.entrants import PERSON, Entrant
from rd_widgets.bots.players import Enclosure, ForfeitError, Player
from rd_widgets.bots.protocol import View
from rd_widgets.bots.table import Table
from rd_widgets.errors import RiverError
from rd_widgets.files import PathLike, read_text, write_text
from rd_widgets.phrases import listed, quoted
from rd_widgets.rules.choices import read_colour
from rd_widgets.rules.standard import COLOURS_PLAYING, starting_position


class Match(Table):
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
        seated = players if isinstance(players, list | tuple) else ()
        count: Any = len(seated) or players
        start = starting_position(count, side)
        self.bots: dict[str, Entrant] = {
            colour: Entrant.of(player)
            for colour, player in zip(start.seats, seated, strict=False)
            if not (isinstance(player, str) and player.strip().casefold() in (PERSON, "human"))
        }
        super().__init__(start, first, tuple(c for c in start.seats if c not in self.bots))
        self.side, self.by_eye = side, bool(by_eye)
        self.seed = randrange(10**9) if seed is None else seed
        if not isinstance(self.seed, int):
            raise RiverError(f"The seed must be a whole number, not {quoted(seed)}.")
        self.notice = ""  # what a person should be told about a game that was loaded
        self.players: dict[str, Player | Enclosure] = {
            colour: Enclosure(bot, time_limit)
            if time_limit and not bot.is_built_in
            else Player(bot)
            for colour, bot in self.bots.items()
        }

    def view(self, colour: str) -> View:
        """What a colour may know, as a bot in its seat would be shown it."""
        colour = self._seated(colour)
        # A generator for each answer lets a loaded game go on just as it would have.
        rng = Random(f"{self.seed} {colour} {self._answers[colour]}")
        return View(colour, self.state, self.cards(colour), self._history, rng)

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
