"""Building along the cheapest route: the card that helps most, and each choice on it."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from random import Random
from typing import Any

from rd_widgets.bots.open_board import on_islands, real_choice
from rd_widgets.bots.routes import Route, cheapest_route
from rd_widgets.rules import options
from rd_widgets.rules.cards import SLOTS, WALKING_CARDS, Card, Choice
from rd_widgets.rules.decisions import Decision
from rd_widgets.rules.names import ends, is_span
from rd_widgets.rules.position import Position
from rd_widgets.rules.state import State, rivals_of

# Two bots that never vary can meet head-on and fall in the same way round after round.
_DRAGON_CHANCE = 0.3
_RANDOM_BONUS = 0.8  # how far chance may lift one useful card over a better one
_IDLE = {"dragon": -1, "stone": -2, "stone2": -3, "remove": -4, "plank": -5, "plank2": -6}


def useful_cards(state: State, colour: str, rng: Random, slots: int = SLOTS) -> list[Card]:
    """Cards for the coming slots, each the most useful one left if no rival does anything."""
    cards: list[Card] = []
    dragon = Card("dragon", (rng.choice(rivals_of(state.position, colour)),))
    dragon_slot = rng.randrange(SLOTS) if rng.random() < _DRAGON_CHANCE else None
    for slot in range(slots):
        worth = _IDLE | {
            name: gain + _RANDOM_BONUS * rng.random()
            for name, gain in _gains(state.position, colour).items()
            if gain > 0
        }
        if slot == dragon_slot:
            worth["dragon"] = 10
        name = max(sorted(worth.keys() - {card.name for card in cards}), key=worth.__getitem__)
        cards.append(dragon if name == "dragon" else Card(name))
        # After a win the cards go on as if it had been stopped, for it may be.
        after = play_slot(state, {colour: cards[-1]})
        state = state if after.winner else after
    return cards


def play_slot(state: State, cards: Mapping[str, Card]) -> State:
    """The state after the next slot, if everybody chooses along their route."""
    return finish_slot(state.reveal(cards)[0])


def finish_slot(state: State) -> State:
    """The state once this slot is over, if everybody chooses along their route."""
    while state.decision:
        state, _ = state.choose(greedy_choice(state, state.decision.colour))
    return state


def greedy_choice(state: State, colour: str) -> Choice:
    """The option of the pending decision that does most for a colour's route."""
    imagined = on_islands(state, colour)
    decision = imagined.decision
    choice = along_route(imagined.position, decision) if decision and decision.options else None
    return real_choice(state, imagined, choice)


def along_route(position: Position, decision: Decision) -> Choice:
    """The option that serves the route, or else one that does it little harm."""
    if len(decision.options) == 1:
        return decision.options[0]
    return _CHOOSERS[decision.kind](position, decision, cheapest_route(position, decision.colour))


@lru_cache(maxsize=1024)
def _gains(position: Position, colour: str) -> Mapping[str, float]:
    """Roughly how much of the route's work each card would do."""
    route = cheapest_route(position, colour)
    stones = min(len(route.stones), position.supply)
    planks = len(_layable(position, colour, route))
    gains: dict[str, float] = {
        "stone": min(stones, 1),
        "stone2": 2 if stones > 1 else stones / 2,
        "plank": min(planks, 1),
        "plank2": 2 if planks > 1 else planks / 10,
        "remove": 1.5 if _to_clear(position, colour, route) else 0,
    }
    for card in WALKING_CARDS:
        reached = options.moves(position, colour, card)
        steps = max((at for at, space in enumerate(route.spaces, 1) if space in reached), default=0)
        wasteful = card == "move2" and steps == 1
        gains[card] = 9 if position.seats[colour].goal in reached else steps / (1 + wasteful)
    return gains


def _layable(position: Position, colour: str, route: Route) -> list[tuple[int, str]]:
    """The planks that could go on the route now, each the shortest that reaches."""
    reserve, pairs = list(position.reserves[colour]), []
    legal = options.plank_spans(position, reserve[-1]) if reserve and route.spans else ()
    for span in route.spans:
        fitting = [number for number in reserve if number >= position.board.spans[span].needs]
        if fitting and span in legal:
            reserve.remove(fitting[0])
            pairs.append((fitting[0], span))
    return pairs


def _to_clear(position: Position, colour: str, route: Route) -> list[str]:
    """The pieces that are in the route's way, or that it needs back, most urgent first."""
    removable = options.removable_pieces(position, colour)
    loose = [piece for piece in removable if piece not in route.spaces]
    wanted = [plank for plank in route.obstacles if plank in loose]
    if route.shortfall:
        keeps_any = position.rules.removed_plank == "remover"
        planks = {span: position.planks[span] for span in loose if is_span(span)}
        gained = [span for span, plank in planks.items() if keeps_any or plank.owner == colour]
        wanted += sorted(gained, key=lambda span: -planks[span].number)
    if len(route.stones) > position.supply:
        used = {end for span in route.spans for end in ends(span)}
        wanted += [piece for piece in loose if not is_span(piece) and piece not in used]
    return wanted


def _island(position: Position, decision: Decision, route: Route) -> Choice:
    return route.stones[0] if route.stones else decision.options[0]


def _number(position: Position, decision: Decision, route: Route) -> Choice:
    if layable := _layable(position, decision.colour, route):
        return layable[0][0]
    return decision.options[0]  # the shortest is the least loss, and may well fit nowhere


def _span(position: Position, decision: Decision, route: Route) -> Choice:
    for span in route.spans:
        if span in decision.options:
            return span
    used = {end for span in route.spans for end in ends(span)}
    return min(map(str, decision.options), key=lambda span: len(used.intersection(ends(span))))


def _space(position: Position, decision: Decision, route: Route) -> Choice:
    colour = decision.colour
    for space in (position.seats[colour].goal, *reversed(route.spaces)):
        if space in decision.options:
            return space
    return min(
        map(str, decision.options),
        key=lambda space: cheapest_route(position.with_pawn(colour, space), colour).cost,
    )


def _piece(position: Position, decision: Decision, route: Route) -> Choice:
    if wanted := _to_clear(position, decision.colour, route):
        return wanted[0]
    used = {*route.spaces, *(end for span in route.spans for end in ends(span))}
    rivals = (cheapest_route(position, rival) for rival in rivals_of(position, decision.colour))
    for piece in (*min(rivals).spaces, *decision.options):
        if piece in decision.options and piece not in used:
            return piece
    return decision.options[-1]


_CHOOSERS: dict[Any, Callable[[Position, Decision, Route], Choice]] = {
    "island": _island,
    "number": _number,
    "span": _span,
    "space": _space,
    "piece": _piece,
}
