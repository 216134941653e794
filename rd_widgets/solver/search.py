"""One incremental search: clingo is given a slot more at a time until the goal can be reached."""

from collections.abc import Collection, Generator, Iterable, Sequence
from functools import cache
from importlib.resources import files

from rd_widgets.host import runs_in_browser
from rd_widgets.rules.cards import Card, round_and_slot
from rd_widgets.rules.names import ends
from rd_widgets.solver import encoding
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
from rd_widgets.solver.survey import Survey
from rd_widgets.solver.timetable import Timetable

# Effort is counted in conflicts rather than seconds, so that every machine gives the same answer.
_NATURAL_CONFLICTS = 200


class Search:
    """The ways on from a survey's position that put stones only on some `islands`.

    With fewer islands than the board has, a program that it finds is a real one, but there may be
    others that it cannot find.
    """

    def __init__(
        self,
        survey: Survey,
        timetable: Timetable,
        islands: Collection[str],
        facts: Iterable[str],
        written: Collection[int],
    ) -> None:
        self._puzzle, self._position, self._done = survey.puzzle, survey.position, survey.done
        self._timetable, self._written_slots = timetable, written
        self._last_turns = [0]  # of each slot that clingo has, from slot `done` on
        self._arrival: int | None = None
        self._model = FoundModel((), 0)
        kept = [name for name in survey.board.islands if name in islands]
        supports = {*kept, *survey.board.villages}
        spans = [span for span in survey.spans_that_matter if supports.issuperset(ends(span))]
        self._facts = [
            *encoding.position_facts(self._puzzle, self._position, kept, spans),
            *(fact("steps", *pair) for pair in survey.steps(spans).items()),
            *facts,
        ]

    def earliest_arrival(
        self, slots: Sequence[int], limit: Limit, *, natural: bool, conflicts: int | None = None
    ) -> int | None:
        """The first of these slots in which you can reach the goal, or so many `conflicts` show it.

        It takes longer if the program that is found must be `natural`.
        """
        if runs_in_browser():
            from rd_widgets.solver.browser_clingo import converse
        else:
            from rd_widgets.solver.desktop_clingo import converse
        converse(_rules(), self._search(slots, natural, conflicts), limit)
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

    def _search(self, horizons: Sequence[int], natural: bool, conflicts: int | None) -> Dialogue:
        yield Ground("start", "".join(self._facts), [("base",), ("position", 0)])
        for horizon in horizons:
            if model := (yield from self._way_to_arrive_in(horizon, conflicts)):
                self._arrival, self._model = horizon, model
                if natural:
                    yield from self._make_natural()
                return

    def _way_to_arrive_in(
        self, horizon: int, conflicts: int | None
    ) -> Generator[ClingoRequest, FoundModel | None, FoundModel | None]:
        while (number := self._done + len(self._last_turns)) <= horizon:
            yield self._next_slot(number)
        facts = (
            fact("steps_left", turn, self._timetable.most_steps(number, horizon), horizon)
            for number, turn in enumerate(self._last_turns, self._done)
        )
        yield Ground(f"by{horizon}", "".join(facts), [("horizon", horizon, self._last_turns[-1])])
        yield Assume(f"by({horizon})", True)
        if not (model := (yield Solve(conflicts))):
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
