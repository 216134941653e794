"""A run as the data that `static/missions/player.js` plays: a picture and words for each step."""

import math
from collections.abc import Collection, Iterator
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any

from markupsafe import Markup

from rd_widgets.common.files import encodable
from rd_widgets.common.markup import html, tag
from rd_widgets.common.text import Message
from rd_widgets.common.text.catalogues import Language
from rd_widgets.common.text.languages import current_language
from rd_widgets.drawing import art
from rd_widgets.drawing.flipbook import Flipbook, Numbered
from rd_widgets.drawing.highlights import fault_highlights, highlight_shapes
from rd_widgets.drawing.motion import STEP_SECONDS
from rd_widgets.drawing.scene import scene
from rd_widgets.drawing.shapes import Box, Polyline, Text, placed
from rd_widgets.drawing.svg import elements, shapes_svg
from rd_widgets.drawing.theme import SCREEN
from rd_widgets.learning.missions.river import MissionRiver
from rd_widgets.learning.missions.river_art import (
    guides,
    has_dragon,
    left_out,
    story_box,
    tight_box,
)
from rd_widgets.learning.missions.scenery import landscape, props, signposts, sky, veil
from rd_widgets.learning.missions.stops import water_ahead
from rd_widgets.learning.missions.trace import (
    CommandPlayed,
    SensorRead,
    Trace,
    TraceStep,
    Variables,
)
from rd_widgets.rules import events as ev
from rd_widgets.rules.names import ends
from rd_widgets.rules.position import Position
from rd_widgets.screens.river_words import river_in_words, step_in_words

Film = dict[str, Any]

_CAPTION_ROOM = 12  # of water above the river
_LINE_HEIGHT = 108  # a river no taller than this is one line
_DRAGON_BOX = Box(-27, -17, 58, 26)
_TALLEST, _FLATTEST = 1.3, 4.5  # a board's width over its height
_COVER = Box(-66, -31, 132, 62)


def still_trace(river: MissionRiver) -> Trace:
    """A river as it is before any program has run."""
    variables = tuple((name, repr(value)) for name, value in river.variables.items())
    return Trace(river, TraceStep(0, None, river.puzzle.position, river.heading, variables), ())


def is_line(river: MissionRiver) -> bool:
    return tight_box(river).height <= _LINE_HEIGHT


def thumbnail(river: MissionRiver) -> Markup:
    """A small picture, without the waves and names that would only blur it."""
    position = river.puzzle.position
    signs = left_out(river)
    box, water, built, pawns = scene(
        position, box=tight_box(river), numbers_wood=False, left_out=signs
    )
    if not is_line(river):  # a maze is so small that only bold planks show its ways
        ways = (span for span in position.planks if signs.isdisjoint(ends(span)))
        bold = (Polyline(position.board.segment(span), SCREEN.sand, 18) for span in ways)
        built = (*bold, *signposts(river))
    shapes = (
        shape
        for shape in (*water, *built, *pawns)
        if not isinstance(shape, Text)
        and not (isinstance(shape, Polyline) and shape.stroke in (SCREEN.ripple, SCREEN.grain))
    )
    return Markup(shapes_svg(shapes, box, 160))


def cover(river: MissionRiver) -> Markup:
    """For the course's map: a close look at the story, if the picture has one."""
    position, story = river.puzzle.position, props(river)
    if not (story or veil(river)):
        return thumbnail(river)
    x, y = story[0].at if story else position.board.points[river.heading.front]
    box = _COVER._replace(left=x + _COVER.left, top=y + _COVER.top)
    _, water, built, pawns = scene(position, box=box, numbers_wood=False, left_out=left_out(river))
    over = (*placed(veil(river), (x, y)), *sky(river, box))
    shapes = (*water, *landscape(river, box), *built, *pawns, *over)
    return Markup(shapes_svg((each for each in shapes if not isinstance(each, Text)), box, 160))


def film_of(trace: Trace, offered: Collection[str]) -> Film:
    """`offered` are the commands and sensors that the program may use."""
    river = trace.river
    box = _box_of(river)
    book = Flipbook(box, partial(guides, river, offered), left_out(river))
    shows_reserve = "reserve" in offered or ("plank" in offered and not river.endless_planks)
    captions: Numbered[str] = Numbered()
    variables: Numbered[str] = Numbered()

    def draw(before: TraceStep, step: TraceStep, motions: tuple[int, ...]) -> Film:
        events = (event for _, event in _motions(before, step))
        return {
            "line": step.line,
            "picture": book.picture(step.position),
            "arrow": _arrow(river, step),
            "motions": motions,
            "caption": captions.number(_gist(step), partial(_caption, step)),
            "note": _note(step),
            "words": str(step_in_words(before, step, events)),
            "variables": variables.number(step.variables, partial(_values, step.variables)),
            "printed": encodable(step.printed),
            "reserve": step.position.reserves[river.puzzle.you] if shows_reserve else None,
        }

    first = draw(trace.start, trace.start, ())
    if has_dragon(river):
        first["caption"] = captions.number("dragon", _dragon_caption)
    steps: Numbered[Film] = Numbered()  # a loop comes back to the same few
    order = [steps.number("first", lambda: first)]
    for before, step in pairwise((trace.start, *trace.steps)):
        motions = tuple(book.motion(*each) for each in _motions(before, step))
        looks = step.line, _gist(step), step.position, step.heading, step.variables, step.printed
        order.append(steps.number((looks, motions), partial(draw, before, step, motions)))
    if trace.steps:
        last = steps.items[order[-1]] | _ending(trace, book, steps.items[order[-1]])
        if trace.is_cut_short:
            last["caption"] = captions.number(None, lambda: html(Message("screen.cut_short")))
            shown = len(trace.printed_after(len(trace.steps) - 1))
            last["printed"] = encodable(trace.printed[shown:])
        order[-1] = steps.number("last", lambda: last)
    words = river_in_words(river, offered, tells_reserve=shows_reserve)
    return {
        "box": list(box),
        "words": str(html(*(tag("p", line) for line in words))),
        **_surroundings(river, current_language()),
        "arrow": elements(art.heading_arrow()),
        "sprites": book.sprites.items,
        "pictures": book.pictures.items,
        "motions": book.motions.items,
        "captions": captions.items,
        "variables": variables.items,
        "steps": steps.items,
        "order": order,
        "step_seconds": STEP_SECONDS,
    }


@lru_cache(maxsize=16)
def _surroundings(river: MissionRiver, _language: Language) -> dict[str, str]:
    """They reach as far as a board of any shape shows, and may have words on them."""
    box = _box_of(river)
    seen = box.widened(_TALLEST).joined(box.widened(_FLATTEST)).grown(20)
    water = scene(river.puzzle.position, box=seen, left_out=left_out(river)).river
    return {
        "river": elements((*water, *landscape(river, seen))),
        "veil": elements(veil(river)),
        "sky": elements(sky(river, seen)),
    }


def _box_of(river: MissionRiver) -> Box:
    left, top, width, height = tight_box(river)
    return Box(left, top - _CAPTION_ROOM, width, height + _CAPTION_ROOM).joined(story_box(river))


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
    """How the last step differs: it has confetti, a pawn in the water, or red marks."""
    position, you = trace.end.position, trace.river.puzzle.you
    if trace.passed and position.pawns[you] == trace.river.puzzle.goal:
        return {"motions": [*last["motions"], book.motion(position, ev.Won(position, you))]}
    from_step = trace.after(len(trace.steps) - 1)
    motions = list(_motions(from_step, trace.end))
    for at, (before, event) in enumerate(motions):
        if isinstance(event, ev.Fell) and event.colour == you:
            water = water_ahead(trace.river, from_step, before)
            return {
                "motions": [*last["motions"][:at], book.last_fall(event, before, water)],
                "picture": book.picture(before, you, placed(art.swimmer(you), water)),
                "arrow": None,
            }
    marks = highlight_shapes(position.board, fault_highlights(trace.faults))
    return {"picture": book.picture(position, more=marks)}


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


def _note(step: TraceStep) -> str:
    """It names the sensor, or `False` beside `while not at_goal():` would read as the line's."""
    if not isinstance(read := step.action, SensorRead):
        return ""
    return str(Message("screen.sensor_gives", sensor=f"{read.name}()", answer=read.text))


def _dragon_caption() -> str:
    picture = Markup(shapes_svg(art.dragon(), _DRAGON_BOX, 48))
    return html(tag("span", picture, css="rd-dragon"), Message("screen.dragon_waits"))


def _values(variables: Variables) -> str:
    return html(*(tag("code", f"{name} = {value}") for name, value in variables))
