"""`grade`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, say

commands = typer.Typer()


@commands.command(help=say("help.grade"), epilog=say("help.grade_epilog"))
def grade(
    folder: Annotated[Path, typer.Argument(help=say("help.grade_folder"))],
    csv: Annotated[Path | None, typer.Option(help=say("help.grade_csv"))] = None,
    html: Annotated[Path | None, typer.Option(help=say("help.grade_html"))] = None,
    feedback: Annotated[list[Path] | None, typer.Option(help=say("help.grade_feedback"))] = None,
    course: Annotated[list[str] | None, typer.Option(help=say("help.grade_course"))] = None,
    roster: Annotated[list[Path] | None, typer.Option(help=say("help.grade_roster"))] = None,
    lesson: Annotated[list[int] | None, typer.Option(help=say("help.grade_lesson"))] = None,
    puzzles: Annotated[list[str] | None, typer.Option(help=say("help.grade_puzzles"))] = None,
    time_limit: Annotated[float, typer.Option(help=say("help.grade_time_limit"))] = 10,
    semicolons: Annotated[
        bool, typer.Option("--semicolons", help=say("help.grade_semicolons"))
    ] = False,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help=say("help.grade_overwrite"))
    ] = False,
    trust: Annotated[bool, typer.Option("--trust", help=say("help.grade_trust"))] = False,
) -> None:
    from rd_widgets.teaching.marking import grading
    from rd_widgets.teaching.marking.saved_slips import check_slip_place
    from rd_widgets.teaching.marking.slips import rows_with_slips

    if course and len(set(course)) > 1:
        raise RiverError(Message("cli.one_course"))
    if csv and csv.name:
        html = html or csv.with_suffix(".html")
    _check_files(csv, html, roster or [], overwrite)
    for place in feedback or ():
        if place in (csv, html):
            raise RiverError(Message("cli.slips_over_marks", path=place))
        check_slip_place(place)
    book = grading.grade(
        folder,
        course=course[0] if course else None,
        roster=roster,
        lesson=lesson,
        puzzles=puzzles,
        time_limit=time_limit,
        trust=trust,
    )
    written = []
    if csv:  # first, as it brings in the teacher's comments and marks
        book.save_csv(csv, semicolons=semicolons, overwrite=overwrite)
        written.append(say("cli.wrote_csv", path=csv))
    for place in feedback or ():
        book.save_feedback(place)
        written.append(say("cli.wrote_slips", folder=place, count=len(rows_with_slips(book))))
    if feedback and not csv:
        written.append(say("cli.slips_without_comments"))
    if html:
        book.save_html(html, overwrite=overwrite)
    written.append(say("cli.wrote_html", path=html) if html else say("cli.how_to_save_marks"))
    print(book, *written, sep="\n")


def _check_files(csv: Path | None, html: Path | None, rosters: list[Path], overwrite: bool) -> None:
    """Refuse at once what would be refused after the wait."""
    from rd_widgets.teaching.marking.page_signs import is_marks_page
    from rd_widgets.teaching.marking.saved_sheet import check_not_open, read_sheet

    if csv and csv.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise RiverError(Message("cli.needs_csv", path=csv))
    if csv and csv == html:
        raise RiverError(Message("cli.same_names"))
    if csv and os.path.realpath(csv) in map(os.path.realpath, rosters):
        raise RiverError(Message("cli.marks_over_roster", path=csv))
    if csv:
        check_not_open(csv)
    for path, is_ours in ((csv, read_sheet), (html, is_marks_page)):
        if path and os.path.lexists(path) and not is_ours(path) and not overwrite:
            raise RiverError(Message("cli.marks_in_the_way", path=path))
