"""A program's run as the data that `static/missions/console.js` shows, step by step."""

import itertools
from bisect import bisect_right
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from markupsafe import Markup

from rd_widgets.common.files import encodable
from rd_widgets.common.templates import Macros
from rd_widgets.execution.code_errors import CodeError
from rd_widgets.learning.console.cases import ConsoleLine, ConsoleRun
from rd_widgets.learning.console.screens import screen_html
from rd_widgets.learning.console.steps import ConsoleStep, ConsoleTrace
from rd_widgets.learning.missions.pictures import plain_river
from rd_widgets.screens.film import Film, film_of, still_trace
from rd_widgets.screens.river_films import Beginning, fault_of
from rd_widgets.screens.trace_table import assignment, trace_table

_MACROS = Macros(__name__, screen=screen_html, assignment=assignment)
_MOST_LINES = 300  # the last
_LONGEST_LINE = 1000

_serials = itertools.count()


class _ScreenLine(NamedTuple):
    step: int  # from which it is there
    line: ConsoleLine
    reply: str | None
    is_wrong: bool


def console_film(
    trace: ConsoleTrace,
    picture_of: Callable[[ConsoleStep], Markup],
    *,
    source: str | None = None,
    wanted: ConsoleRun | None = None,
    error: CodeError | None = None,
    begin: Beginning = "end",
    takes_replies: bool = False,
) -> Film:
    """With no `source`, nothing has run yet. `error` is what is wrong with the run."""
    run, pictures = trace.run, [str(picture_of(step)) for step in trace.steps]
    numbers = {picture: at for at, picture in enumerate(dict.fromkeys(pictures))}
    lines = list(dict.fromkeys(step.line for step in trace.steps))
    asks = encodable(run.lines[-1].text) if takes_replies and run.is_waiting else None
    table = trace_table(trace) if source is not None else None
    panes = _MACROS.panes(trace, _screen(trace, error), wanted, table)
    film = _without_a_river()
    return film | {
        "steps": [film["steps"][0] | {"line": line} for line in lines],
        "order": [lines.index(step.line) for step in trace.steps],
        "source": source,
        "fault": fault_of(error),
        "begin": "end" if begin == "play" and len(numbers) < 2 else begin,  # nothing would move
        "serial": next(_serials),
        "console": {
            "panes": str(panes),
            "pictures": list(numbers),
            "shown": [numbers[picture] for picture in pictures],
            "asks": asks,
        },
    }


def with_question(film: Film, question: str) -> Film:
    """A river's film, which ends with a box for a reply."""
    box = {"panes": "", "pictures": [], "shown": [], "asks": encodable(question)}
    return film | {"console": box}


@cache
def _without_a_river() -> Film:
    return film_of(still_trace(plain_river()), ()) | {"river": ""}


def _screen(trace: ConsoleTrace, error: CodeError | None) -> list[_ScreenLine]:
    lines, said = trace.run.lines, [step.said for step in trace.steps]
    is_about_output = error and error.lines and not trace.run.error
    faulty = error.lines[-1].number if error and is_about_output else None
    shown = []
    for at in range(max(0, len(lines) - _MOST_LINES), len(lines)):
        if (line := lines[at]).voice != "typed":
            reply = next((e.text for e in lines[at + 1 : at + 2] if e.voice == "typed"), None)
            line = line._replace(text=line.text[:_LONGEST_LINE])
            shown.append(_ScreenLine(bisect_right(said, at), line, reply, line.line == faulty))
    is_one_line = sum(each.is_wrong for each in shown) == 1  # of a loop's, only some may be wrong
    return shown if is_one_line else [each._replace(is_wrong=False) for each in shown]
