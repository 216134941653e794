"""`grade`."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import given_path, read_bytes
from rd_widgets.common.text import Message, say

if TYPE_CHECKING:
    from rd_widgets.teaching.marking.markbook import Markbook

commands = typer.Typer()


@commands.command(help=say("help.grade"), epilog=say("help.grade_epilog"))
def grade(
    folder: Annotated[Path, typer.Argument(help=say("help.grade_folder"))],
    csv: Annotated[Path | None, typer.Option(help=say("help.grade_csv"))] = None,
    html: Annotated[Path | None, typer.Option(help=say("help.grade_html"))] = None,
    feedback: Annotated[list[Path] | None, typer.Option(help=say("help.grade_feedback"))] = None,
    language: Annotated[str, typer.Option(help=say("help.grade_language"))] = "",
    xlsx: Annotated[Path | None, typer.Option(help=say("help.grade_xlsx"))] = None,
    fill: Annotated[list[Path] | None, typer.Option(help=say("help.grade_fill"))] = None,
    column: Annotated[str, typer.Option(help=say("help.grade_column"))] = "",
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
    if column and not fill:
        raise RiverError(Message("cli.column_without_fill"))
    _check_language(language, feedback or [], course[0] if course else None)
    if csv and csv.name:
        html = html or csv.with_suffix(".html")
    if csv and os.path.realpath(csv) in map(os.path.realpath, fill or ()):
        raise RiverError(Message("cli.marks_over_export", path=csv))
    _check_files(csv, html, roster or [], overwrite)
    _check_other_formats(xlsx, fill or [], [csv, html, *(roster or ())], overwrite)
    for place in feedback or ():
        if place in (csv, html, xlsx):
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
    written += _save_other_formats(book, xlsx, fill or [], column, overwrite)
    for place in feedback or ():
        book.save_feedback(place, language=language or "en")
        written.append(say("cli.wrote_slips", folder=place, count=len(rows_with_slips(book))))
    if fill and not csv:
        written.append(say("cli.export_without_comments"))
    if feedback and not csv:
        written.append(say("cli.slips_without_comments"))
    if html:
        book.save_html(html, overwrite=overwrite)
    written.append(say("cli.wrote_html", path=html) if html else say("cli.how_to_save_marks"))
    print(book, *written, sep="\n")


def _check_language(code: str, feedback: list[Path], course: str | None) -> None:
    from rd_widgets.learning.courses.bundled import load_course
    from rd_widgets.teaching.marking.saved_slips import pupils_language

    if code and not feedback:
        raise RiverError(Message("cli.language_without_feedback"))
    if code:
        pupils_language(code, load_course(course))


def _check_other_formats(
    xlsx: Path | None, exports: list[Path], others: list[Path | None], overwrite: bool
) -> None:
    """As `_check_files` does. `others` are the roster, and the files that marking also writes."""
    from rd_widgets.teaching.marking.exports.reading import read_export
    from rd_widgets.teaching.marking.marks_workbook import check_workbook_place
    from rd_widgets.teaching.marking.roster import MOST_ROSTER_BYTES

    if xlsx:
        if os.path.realpath(xlsx) in map(os.path.realpath, filter(None, others)):
            raise RiverError(Message("cli.workbook_over_other", path=xlsx))
        check_workbook_place(given_path(xlsx), overwrite)
    for path in exports:
        raw = read_bytes(given_path(path), limit=MOST_ROSTER_BYTES)
        try:
            read_export(raw)
        except RiverError as error:
            raise RiverError(Message("common.in_file", file=path, cause=error.reason)) from None


def _save_other_formats(
    book: "Markbook", xlsx: Path | None, exports: list[Path], column: str, overwrite: bool
) -> Iterator[str]:
    if xlsx:
        book.save_xlsx(xlsx, overwrite=overwrite)
        yield say("cli.wrote_xlsx", path=xlsx)
    for export in exports:
        yield say("cli.wrote_export", path=book.fill_export(export, column=column))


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
