"""The form that seats the players of a whole game, and the rules in a few lines."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import ipywidgets as widgets
from markupsafe import Markup

from rd_widgets.bots import saved_games
from rd_widgets.bots.bot_player import TIME_LIMIT
from rd_widgets.bots.entrants import BUILT_IN, PERSON, Entrant
from rd_widgets.bots.match import Match
from rd_widgets.common.templates import Macros
from rd_widgets.common.text import Message
from rd_widgets.drawing.theme import colour_label
from rd_widgets.rules.cards import COLOURS
from rd_widgets.rules.position import Position
from rd_widgets.rules.standard import COLOURS_PLAYING, SIDES, starting_position
from rd_widgets.rules.switches import Rules, switch_sentence
from rd_widgets.widgets.base.controls import Controls, self_labelled, set_options, show
from rd_widgets.widgets.parts.switches import SwitchesView

_MACROS = Macros(__name__)


def how_to_play(rules: Rules) -> Markup:
    return _MACROS.how_to_play(switch_sentence("planks_per_stone", rules.planks_per_stone))


class SeatOption(NamedTuple):
    """Who can take a seat: a person, a built-in bot, or one of the user's own bots."""

    name: str
    is_own_bot: bool = False

    @property
    def label(self) -> Message:
        if self.is_own_bot:
            return Message("game_setup.own_bot", name=self.name)
        if self.name == PERSON:
            return Message("game_setup.person")
        return Message("game_setup.built_in_bot", name=self.name)


class GameSetup:
    """A form that is first filled in from `proposal`. Its button passes a new match to `start`."""

    def __init__(
        self,
        controls: Controls,
        proposal: Match,
        seed: int | None,
        start: Callable[[Match], object],
    ) -> None:
        self._seed = seed
        self._controls = controls
        self._own_bots = {bot.name: bot for bot in proposal.bots.values() if not bot.is_built_in}
        options = [
            *map(SeatOption, (PERSON, *BUILT_IN)),
            *(SeatOption(name, is_own_bot=True) for name in self._own_bots),
        ]
        labels = {option: option.label for option in options}
        self._seated_colours: tuple[str, ...] = ()
        # By place at the table, since the colours that play change with the number of players.
        self._places: list[SeatOption] = []
        self._count = controls.dropdown(
            Message("game_setup.players"), self_labelled(COLOURS_PLAYING), self._reseat
        )
        self._seats = {
            colour: controls.dropdown(colour_label(colour), labels) for colour in COLOURS
        }
        sides = {side: Message(f"game_setup.side_{side}") for side in SIDES}
        self._side = controls.dropdown(Message("game_setup.board"), sides, lambda: None)
        self._first = controls.dropdown(Message("game_setup.first"), {})
        self._by_eye = controls.field(widgets.Checkbox, Message("game_setup.by_eye"), indent=False)
        self.switches = SwitchesView(controls, lambda: None)
        self.fill_in(proposal)
        self.widget = controls.box(
            controls.box(self._count, self._side),
            controls.box(*self._seats.values(), css="rd-seats"),
            *(self._first, self._by_eye),
            controls.html(Message("switch.title"), css="rd-note"),
            self.switches.widget,
            controls.button(
                Message("game_setup.start"), lambda: start(self._match()), css="rd-primary"
            ),
            css="rd-column",
        )

    @property
    def position(self) -> Position:
        """The board that the game would start on."""
        return starting_position(self._count.value, self._side.value, self.switches.chosen)

    def fill_in(self, match: Match) -> None:
        """Make the form describe this game's table."""
        self._seated_colours = seated = tuple(match.start.seats)
        self._places[: len(seated)] = [_seated(match, colour) for colour in seated]
        with self._controls.muted():
            self._count.value = len(seated)
            for colour, seat in self._seats.items():
                seat.value = _seated(match, colour)
            set_options(self._first, _labelled(seated), match.first)
            self._side.value, self._by_eye.value = match.side, match.by_eye
            self.switches.show(match.rules)

    def show(self) -> None:
        seated = COLOURS_PLAYING[self._count.value]
        for colour, seat in self._seats.items():
            show(seat, colour in seated)

    def own_bots_in(self, saved_game: str) -> dict[str, Entrant]:
        """Those of the user's own bots that a saved game names, by colour."""
        names = saved_games.from_json(saved_game)[0].players
        known = {saved_games.saved_name(bot): bot for bot in self._own_bots.values()}
        seats = zip(COLOURS_PLAYING[len(names)], names, strict=True)
        return {colour: known[name] for colour, name in seats if name in known}

    def _reseat(self) -> None:
        """Everybody keeps their place. A new place gets the last bot, if there is one."""
        before, after = self._seated_colours, COLOURS_PLAYING[self._count.value]
        self._places[: len(before)] = [self._seats[colour].value for colour in before]
        bots = [each for each in self._places if each.name != PERSON]
        self._places += (bots[-1:] or [SeatOption(PERSON)]) * (len(after) - len(self._places))
        for colour, option in zip(after, self._places, strict=False):
            self._seats[colour].value = option
        place = before.index(self._first.value)
        set_options(self._first, _labelled(after), after[place if place < len(after) else 0])
        self._seated_colours = tuple(after)

    def _match(self) -> Match:
        chosen = (self._seats[colour].value for colour in COLOURS_PLAYING[self._count.value])
        return Match(
            [self._own_bots[seat.name] if seat.is_own_bot else seat.name for seat in chosen],
            side=self._side.value,
            first=self._first.value,
            seed=self._seed,
            by_eye=self._by_eye.value,
            rules=self.switches.chosen,
            time_limit=TIME_LIMIT,
        )


def _seated(match: Match, colour: str) -> SeatOption:
    """A built-in bot that stands in for somebody's own is seated as itself."""
    if (bot := match.bots.get(colour)) is None:
        return SeatOption(PERSON)
    return SeatOption(bot.source) if bot.is_built_in else SeatOption(bot.name, is_own_bot=True)


def _labelled(colours: Sequence[str]) -> dict[str, Message]:
    return {colour: colour_label(colour) for colour in colours}
