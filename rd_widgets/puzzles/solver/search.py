"""One incremental search: clingo is given a slot more at a time until the goal can be reached."""

from collections.abc import Collection, Generator, Iterable, Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from rd_widgets.common.host import runs_in_browser
from rd_widgets.puzzles.solver import encoding
from rd_widgets.puzzles.solver.bounds import Outline
from rd_widgets.puzzles.solver.dialogue import (
    Assume,
    ClingoRequest,
    Dialogue,
    FoundModel,
    Ground,
    ProgramPart,
    Solve,
)
from rd_widgets.puzzles.solver.encoding import fact
from rd_widgets.puzzles.solver.leeway import Leeway
from rd_widgets.puzzles.solver.limits import Limit
from rd_widgets.puzzles.solver.survey import Survey
from rd_widgets.puzzles.solver.timetable import Timetable
from rd_widgets.puzzles.solver.walks import Walk
from rd_widgets.rules.cards import Card, round_and_slot
from rd_widgets.rules.names import ends, unread_span

# Effort is counted in conflicts rather than seconds, so that every machine gives the same answer.
_NATURAL_CONFLICTS = 200
_GUESS_CONFLICTS = 200
# A request to ground costs more than a small board's slot does, but it cannot be interrupted.
_MOST_TO_GROUND = 5000  # parts times spans


class Aim(NamedTuple):
    """To arrive in a slot, by one of some `walks` if any are given. The `guide` is tried first.

    After so many `conflicts` it is given up.
    """

    slot: int
    walks: Mapping[Walk, Leeway | None]
    guide: Outline | None = None
    conflicts: int | None = None
    needs_invariants: bool = False


class WayOn(NamedTuple):
    """Cards that arrive in a slot."""

    slot: int
    cards: list[Card]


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
        self._turns_with_invariants = 0
        self._arrival: int | None = None
        self._model = FoundModel((), 0)
        kept = [name for name in survey.board.islands if name in islands]
        supports = {*kept, *survey.board.villages}
        spans = [span for span in survey.spans_that_matter if supports.issuperset(ends(span))]
        self._span_count = len(spans)
        # These two hold what clingo has not been given yet.
        self._parts: list[ProgramPart] = [("base",), ("position", 0)]
        self._facts = [
            *encoding.position_facts(self._puzzle, self._position, kept, spans),
            *(fact("steps", *pair) for pair in survey.steps(spans).items()),
            *facts,
        ]

    def first_way(self, aims: Iterable[Aim], limit: Limit, *, natural: bool) -> WayOn | None:
        """For the first of some aims that is met. It takes longer if it must be `natural`."""
        if runs_in_browser():
            from rd_widgets.puzzles.solver.browser_clingo import converse
        else:
            from rd_widgets.puzzles.solver.desktop_clingo import converse
        converse(_rules(), self._search(aims, natural), limit)
        return WayOn(self._arrival, self._cards()) if self._arrival else None

    def _cards(self) -> list[Card]:
        slots: dict[int, list[encoding.Deed]] = {}
        for deed in map(encoding.read_deed, self._model.atoms):
            slots.setdefault(deed.slot, []).append(deed)
        unread = unread_span(self._position.board.points)
        return [
            encoding.card_of(slots[number], unread)
            for number in sorted(slots)
            if round_and_slot(number)[1] <= self._puzzle.hand.per_round
        ]

    def _search(self, aims: Iterable[Aim], natural: bool) -> Dialogue:
        for aim in aims:
            if model := (yield from self._way_to_meet(aim)):
                self._arrival, self._model = aim.slot, model
                if natural:
                    yield from self._make_natural()
                return

    def _way_to_meet(
        self, aim: Aim
    ) -> Generator[ClingoRequest, FoundModel | None, FoundModel | None]:
        horizon = aim.slot
        for number in range(self._done + len(self._last_turns), horizon + 1):
            if len(self._parts) * self._span_count > _MOST_TO_GROUND:
                yield self._ground(f"before{number}")
            self._add_slot(number)
        self._facts += self._horizon_facts(aim)
        self._parts.append(("horizon", horizon, self._last_turns[-1]))
        yield self._ground(f"by{horizon}")
        yield Assume(f"by({horizon})", True)
        for keeping in _guesses(aim.guide):
            if model := (yield Solve(_GUESS_CONFLICTS, keeping)):
                return model
        if aim.needs_invariants:
            yield self._ground_invariants()
        if not (model := (yield Solve(aim.conflicts))):
            yield Assume(f"by({horizon})", False)
        return model

    def _ground_invariants(self) -> Ground:
        """These wait until guessing has failed, since they cost more than an easy search does."""
        turns = range(self._turns_with_invariants + 1, self._last_turns[-1] + 1)
        if not self._turns_with_invariants:
            self._parts.append(("copies",))
        self._turns_with_invariants = self._last_turns[-1]
        self._parts += [("invariants", turn) for turn in turns]
        return self._ground(f"invariants_before{turns.stop}")

    def _ground(self, name: str) -> Ground:
        request = Ground(name, "".join(self._facts), self._parts)
        self._facts, self._parts = [], []
        return request

    def _horizon_facts(self, aim: Aim) -> Iterator[str]:
        steps_left = {
            turn: self._timetable.most_steps(number, aim.slot)
            for number, turn in enumerate(self._last_turns, self._done)
        }
        yield from (fact("steps_left", *pair, aim.slot) for pair in steps_left.items())

        def deadline(steps_to_come: int) -> int:
            late = (turn for turn, left in steps_left.items() if left < steps_to_come)
            return next(late, self._last_turns[-1])

        courses = set()
        for walk, leeway in aim.walks.items():
            if leeway:
                turns = [self._last_turns[slot - self._done] for slot in leeway.deadlines]
            else:
                turns = [deadline(walk[-1].steps - leg.steps + 1) for leg in walk]
            legs = zip(walk[1:-1], turns[1:-1], strict=True)
            due = tuple((leg.space, turn) for leg, turn in legs if leg.way != "fall")
            courses.add((due, leeway.cards if leeway else ()))
        for number, (due, cards) in enumerate(sorted(courses)):
            yield fact("walk", number, aim.slot)
            yield from (fact("leg", number, *leg, aim.slot) for leg in due)
            yield from (f"will_do({number},{card},{slot},{aim.slot})." for slot, card in cards)

    def _add_slot(self, number: int) -> None:
        self._facts += encoding.slot_facts(self._puzzle, number)
        self._parts.append(("slot", number))
        time = self._last_turns[-1]
        for turn in encoding.turns(self._puzzle, number):
            time += 1
            self._facts += encoding.turn_facts(turn, time)
            self._parts += [("turn", time, number), ("position", time)]
            if number in self._written_slots:
                self._parts.append(("written_turn", time, number))
        self._last_turns.append(time)

    def _make_natural(self) -> Dialogue:
        """Look for a more natural program that arrives in the same slot."""
        yield Ground("natural", "", [("manners",)])
        # Tidying round the same walk is easy on any board. Then another walk may beat that.
        walk = [atom for atom in self._model.atoms if encoding.read_deed(atom).name == "go"]
        self._model = (yield Solve(_NATURAL_CONFLICTS, keeping=walk)) or self._model
        most_cost = self._model.cost - 1 if self._model.cost else None
        self._model = (yield Solve(_NATURAL_CONFLICTS, most_cost=most_cost)) or self._model


def _guesses(guide: Outline | None) -> Iterator[list[str]]:
    """What a program may well do: an outline's cards and steps, or else just its steps."""
    if guide and guide.walk:
        cards = [f"did(play({card}),{slot})" for slot, card, _ in guide.bookings]
        steps = [
            f'did(go("{guide.walk[leg].space}"),{slot})'
            for slot, _, leg in guide.bookings
            if leg and guide.walk[leg].way != "fall"
        ]
        yield from (cards + steps, steps)


@cache
def _rules() -> str:
    return files(__package__).joinpath("rules.lp").read_text(encoding="utf-8")
