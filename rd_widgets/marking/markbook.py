"""The marks of a class: totals, the commonest mistakes, and the spreadsheet."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rd_widgets.errors import RiverError
from rd_widgets.files import PathLike, write_text
from rd_widgets.marking.marks import Mark, Row
from rd_widgets.marking.page import page
from rd_widgets.marking.tasks import Kind, Task
from rd_widgets.phrases import counted, one_line, quoted, suggestion

_TOTALS: dict[Kind, str] = {
    "core": "Core",
    "stretch": "Stretch",
    "prediction": "Predictions",
    "puzzle": "Puzzles",
}
_LONGEST_CELL = 32_000  # Excel's limit


class Total(NamedTuple):
    """How many tasks of one kind there are, and how many each pupil passed."""

    label: str
    out_of: int
    passes: Sequence[int]


class Mistake(NamedTuple):
    """One kind of mistake on one task, and the rows of those who made it."""

    column: int
    task: Task
    kind: str
    rows: Sequence[Row]


@dataclass(frozen=True, repr=False)
class Markbook:
    """A row for each pupil and a column for each task. It shows itself in a notebook."""

    title: str
    tasks: Sequence[Task]
    rows: Sequence[Row]

    def mark(self, pupil: str, task: str) -> Mark:
        """One pupil's mark for one exercise or puzzle, both by name."""
        row = self.rows[_place(pupil, [row.name for row in self.rows], "pupil")]
        return row.marks[_place(task, [each.name for each in self.tasks], "exercise or puzzle")]

    @property
    def totals(self) -> list[Total]:
        """One for each kind of task that was marked."""
        totals = []
        for kind, label in _TOTALS.items():
            if columns := [at for at, task in enumerate(self.tasks) if task.kind == kind]:
                passes = [sum(bool(row.marks[at].passed) for at in columns) for row in self.rows]
                totals.append(Total(label, len(columns), passes))
        return totals

    @property
    def mistakes(self) -> list[Mistake]:
        """The commonest first. A wrong prediction is part of learning, and no mistake."""
        made: dict[tuple[int, str], list[Row]] = defaultdict(list)
        for row in self.rows:
            for column, mark in enumerate(row.marks):
                if mark.passed is False and self.tasks[column].kind != "prediction":
                    made[column, mark.mistake].append(row)
        found = (Mistake(at, self.tasks[at], kind, rows) for (at, kind), rows in made.items())
        return sorted(found, key=lambda each: (-len(each.rows), each.column, each.kind))

    def to_csv(self, *, semicolons: bool = False) -> str:
        """A spreadsheet. Excel wants `semicolons` in countries that write 1,5 for 1.5."""
        totals = self.totals
        text = io.StringIO()
        text.write("\ufeff")  # without this mark, Excel garbles accents
        sheet = csv.writer(text, delimiter=";" if semicolons else ",")
        names = [
            f"{task.name} (stars)" if task.kind == "puzzle" else task.name for task in self.tasks
        ]
        sums = [f"{total.label} (of {total.out_of})" for total in totals]
        sheet.writerow(map(_as_text, ["Pupil", *sums, *names, "Reasons", "Notes", "Files"]))
        for at, row in enumerate(self.rows):
            marks = list(zip(self.tasks, row.marks, strict=True))
            reasons = [
                _reason(task, mark) for task, mark in marks if mark.reason and not mark.passed
            ]
            sheet.writerow(
                [_as_text(row.name), *(total.passes[at] for total in totals)]
                + [_score(task, mark) for task, mark in marks]
                + [_as_text(" | ".join(texts)) for texts in (reasons, row.notes, row.files)]
            )
        return text.getvalue()

    def to_html(self) -> str:
        """A web page that needs no other file."""
        return page(self, whole=True)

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
        return f"<Markbook: {counted(len(self.rows), 'pupil')}, {counted(len(self.tasks), 'task')}>"

    def _repr_html_(self) -> str:
        return page(self, whole=False)


def _place(name: str, names: list[str], noun: str) -> int:
    if name not in names:
        raise RiverError(f"These marks have no {noun} {quoted(name)}. {suggestion(name, names)}")
    return names.index(name)


def _reason(task: Task, mark: Mark) -> str:
    return f"{task.name}: {mark.mistake if task.kind == 'prediction' else mark.reason}"


def _score(task: Task, mark: Mark) -> int | str:
    if mark.passed is None:
        return ""
    return mark.stars if task.kind == "puzzle" else int(mark.passed)


def _as_text(text: str) -> str:
    """One line that no spreadsheet takes for a formula, whichever separator it splits at."""
    line = one_line(text)[:_LONGEST_CELL]
    return re.sub(r"""(^|[;,])(?=[ "]*[=+\-@＝＋－＠])""", r"\1'", line)
