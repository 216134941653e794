"""Events and positions as messages."""

from typing import assert_never

from rd_widgets.common.text import Message, sentences
from rd_widgets.rules import events as ev
from rd_widgets.rules.names import in_order, is_span
from rd_widgets.rules.position import WOOD, Position


def narrate(event: ev.Event) -> Message:
    """One line of the log."""
    match event:
        case ev.Revealed():
            return _revealed(event)
        case ev.Cancelled(_, colour, card, by):
            id = "event.cancelled" if by else "event.cancelled_from_outside"
            return Message(id, who=colour, card=card, by=by)
        case ev.DragonMissed(_, colour, target, card):
            id = "event.dragon_met_dragon" if card == "dragon" else "event.dragon_met_nothing"
            return Message(id, who=colour, target=target)
        case ev.StonePlaced(after, colour, stone):
            id = "event.stone_in_water" if after.board.is_open else "event.stone_on_island"
            return Message(id, who=colour, stone=stone)
        case ev.PlankLaid(_, colour, number, span):
            return Message("event.plank_laid", who=colour, number=number, span=span)
        case ev.StoneRemoved(_, colour, stone):
            return Message("event.stone_removed", who=colour, stone=stone)
        case ev.PlankRemoved():
            return _plank_removed(event)
        case ev.Moved():
            return _moved(event)
        case ev.Fell(after, colour, card, _, why):
            id = "event.fell_jumping" if card == "jump" else "event.fell_moving"
            return Message(id, who=colour, why=why.message(), home=after.pawns[colour])
        case ev.Wasted(_, colour, card, why):
            id = "event.half_wasted" if card.endswith("2") else "event.wasted"
            return Message(id, who=colour, card=card, why=why.message())
        case ev.Won(_, colour):
            return Message("event.won", who=colour)
        case _:
            assert_never(event)


def _revealed(event: ev.Revealed) -> Message:
    _, round, slot, order, _ = event
    if slot == 1 and len(order) > 1:
        return Message("event.round_begins", round=round, slot=slot, first=order[0])
    return Message("event.slot_begins", round=round, slot=slot)


def _plank_removed(event: ev.PlankRemoved) -> Message:
    after, colour, span, (owner, number) = event
    if after.rules.removed_plank == "remover":
        return Message("event.plank_kept", who=colour, number=number, span=span)
    id = "event.wood_removed" if owner == WOOD else "event.plank_removed"
    return Message(id, who=colour, number=number, span=span, owner=owner)


def _moved(event: ev.Moved) -> Message:
    _, *between, end = event.path
    if not between:
        return Message("event.stepped", who=event.colour, end=end)
    id = "event.jumped" if event.card == "jump" else "event.walked"
    return Message(id, who=event.colour, over=between[0], end=end)


def describe(position: Position) -> list[Message]:
    """A position in sentences, for whoever cannot see the board."""
    stones = position.stones
    empty = [island for island in position.board.islands if island not in position.supports]
    planks = [_plank(position, span) for span in in_order(position.planks)]
    return [
        *filter(None, [position.rules.notice]),
        *(_player(position, colour) for colour in position.pawns),
        Message("position.stones" if stones else "position.no_stones", stones=stones),
        Message("position.empty_islands" if empty else "position.no_empty_islands", islands=empty),
        Message("position.planks" if planks else "position.no_planks", planks=planks),
        Message("position.supply", stones=position.supply),
    ]


def _player(position: Position, colour: str) -> Message:
    at, (home, goal) = position.pawns[colour], position.seats[colour]
    reserve = position.reserves[colour]
    away = "position.on_plank" if is_span(at) else "position.in_village"
    return sentences(
        Message(
            "position.at_home" if at == home else away, who=colour, at=at, goal=goal, home=home
        ),
        Message("position.reserve" if reserve else "position.no_reserve", planks=reserve),
    )


def _plank(position: Position, span: str) -> Message:
    owner, number = position.planks[span]
    return Message("position.plank", span=span, owner=owner, number=number)
