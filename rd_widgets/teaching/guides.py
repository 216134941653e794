"""The teacher's guide, which travels in a course's folder and is not in the pupils' copy."""

import re
from itertools import pairwise

from rd_widgets.common.files import read_text
from rd_widgets.learning.course_files.briefs import tokens_of
from rd_widgets.learning.courses.model import Course

GUIDE_FILE = "guide.md"

# "Lesson 2", "Lesson 2: Loops", "Week 2 - Loops" or "2. Loops", but not "3 common mistakes".
_LESSON = re.compile(r"(?:\w+\s+)?(\d{1,4})\s*(?:[.:)–—-](?!\d)|$)")


def guide_of(course: Course) -> str:
    """In Markdown. It is empty if there is none."""
    path = course.folder and course.folder / GUIDE_FILE
    return read_text(path) if path and path.is_file() else ""


def lesson_notes(course: Course) -> dict[int, str]:
    """What the guide says of each lesson, by its number: all up to a heading that is no deeper."""
    text = guide_of(course).replace("\u00a0", " ")
    lines, tokens = text.split("\n"), tokens_of(text)
    # Only a parser can tell a heading from a comment in a block of Python.
    headings = [
        (t.tag, t.map, words) for t, words in pairwise(tokens) if t.type == "heading_open" and t.map
    ]
    notes: dict[int, str] = {}
    taken = 0  # lines. A numbered heading inside a lesson's notes is not another lesson.
    for at, (level, (start, body), words) in enumerate(headings):
        is_title = at == 0 and all(other > level for other, *_ in headings[1:]) and level == "h1"
        if start >= taken and not is_title and (found := _LESSON.match(words.content.strip("*_"))):
            ends = (span[0] for other, span, _ in headings[at + 1 :] if other <= level)
            taken = next(ends, len(lines))
            notes.setdefault(int(found[1]), "\n".join(lines[body:taken]))
    return notes
