"""The free board: lay and lift pieces, put pawns anywhere, and try any card for any colour."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum
from itertools import count
from typing import NamedTuple

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, sentences
from rd_widgets.drawing.highlights import Highlight
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.rules import decisions
from rd_widgets.rules.cards import Card, Choice, ChoiceKind
from rd_widgets.rules.decisions import Decision
from rd_widgets.rules.events import Event, Moved, Revealed
from rd_widgets.rules.geometry import PLANK_NUMBERS
from rd_widgets.rules.position import STONES, WOOD, Position
from rd_widgets.rules.refusals import Refusal, refuse_removal, refuse_rules, refuse_standing
from rd_widgets.rules.state import Advance, State
from rd_widgets.rules.switches import Rules
from rd_widgets.widgets.base.chooser import Choices, Chooser, RefusedError
from rd_widgets.widgets.base.clicks import Click
from rd_widgets.widgets.parts.history import History


class SandboxTool(Enum):
    """What a click does while no card is being tried."""

    STONE = "stone"
    PLANK = "plank"
    LIFT = "lift"
    PAWN = "pawn"

    @property
    def label(self) -> Message:
        return Message(f"sandbox.tool_{self.value}")


_CHOICE_KINDS: dict[SandboxTool, ChoiceKind] = {
    SandboxTool.STONE: "island",
    SandboxTool.PLANK: "number",
    SandboxTool.LIFT: "piece",
}


class SandboxState(NamedTuple):
    """The position, as a puzzle that the editor can save, and the events that led to it."""

    puzzle: Puzzle
    events: tuple[Event, ...] = ()
    opening: int = 0  # which of the boards that were opened this has been made from
    is_changed: bool = False  # since it was opened


class Sandbox:
    """A click uses the `tool` for the `colour`, unless a card is being tried."""

    def __init__(self, puzzle: Puzzle, tool: SandboxTool | None = SandboxTool.STONE) -> None:
        self.history = History(SandboxState(puzzle))
        self._openings = count(1)
        self.colour = puzzle.you
        self.tool = tool
        self.chooser: Chooser | None = None
        self.trial: State | None = None  # of a card that still needs a choice
        self._dragon: dict[str, Card] = {}  # waits for the card that it is aimed at
        self._before_trial = self.history.now
        self._reset_tool()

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
    def prompt(self) -> Message:
        """What to do next."""
        if self._dragon:
            return Message("sandbox.pick_dragons_target", colour=self.player)
        if self.chooser and self.trial:
            trying = Message("sandbox.trying", card=self.chooser.decision.card)
            return sentences(trying, self.chooser.prompt)
        if self.chooser:
            return self.chooser.prompt
        if self.tool is SandboxTool.PAWN:
            return Message("sandbox.click_space", colour=self.player)
        return Message("sandbox.pick_card_or_tool")

    @property
    def highlights(self) -> tuple[Highlight, ...]:
        """The options to light."""
        if self.chooser:
            return self.chooser.highlights
        if self.tool is not SandboxTool.PAWN:
            return ()
        position, player = self.position, self.player
        others = (space for space in position.spaces if space != position.pawns[player])
        free = (space for space in others if not refuse_standing(position, player, space))
        return tuple(Highlight(space, style="option") for space in free)

    def use(self, tool: SandboxTool | None = None, colour: str | None = None) -> None:
        """Change the tool or the colour, and give up any card that was being tried."""
        self.tool, self.colour = tool or self.tool, colour or self.colour
        self._reset_tool()

    def change(self, puzzle: Puzzle, *events: Event) -> None:
        """Make a change that can be undone. A par is dropped as soon as it may be untrue."""
        if puzzle.par == self.puzzle.par and puzzle.fingerprint != self.puzzle.fingerprint:
            puzzle = replace(puzzle, par=None)
        if events or puzzle != self.puzzle:
            opening = self.history.now.opening
            self.history.push(SandboxState(puzzle, self.events + events, opening, is_changed=True))
        self._reset_tool()

    def set_rules(self, rules: Rules) -> None:
        """Play on under other rules. The author's words stay, as they do after any change."""
        if problem := refuse_rules(self.position, rules):
            raise RiverError(Message("switch.take_one_away", problem=problem))
        self.change(replace(self.puzzle, position=self.position._replace(rules=rules)))

    def open(self, puzzle: Puzzle) -> None:
        """Start again from another board. This too can be undone."""
        if self.events or puzzle != self.puzzle:
            self.history.push(SandboxState(puzzle, opening=next(self._openings)))
        self.use(colour=puzzle.you)

    def undo(self) -> None:
        """Give up what has been begun. If nothing has, take back the last change."""
        if self._dragon:
            self.use(colour=next(iter(self._dragon)))
        elif self._has_only_begun:
            self._reset_tool()
        else:
            self._travel(self.history.undo)

    def redo(self) -> None:
        self._travel(self.history.redo)

    def pick(self, number: int) -> None:
        """Pick up a plank, for the card being tried or else with the plank tool."""
        if not (self.trial and self.chooser and self.chooser.pickable):
            self.use(SandboxTool.PLANK)
        if self.chooser:
            self.chooser.pick(number)

    def click(self, click: Click) -> None:
        if self.chooser:
            if choices := self.chooser.click(click):
                self.answer(choices)
        elif self.tool is SandboxTool.PAWN:
            self._put_pawn(click)

    def answer(self, choices: Choices) -> None:
        """Make the choices that the card being tried, or else the tool, was waiting for."""
        if state := self.trial:
            for choice in choices:
                state, events = state.choose(choice)
            self._continue_trial((state, events))
        elif self.chooser:
            self._use_tool(self.chooser, choices)

    def try_card(self, card: Card) -> None:
        """Play one card for the colour, by the rules."""
        player, dragon = self.player, self._dragon
        self._before_trial = self.history.now
        self.tool = None
        self.use(colour=player)
        if card.name == "dragon" and not dragon:
            self.use(colour=str(card.choices[0]))
            self._dragon = {player: card}
        else:
            self._continue_trial(State.start(self.position, player).reveal(dragon | {player: card}))

    @property
    def _has_only_begun(self) -> bool:
        """Whether a card or a plank has been picked up, and has changed nothing so far."""
        if self.trial:
            return self.history.now is self._before_trial
        return bool(self.chooser and self.chooser.held)

    def _refuse_lift(self, piece: Choice) -> Refusal | None:
        """A plank goes back as if its owner removed it. A reserve has room for each number once."""
        plank = self.position.planks.get(str(piece))
        if plank is None or plank.owner == WOOD:
            return None
        return refuse_removal(self.position, plank.owner, str(piece))

    def _travel(self, step: Callable[[], object]) -> None:
        """Move in the history. On another board, the colour is that board's own."""
        opening = self.history.now.opening
        step()
        self.use(colour=None if self.history.now.opening == opening else self.puzzle.you)

    def _continue_trial(self, advance: Advance) -> None:
        state, events = advance
        logged = (event for event in events if not isinstance(event, Revealed))
        self.change(replace(self.puzzle, position=state.position), *logged)
        if state.decision:
            self.trial, self.chooser = state, Chooser(state.position, state.decision)

    def _use_tool(self, chooser: Chooser, choices: Choices) -> None:
        decision = chooser.decision
        if decision.kind == "piece" and (refusal := self._refuse_lift(choices[-1])):
            raise RefusedError(refusal)
        if decision.kind == "number":
            decision = decision._replace(kind="span", number=chooser.held)
        after = (event := decisions.carry_out(chooser.position, decision, choices[-1])).after
        # A puzzle's own small supply is a setting, which laying stones freely should not change.
        if len(self.position.stones) + self.position.supply < STONES:
            after = after._replace(supply=self.position.supply)
        position = after._replace(rules=self.position.rules)
        self.change(replace(self.puzzle, position=position), event._replace(after=after))

    def _put_pawn(self, click: Click) -> None:
        position, player = self.position, self.player
        space = click.locate(position.board, position.planks)
        if space is None or space in position.board.islands:
            raise RiverError(Message("sandbox.not_a_space"))
        if refusal := refuse_standing(position, player, space):
            raise RefusedError(refusal)
        after = position.with_pawn(player, space)
        moved = Moved(after, player, "move", (position.pawns[player], space))
        self.change(replace(self.puzzle, position=after), moved)

    def _reset_tool(self) -> None:
        """Give up any card that was being tried, and wait for the tool's next click."""
        self.trial, self.chooser, self._dragon = None, None, {}
        if self.colour not in (*self.position.seats, WOOD):
            self.colour = self.puzzle.you
        if self.tool and (kind := _CHOICE_KINDS.get(self.tool)):
            position = self.position._replace(supply=STONES - len(self.position.stones))
            if self.tool is SandboxTool.LIFT:  # it is no card: any loose plank goes to its owner
                position = position._replace(rules=position.rules._replace(removed_plank="owner"))
            colour = self.colour if kind == "number" else self.player
            options = (
                self.reserve
                if kind == "number"
                else decisions.legal_options(position, colour, self.tool.value, kind)
            )
            if self.tool is SandboxTool.LIFT:
                options = [piece for piece in options if not self._refuse_lift(piece)]
            self.chooser = Chooser(position, Decision(colour, self.tool.value, kind, 0, options))
