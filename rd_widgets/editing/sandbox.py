"""The free board: lay and lift pieces, put pawns anywhere, and try any card for any colour."""

from dataclasses import replace
from typing import NamedTuple

from rd_widgets.drawing.highlights import Highlight
from rd_widgets.editing.chooser import Choices, Chooser, RefusedError
from rd_widgets.editing.clicks import Click
from rd_widgets.editing.history import History
from rd_widgets.errors import RiverError
from rd_widgets.puzzle.model import Puzzle
from rd_widgets.rules import decisions
from rd_widgets.rules.cards import Card, Kind
from rd_widgets.rules.decisions import Decision
from rd_widgets.rules.events import Event, Moved, Revealed
from rd_widgets.rules.geometry import PLANK_NUMBERS
from rd_widgets.rules.position import STONES, WOOD, Position
from rd_widgets.rules.refusals import refuse_standing
from rd_widgets.rules.state import Advance, State

TOOLS = ("Stone", "Plank", "Lift", "Pawn")

_KINDS: dict[str, Kind] = {"Stone": "island", "Plank": "number", "Lift": "piece"}


class SandboxState(NamedTuple):
    """The table, held as a puzzle so that the editor can save it, and what led to it."""

    puzzle: Puzzle
    events: tuple[Event, ...] = ()


class Sandbox:
    """A click uses the `tool` for the `colour`, unless a card is being tried."""

    def __init__(self, puzzle: Puzzle, tool: str = TOOLS[0]) -> None:
        self.history = History(SandboxState(puzzle))
        self.colour = puzzle.you
        self.tool = tool  # "" for none
        self.chooser: Chooser | None = None
        self.trial: State | None = None  # of a card that still needs a choice
        self._dragon: dict[str, Card] = {}  # waits for the card that it is aimed at
        self._take_up_tool()

    @property
    def puzzle(self) -> Puzzle:
        return self.history.now.puzzle

    @property
    def position(self) -> Position:
        return self.puzzle.position

    @property
    def events(self) -> tuple[Event, ...]:
        return self.history.now.events

    @property
    def player(self) -> str:
        """The colour that pawns and cards are for. Wood has neither."""
        return self.puzzle.you if self.colour == WOOD else self.colour

    @property
    def reserve(self) -> tuple[int, ...]:
        return self.position.reserves.get(self.colour, PLANK_NUMBERS)

    @property
    def prompt(self) -> str:
        if self._dragon:
            return f"Now pick the card that {self.player.title()} plays in the same slot."
        if self.chooser:
            trying = f"Trying {self.chooser.decision.card}. " if self.trial else ""
            return trying + self.chooser.prompt
        if not self.tool:
            return "Click a card to try it, or pick a tool."
        return f"Click the plank or village where {self.player.title()} should stand."

    @property
    def highlights(self) -> tuple[Highlight, ...]:
        """The options to light."""
        if self.chooser:
            return self.chooser.highlights
        if not self.tool:
            return ()
        position, player = self.position, self.player
        others = (space for space in position.spaces if space != position.pawns[player])
        free = (space for space in others if not refuse_standing(position, player, space))
        return tuple(Highlight(space, style="option") for space in free)

    def use(self, tool: str | None = None, colour: str | None = None) -> None:
        """Change the tool or the colour, and give up any card that was being tried."""
        self.tool, self.colour = tool or self.tool, colour or self.colour
        self._take_up_tool()

    def change(self, puzzle: Puzzle, *events: Event) -> None:
        """Make a change that can be undone. A par is dropped as soon as it may be untrue."""
        if puzzle.par == self.puzzle.par and puzzle.fingerprint != self.puzzle.fingerprint:
            puzzle = replace(puzzle, par=None)
        self.history.push(SandboxState(puzzle, self.events + events))
        self._take_up_tool()

    def open(self, puzzle: Puzzle) -> None:
        """Start again from another board. This too can be undone."""
        self.history.push(SandboxState(puzzle))
        self.use(colour=puzzle.you)

    def undo(self) -> None:
        self.history.undo()
        self._take_up_tool()

    def redo(self) -> None:
        self.history.redo()
        self._take_up_tool()

    def pick(self, number: int) -> None:
        """Pick up a plank, for the card being tried or else with the plank tool."""
        if not (self.trial and self.chooser and self.chooser.pickable):
            self.use("Plank")
        if self.chooser:
            self.chooser.pick(number)

    def click(self, click: Click) -> None:
        if self.chooser:
            if choices := self.chooser.click(click):
                self.answer(choices)
        elif self.tool:
            self._put_pawn(click)

    def answer(self, choices: Choices) -> None:
        """Make the choices that the card being tried, or else the tool, was waiting for."""
        if state := self.trial:
            for choice in choices:
                state, events = state.choose(choice)
            self._go_on((state, events))
        elif self.chooser:
            self._use_tool(self.chooser, choices)

    def try_card(self, card: Card) -> None:
        """Play one card for the colour, by the rules."""
        player, dragon = self.player, self._dragon
        self.tool = ""
        self.use(colour=player)
        if card.name == "dragon" and not dragon:
            self.use(colour=str(card.choices[0]))
            self._dragon = {player: card}
        else:
            self._go_on(State.start(self.position, player).reveal(dragon | {player: card}))

    def _go_on(self, advance: Advance) -> None:
        state, events = advance
        told = (event for event in events if not isinstance(event, Revealed))
        self.change(replace(self.puzzle, position=state.position), *told)
        if state.decision:
            self.trial, self.chooser = state, Chooser(state.position, state.decision)

    def _use_tool(self, chooser: Chooser, choices: Choices) -> None:
        decision = chooser.decision
        if decision.kind == "number":
            decision = decision._replace(kind="span", number=chooser.held)
        after = (event := decisions.carry_out(chooser.position, decision, choices[-1])).after
        # A puzzle's own small supply is a setting, which laying stones freely should not change.
        if len(self.position.stones) + self.position.supply < STONES:
            after = after._replace(supply=self.position.supply)
        self.change(replace(self.puzzle, position=after), event._replace(after=after))

    def _put_pawn(self, click: Click) -> None:
        position, player = self.position, self.player
        space = click.locate(position.board, position.planks)
        if space is None or space in position.board.islands:
            raise RiverError("Pawns stand on planks and in villages. Click one of those.")
        if refusal := refuse_standing(position, player, space):
            raise RefusedError(refusal)
        after = position.with_pawn(player, space)
        moved = Moved(after, player, "move", (position.pawns[player], space))
        self.change(replace(self.puzzle, position=after), moved)

    def _take_up_tool(self) -> None:
        self.trial, self.chooser, self._dragon = None, None, {}
        if self.colour not in (*self.position.seats, WOOD):
            self.colour = self.puzzle.you
        if kind := _KINDS.get(self.tool):
            position = self.position._replace(supply=STONES - len(self.position.stones))
            colour = self.colour if kind == "number" else self.player
            options = (
                self.reserve
                if kind == "number"
                else decisions.legal_options(position, colour, self.tool.lower(), kind)
            )
            self.chooser = Chooser(position, Decision(colour, self.tool.lower(), kind, 0, options))
