"""A pupil's work as values. Two copies merge to the same, in any order and however often."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, TypeVar

from rd_widgets.common.json_shapes import Within
from rd_widgets.puzzles.stars import MOST_STARS

Count = Annotated[int, Within(0, 1e12)]
Timestamp = Annotated[float, Within(0, 1e12)]  # seconds since 1970


@dataclass(frozen=True)
class PuzzleWork:
    """The work on one puzzle."""

    name: str = ""
    title: str = ""
    draft: str = ""  # notation, with `_` for a slot that is still empty
    drafted_at: Timestamp = 0
    solution: str = ""  # the best so far
    slots: Count = 0
    stars: Annotated[int, Within(0, MOST_STARS)] = 0
    hints: Count = 0
    cards_given: Count = 0
    cards_before_solution: Count = 0  # of those given
    given_cards: tuple[str, ...] = ()  # each with its place, so that none is paid for twice
    hint_texts: Mapping[str, str] = field(default_factory=dict)  # the solver's, by their number
    share_code: str = ""  # of a generated puzzle, which is kept nowhere else

    def merge(self, other: "PuzzleWork") -> "PuzzleWork":
        """The newer draft and the better solution of the two."""
        newer = max(self, other, key=lambda w: (w.drafted_at, w.draft, w.title, w.name))
        better = max(
            self, other, key=lambda w: (w.stars, -w.slots, -w.cards_before_solution, w.solution)
        )
        return PuzzleWork(
            *(newer.name, newer.title, newer.draft, newer.drafted_at),
            *(better.solution, better.slots, better.stars),
            hints=max(self.hints, other.hints),
            cards_given=max(self.cards_given, other.cards_given),
            cards_before_solution=better.cards_before_solution,
            given_cards=tuple(sorted({*self.given_cards, *other.given_cards})),
            hint_texts=dict(sorted([*self.hint_texts.items(), *other.hint_texts.items()])),
            share_code=max(self.share_code, other.share_code),
        )


@dataclass(frozen=True)
class ExerciseWork:
    """The typed answers to one exercise.

    Each `code` is Python that runs by itself, for marking. Each `cell` is the part of it that the
    pupil typed at the exercise, to give back to them. It is empty where the two are the same.
    """

    code: str = ""  # the latest that was run
    saved_at: Timestamp = 0
    passed_code: str = ""  # the latest that passed
    passed_at: Timestamp = 0
    cell: str = ""
    passed_cell: str = ""
    passed_with_warning: bool = False  # that marking would fail it

    @property
    def is_passed(self) -> bool:
        """Whether it has a pass that is known to count in marking."""
        return bool(self.passed_code) and not self.passed_with_warning

    def merge(self, other: "ExerciseWork") -> "ExerciseWork":
        """The newer attempt and the newer pass of the two. A pass with no warning comes first."""
        newer = max(self, other, key=lambda work: (work.saved_at, work.code, work.cell))
        passed = max(self, other, key=ExerciseWork._rank_of_pass)
        return ExerciseWork(
            *(newer.code, newer.saved_at, passed.passed_code, passed.passed_at),
            *(newer.cell, passed.passed_cell, passed.passed_with_warning),
        )

    def _rank_of_pass(self) -> tuple[bool, float, str, str, bool]:
        texts = self.passed_code, self.passed_cell
        return self.is_passed, self.passed_at, *texts, self.passed_with_warning


@dataclass(frozen=True)
class LockedPrediction:
    """The id of the option that was locked in."""

    option: str = ""
    locked_at: Timestamp = 0

    def merge(self, other: "LockedPrediction") -> "LockedPrediction":
        """The earlier of the two: the later was made with the answer known."""
        return min(self, other, key=lambda locked: (locked.locked_at, locked.option))


Work = TypeVar("Work", PuzzleWork, ExerciseWork, LockedPrediction)


@dataclass(frozen=True)
class Progress:
    """All of one pupil's work. Puzzles go by fingerprint, the rest by `Course.progress_key`."""

    name: str = ""
    named_at: Timestamp = 0
    puzzles: Mapping[str, PuzzleWork] = field(default_factory=dict)
    exercises: Mapping[str, ExerciseWork] = field(default_factory=dict)
    predictions: Mapping[str, LockedPrediction] = field(default_factory=dict)
    # Whose it is, whatever name is typed. Work that was begun apart and then joined has several.
    ids: frozenset[str] = frozenset()
    former_names: frozenset[str] = frozenset()  # that it had before a quite different one

    @property
    def identity(self) -> "Progress":
        """Whose it is, without the work."""
        return Progress(self.name, ids=self.ids, former_names=self.former_names)

    @property
    def score(self) -> dict[str, int]:
        """How many `puzzles` are solved and `exercises` passed."""
        return {
            "puzzles": sum(bool(work.solution) for work in self.puzzles.values()),
            "exercises": sum(work.is_passed for work in self.exercises.values()),
        }

    @property
    def has_work(self) -> bool:
        return bool(self.puzzles or self.exercises or self.predictions)

    def merge(self, other: "Progress") -> "Progress":
        """The best and newest of both."""
        named = max(self, other, key=lambda progress: (progress.named_at, progress.name))
        return Progress(
            named.name,
            named.named_at,
            _merge_all(self.puzzles, other.puzzles),
            _merge_all(self.exercises, other.exercises),
            _merge_all(self.predictions, other.predictions),
            self.ids | other.ids,
            self.former_names | other.former_names,
        )


def _merge_all(ours: Mapping[str, Work], theirs: Mapping[str, Work]) -> dict[str, Work]:
    both = {key: ours[key].merge(theirs[key]) for key in ours.keys() & theirs.keys()}
    return dict(sorted({**ours, **theirs, **both}.items()))
