"""A run as the data that `static/missions/player.js` plays: a picture and words for each step."""

import math
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from markupsafe import Markup

from rd_widgets.drawing import art
from rd_widgets.drawing.flipbook import Flipbook, Numbered
from rd_widgets.drawing.highlights import Highlight, fault_highlights
from rd_widgets.drawing.markup import html, sendable, tag
from rd_widgets.drawing.motion import STEP_SECONDS
from rd_widgets.drawing.scene import bounds, scene
from rd_widgets.drawing.shapes import Box, Polyline, Text
from rd_widgets.drawing.svg import elements, shapes_svg
from rd_widgets.drawing.theme import GUIDE, SCREEN
from rd_widgets.missions.river import MissionRiver
from rd_widgets.missions.trace import CommandPlayed, SensorRead, Trace, TraceStep, Variables
from rd_widgets.narration import describe
from rd_widgets.rules import events as ev
from rd_widgets.rules.names import span_name
from rd_widgets.rules.position import Position
from rd_widgets.text import Message, sentences

Film = dict[str, Any]

_CAPTION_ROOM = 12  # of water above the river
_FLATTEST = 3.3  # a board's width over its height


def still_trace(river: MissionRiver) -> Trace:
    """A river as it is before any program has run."""
    variables = tuple((name, repr(value)) for name, value in river.variables.items())
    return Trace(river, TraceStep(0, None, river.puzzle.position, river.heading, variables), ())


def board_aspect(rivers: Sequence[MissionRiver]) -> float:
    """One shape for all of an exercise's rivers, so that the page does not jump between them."""
    return min([_FLATTEST, *(box.width / box.height for box in map(_box_of, rivers))])


def thumbnail(river: MissionRiver) -> Markup:
    """A small picture, without the waves and names that would only blur it."""
    box, *layers = scene(river.puzzle.position)
    shapes = (
        shape
        for layer in layers
        for shape in layer
        if not isinstance(shape, Text)
        and not (isinstance(shape, Polyline) and shape.stroke in (SCREEN.ripple, SCREEN.grain))
    )
    return Markup(shapes_svg(shapes, box, 160))


def film_of(trace: Trace, offered: Collection[str], aspect: float) -> Film:
    """`offered` are the commands and sensors that the program may use."""
    river = trace.river
    box = _box_of(river)
    book = Flipbook(box, partial(_open_gaps, river, offered))
    captions: Numbered[str] = Numbered()
    variables: Numbered[str] = Numbered()
    steps = [
        {
            "line": step.line,
            "picture": book.picture(step.position),
            "arrow": _arrow(river, step),
            "motions": [book.motion(*each) for each in _motions(before, step)],
            "caption": captions.number(_gist(step), partial(_caption, step)),
            "note": step.action.text if isinstance(step.action, SensorRead) else "",
            "variables": variables.number(step.variables, partial(_values, step.variables)),
            "printed": sendable(step.printed),
        }
        for before, step in pairwise((trace.start, trace.start, *trace.steps))
    ]
    if trace.steps:
        steps[-1] |= _ending(trace, book, steps[-1])
    if trace.is_cut_short:
        steps[-1]["caption"] = captions.number(None, lambda: html(Message("screen.cut_short")))
        shown = len(trace.printed_after(len(trace.steps) - 1))
        steps[-1]["printed"] = sendable(trace.printed[shown:])
    return {
        "box": list(box),
        "aspect": aspect,
        "label": str(sentences(*describe(river.puzzle.position))),
        "river": elements(scene(river.puzzle.position, box=box.widened(aspect)).river),
        "arrow": elements(art.heading_arrow()),
        "sprites": book.sprites.items,
        "pictures": book.pictures.items,
        "motions": book.motions.items,
        "captions": captions.items,
        "variables": variables.items,
        "steps": steps,
        "step_seconds": STEP_SECONDS,
    }


def _box_of(river: MissionRiver) -> Box:
    left, top, width, height = bounds(river.puzzle.position.board)
    return Box(left - 4, top - _CAPTION_ROOM, width + 8, height + _CAPTION_ROOM)


def _open_gaps(
    river: MissionRiver, offered: Collection[str], position: Position
) -> Iterator[Highlight]:
    """A dashed line where a plank can go, with its width if a program can ask for that."""
    if "plank" not in offered and "gap" not in offered:
        return
    spans = (span_name(heading.front, far_end) for heading, far_end in river.neighbours.items())
    for span in dict.fromkeys(spans):
        if span not in position.planks:
            width = str(position.board.gap(span)) if "gap" in offered else ""
            yield Highlight(span, GUIDE, width, "dash")


def _arrow(river: MissionRiver, step: TraceStep) -> tuple[float, float, int]:
    x, y = step.position.board.points[step.heading.front]
    across, down = river.arrow(step.heading)
    return x, y, round(math.degrees(math.atan2(down, across)))


def _motions(last: TraceStep, step: TraceStep) -> Iterator[tuple[Position, ev.Event]]:
    """An arrival is left out, because the program may yet go wrong."""
    before = last.position
    for event in step.action.events if isinstance(step.action, CommandPlayed) else ():
        if not isinstance(event, ev.Revealed | ev.Won | ev.Wasted | ev.DragonMissed):
            yield before, event
        before = event.after


def _ending(trace: Trace, book: Flipbook, last: Film) -> Film:
    """What the last step has besides: confetti, or red marks where the run went wrong."""
    position, puzzle = trace.last_position, trace.river.puzzle
    if trace.passed and position.pawns[puzzle.you] == puzzle.goal:
        return {"motions": [*last["motions"], book.motion(position, ev.Won(position, puzzle.you))]}
    ending: Film = {"picture": book.picture(position, marks=fault_highlights(trace.faults))}
    if position != trace.end.position:
        ending["arrow"] = _arrow(trace.river, trace.after(len(trace.steps) - 1))
    return ending


def _gist(step: TraceStep) -> object:
    """All that a step's caption depends on."""
    action = step.action
    return (action.text, action.is_cancelled) if isinstance(action, CommandPlayed) else repr(action)


def _caption(step: TraceStep) -> str:
    match step.action:
        case CommandPlayed(text=text, is_cancelled=is_cancelled):
            command = tag("code", text)
            return html(Message("screen.cancelled", command=command) if is_cancelled else command)
        case SensorRead(name, answer) as read:
            tone = ("rd-yes" if answer else "rd-no") if isinstance(answer, bool) else ""
            sensor, said = tag("code", f"{name}()"), tag("b", read.text, css=tone)
            return html(Message("screen.sensor_gives", sensor=sensor, answer=said))
    return ""


def _values(variables: Variables) -> str:
    return html(*(tag("code", f"{name} = {value}") for name, value in variables))
