"""A pupil's workspace for one puzzle: the draft, hints and stars, all saved as they change."""

from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from threading import Event
from typing import TYPE_CHECKING

from rd_widgets.editing.draft import Draft
from rd_widgets.editing.program_editor import ProgramEditor
from rd_widgets.errors import ProgramError, RiverError
from rd_widgets.progress.record import PuzzleWork
from rd_widgets.progress.store import Store
from rd_widgets.puzzle.model import Puzzle
from rd_widgets.puzzle.runs import Result
from rd_widgets.puzzle.stars import MOST_STARS, stars
from rd_widgets.rules.cards import Program

if TYPE_CHECKING:
    from rd_widgets.solver.hinting import Hint, Hints


class PuzzleWorkspace:
    """Starts from the saved draft if there is one, and from the `starter` program if not."""

    def __init__(self, puzzle: Puzzle, store: Store, starter: object = "") -> None:
        self.puzzle = puzzle
        self.starter = Draft.read(puzzle, starter)
        self._store = store
        self._hints: Hints | None = None
        self.work = store.work_on(puzzle)
        self._saved = self._stored_draft()
        self.editor = ProgramEditor(self._saved)

    @property
    def result(self) -> Result:
        """What the draft does, up to its first empty slot."""
        return self.puzzle.run(self.editor.draft.program)

    def save(self) -> None:
        """Keep the draft, if it has changed."""
        if self.editor.draft != self._saved:
            self._saved = self.editor.draft
            self._store.save_draft(self.puzzle, str(self._saved))
            self.work = self._store.work_on(self.puzzle)

    def stars_for(self, result: Result) -> int:
        """What a run earns, given the hints taken so far. One's own best keeps what it has won."""
        if not result.solved:
            return 0
        won = self.work.stars if result.slots == self.work.slots else 0
        return max(won, stars(result.slots, self.puzzle.par, self.work.cards_given))

    def record(self, result: Result) -> None:
        """Keep the draft as a solution, if it is one."""
        if result.solved:
            solution = str(self.editor.draft.program)
            self._add(
                PuzzleWork(solution=solution, slots=result.slots, stars=self.stars_for(result))
            )

    @property
    def has_changed_hands(self) -> bool:
        """Whether the store has lost what it had: it was cleared, or is another pupil's now."""
        stored = self._store.work_on(self.puzzle)
        return stored.merge(self.work) != stored

    def take_up_stored_work(self) -> None:
        """Follow the store. A restored draft can be undone; another pupil's cannot be got back."""
        known, changed_hands = self.work, self.has_changed_hands
        self.work = self._store.work_on(self.puzzle)
        if self.work != known:
            self._hints = None
        if changed_hands or self.work.drafted_at != known.drafted_at:
            self._saved = self._stored_draft()
            if changed_hands:
                self.editor = ProgramEditor(self._saved)
            self.editor.load(self._saved)

    def find_hint(self, stop: Event | None = None) -> "tuple[Hint, Hints]":
        """The next hint for the draft. It counts only once it is passed to `take_hint`."""
        from rd_widgets.solver import hints

        work = self.work
        ladder = deepcopy(self._hints, {id(self.puzzle): self.puzzle}) or hints(
            self.puzzle, count=work.hints, cards_given=work.cards_given
        )
        return ladder.next(self.editor.draft.program, stop=stop), ladder

    def take_hint(self, found: "tuple[Hint, Hints]") -> "Hint":
        """Count a hint that is about to be shown."""
        hint, self._hints = found
        self._add(PuzzleWork(hints=self._hints.count, cards_given=self._hints.cards_given))
        return hint

    def find_model_answer(self, stop: Event | None = None) -> Program:
        """A shortest program."""
        from rd_widgets.solver import solve

        if (solution := solve(self.puzzle, stop=stop)) is None:
            raise RiverError("This puzzle has no solution.")
        return solution.program

    def count_model_answer(self) -> None:
        """Copying the model answer earns no more stars than were won before it was seen."""
        self._add(replace(self.work, cards_given=max(self.work.cards_given, MOST_STARS)))

    def _add(self, work: PuzzleWork) -> None:
        self._store.save_puzzle(self.puzzle, work)
        self.work = self._store.work_on(self.puzzle)

    def _stored_draft(self) -> Draft:
        with suppress(ProgramError):  # a file edited by hand must not lock the puzzle
            if self.work.drafted_at or self.work.solution:
                text = self.work.draft if self.work.drafted_at else self.work.solution
                return Draft.restore(self.puzzle, text)
        return self.starter
