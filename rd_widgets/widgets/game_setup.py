"""The form that seats the players of a whole game, and the rules in a few lines."""

from collections.abc import Callable, Sequence

import ipywidgets as widgets

from rd_widgets.bots import Match
from rd_widgets.players.entrants import BUILT_IN, PERSON
from rd_widgets.bots.players import TIME_LIMIT
from rd_widgets.drawing.markup import tag
from rd_widgets.drawing.theme import called
from rd_widgets.rules.cards import COLOURS
from rd_widgets.rules.position import Position
from rd_widgets.rules.standard import COLOURS_PLAYING, SIDES, starting_position
from rd_widgets.widgets.controls import Controls, set_options, show

HOW_TO_PLAY = tag(
    "ul",
    *(
        tag("li", line)
        for line in (
            "Be the first to cross the river, to the village with your flag on it.",
            "Each round, everybody secretly puts five cards in order. Then they are played one "
            "slot at a time, and you choose where when your card comes up.",
            "Stones hold up planks, three at most. Pawns walk on planks, anybody's planks.",
            "A card must be played if it can be. A pawn that cannot move or jump falls in, and "
            "starts again at home.",
            "A dragon cancels the card that its colour plays in the same slot.",
        )
    ),
)

_SIDE_NAMES = ("Islands", "Islands, stones laid", "Open water")


class GameSetup:
    """Starts out as `proposal` is seated."""

    def __init__(
        self,
        controls: Controls,
        proposal: Match,
        seed: int | None,
        start: Callable[[Match], object],
    ) -> None:
        self._seed = seed
        own = {bot.name: bot for bot in proposal.bots.values() if not bot.is_built_in}
        self._players = {"A person": PERSON} | {f"Bot: {name}": name for name in BUILT_IN}
        self._own_bots = {f"Bot: {name} (yours)": bot for name, bot in own.items()}
        seated = list(proposal.start.seats)
        self._count = controls.dropdown(
            "Players", list(COLOURS_PLAYING), lambda: None, value=len(seated)
        )
        self._seats = {
            colour: controls.dropdown(
                called(colour), [*self._players, *self._own_bots], value=_label(proposal, colour)
            )
            for colour in COLOURS
        }
        sides = list(zip(_SIDE_NAMES, SIDES, strict=True))
        self._side = controls.dropdown("Board", sides, lambda: None, value=proposal.side)
        self._first = controls.dropdown(
            "Who is youngest? They start", _labelled(seated), value=proposal.first
        )
        self._by_eye = controls.field(
            widgets.Checkbox,
            "Play by eye: no lengths are shown",
            value=proposal.by_eye,
            indent=False,
        )
        self.widget = controls.box(
            controls.box(self._count, self._side),
            controls.box(*self._seats.values(), css="rd-seats"),
            *(self._first, self._by_eye),
            controls.button("Start the game", lambda: start(self._match()), css="rd-primary"),
            css="rd-column",
        )

    @property
    def position(self) -> Position:
        """The board that the game would start on."""
        return starting_position(self._count.value, self._side.value)

    def show(self) -> None:
        seated = COLOURS_PLAYING[self._count.value]
        for colour, seat in self._seats.items():
            show(seat, colour in seated)
        first = self._first.value
        set_options(self._first, _labelled(seated), first if first in seated else seated[0])

    def _match(self) -> Match:
        players = self._players | self._own_bots
        return Match(
            [players[self._seats[colour].value] for colour in COLOURS_PLAYING[self._count.value]],
            side=self._side.value,
            first=self._first.value,
            seed=self._seed,
            by_eye=self._by_eye.value,
            time_limit=TIME_LIMIT,
        )


def _label(match: Match, colour: str) -> str:
    if (bot := match.bots.get(colour)) is None:
        return "A person"
    return f"Bot: {bot.name}" + ("" if bot.is_built_in else " (yours)")


def _labelled(colours: Sequence[str]) -> list[tuple[str, str]]:
    return [(called(colour), colour) for colour in colours]
