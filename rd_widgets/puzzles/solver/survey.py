"""What a position offers a crossing, if the rivals do all that could help and nothing else."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import networkx as nx

from rd_widgets.puzzles.model import Puzzle
from rd_widgets.puzzles.planks import lays_planks
from rd_widgets.puzzles.solver.encoding import halves
from rd_widgets.rules.cards import SLOTS, WALKING_CARDS, Card, round_and_slot
from rd_widgets.rules.geometry import PLANK_NUMBERS
from rd_widgets.rules.names import ends, in_order, supports_of
from rd_widgets.rules.position import Position

NEVER = 10**6  # a distance or a count that nothing reaches

Distances = Mapping[str, int]  # from each village and island, mostly to the goal


class RivalsRemoval(NamedTuple):
    """A `remove` in a rival's script."""

    slot: int
    piece: str
    is_before_you: bool


class Survey:
    """The position when `done` slots are over. Sets of islands and of planks are bits."""

    def __init__(self, puzzle: Puzzle, position: Position, done: int) -> None:
        self.puzzle, self.position, self.done = puzzle, position, done
        self.board = position.board
        self.start = position.pawns[puzzle.you]
        self.home, self.goal = position.seats[puzzle.you]
        self.reserve = position.reserves[puzzle.you]
        self.island_bits = {name: 1 << at for at, name in enumerate(self.board.islands)}
        self.plank_bits = {span: 1 << at for at, span in enumerate(in_order(position.planks))}
        self.stones = self.islands_of(position.stones)
        self._read_scripts()
        self.free_stones = self.stones | self.islands_of(self.rivals_stones)
        self._find_planks_to_use()
        self._find_spans()
        self._measure_distances()

    def islands_of(self, supports: Iterable[str]) -> int:
        """The islands among some supports."""
        return sum(self.island_bits.get(name, 0) for name in set(supports))

    def planks_of(self, spans: Iterable[str]) -> int:
        """The laid planks among some spans."""
        return sum(self.plank_bits.get(span, 0) for span in set(spans))

    def least(self, distances: Distances, space: str) -> int:
        """How far a space is from the goal. A pawn can fall, so none is further than home."""
        return min(nearest(distances, space), distances[self.home])

    def steps(self, spans: Sequence[str]) -> dict[str, int]:
        """The fewest steps to the goal over some spans, from each space that has a way there."""
        to_go = self._cheapest(nx.Graph([*map(ends, spans)]), lambda a, b: 1)
        return {
            space: planks + (space != self.goal)
            for space in (*self.board.villages, *spans)
            if (planks := self.least(to_go, space)) < NEVER
        }

    def spans_and_planks_to(self, span: str) -> tuple[Distances, Distances]:
        """The fewest spans to walk, and planks of yours to lay, on the way to a span."""
        cheapest = partial(self._cheapest, nx.Graph([*map(ends, self.spans)]), to=ends(span))
        return cheapest(lambda a, b: 1), cheapest(lambda a, b: self._needs[a, b] > 0)

    def _cheapest(
        self, graph: "nx.Graph[str]", cost: Callable[[str, str], int], to: Sequence[str] = ()
    ) -> Distances:
        """To some supports, or else the goal. `cost` is given a span's end nearer to them first."""
        graph.add_node(self.goal)
        found = nx.multi_source_dijkstra_path_length(
            graph, to or [self.goal], weight=lambda a, b, _: cost(a, b)
        )
        return {name: int(found.get(name, NEVER)) for name in self.board.points}

    def _rivals_cards(self) -> Iterator[tuple[int, str, Card]]:
        for number in range(self.done + 1, self.puzzle.rounds * SLOTS + 1):
            for rival in self.puzzle.rivals:
                for card in halves(self.puzzle.scripted(rival, *round_and_slot(number))):
                    yield number, rival, card

    def _read_scripts(self) -> None:
        position, spans = self.position, self.board.spans
        self.rivals_planks: dict[str, list[int]] = {}  # the slots in which a span may get one
        self.rivals_stones: dict[str, list[int]] = {}
        self.rivals_removals: list[RivalsRemoval] = []
        self._rivals_pick_planks = False
        visits = {rival: {position.pawns[rival]} for rival in self.puzzle.rivals}
        # The first slot in which a rival may be on a space.
        self.jumpable = {position.pawns[rival]: 0 for rival in self.puzzle.rivals}
        orders = self.puzzle.turn_orders()
        for number, rival, card in self._rivals_cards():
            place = str(card.choices[-1])
            if card.name in WALKING_CARDS:
                visits[rival] |= {place, position.seats[rival].home}
                self.jumpable = dict.fromkeys(visits[rival], number) | self.jumpable
            elif card.name == "remove":
                order = orders[round_and_slot(number)[0] - 1]
                is_before_you = order.index(rival) < order.index(self.puzzle.you)
                self.rivals_removals.append(RivalsRemoval(number, place, is_before_you))
            elif card.name == "stone":
                self.rivals_stones.setdefault(place, []).append(number)
            else:
                self._rivals_pick_planks = True
                if place in spans and spans[place].needs <= int(str(card.choices[0])):
                    self.rivals_planks.setdefault(place, []).append(number)
        held = {position.pawns[rival] for rival, spaces in visits.items() if len(spaces) == 1}
        self.blocked = held - {self.home, self.goal}  # for good, by a rival who never moves
        self.pinned = self.planks_of(held)

    def _find_planks_to_use(self) -> None:
        position, you = self.position, self.puzzle.you
        keeps_any = position.rules.removed_plank == "remover"
        yours = {s: p.number for s, p in position.planks.items() if keeps_any or p.owner == you}
        self.your_numbers = yours  # of the laid planks that may come to your reserve, by span
        self.foreign = self.planks_of(position.planks.keys() - yours.keys())
        self.numbers = Counter([*self.reserve, *yours.values()])
        builders = position.reserves if self.rivals_planks else [you]
        self.most_planks_laid = len(position.planks) + sum(
            len(position.reserves[c]) for c in builders
        )
        self.loot = 0  # planks that rivals may lay and you may then take
        if keeps_any and self.rivals_planks:
            self.loot = sum(map(len, self.rivals_planks.values()))
            self.numbers.update(n for rival in self.puzzle.rivals for n in position.reserves[rival])

    def _find_spans(self) -> None:
        """The spans that hold a plank, or that you or a rival might one day give one."""
        position, cards = self.position, self.puzzle.cards
        puts_stones = any(card.startswith("stone") for card in cards)
        self.longest = max(self.numbers, default=0) if lays_planks(self.puzzle) else 0
        self._free_spans = {*position.planks, *self.rivals_planks}
        self._free_supports = {*position.supports, *self.rivals_stones}
        stoned = {
            name: needs
            for name, (a, b, needs) in self.board.spans.items()
            if puts_stones or {a, b} <= self._free_supports
        }
        self.spans = [
            s for s, needs in stoned.items() if needs <= self.longest or s in self._free_spans
        ]
        # Whether a rival loses a plank turns on spans that nobody is going to use.
        may_lose = position.rules.misfit_plank == "lost" and self._rivals_pick_planks
        self.spans_that_matter = list(stoned) if may_lose else self.spans
        self.spans_at: dict[str, list[tuple[str, str]]] = defaultdict(list)  # with the far end
        for span in self.spans:
            a, b = ends(span)
            self.spans_at[a].append((span, b))
            self.spans_at[b].append((span, a))

    def _measure_distances(self) -> None:
        cheapest = partial(self._cheapest, nx.Graph([*map(ends, self.spans)]))

        self._needs = {
            (a, b): 0 if span in self._free_spans else self.board.spans[span].needs
            for a, spans in self.spans_at.items()
            for span, b in spans
        }

        def is_as_long(number: int, a: str, b: str) -> bool:
            return self._needs[a, b] >= number

        self.spans_to_go = cheapest(lambda a, b: 1)
        by_rivals = {end for s in self.jumpable if s != self.goal for end in supports_of(s)}
        self.can_jump_to_goal = self.goal in by_rivals
        self.plain_steps_to_go = cheapest(lambda a, b: by_rivals.isdisjoint((a, b)))
        # For each number: the planks to lay that must be at least that long.
        self.planks_to_go = [cheapest(partial(is_as_long, n)) for n in PLANK_NUMBERS]
        self.islands_to_go = cheapest(lambda a, _: a not in self.position.supports)
        self.stones_to_go = cheapest(lambda a, _: a not in self._free_supports)


def nearest(distances: Distances, space: str) -> int:
    """The distance from the nearer end of a space."""
    return min(distances[support] for support in supports_of(space))
