"""`grade`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from rd_widgets.errors import RiverError
from rd_widgets.text import Message, say

commands = typer.Typer()


@commands.command(help=say("help.grade"), epilog=say("help.grade_epilog"))
def grade(
    folder: Annotated[Path, typer.Argument(help=say("help.grade_folder"))],
    csv: Annotated[Path | None, typer.Option(help=say("help.grade_csv"))] = None,
    html: Annotated[Path | None, typer.Option(help=say("help.grade_html"))] = None,
    course: Annotated[str | None, typer.Option(help=say("help.grade_course"))] = None,
    lesson: Annotated[int | None, typer.Option(help=say("help.grade_lesson"))] = None,
    puzzles: Annotated[str | None, typer.Option(help=say("help.grade_puzzles"))] = None,
    time_limit: Annotated[float, typer.Option(help=say("help.grade_time_limit"))] = 10,
    semicolons: Annotated[
        bool, typer.Option("--semicolons", help=say("help.grade_semicolons"))
    ] = False,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help=say("help.grade_overwrite"))
    ] = False,
) -> None:
    from rd_widgets.marking import grading

    if csv and csv.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise RiverError(Message("cli.needs_csv", path=csv))
    if csv and csv.name:
        html = html or csv.with_suffix(".html")
    if csv and csv == html:
        raise RiverError(Message("cli.same_names"))
    for path in filter(None, (csv, html)):
        if not overwrite and os.path.lexists(path):
            raise RiverError(Message("cli.marks_in_the_way", path=path))
    book = grading.grade(
        folder, course=course, lesson=lesson, puzzles=puzzles, time_limit=time_limit
    )
    print(book)
    if csv:
        book.save_csv(csv, semicolons=semicolons, overwrite=overwrite)
        print(say("cli.wrote_csv", path=csv))
    if html:
        book.save_html(html, overwrite=overwrite)
    print(say("cli.wrote_html", path=html) if html else say("cli.how_to_save_marks"))
