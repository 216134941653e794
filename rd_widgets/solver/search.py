"""One incremental search: clingo is given a slot more at a time until the goal can be reached."""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from clingo import Control, Function, Model, Number, SolveResult, Symbol

from rd_widgets.host import runs_in_browser
from rd_widgets.puzzle.model import Puzzle
from rd_widgets.rules.cards import Card, round_and_slot
from rd_widgets.rules.position import Position
from rd_widgets.solver import encoding
from rd_widgets.solver.bounds import Bounds
from rd_widgets.solver.encoding import fact
from rd_widgets.solver.limits import Limit

_OPTIONS = ["--warn=none", "--eq=1", "--trans-ext=dynamic", "--opt-heuristic=sign"]
# Effort is counted in conflicts rather than seconds, so that every machine gives the same answer.
_NATURAL_CONFLICTS = 200
_POLL_SECONDS = 0.02
_FIRST_SLICE_CONFLICTS = 300
_SLICE_GROWTH = 1.1


class Search:
    """The ways on from a position, when `done` slots are over and this round has `used` cards."""

    def __init__(
        self,
        puzzle: Puzzle,
        position: Position,
        done: int,
        used: Iterable[Card],
        limit: Limit,
        without: Iterable[str] = (),
    ) -> None:
        self._puzzle, self._position, self._done, self._limit = puzzle, position, done, limit
        self._bounds = Bounds(puzzle, position)
        self._last_turns = [0]  # of each slot that clingo has, from slot `done` on
        self._deeds: Sequence[Symbol] = ()
        self._cost = 0
        self._control = Control(_OPTIONS)
        self._settings: Any = self._control.configuration.solve
        self._facts = [
            *(f"used({card.name},{done})." for card in used),
            *(fact("steps", *pair) for pair in self._bounds.steps.items()),
            *map(encoding.ban, without),
        ]

    def require(self, card: Card, number: int) -> None:
        """Before searching: play this card in that slot, unless you have arrived by then."""
        self._facts += encoding.written_facts(card, number)

    def earliest_arrival(self, latest: int) -> int | None:
        """The first slot in which you can reach the goal, if any up to the `latest` will do."""
        horizons = [
            number
            for number in range(self._done + 1, latest + 1)
            if round_and_slot(number)[1] <= self._puzzle.hand.per_round
            if self._bounds.allow(self._done, number)
        ]
        if horizons:
            self._ground_start()
        return next(filter(self._can_arrive_in, horizons), None)

    def make_natural(self) -> None:
        """Look for a more natural program that arrives in the same slot."""
        self._control.ground([("manners", [])])
        # Tidying round the same walk is easy on any board. Then another walk may beat that.
        same_walk = [deed for deed in self._deeds if deed.arguments[0].name == "go"]
        self._solve(_NATURAL_CONFLICTS, keeping=same_walk)
        if self._cost:
            self._settings.opt_mode = f"opt,{self._cost - 1}"
        self._solve(_NATURAL_CONFLICTS)

    def cards(self) -> list[Card]:
        """The cards of the last program found."""
        slots: dict[int, list[Symbol]] = {}
        for deed, number in (symbol.arguments for symbol in self._deeds):
            slots.setdefault(number.number, []).append(deed)
        any_span = next(iter(self._position.board.spans))
        return [
            encoding.card_of(slots[number], any_span)
            for number in sorted(slots)
            if round_and_slot(number)[1] <= self._puzzle.hand.per_round
        ]

    def _can_arrive_in(self, horizon: int) -> bool:
        while (number := self._done + len(self._last_turns)) <= horizon:
            self._ground_slot(number)
        facts = [
            fact("steps_left", turn, self._bounds.most_steps(number, horizon), horizon)
            for number, turn in enumerate(self._last_turns, self._done)
        ]
        self._ground(f"by{horizon}", facts, [("horizon", horizon, self._last_turns[-1])])
        question = Function("by", [Number(horizon)])
        self._control.assign_external(question, True)
        if self._is_satisfiable():
            return True
        self._control.release_external(question)
        return False

    def _ground_start(self) -> None:
        self._control.add("base", [], _rules())
        facts = [
            *encoding.position_facts(self._puzzle, self._position, self._bounds.spans),
            *self._facts,
        ]
        self._ground("start", facts, [("base",), ("position", 0)])

    def _ground_slot(self, number: int) -> None:
        facts = list(encoding.slot_facts(self._puzzle, number))
        parts: list[_Part] = [("slot", number)]
        time = self._last_turns[-1]
        for turn in encoding.turns(self._puzzle, number):
            time += 1
            facts += encoding.turn_facts(turn, time)
            parts += [("turn", time, number), ("position", time)]
        self._ground(f"slot{number}", facts, parts)
        self._last_turns.append(time)

    def _ground(self, name: str, facts: Iterable[str], parts: "list[_Part]") -> None:
        self._limit.check()
        self._control.add(name, [], "".join(facts))
        calls = [(part, [Number(n) for n in numbers]) for part, *numbers in parts]
        self._control.ground([(name, []), *calls])

    def _is_satisfiable(self) -> bool:
        """Solve to the end. Without threads it goes in slices, with the limit checked between."""
        if not runs_in_browser():
            return bool(self._solve().satisfiable)
        conflicts = _FIRST_SLICE_CONFLICTS
        while (result := self._solve(conflicts)).unknown:
            # clingo keeps only some of what it learnt, so a hard proof needs ever longer slices.
            conflicts = round(conflicts * _SLICE_GROWTH)
        return bool(result.satisfiable)

    def _solve(self, conflicts: int | None = None, keeping: Iterable[Symbol] = ()) -> SolveResult:
        """One call of clingo, which gives up after so many `conflicts`."""
        self._settings.solve_limit = str(conflicts or "umax")
        assumptions = [(deed, True) for deed in keeping]
        if runs_in_browser():
            self._limit.check()
            return self._control.solve(assumptions, on_model=self._keep)
        # clingo works on a thread of its own, so this one is free to notice Ctrl-C and limits.
        with self._control.solve(assumptions, on_model=self._keep, async_=True) as solving:
            while not solving.wait(_POLL_SECONDS):
                self._limit.check()
            result: SolveResult = solving.get()
        return result

    def _keep(self, model: Model) -> None:
        self._deeds = model.symbols(shown=True)
        self._cost = sum(model.cost)


_Part = tuple[str, *tuple[int, ...]]  # a part of rules.lp, and its arguments


@cache
def _rules() -> str:
    return files(__package__).joinpath("rules.lp").read_text(encoding="utf-8")
