"""The picture of what a program has done so far, as its exercise's `picture` asks."""

from collections.abc import Iterator, Mapping

from markupsafe import Markup

from rd_widgets.common.text import Message
from rd_widgets.common.text.translating import translated
from rd_widgets.drawing.riverside import NOT_YET, Exhibit, Riverside
from rd_widgets.drawing.shapes import Box
from rd_widgets.drawing.svg import shapes_svg
from rd_widgets.drawing.things import TALL, THINGS, Focus, drawn
from rd_widgets.execution.sources import nodes_of
from rd_widgets.learning.console.cases import ConsoleCase, ConsoleRun
from rd_widgets.learning.console.looks import Looks
from rd_widgets.learning.console.steps import ConsoleStep
from rd_widgets.learning.console.tokens import is_number, words_in
from rd_widgets.learning.course_files.picture_key import BOUNDS, ON_SCREEN, ProgramPicture
from rd_widgets.learning.missions.constructs import names_bound

_MOST_SIDE_BY_SIDE = 4
_VOICES = {"input": "typed", "print": "printed"}


_COVER, _COVER_PIXELS = Box(0, 0, 220, TALL), 120
_COVER_COUNT = 5


def cover_of(picture: ProgramPicture, case: ConsoleCase) -> Markup:
    """For the course's map: the first thing, with what the case gives it or else what is typed."""
    for source, name in picture.items():
        if thing := THINGS.get(name):
            is_text = isinstance(thing.blank, str) and case.typed
            usual = _COVER_COUNT if thing.is_number else case.typed[0] if is_text else thing.blank
            value = {**case.variables, **case.files}.get(source, usual)
            shapes = drawn(name, value, Focus(), _COVER.width)
            return Markup(shapes_svg(shapes, _COVER, _COVER_PIXELS))
    return Markup()


class RunPictures:
    """Of one run of the program `text`. A variable that it has not got takes up no room.

    Before any run there is no `text`, and every thing has its place.
    """

    def __init__(self, picture: ProgramPicture, text: str | None, run: ConsoleRun) -> None:
        own = picture if text is None else names_bound(list(nodes_of(text)))
        known = {*own, *run.case.variables}
        self._things = [
            (source, thing)
            for source, thing in picture.items()
            if thing in THINGS and (source in known or "." in source or ON_SCREEN.fullmatch(source))
        ][:_MOST_SIDE_BY_SIDE]
        self._bounds = {bound: source for source, bound in picture.items() if bound in BOUNDS}
        self._run, self._looks, self._riverside = run, Looks(text or ""), Riverside()

    def of(self, step: ConsoleStep) -> Markup:
        """It is empty if there is nothing to draw."""
        return Markup(self._riverside.svg(list(self._shown(step))) if self._things else "")

    def _shown(self, step: ConsoleStep) -> Iterator[Exhibit]:
        variables = {**step.variables, **step.local_variables}
        for source, thing in self._things:
            if found := ON_SCREEN.fullmatch(source):
                yield self._from_screen(thing, _VOICES[found[1]], int(found[2] or 0), step)
            elif "." in source:
                yield Exhibit(thing, step.files.get(source, NOT_YET), source)
            elif source in variables:
                yield self._from_variable(thing, source, step.line, variables)
            else:
                yield Exhibit(thing, NOT_YET, source)

    def _from_screen(self, thing: str, voice: str, which: int, step: ConsoleStep) -> Exhibit:
        """`which` counts from 1, and 0 is the latest."""
        said = [each.text for each in self._run.lines[: step.said] if each.voice == voice]
        said = [line for line in said if line.strip() or voice == "typed"]
        if THINGS[thing].is_number:
            said = [word for line in said for word in words_in(line) if is_number(word)]
        if len(said) < max(1, which):
            return Exhibit(thing, NOT_YET, translated(Message(f"program_picture.nothing_{voice}")))
        text = said[which - 1]
        caption = translated(Message(f"program_picture.{voice}", text=text))
        if THINGS[thing].is_number:
            return Exhibit(thing, float(text), caption)
        if thing == "map":
            return Exhibit(thing, [line.replace(" ", "") for line in said], caption)
        return Exhibit(thing, said if thing in ("book", "crates") else text, caption)

    def _from_variable(
        self, thing: str, name: str, line: int, variables: Mapping[str, object]
    ) -> Exhibit:
        value = variables[name]
        focus = self._looks.at(value, line, variables)
        for bound, source in self._bounds.items():
            if isinstance(at := variables.get(source), int):
                focus = focus._replace(pointers=(*focus.pointers, (source, (at,))))
                focus = focus._replace(first=at) if bound == "first" else focus._replace(last=at)
        is_short = isinstance(value, int | float | str | None)
        return Exhibit(thing, value, f"{name} = {value!r}" if is_short else name, focus)
