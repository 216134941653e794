"""Lower bounds on par: the steps, planks and stones a crossing needs, against what cards can give.

Both sides err in the pawn's favour, so nothing that they rule out could have been a solution.
"""

import math
from collections import Counter
from collections.abc import Callable, Mapping

import networkx as nx

from rd_widgets.puzzle.model import Puzzle
from rd_widgets.rules.cards import round_and_slot
from rd_widgets.rules.names import ends, is_span, span_name
from rd_widgets.rules.position import Position


class Bounds:
    """What can be told about the way on from a position without searching."""

    def __init__(self, puzzle: Puzzle, position: Position) -> None:
        self._puzzle, self._position = puzzle, position
        laid_by_rivals = {
            str(choice)
            for script in puzzle.scripts.values()
            for card in script.cards
            if card.name.startswith(("stone", "plank"))
            for choice in card.choices
        }
        free = {*position.supports, *position.planks, *laid_by_rivals}
        self.spans = self._possible_spans(free)
        self._graph = nx.Graph([ends(span) for span in self.spans])
        self._graph.add_node(puzzle.goal)
        at = position.pawns[puzzle.you]
        planks_away = self._costs(lambda _, __: 1)
        self.steps = {
            space: int(planks) + (space != puzzle.goal)
            for space in (*position.board.villages, *self.spans)
            if (planks := self._least(planks_away, space)) < math.inf
        }
        self._steps = self.steps.get(at, math.inf)
        self._planks = self._least(self._costs(lambda a, b: span_name(a, b) not in free), at)
        self._stones = self._least(self._costs(lambda _, b: b not in free), at)

    def allow(self, after: int, until: int) -> bool:
        """Whether the slots after one, up to and including another, might be enough to arrive."""
        puzzle, position = self._puzzle, self._position
        removals = self._most({"remove": 1}, after, until) + sum(
            puzzle.scripted(rival, *round_and_slot(number)).name == "remove"
            for rival in puzzle.rivals
            for number in range(after + 1, until + 1)
        )
        return (
            self._steps <= self.most_steps(after, until)
            and self._planks <= self._most({"plank": 1, "plank2": 2}, after, until)
            and self._planks <= len(position.reserves[puzzle.you]) + removals
            and self._stones <= self._most({"stone": 1, "stone2": 2}, after, until)
            and self._stones <= position.supply + removals
        )

    def most_steps(self, after: int, until: int) -> int:
        """The most steps that your cards can give in those slots."""
        jump = 2 if self._puzzle.rivals else 0
        return self._most({"move": 1, "move2": 2, "jump": jump}, after, until)

    def _most(self, worth: Mapping[str, int], after: int, until: int) -> int:
        hand = self._puzzle.hand
        best = sorted((worth.get(card, 0) for card in hand.playable), reverse=True)
        slots = map(round_and_slot, range(after + 1, until + 1))
        cards_by_round = Counter(round for round, slot in slots if slot <= hand.per_round)
        return sum(sum(best[:count]) for count in cards_by_round.values())

    def _costs(self, cost: Callable[[str, str], int]) -> Mapping[str, float]:
        """The cheapest way from the goal to each support."""
        return nx.single_source_dijkstra_path_length(
            self._graph, self._puzzle.goal, weight=lambda a, b, _: cost(a, b)
        )

    def _least(self, costs: Mapping[str, float], space: str) -> float:
        """A pawn can fall, so no space is further from the goal than home is."""
        home = self._position.seats[self._puzzle.you].home
        supports = ends(space) if is_span(space) else (space,)
        return min(costs.get(support, math.inf) for support in (*supports, home))

    def _possible_spans(self, free: set[str]) -> list[str]:
        """The spans that hold a plank, or that you or a rival might one day give one."""
        position, you, cards = self._position, self._puzzle.you, self._puzzle.cards
        laid = [plank.number for plank in position.planks.values() if plank.owner == you]
        lays_planks = any(card.startswith("plank") for card in cards)
        longest = max([*position.reserves[you], *laid], default=0) if lays_planks else 0
        puts_stones = any(card.startswith("stone") for card in cards)
        return [
            name
            for name, (a, b, needs) in position.board.spans.items()
            if (needs <= longest or name in free) and (puts_stones or {a, b} <= free)
        ]
