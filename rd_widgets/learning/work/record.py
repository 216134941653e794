"""A pupil's work as values. It only grows: to merge two copies is to take all that is in either."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated

from rd_widgets.common.json_shapes import Within
from rd_widgets.learning.work.attempts import Attempt, Count, Help, Timestamp, kept, latest_of
from rd_widgets.puzzles.stars import MOST_STARS
from rd_widgets.rules.names import fold

CLASS_ID_PREFIX = "class-"  # with a pupil's id on a class server, it is one of their work's `ids`
SCRATCH_PREFIX = "~"  # of the keys in `scratch.py`


@dataclass(frozen=True)
class PuzzleWork:
    """The best solution of a puzzle that is clicked, and the hints that it has cost."""

    name: str = ""
    title: str = ""
    solution: str = ""
    slots: Count = 0
    stars: Annotated[int, Within(0, MOST_STARS)] = 0
    hints: Count = 0
    cards_given: Count = 0
    cards_before_solution: Count = 0  # of those given
    given_cards: tuple[str, ...] = ()  # each with its place, so that none is paid for twice
    hint_texts: Mapping[str, str] = field(default_factory=dict)  # the solver's, by their number
    share_code: str = ""  # of a generated puzzle, which is kept nowhere else

    def merge(self, other: "PuzzleWork") -> "PuzzleWork":
        better = max(
            self, other, key=lambda w: (w.stars, -w.slots, -w.cards_before_solution, w.solution)
        )
        return replace(
            better,
            name=max(self.name, other.name),
            title=max(self.title, other.title),
            hints=max(self.hints, other.hints),
            cards_given=max(self.cards_given, other.cards_given),
            given_cards=tuple(sorted({*self.given_cards, *other.given_cards})),
            hint_texts=dict(sorted([*self.hint_texts.items(), *other.hint_texts.items()])),
            share_code=max(self.share_code, other.share_code),
        )


@dataclass(frozen=True)
class Work:
    """The work on one exercise or puzzle."""

    key: str  # a puzzle's fingerprint, `Course.progress_key`, or a scratch key
    attempts: tuple[Attempt, ...] = ()  # oldest first
    help: Help = field(default_factory=Help)
    runs: Count = 0
    is_prediction: bool = False
    puzzle: PuzzleWork | None = None

    @cached_property
    def latest(self) -> list[Attempt]:
        """The attempts that no other follows. If they differ, it is for the pupil to choose."""
        return latest_of(self.attempts)

    @property
    def passes(self) -> list[Attempt]:
        return [each for each in self.attempts if each.passed]

    @property
    def last_number(self) -> int:
        return self.attempts[-1].number if self.attempts else 0

    def merge(self, other: "Work") -> "Work":
        puzzle = self.puzzle or other.puzzle
        return Work(
            self.key,
            kept((*self.attempts, *other.attempts)),
            self.help.merge(other.help),
            max(self.runs, other.runs),
            self.is_prediction or other.is_prediction,
            puzzle.merge(other.puzzle) if puzzle and other.puzzle else puzzle,
        )


@dataclass(frozen=True)
class Progress:
    """All of one pupil's work, by its `key`."""

    name: str = ""
    named_at: Timestamp = 0  # higher with each change of name
    work: Mapping[str, Work] = field(default_factory=dict)
    # Whose it is, whatever name is typed. Work that was begun apart and then joined has several.
    ids: frozenset[str] = frozenset()
    former_names: frozenset[str] = frozenset()  # that it had before a quite different one

    @classmethod
    def of(cls, *work: Work) -> "Progress":
        """Nobody's. Several parts may have one key."""
        parts = defaultdict(list)
        for part in work:
            parts[part.key].append(part)
        return cls(work={key: _merged([Work(key), *each]) for key, each in parts.items()})

    @property
    def identity(self) -> "Progress":
        """Whose it is, without the work."""
        return replace(self, work={})

    @property
    def without_scratch(self) -> "Progress":
        return replace(self, work={k: w for k, w in self.work.items() if not is_scratch(k)})

    @property
    def class_ids(self) -> frozenset[str]:
        return frozenset(id for id in self.ids if id.startswith(CLASS_ID_PREFIX))

    def is_other_class_pupil(self, other: "Progress") -> bool:
        """Whether a class server knows them as two pupils, whatever their names are."""
        return bool(self.class_ids and other.class_ids - self.class_ids)

    @property
    def puzzles(self) -> dict[str, PuzzleWork]:
        return {key: work.puzzle for key, work in self.work.items() if work.puzzle}

    @property
    def score(self) -> dict[str, int]:
        """How many `puzzles` are solved and `exercises` passed."""
        typed = (work for work in self.work.values() if not (work.puzzle or work.is_prediction))
        return {
            "puzzles": sum(bool(work.solution) for work in self.puzzles.values()),
            "exercises": sum(any(not each.warned for each in work.passes) for work in typed),
        }

    @property
    def has_work(self) -> bool:
        return bool(self.work)

    @property
    def is_blank(self) -> bool:
        """Whether there is neither a name nor any work, so that it is not yet anybody's."""
        return not (self.name or self.work)

    def at(self, key: str) -> Work:
        return self.work.get(key) or Work(key)

    def is_same_pupil(self, other: "Progress") -> bool:
        """Whether two records share an id or a name."""
        return bool(self.ids & other.ids or (self.name and fold(self.name) == fold(other.name)))

    def merge(self, other: "Progress") -> "Progress":
        """Work that gains nothing stays the same object, so what has changed is quick to find."""
        work = dict(self.work)
        for key, theirs in other.work.items():
            ours = work.setdefault(key, theirs)
            if ours != theirs and (merged := ours.merge(theirs)) != ours:
                work[key] = merged
        named = max(self, other, key=lambda p: (p.named_at, has_capitals(p.name), p.name))
        ids, former_names = self.ids | other.ids, self.former_names | other.former_names
        return Progress(named.name, named.named_at, work, ids, former_names)


def _merged(parts: list[Work]) -> Work:
    """By halves: one by one, a file with thousands of parts would take minutes."""
    half = len(parts) // 2
    return _merged(parts[:half]).merge(_merged(parts[half:])) if half else parts[0]


def is_scratch(key: str) -> bool:
    """Whether what is under it is only for the pupil, as the code of free play is."""
    return key.startswith(SCRATCH_PREFIX)


def has_capitals(name: str) -> bool:
    """Whether it is written with care, and not typed again in a hurry, all in one case."""
    return name not in (name.lower(), name.upper())
