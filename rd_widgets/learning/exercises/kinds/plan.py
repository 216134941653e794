"""A plan: a function from the view to cards, which must cross every river."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from markupsafe import Markup

from rd_widgets.common.text import Message, Wording
from rd_widgets.execution.asking import seeded
from rd_widgets.execution.guard import noting_variables
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.learning.course_files.exercise_file import ExerciseFile
from rd_widgets.learning.exercises import paper
from rd_widgets.learning.exercises.exercise import IMPORT_CARDS, IMPORT_PACKAGE, river_label
from rd_widgets.learning.exercises.named_function import Function, NamedFunction
from rd_widgets.learning.exercises.verdict import Verdict
from rd_widgets.learning.plans.attempts import PlanAttempt, attempt
from rd_widgets.learning.plans.borrowed_searches import uses_networkx_search, uses_views_search
from rd_widgets.learning.plans.trials import Trial, as_it_stands, until_runaway
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.puzzles.planks import lays_planks
from rd_widgets.puzzles.reading import MAX_ROUNDS
from rd_widgets.rules import cards
from rd_widgets.rules.cards import FULL_HAND


@dataclass(frozen=True, eq=False, kw_only=True)
class Plan(NamedFunction):
    """Its rivers are those of its `river_set` or of its `seeded_rivers`."""

    kind = "plan"
    public_keys = ("hand", "rounds", "each_round")
    secret_keys = ("rivers", "unseen", "recipe", "reserve")
    unjudged_keys = ("answer",)
    bundled_keys = ("make_river", "count", "trial", "own_search")

    hand: tuple[str, ...] = ()  # these two, if given, replace each river's own
    rounds: int = 0
    each_round: bool = False  # whether it is called again when its cards are used up
    trial: Trial = as_it_stands
    needs_own_search: bool = False  # neither networkx's nor the view's

    @classmethod
    def read(cls, file: ExerciseFile) -> Self:
        table, listed, seeded_rivers = file.table, file.rivers(), file.seeded_rivers()
        if not listed.count and not seeded_rivers:
            raise table.error("rivers", Message("course_file.no_rivers"))
        return cls(
            **file.shared,
            river_set=listed if listed.count else None,
            seeded_rivers=seeded_rivers,
            hand=tuple(card for card in FULL_HAND if card in table.some_of("hand", FULL_HAND)),
            rounds=table.number("rounds", 1, MAX_ROUNDS) if "rounds" in table else 0,
            each_round=table.switch("each_round"),
            trial=file.trial(),
            needs_own_search=table.switch("own_search"),
        )

    def given_names(self) -> dict[str, Any]:
        return {name: getattr(cards, name) for name in FULL_HAND}

    @property
    def imports(self) -> tuple[str, ...]:
        return IMPORT_PACKAGE, IMPORT_CARDS

    def _rivers_tried(self, seeds: Sequence[int]) -> Iterator[Puzzle]:
        for river in super()._rivers_tried(seeds):
            if self.hand or self.rounds:
                hand, rounds = self.hand or river.cards, self.rounds or river.rounds
                river = replace(river, cards=hand, rounds=rounds)
            yield river

    def _judged(self, function: Function, seeds: Sequence[int]) -> Verdict:
        with noting_variables(not seeds):  # only marking has seeds, and it shows no replay
            attempts = until_runaway(self._attempts(function, seeds))
        praise = Message("exercise.crosses_all", name=self.name, count=len(attempts))
        verdict = Verdict.of_attempts(attempts, praise)
        if self.needs_own_search and not verdict.error and (reason := _borrowed_search(attempts)):
            return Verdict.failed(Mistake.NO_SEARCH, reason, attempts=attempts)
        return verdict

    def _attempts(self, function: Function, seeds: Sequence[int]) -> Iterator[PlanAttempt]:
        """One for each river: the first of its trial to fail, or else the first of all."""
        for number, river in enumerate(self._rivers_tried(seeds), 1):
            with seeded(number):
                made = until_runaway(self.trial(function, river, once=not self.each_round))
            failed = next((tried for tried in made if not tried.passed), None)
            label = river_label(number, self.river_count)
            if failed and failed.label:
                label = Message("attempt.river_with", river=label, condition=failed.label)
            yield replace(failed or made[0], label=label)

    def doubts(self) -> Iterator[Wording]:
        attempts = self.mark_text(self.answer or "").attempts
        programs = {str(tried.program) for tried in attempts}
        if any(all(attempt(each, a.puzzle).passed for a in attempts) for each in programs):
            yield Message("handout.fixed_list")

    def _paper_parts(self) -> Iterator[Markup]:
        rivers = self._rivers_on_paper()
        facts = [paper.facts_for_cards(river, self.trial) for river in rivers]
        has_widths = any(map(lays_planks, rivers))
        yield paper.named_rivers(rivers, facts, out_of=self.river_count, with_widths=has_widths)


def _borrowed_search(attempts: Iterable[PlanAttempt]) -> Message | None:
    calls = [call for tried in attempts for _, call in tried.calls]
    if any(map(uses_views_search, calls)):
        return Message("exercise.view_searches")
    return Message("exercise.no_search") if any(map(uses_networkx_search, calls)) else None
