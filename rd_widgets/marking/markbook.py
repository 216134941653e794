"""What `rd.grade` returns: a class's marks, to look up, show and save."""

from rd_widgets.errors import RiverError
from rd_widgets.files import PathLike, write_text
from rd_widgets.marking import marks_page, spreadsheet
from rd_widgets.marking.marks import ClassMarks, Mark
from rd_widgets.text import Message, quoted, say, suggestion


class Markbook(ClassMarks):
    """A row for each pupil and a column for each task. It shows itself in a notebook."""

    def mark(self, pupil: str, task: str) -> Mark:
        """One pupil's mark for one exercise or puzzle, both by name."""
        row = _index(pupil, [row.name for row in self.rows], "marking.no_such_pupil")
        column = _index(task, [each.name for each in self.tasks], "marking.no_such_task")
        return self.rows[row].marks[column]

    def to_csv(self, *, semicolons: bool = False) -> str:
        """A spreadsheet. Excel wants `semicolons` in countries that write 1,5 for 1.5."""
        return spreadsheet.to_csv(self, semicolons=semicolons)

    def to_html(self) -> str:
        """A web page that needs no other file."""
        return marks_page.to_html(self, whole=True)

    def save_csv(
        self, path: PathLike, *, semicolons: bool = False, overwrite: bool = False
    ) -> None:
        """Write the spreadsheet. An existing file stays unless `overwrite`."""
        write_text(path, self.to_csv(semicolons=semicolons), overwrite=overwrite)

    def save_html(self, path: PathLike, *, overwrite: bool = False) -> None:
        """Write the web page. An existing file stays unless `overwrite`."""
        write_text(path, self.to_html(), overwrite=overwrite)

    def __str__(self) -> str:
        totals, lines = self.totals, []
        width = max(len(row.name) for row in self.rows)
        for at, row in enumerate(self.rows):
            scores = (f"{total.label} {total.passes[at]}/{total.out_of}" for total in totals)
            lines.append("  ".join([row.name.ljust(width), *scores]))
            lines += [f"  ! {note}" for note in row.notes]
        return "\n".join(lines)

    def __repr__(self) -> str:
        return say("marking.repr", pupils=len(self.rows), tasks=len(self.tasks))

    def _repr_html_(self) -> str:
        return marks_page.to_html(self, whole=False)


def _index(name: str, names: list[str], if_missing: str) -> int:
    if name not in names:
        raise RiverError(Message(if_missing, name=quoted(name), advice=suggestion(name, names)))
    return names.index(name)
