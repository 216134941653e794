"""A mission's river and each step of a run in sentences, for a pupil who cannot see the board."""

from collections.abc import Collection, Iterable, Iterator

from rd_widgets.common.text import Message, sentences
from rd_widgets.learning.missions.river import DIRECTIONS, Direction, Heading, MissionRiver
from rd_widgets.learning.missions.river_art import has_dragon, shows_widths
from rd_widgets.learning.missions.trace import CommandPlayed, SensorRead, TraceStep
from rd_widgets.rules.events import Event
from rd_widgets.rules.names import span_name
from rd_widgets.rules.narration import narrate


def river_in_words(
    river: MissionRiver, offered: Collection[str], *, tells_reserve: bool
) -> list[Message]:
    """Where you are, and then each span in the order of a walk from there."""
    puzzle, position = river.puzzle, river.puzzle.position
    start = Message("access.start", at=position.pawns[puzzle.you], goal=puzzle.goal)
    lines = [sentences(start, _facing(river.heading))]
    is_measured = shows_widths(river, offered)
    lines += (_way(river, heading, is_measured=is_measured) for heading in _walk(river))
    pawns = position.pawns.items()
    lines += (Message("access.pawn", who=who, at=at) for who, at in pawns if who != puzzle.you)
    if tells_reserve:
        planks = position.reserves[puzzle.you]
        lines.append(
            Message("position.reserve" if planks else "position.no_reserve", planks=planks)
        )
    if has_dragon(river):
        lines.append(Message("screen.dragon_waits"))
    return lines


def step_in_words(before: TraceStep, step: TraceStep, events: Iterable[Event]) -> Message:
    """`events` are those that the board shows."""
    match step.action:
        case SensorRead(name) as read:
            return Message("access.sensor", sensor=f"{name}()", answer=read.text)
        case CommandPlayed(text=text):
            has_turned = step.heading.direction != before.heading.direction
            facing = _facing(step.heading) if has_turned else None
            return sentences(f"{text}.", *map(narrate, events), facing)
    return sentences()


def _walk(river: MissionRiver) -> Iterator[Heading]:
    """Each span once. A branch is followed to its end before the next begins."""
    told: set[str] = set()
    waiting = [Heading(river.heading.front, each) for each in reversed(DIRECTIONS)]
    while waiting:
        there = river.neighbours.get(heading := waiting.pop())
        if there and (span := span_name(heading.front, there)) not in told:
            told.add(span)
            waiting += (Heading(there, each) for each in reversed(DIRECTIONS))
            yield heading


def _way(river: MissionRiver, heading: Heading, *, is_measured: bool) -> Message:
    position, here, there = river.puzzle.position, heading.front, river.neighbours[heading]
    span = span_name(here, there)
    if is_measured:
        id = "access.measured_plank" if span in position.planks else "access.measured_water"
        between = Message(id, width=position.board.gap(span))
    else:
        between = Message("access.plank" if span in position.planks else "access.water")
    direction = _name(heading.direction)
    way = Message("access.way", here=here, direction=direction, there=there, between=between)
    is_bare = there not in position.supports
    return sentences(way, Message("access.no_stone", island=there) if is_bare else None)


def _facing(heading: Heading) -> Message:
    return Message("access.facing", direction=_name(heading.direction))


def _name(direction: Direction) -> Message:
    return Message(f"access.direction_{direction.name.lower()}")
