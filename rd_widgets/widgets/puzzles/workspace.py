"""One pupil at one puzzle: the program being edited, hints and stars. The store holds the work."""

from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from threading import Event
from typing import TYPE_CHECKING, NamedTuple

from rd_widgets.common.errors import ProgramError, RiverError
from rd_widgets.common.text import Message
from rd_widgets.common.text.user_text import whole_number
from rd_widgets.learning.work.attempts import Help
from rd_widgets.learning.work.editor import Editor
from rd_widgets.learning.work.record import PuzzleWork, Work
from rd_widgets.learning.work.store import Store
from rd_widgets.puzzles.days import day_of
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.puzzles.runs import Result
from rd_widgets.puzzles.stars import MOST_STARS, stars
from rd_widgets.rules.cards import Program
from rd_widgets.widgets.parts.draft import Draft
from rd_widgets.widgets.puzzles.program_editor import ProgramEditor

if TYPE_CHECKING:
    from rd_widgets.puzzles.solver import Hint, Hints


class FoundHint(NamedTuple):
    """A hint that nobody has seen yet, and how things will stand once it is taken."""

    hint: "Hint"
    after: "Hints"


class PuzzleWorkspace:
    """Starts from the saved draft if there is one, and from the `starter` program if not."""

    def __init__(
        self, puzzle: Puzzle, store: Store, starter: object = "", *, is_generated: bool = False
    ) -> None:
        self.puzzle, self._store = puzzle, store
        self.starter = Draft.read(puzzle, starter)
        self.saved = Editor(store, blank_work(puzzle, is_generated), str(self.starter))
        self.saved.follow()
        self.editor = ProgramEditor(self.draft_of(self.saved.text), self.starter)
        self._hints: Hints | None = None  # remembers what has been said; the counts are the store's

    @property
    def work(self) -> PuzzleWork:
        return self.saved.work.puzzle or PuzzleWork()

    @property
    def result(self) -> Result:
        """What the draft does, up to its first empty slot."""
        return self.puzzle.run(self.editor.draft.program)

    def run(self) -> Result:
        """`result`, with advice for a pupil if the draft cannot be run at all."""
        try:
            return self.result
        except ProgramError as error:
            raise ProgramError(Message("puzzle_widget.mend_first", cause=error.reason)) from None

    def follow_store(self) -> bool:
        """Take up a draft that was saved elsewhere, and say whether the editor has changed."""
        if has_changed := self.saved.follow():
            self.editor.load(self.draft_of(self.saved.text))
        return has_changed

    def draft_of(self, text: str) -> Draft:
        with suppress(ProgramError):  # a file edited by hand must not lock the puzzle
            return Draft.restore(self.puzzle, text)
        return self.starter

    def save_draft(self) -> None:
        self.saved.type(str(self.editor.draft))

    def stars_for(self, result: Result) -> int:
        """What a run earns, given the hints taken so far. One's own best keeps what it has won."""
        if not result.solved:
            return 0
        won = self.work.stars if result.slots == self.work.slots else 0
        return max(won, stars(result.slots, self.puzzle.par, self.work.cards_given))

    def save_run(self, result: Result) -> None:
        """Keep the draft as an attempt, and as a solution if it is the best one."""
        draft, given = self.editor.draft, self.work.cards_given
        self.saved.run(str(draft), result.solved, result.reason)
        if result.solved:
            solution = PuzzleWork(
                solution=str(draft.program),
                slots=result.slots,
                stars=stars(result.slots, self.puzzle.par, given),
                cards_before_solution=given,
            )
            self.saved.save_puzzle(solution)

    def help_subject(self) -> object:
        """All that a hint or a model answer is for. If it changes, they are out of date."""
        self._store.reload()
        return self.editor.draft, self.work.hints, self.work.cards_given

    @property
    def earlier_hints(self) -> list[tuple[int, str]]:
        """The number and the words of each hint that was taken."""
        work = self.work
        authors = enumerate(self.puzzle.hints[: work.hints], 1)
        numbered = ((whole_number(key), text) for key, text in work.hint_texts.items())
        return sorted([*authors, *((number, text) for number, text in numbered if number)])

    def hint_search(self) -> Callable[[Event | None], FoundHint]:
        """Finds the next hint for the draft as it is now. It counts only in `take_hint`."""
        from rd_widgets.puzzles.solver import Hints

        draft, work = self.editor.draft, self.work
        if work.hints >= len(self.puzzle.hints):
            self.run()  # the solver cannot advise on a round that has a card twice
        # Where the starter's cards belong is the question, so being told that is not free.
        own = set(filter(None, draft.cards)) - set(self.starter.cards)
        hints = deepcopy(self._hints, {id(self.puzzle): self.puzzle}) or Hints(self.puzzle)
        hints.count, hints.cards_given = work.hints, work.cards_given
        hints.given = set(work.given_cards)
        return lambda stop: FoundHint(hints.next_for_slots(draft.cards, own, stop=stop), hints)

    def take_hint(self, found: FoundHint) -> "Hint":
        """Count a hint that is about to be shown, and keep its words."""
        hint, hints = found
        is_kept = hint.text in (*self.puzzle.hints, *self.work.hint_texts.values())
        taken = PuzzleWork(
            hints=hints.count,
            cards_given=hints.cards_given,
            given_cards=tuple(sorted(hints.given)),
            hint_texts={} if is_kept else {str(hint.number): hint.text},
        )
        self.saved.save_puzzle(taken)
        self.saved.take_help(Help(hints=hints.count))
        self._hints = hints
        return hint

    def stars_left_after(self, cards_given: int) -> int | None:
        """The most stars there could be once so many cards were given, if that is fewer."""

        def most(given: int) -> int:
            return max(self.work.stars, stars(0, None, given))

        return most(cards_given) if most(cards_given) < most(self.work.cards_given) else None

    def find_model_answer(self, stop: Event | None = None) -> Program:
        """A shortest program."""
        from rd_widgets.puzzles.solver import solve

        if (solution := solve(self.puzzle, stop=stop)) is None:
            raise RiverError(Message("puzzle_widget.no_solution"))
        return solution.program

    def count_model_answer(self) -> None:
        """Copying the model answer earns no more stars than were won before it was seen."""
        self.saved.save_puzzle(PuzzleWork(cards_given=MOST_STARS))
        self.saved.take_help(Help(model=True))


def blank_work(puzzle: Puzzle, is_generated: bool) -> Work:
    """A generated puzzle has no file, so it is saved with the work on it. A day finds its own."""
    code = puzzle.share_code() if is_generated and not day_of(puzzle.name) else ""
    return Work(puzzle.fingerprint, puzzle=PuzzleWork(puzzle.name, puzzle.title, share_code=code))
