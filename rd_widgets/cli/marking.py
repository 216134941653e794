"""`grade`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from rd_widgets.errors import RiverError

commands = typer.Typer()


@commands.command(
    epilog="Pupils' code runs in a process of its own, with your access to files and the network. "
    "That guards against accidents. It is no security sandbox."
)
def grade(
    folder: Annotated[Path, typer.Argument(help="A folder or a zip file of hand-ins.")],
    csv: Annotated[
        Path | None, typer.Option(help="Write this spreadsheet, and the web page beside it.")
    ] = None,
    html: Annotated[Path | None, typer.Option(help="Write the web page here.")] = None,
    lesson: Annotated[int | None, typer.Option(help="Mark this lesson of the course.")] = None,
    puzzles: Annotated[
        str | None, typer.Option(help="Mark your puzzles: a folder, a file or a share code.")
    ] = None,
    time_limit: Annotated[float, typer.Option(help="Seconds for each typed answer.")] = 10,
    semicolons: Annotated[
        bool, typer.Option("--semicolons", help="For Excel in countries that write 1,5 for 1.5.")
    ] = False,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace the files of an earlier marking.")
    ] = False,
) -> None:
    """Mark pupils' notebooks and progress files."""
    from rd_widgets import marking
    from rd_widgets.progress_bar import progress_bar

    if csv and csv.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise RiverError(f"{csv} must end in .csv. Excel and LibreOffice both open that.")
    if csv and csv.name:
        html = html or csv.with_suffix(".html")
    if csv and csv == html:
        raise RiverError("The spreadsheet and the web page need different names, like marks.csv.")
    for path in filter(None, (csv, html)):
        if not overwrite and os.path.lexists(path):
            raise RiverError(f"{path} already exists. Add --overwrite to replace it.")
    with progress_bar("Marking") as show:
        book = marking.grade(
            folder, lesson=lesson, puzzles=puzzles, time_limit=time_limit, progress=show
        )
    print(book)
    if csv:
        book.save_csv(csv, semicolons=semicolons, overwrite=overwrite)
        print(f"The spreadsheet is {csv}.")
    if html:
        book.save_html(html, overwrite=overwrite)
    print(
        f"The web page is {html}." if html else "Add --csv marks.csv to get every mark and reason."
    )
