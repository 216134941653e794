"""The key `picture`, which says what each of a program's values is drawn as."""

import re
from collections.abc import Mapping

from rd_widgets.common.text import Message, quoted
from rd_widgets.drawing.things import THINGS
from rd_widgets.learning.course_files.tables import FolderTable

BOUNDS = ("first", "last")  # of the part of a list that is still searched
MOST_THINGS = 8

ON_SCREEN = re.compile(r"(input|print)([1-9]?)")

ProgramPicture = Mapping[str, str]  # a thing or a bound, by variable, file or part of the screen


def read_picture_key(table: FolderTable) -> ProgramPicture:
    table.check_counts(picture=MOST_THINGS)
    picture = {}
    for source, thing in table.by_file_name("picture"):
        if not all(part.replace("-", "_").isidentifier() for part in source.split(".")):
            raise table.error("picture", Message("course_file.not_a_name", name=quoted(source)))
        with_its_name = FolderTable({"picture": thing}, ["picture"])
        picture[source] = with_its_name.one_of("picture", (*THINGS, *BOUNDS))
    return picture
