"""Whether your cards can build and walk a way in time, if any card may also be left unplayed."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from rd_widgets.rules.cards import SLOTS, Card, round_and_slot
from rd_widgets.solver.survey import Survey
from rd_widgets.solver.walks import Way

_CARDS = ("move2", "jump", "move", "plank2", "plank", "stone2", "stone", "remove")
_MOVE2, _JUMP, _MOVE, _PLANK2, _PLANK, _STONE2, _STONE, _REMOVE = (1 << n for n in range(8))

Costs = tuple[tuple[int, ...], ...]


class Work(NamedTuple):
    """What is left to do."""

    steps: int
    planks: int
    stones: int
    removals: int
    removals_for_stones: int


class Job(NamedTuple):
    """All that the timing of a walk depends on. Most fields have an entry for each leg."""

    ways: tuple[Way, ...]
    jumpable: tuple[bool, ...]
    ready: tuple[int, ...]
    steps: tuple[int, ...]
    planks: tuple[int, ...]
    stones: tuple[int, ...]
    removable: tuple[int, ...]
    to_build: Costs  # removals, by the leg built and then by the leg that the pawn is at
    to_put_stones: Costs
    to_have_stones: Costs  # the same, by the number of your stones
    planks_on_stones: tuple[int, ...]  # the most that can be laid, by the number of your stones
    planks_in_reserve: int
    rivals_removals: tuple[int, ...]  # the slots of those that may help
    home: int | None  # the leg from which the walk can start again after a fall


class _Headway(NamedTuple):
    at: int
    built: int  # the last leg that has its plank
    stoned: int  # the last leg that has had its stones
    planks: int
    stones: int
    removals: int
    removed_at: int  # where the pawn was at the last removal


class Timetable:
    """Your slots and cards from a survey's position on, when this round has `used` some."""

    def __init__(self, survey: Survey, used: Iterable[Card]) -> None:
        puzzle = survey.puzzle
        self._done, self._per_round = survey.done, puzzle.hand.per_round
        playable = puzzle.hand.playable
        self._hand = _bits(playable)
        self._used = _bits(card.name for card in used)
        self._can_jump = bool(survey.jumpable - {survey.goal})
        self._must_jump = "jump" in playable and len(playable) <= SLOTS and not self._can_jump
        self._gifts = {
            number
            for slots in (*survey.rivals_planks.values(), *survey.rivals_stones.values())
            for number in slots
        }
        self._stone_gifts = {n for slots in survey.rivals_stones.values() for n in slots}
        self._plank_gifts = {n for slots in survey.rivals_planks.values() for n in slots}
        dragon = Card("dragon", (puzzle.you,))
        owed = [
            number
            for number in range(survey.done + 1, puzzle.rounds * SLOTS + 1)
            if round_and_slot(number)[1] <= self._per_round
        ]
        self.slots = [  # in which your card counts
            number
            for number in owed
            if all(puzzle.scripted(r, *round_and_slot(number)) != dragon for r in puzzle.rivals)
        ]
        self._live = set(self.slots)
        self._dragon_rounds = {round_and_slot(n)[0] for n in owed if n not in self._live}
        self._rivals_removals = [number for number, _ in survey.rivals_removals]
        self._rounds = cache(self._cards_by_round)
        self._suffices = cache(self._cards_suffice)
        self.earliest = cache(self._earliest)
        self.fits = cache(self._fits)

    def most_steps(self, after: int, until: int) -> int:
        """The most steps that your cards can give in the slots after one, up to another."""
        worth = {_MOVE2: 2, _JUMP: 2 * self._can_jump, _MOVE: 1}
        best = sorted((worth[card] for card in worth if card & self._hand), reverse=True)
        return sum(sum(best[:slots]) for slots, _ in self._rounds(after, 0, until))

    def most_removals(self, until: int) -> int:
        """The most pieces that can be removed up to a slot, by anybody."""
        rounds = self._rounds(self._done, self._used, until)
        yours = sum(bool(cards & _REMOVE) for _, cards in rounds)
        return yours + sum(number <= until for number in self._rivals_removals)

    def _earliest(self, work: Work) -> int | None:
        """The first slot by which there are cards enough for some work."""
        for until in self.slots:
            helped = sum(number <= until for number in self._rivals_removals)
            left = (*work[:3], work.removals - helped, work.removals_for_stones - helped)
            if self._suffices(self._done, self._used, until, *left):
                return until
        return None

    def _cards_by_round(self, after: int, used: int, until: int) -> list[tuple[int, int]]:
        """For each round, your number of slots and the cards that you have for them."""
        slots = Counter(round_and_slot(n)[0] for n in self.slots if after < n <= until)
        now = round_and_slot(after + 1)[0]
        return [(n, self._hand & ~used if r == now else self._hand) for r, n in slots.items()]

    def _cards_suffice(
        self,
        after: int,
        used: int,
        until: int,
        steps: int,
        planks: int,
        stones: int,
        removals: int,
        removals_for_stones: int,
    ) -> bool:
        """Counts cards in any order, but for the last round: there each job waits for another."""
        if not (rounds := self._rounds(after, used, until)):
            return False
        *earlier, (last_slots, last_cards) = rounds
        jump = _JUMP * self._can_jump
        kinds = [
            (removals, 0, _REMOVE),
            (stones, _STONE2, _STONE),
            (planks, _PLANK2, _PLANK),
            (max(steps, 1), _MOVE2 | jump, _MOVE),
        ]
        in_all = in_last = 0
        is_waiting = False
        for amount, double, single in kinds:
            doubles = sum((cards & double).bit_count() for _, cards in earlier)
            singles = sum((cards & single).bit_count() for _, cards in earlier)
            last_doubles, last_singles = (
                (last_cards & double).bit_count(),
                bool(last_cards & single),
            )
            left = amount - 2 * doubles - singles
            if single == _REMOVE:
                is_waiting = removals_for_stones > singles
            elif single == _MOVE or (is_waiting and not self._gifts and amount > 0):
                left = max(left, 1)
            if left > 2 * last_doubles + last_singles:
                return False
            in_last += _fewest_cards(left, last_doubles)
            in_all += _fewest_cards(amount, doubles + last_doubles)
            is_waiting = in_last > 0 if single != _REMOVE else is_waiting
        return in_last <= last_slots and in_all <= sum(slots for slots, _ in rounds)

    def _fits(self, job: Job, until: int) -> bool:
        """Tries the cards in every order. Each does all that it can, since more is never worse."""
        goal, hopeless = len(job.ways) - 1, set()
        removals = max(row[-1] for row in job.to_build)
        for_stones = max(row[-1] for row in job.to_put_stones)
        if removals > self.most_removals(until):
            return False

        def arrives(after: int, used: int, now: _Headway) -> bool:
            if now.at == goal:
                return True
            if (after, used, now) in hopeless:
                return False
            hopeless.add((after, used, now))
            helped = now.removals + sum(after < n <= until for n in job.rivals_removals)
            if not self._suffices(
                *(after, used, until, job.steps[goal] - job.steps[now.at]),
                *(job.planks[goal] - now.planks, job.stones[goal] - now.stones),
                *(max(0, removals - helped), max(0, for_stones - helped)),
            ):
                return False
            number = after + 1
            round, slot = round_and_slot(number)
            for _ in range(job.rivals_removals.count(number)):
                now = _removed(job, now, min(now.at + 2, goal))
            now = self._after_gifts(job, now, number)
            must_jump = self._must_jump and slot == self._per_round and not used & _JUMP
            if must_jump and round not in self._dragon_rounds:
                options = [(_JUMP, then) for then in _after_fall(job, now)]
                options += [
                    pair for pair in self._plays(job, now, used, number) if pair[1].at == goal
                ]
            else:
                options = [*self._plays(job, now, used, number), (0, now)]
            return any(
                arrives(
                    number, (used | card) * (slot < SLOTS), self._after_gifts(job, then, number)
                )
                for card, then in options
            )

        start = _built(job, _stoned(job, _Headway(0, 0, 0, 0, 0, 0, 0)), self._done)
        return arrives(self._done, self._used, start)

    def _after_gifts(self, job: Job, now: _Headway, number: int) -> _Headway:
        if number in self._stone_gifts:
            now = _stoned(job, now)
        return _built(job, now, number) if number in self._plank_gifts else now

    def _plays(
        self, job: Job, now: _Headway, used: int, number: int
    ) -> Iterator[tuple[int, _Headway]]:
        """Each card that would do something, with what it leads to."""
        cards = self._hand & ~used if number in self._live else 0
        for card, count in ((_MOVE2, 2), (_JUMP, 0), (_MOVE, 1)):
            if cards & card:
                at = _walked(job, now, count) if count else _jumped(job, now, self._can_jump)
                if at > now.at:
                    yield card, _Headway(at, *now[1:])
        if cards & _JUMP and self._must_jump:
            yield from ((_JUMP, then) for then in _after_fall(job, now))
        if cards & _REMOVE and (then := _removed(job, now, now.at)) != now:
            yield _REMOVE, then
        for card, count in ((_PLANK2, 2), (_PLANK, 1)):
            if cards & card and (then := _laid(job, now, count, number)) != now:
                yield card, then
        for card, count in ((_STONE2, 2), (_STONE, 1)):
            if cards & card and (then := _put(job, now, count)) != now:
                yield card, then


def _bits(cards: Iterable[str]) -> int:
    return sum(1 << _CARDS.index(card) for card in cards if card in _CARDS)


def _fewest_cards(amount: int, doubles: int) -> int:
    return max(0, (amount + 1) // 2, amount - doubles)


def _walked(job: Job, now: _Headway, steps: int) -> int:
    at = now.at
    if job.ways[at + 1] == "fall":
        return at + 1
    while at < min(now.at + steps, now.built) and job.ways[at + 1] == "step":
        at += 1
    return at


def _jumped(job: Job, now: _Headway, can_jump: bool) -> int:
    """With its loops cut out, a walk may have only the first or the second half of a jump."""
    at = now.at
    if job.ways[at + 1] == "fall":
        return at + 1
    if job.ways[at + 1] == "jump":
        return min(at + 1, now.built)
    if can_jump and job.jumpable[at + 1]:
        return _walked(job, now, 2)
    is_last = at + 2 == len(job.ways)
    return _walked(job, now, 1) if can_jump and (job.jumpable[at] or is_last) else at


def _after_fall(job: Job, now: _Headway) -> list[_Headway]:
    """After a jump that only a rival in your goal could save from being a fall."""
    if now.at + 2 == len(job.ways) and job.jumpable[-1]:
        return [now]
    return [] if job.home is None else [now._replace(at=job.home)]


def _removed(job: Job, now: _Headway, at: int) -> _Headway:
    removals = max(now.removals, min(now.removals + 1, job.removable[at]))
    return _Headway(*now[:5], removals, max(at, now.removed_at)) if removals else now


def _put(job: Job, now: _Headway, count: int) -> _Headway:
    at, built, stoned, planks, stones, removals, removed_at = now
    most = min(stones + count, job.stones[-1])
    while stones < most and job.to_have_stones[stones + 1][removed_at] <= removals:
        stones += 1
    return _stoned(job, _Headway(at, built, stoned, planks, stones, removals, removed_at))


def _laid(job: Job, now: _Headway, count: int, number: int) -> _Headway:
    at, built, stoned, planks, stones, removals, removed_at = now
    planks = min(planks + count, job.planks_on_stones[stones], job.planks_in_reserve + removals)
    return _built(job, _Headway(at, built, stoned, planks, stones, removals, removed_at), number)


def _stoned(job: Job, now: _Headway) -> _Headway:
    at, built, stoned, planks, stones, removals, removed_at = now
    while (
        (leg := stoned + 1) < len(job.ways)
        and job.stones[leg] <= stones
        and job.to_put_stones[leg][removed_at] <= removals
    ):
        stoned = leg
    return _Headway(at, built, stoned, planks, stones, removals, removed_at)


def _built(job: Job, now: _Headway, number: int) -> _Headway:
    at, built, stoned, planks, stones, removals, removed_at = now
    while (
        (leg := built + 1) <= stoned
        and job.planks[leg] <= planks
        and job.ready[leg] <= number
        and job.to_build[leg][removed_at] <= removals
    ):
        built = leg
    return _Headway(at, built, stoned, planks, stones, removals, removed_at)
