"""A lower bound on par: how many steps the goal is away, against how many the cards can give.

Both sides err in the pawn's favour, so nothing that they rule out could have been a solution.
"""

from collections import Counter
from collections.abc import Iterable

import networkx as nx

from rd_widgets.puzzle.model import Puzzle
from rd_widgets.rules.cards import round_and_slot
from rd_widgets.rules.position import Position


def steps_needed(puzzle: Puzzle, position: Position, spans: Iterable[str]) -> dict[str, int]:
    """The fewest steps to the goal from each space, if all these spans held a plank.

    A pawn can fall, so no space is further than home. Spaces that lead nowhere are left out.
    """
    ends = {span: position.board.spans[span][:2] for span in spans}
    graph = nx.Graph(list(ends.values()))
    graph.add_node(puzzle.goal)
    planks_away = nx.single_source_shortest_path_length(graph, puzzle.goal)
    ends |= {village: (village, village) for village in position.board.villages}
    home = position.seats[puzzle.you].home
    return {
        space: min(distances) + (space != puzzle.goal)
        for space, supports in ends.items()
        if (distances := [planks_away[end] for end in (*supports, home) if end in planks_away])
    }


def steps_possible(puzzle: Puzzle, after: int, until: int) -> int:
    """The most steps that the cards can give after one slot, up to and including another."""
    reach = {"move2": 2, "jump": 2 if puzzle.rivals else 0, "move": 1}
    strides = sorted((reach.get(card, 0) for card in puzzle.cards), reverse=True)
    slots = map(round_and_slot, range(after + 1, until + 1))
    cards_by_round = Counter(round for round, slot in slots if slot <= puzzle.hand.per_round)
    return sum(sum(strides[:count]) for count in cards_by_round.values())


def possible_spans(puzzle: Puzzle, position: Position) -> list[str]:
    """The spans that hold a plank, or that you or a rival might one day give one."""
    scripted = {
        choice
        for script in puzzle.scripts.values()
        for card in script.cards
        if card.name.startswith(("stone", "plank"))
        for choice in card.choices
    }
    laid = [plank.number for plank in position.planks.values() if plank.owner == puzzle.you]
    lays_planks = any(card.startswith("plank") for card in puzzle.cards)
    longest = max([*position.reserves[puzzle.you], *laid], default=0) if lays_planks else 0
    puts_stones = any(card.startswith("stone") for card in puzzle.cards)
    return [
        name
        for name, (a, b, needs) in position.board.spans.items()
        if (needs <= longest or name in position.planks or name in scripted)
        and all(puts_stones or end in position.supports or end in scripted for end in (a, b))
    ]
