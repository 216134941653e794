"""One incremental search: clingo is given a slot more at a time until the goal can be reached."""

from collections.abc import Generator, Iterable, Sequence
from functools import cache
from importlib.resources import files

from rd_widgets.host import runs_in_browser
from rd_widgets.puzzle.model import Puzzle
from rd_widgets.rules.cards import Card, round_and_slot
from rd_widgets.rules.position import Position
from rd_widgets.solver import encoding
from rd_widgets.solver.bounds import Bounds
from rd_widgets.solver.dialogue import (
    Assume,
    ClingoRequest,
    Dialogue,
    FoundModel,
    Ground,
    ProgramPart,
    Solve,
)
from rd_widgets.solver.encoding import fact
from rd_widgets.solver.limits import Limit

# Effort is counted in conflicts rather than seconds, so that every machine gives the same answer.
_NATURAL_CONFLICTS = 200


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
        self._written_slots: set[int] = set()
        self._arrival: int | None = None
        self._model = FoundModel((), 0)
        self._facts = [
            *(f"used({card.name},{done})." for card in used),
            *(fact("steps", *pair) for pair in self._bounds.steps.items()),
            *map(encoding.ban, without),
        ]

    def require(self, card: Card, number: int) -> None:
        """Before searching: play this card in that slot, unless you have arrived by then."""
        self._written_slots.add(number)
        self._facts += encoding.written_facts(card, number)

    def earliest_arrival(self, latest: int, *, natural: bool) -> int | None:
        """The first slot in which you can reach the goal, if any up to the `latest` will do.

        It takes longer if the program that is found must be `natural`.
        """
        horizons = [
            number
            for number in range(self._done + 1, latest + 1)
            if round_and_slot(number)[1] <= self._puzzle.hand.per_round
            if self._bounds.allow(self._done, number)
        ]
        if horizons:
            if runs_in_browser():
                from rd_widgets.solver.browser_clingo import converse
            else:
                from rd_widgets.solver.desktop_clingo import converse
            converse(_rules(), self._search(horizons, natural), self._limit)
        return self._arrival

    def cards(self) -> list[Card]:
        """The cards of the program that was found."""
        slots: dict[int, list[encoding.Deed]] = {}
        for deed in map(encoding.read_deed, self._model.atoms):
            slots.setdefault(deed.slot, []).append(deed)
        any_span = next(iter(self._position.board.spans))
        return [
            encoding.card_of(slots[number], any_span)
            for number in sorted(slots)
            if round_and_slot(number)[1] <= self._puzzle.hand.per_round
        ]

    def _search(self, horizons: Sequence[int], natural: bool) -> Dialogue:
        facts = encoding.position_facts(self._puzzle, self._position, self._bounds.spans)
        yield Ground("start", "".join([*facts, *self._facts]), [("base",), ("position", 0)])
        for horizon in horizons:
            if model := (yield from self._way_to_arrive_in(horizon)):
                self._arrival, self._model = horizon, model
                if natural:
                    yield from self._make_natural()
                return

    def _way_to_arrive_in(
        self, horizon: int
    ) -> Generator[ClingoRequest, FoundModel | None, FoundModel | None]:
        while (number := self._done + len(self._last_turns)) <= horizon:
            yield self._next_slot(number)
        facts = (
            fact("steps_left", turn, self._bounds.most_steps(number, horizon), horizon)
            for number, turn in enumerate(self._last_turns, self._done)
        )
        yield Ground(f"by{horizon}", "".join(facts), [("horizon", horizon, self._last_turns[-1])])
        yield Assume(f"by({horizon})", True)
        if not (model := (yield Solve())):
            yield Assume(f"by({horizon})", False)
        return model

    def _next_slot(self, number: int) -> Ground:
        facts = list(encoding.slot_facts(self._puzzle, number))
        parts: list[ProgramPart] = [("slot", number)]
        time = self._last_turns[-1]
        for turn in encoding.turns(self._puzzle, number):
            time += 1
            facts += encoding.turn_facts(turn, time)
            parts += [("turn", time, number), ("position", time)]
            if number in self._written_slots:
                parts.append(("written_turn", time, number))
        self._last_turns.append(time)
        return Ground(f"slot{number}", "".join(facts), parts)

    def _make_natural(self) -> Dialogue:
        """Look for a more natural program that arrives in the same slot."""
        yield Ground("natural", "", [("manners",)])
        # Tidying round the same walk is easy on any board. Then another walk may beat that.
        walk = [atom for atom in self._model.atoms if encoding.read_deed(atom).name == "go"]
        self._model = (yield Solve(_NATURAL_CONFLICTS, keeping=walk)) or self._model
        most_cost = self._model.cost - 1 if self._model.cost else None
        self._model = (yield Solve(_NATURAL_CONFLICTS, most_cost=most_cost)) or self._model


@cache
def _rules() -> str:
    return files(__package__).joinpath("rules.lp").read_text(encoding="utf-8")
