"""Events, refusals and positions in plain words."""

from rd_widgets.phrases import counted, listed
from rd_widgets.rules import events as ev
from rd_widgets.rules.cards import choice_text
from rd_widgets.rules.geometry import plank_length, shortest_plank
from rd_widgets.rules.names import in_order, is_span
from rd_widgets.rules.position import WOOD, Position
from rd_widgets.rules.refusals import Refusal, Rule

_SENTENCES = {
    Rule.SUPPLY_EMPTY: "The supply has no stones left.",
    Rule.ISLANDS_FULL: "There is no room for another stone.",
    Rule.NOT_AN_ISLAND: "{choice} is not an island.",
    Rule.ISLAND_TAKEN: "Island {choice} already has a stone.",
    Rule.OUTSIDE_RIVER: "That is too near the bank. Stones go inside the ring.",
    Rule.TOO_CLOSE: "That is too close to {pieces}.",
    Rule.RESERVE_EMPTY: "There are no planks left in the reserve.",
    Rule.NOT_IN_RESERVE: "Plank {choice} is not in the reserve.",
    Rule.FITS_NOWHERE: "Plank {number} fits nowhere, so it goes back to the reserve.",
    Rule.NOT_A_SPAN: "{choice} is not a span on this board.",
    Rule.TWO_VILLAGES: "A plank cannot join two villages. One end must be on a stone.",
    Rule.NO_STONE: "There is no stone on {pieces} for the plank to rest on.",
    Rule.TOO_SHORT: "Plank {number} is too short for this gap.",
    Rule.STONE_FULL: "There are already three planks on {pieces}.",
    Rule.SPAN_TAKEN: "There is already a plank on {choice}.",
    Rule.CROSSING: "A plank on {choice} would cross {pieces}.",
    Rule.IN_THE_WAY: "A plank on {choice} would pass too close to {pieces}.",
    Rule.NOWHERE_TO_GO: "There is no free space to step onto.",
    Rule.NOT_A_SPACE: "Pawns stand on planks and in villages, and there is no plank on {choice}.",
    Rule.ALREADY_THERE: "The pawn is on {choice} already, and a move cannot end where it started.",
    Rule.OCCUPIED: "Another pawn is on {choice}.",
    Rule.NOT_ADJACENT: "{choice} is not one step from {pieces}.",
    Rule.TOO_FAR: "There is no way from {pieces} to {choice} in one or two steps.",
    Rule.WAY_BLOCKED: "The way to {choice} is blocked by the pawn on {pieces}.",
    Rule.THROUGH_GOAL: "The way to {choice} leads through the goal, {pieces}. Stop there and win!",
    Rule.NOBODY_TO_JUMP: "There is no pawn one step away to jump over.",
    Rule.NO_LANDING: "There is no free space to land on beyond {pieces}.",
    Rule.NOT_BEYOND: "{choice} is not just beyond the pawn on {pieces}.",
    Rule.NOTHING_TO_REMOVE: "There is no loose plank or stone to take.",
    Rule.NOT_A_PIECE: "There is no plank or stone on {choice}.",
    Rule.PAWN_ON_PLANK: "A pawn is standing on {choice}.",
    Rule.STONE_IN_USE: "Stone {choice} holds up {pieces}.",
}


def explain(refusal: Refusal, *, lengths: bool = True) -> str:
    """Why something was refused. A game played by eye leaves the `lengths` out."""
    rule, choice, pieces, number, gap = refusal
    if rule is Rule.TOO_SHORT and lengths:
        needs = shortest_plank(gap)
        advice = f"Plank {needs} reaches." if needs else "No plank reaches."
        return f"Plank {number} is {plank_length(number)} long and this gap is {gap}. {advice}"
    return _SENTENCES[rule].format(choice=choice_text(choice), pieces=listed(pieces), number=number)


def narrate(event: ev.Event) -> str:
    """One line of the log."""
    if isinstance(event, ev.Revealed):
        order = f" {event.order[0].title()} plays first." if len(event.order) > 1 else ""
        return f"Round {event.round}, slot {event.slot}.{order if event.slot == 1 else ''}"
    who = event.colour.title()
    if isinstance(event, ev.Cancelled):
        dragon = f"{event.by.title()}'s dragon" if event.by else "A dragon"
        return f"{dragon} cancels {who}'s {event.card} card."
    if isinstance(event, ev.DragonMissed):
        target = event.target.title()
        why = "plays a dragon too" if event.card == "dragon" else "plays no card"
        return f"{who}'s dragon cancels nothing, because {target} {why}."
    if isinstance(event, ev.Wasted):
        wasted = f"half of the {event.card}" if event.card.endswith("2") else f"the {event.card}"
        return f"{who} wastes {wasted} card. {explain(event.why)}"
    return f"{who} {_deed(event)}"


def _deed(event: ev.Event) -> str:
    match event:
        case ev.StonePlaced(after=after, stone=stone):
            return f"lays stone {stone}." if after.board.is_open else f"puts a stone on {stone}."
        case ev.PlankLaid(number=number, span=span):
            return f"lays plank {number} on {span}."
        case ev.StoneRemoved(stone=stone):
            return f"takes stone {stone} back to the supply."
        case ev.PlankRemoved(span=span, plank=(owner, number)):
            fate = "floats away" if owner == WOOD else f"goes back to {owner.title()}'s reserve"
            return f"takes plank {number} off {span}. It {fate}."
        case ev.Moved(card="jump", path=(_, over, end)):
            return f"jumps over {over} to {end}."
        case ev.Moved(path=(_, *between, end)):
            return f"walks over {between[0]} to {end}." if between else f"steps to {end}."
        case ev.Fell(after=after, colour=colour, card=card, why=why):
            home = after.pawns[colour]
            return f"cannot {card.rstrip('2')}. {explain(why)} Splash! Back to {home}."
    return "reaches the goal and wins!"


def describe(position: Position) -> list[str]:
    """A position in sentences, for whoever cannot see the board."""
    board, planks = position.board, position.planks
    lines = [
        f"{colour.title()} is {'on' if is_span(at) else 'in'} {at} and must reach "
        f"{position.seats[colour].goal}. "
        f"Planks in reserve: {listed(position.reserves[colour]) or 'none'}."
        for colour, at in position.pawns.items()
    ]
    empty = [island for island in board.islands if island not in position.supports]
    laid = [f"{span} ({planks[span].owner} {planks[span].number})" for span in in_order(planks)]
    for label, names in (("Stones", position.stones), ("Empty islands", empty), ("Planks", laid)):
        lines.append(f"{label}: {', '.join(names) or 'none'}.")
    return [*lines, f"The supply has {counted(position.supply, 'stone')}."]
