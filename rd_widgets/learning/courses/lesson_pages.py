"""A lesson's page: Markdown from which its notebook is made. Only a bundled course has any.

+++                 begins a new cell of text
```{code-cell}      begins a cell of code, which the next ``` ends
{exercise} NAME     the exercise's brief and hints, and then its cell
{hint} NAME 2       one hint, and {cell} NAME the cell, for a page with its own words

To add a lesson, write its exercises, its page and its part of the guide, list it in `course.toml`
and Welcome, make the notebooks again, and run `prove`. Names and options' ids are in pupils' work,
so they never change. A brief that speaks of cells or clicks needs a `paper_brief` too.

A bundled course may use more kinds, and each kind's `bundled_keys`, which mostly name a function in
its `hooks/`. `setup` is what a cell needs from the page above it, for a course that borrows it.
`helpers` lists the earlier exercises whose answers it may call.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rd_widgets.common.text import say
from rd_widgets.learning.courses.answer_cells import answer_cell
from rd_widgets.learning.exercises.exercise import Exercise

_SET_UP = "rd.my_work()"  # is in the cell that begins each notebook
_HINT = re.compile(r"^\{hint\} (\w+) (\d+)$", re.MULTILINE)
_TEXT_AND_ITS_END = re.compile(
    r"""(?P<text>.*?)
    (?: ^\+\+\+$
      | ^```\{code-cell\}\n (?P<code>.*?) \n```$
      | ^\{(?P<part>exercise|cell)\}[ ](?P<name>\w+)$
      | \Z )""",
    re.MULTILINE | re.DOTALL | re.VERBOSE,
)


class PageCell(NamedTuple):
    kind: str  # "markdown" or "code"
    text: str
    exercise: Exercise | None = None  # that is answered in it


def page_cells(page: str, exercises: Mapping[str, Exercise], course: str) -> Iterator[PageCell]:
    """A page's cells. `course` is what their calls name the course."""
    page = _HINT.sub(lambda found: _folded(exercises[found[1]].hints[int(found[2]) - 1]), page)
    for found in _TEXT_AND_ITS_END.finditer(page):
        paragraphs = [found["text"].strip()]
        exercise = exercises[found["name"]] if found["name"] else None
        if exercise and found["part"] == "exercise":
            paragraphs += exercise.brief, *map(_folded, exercise.hints)
        if text := "\n\n".join(filter(None, paragraphs)):
            yield PageCell("markdown", text)
        if code := answer_cell(exercise, course) if exercise else found["code"]:
            yield PageCell("code", code, exercise)


def page_text(page: str, exercises: Mapping[str, Exercise]) -> str:
    """A page as plain Markdown for a whole class: with no hints, and no cells to answer in."""
    parts = []
    for found in _TEXT_AND_ITS_END.finditer(_HINT.sub("", page)):
        parts.append(found["text"].strip())
        if found["part"] == "exercise":
            parts.append(exercises[found["name"]].brief)
        if found["code"] and _SET_UP not in found["code"]:
            parts.append(f"```python\n{found['code']}\n```")
    return "\n\n".join(filter(None, parts))


def _folded(hint: str) -> str:
    return say("notebook.hint", hint=hint)
