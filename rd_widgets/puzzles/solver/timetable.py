"""Your slots and cards, and the first slot by which there are cards enough for some work."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import chain
from typing import NamedTuple

from rd_widgets.puzzles.solver.survey import NEVER, Survey
from rd_widgets.rules.cards import SLOTS, Card, round_and_slot
from rd_widgets.rules.names import ends

CARDS = ("move2", "jump", "move", "plank2", "plank", "stone2", "stone", "remove")
MOVE2, JUMP, MOVE, PLANK2, PLANK, STONE2, STONE, REMOVE = (1 << at for at in range(len(CARDS)))


class WorkLeft(NamedTuple):
    """What is left to do."""

    steps: int
    planks: int
    stones: int
    removals: int
    removals_for_stones: int  # those of the removals that a stone has to wait for


class Timetable:
    """From a survey's position on, when this round has `used` some cards. Cards are bits."""

    def __init__(self, survey: Survey, used: Iterable[Card]) -> None:
        puzzle = survey.puzzle
        self._survey = survey
        self.hand = _bits(puzzle.hand.playable)
        self.used = _bits(card.name for card in used)
        self.can_jump = bool(survey.jumpable.keys() - {survey.goal})
        dragon = Card("dragon", (puzzle.you,))
        owed = [
            number
            for number in range(survey.done + 1, puzzle.rounds * SLOTS + 1)
            if round_and_slot(number)[1] <= puzzle.hand.per_round
        ]
        cancelled = {
            number
            for number in owed
            for rival in puzzle.rivals
            if puzzle.scripted(rival, *round_and_slot(number)) == dragon
        }
        self.slots = [number for number in owed if number not in cancelled]
        # With no card to spare and nobody to jump over, each round has a fall, or else a dragon.
        has_no_spare = len(puzzle.hand.playable) <= SLOTS
        self.must_fall = bool(self.hand & JUMP and has_no_spare and not self.can_jump)
        spared = {round_and_slot(number)[0] for number in cancelled}
        self.last_chances = {  # to play that jump
            number
            for number in self.slots
            if self.must_fall and round_and_slot(number)[1] == puzzle.hand.per_round
            if round_and_slot(number)[0] not in spared
        }
        self._rivals_pieces = {
            *chain(*survey.rivals_planks.values(), *survey.rivals_stones.values())
        }
        self._rivals_planks_on_your_stones = {
            slot
            for span, slots in survey.rivals_planks.items()
            if survey.islands_of(ends(span)) & ~survey.free_stones
            for slot in slots
        }
        self._rounds = cache(self._cards_by_round)
        self._plain_steps = cache(self._most_plain_steps)
        self.suffices = cache(self._suffices)
        self.earliest = cache(self._earliest)
        self.earliest_from = cache(self._earliest_from)

    def most_steps(self, after: int, until: int) -> int:
        """The most steps that your cards can give in the slots after one, up to another."""
        worth = {MOVE2: 2, JUMP: 2 * self.can_jump, MOVE: 1}
        best = sorted((worth[card] for card in worth if card & self.hand), reverse=True)
        return sum(sum(best[:slots]) for slots, _ in self._rounds(after, 0, until))

    def most_removals(self, until: int) -> int:
        """The most pieces that can be removed up to a slot, by anybody."""
        rounds = self._rounds(self._survey.done, self.used, until)
        by_rivals = sum(removal.slot <= until for removal in self._survey.rivals_removals)
        return sum(bool(cards & REMOVE) for _, cards in rounds) + by_rivals

    def _earliest_from(self, first: int, work: WorkLeft) -> int:
        """For work that cannot begin before the `first` slot."""
        return next((n for n in self.slots if self.suffices(first - 1, 0, n, work)), NEVER)

    def _earliest(self, work: WorkLeft, plain_steps: int, helps: tuple[int, ...]) -> int | None:
        """From each slot in `helps` on, a rival has done one of the removals."""
        steps, planks, stones, removals, for_stones = work
        for until in self.slots:
            helped = sum(slot <= until for slot in helps)
            left = WorkLeft(steps, planks, stones, removals - helped, for_stones - helped)
            is_near_enough = plain_steps <= self._plain_steps(until)
            if is_near_enough and self.suffices(self._survey.done, self.used, until, left):
                return until
        return None

    def _most_plain_steps(self, until: int) -> int:
        """Without a jump, and from one round that has a fall to the next."""
        survey = self._survey

        def steps(after: int, until: int) -> int:
            rounds = self._rounds(after, self.used if after == survey.done else 0, until)
            return sum(min(2 * n, 2 * bool(c & MOVE2) + bool(c & MOVE)) for n, c in rounds)

        most, after = 0, survey.done
        for last in sorted(n for n in self.last_chances if survey.done + SLOTS <= n < until):
            # Next to a rival in your goal, the jump need not be a fall, and one step is left.
            most = max(most, steps(after, last) + (survey.goal in survey.jumpable))
            after = (last - 1) // SLOTS * SLOTS
        return max(most, steps(after, until))

    def _cards_by_round(self, after: int, used: int, until: int) -> list[tuple[int, int]]:
        """For each round, your number of slots and the cards that you have for them."""
        slots = Counter(round_and_slot(n)[0] for n in self.slots if after < n <= until)
        now = round_and_slot(after + 1)[0]
        return [(n, self.hand & ~used if r == now else self.hand) for r, n in slots.items()]

    def _suffices(self, after: int, used: int, until: int, work: WorkLeft) -> bool:
        """Counts cards in any order. What is left for the last round needs all that follows it."""
        if not (rounds := self._rounds(after, used, until)):
            return False
        *earlier, (last_slots, last_cards) = rounds
        kinds = [
            (work.removals, 0, REMOVE),
            (work.stones, STONE2, STONE),
            (work.planks, PLANK2, PLANK),
            (max(work.steps, 1), MOVE2 | JUMP * self.can_jump, MOVE),
        ]
        in_all = in_last = 0
        last_round = range(max(after, (until - 1) // SLOTS * SLOTS) + 1, until + 1)
        # What follows your removal or your stone may be a rival's piece instead of your own.
        after_removal = self._rivals_pieces.isdisjoint(last_round)
        after_stone = self._rivals_planks_on_your_stones.isdisjoint(last_round)
        must_wait = False
        for amount, double, single in kinds:
            doubles = sum((cards & double).bit_count() for _, cards in earlier)
            singles = sum((cards & single).bit_count() for _, cards in earlier)
            last_doubles = (last_cards & double).bit_count()
            left = amount - 2 * doubles - singles
            if single == MOVE or (must_wait and amount > 0):
                left = max(left, 1)
            if left > 2 * last_doubles + bool(last_cards & single):
                return False
            in_last += _fewest_cards(left, last_doubles)
            in_all += _fewest_cards(amount, doubles + last_doubles)
            if single == REMOVE:
                must_wait = after_removal and work.removals_for_stones > singles
            else:
                must_wait = (after_removal and in_last > 0) or (after_stone and left > 0)
        return in_last <= last_slots and in_all <= sum(slots for slots, _ in rounds)


def card_name(card: int) -> str:
    """The card that a bit stands for."""
    return CARDS[card.bit_length() - 1]


def _bits(cards: Iterable[str]) -> int:
    return sum(1 << CARDS.index(card) for card in cards if card in CARDS)


def _fewest_cards(amount: int, doubles: int) -> int:
    return max(0, (amount + 1) // 2, amount - doubles)
