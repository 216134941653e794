"""`worksheet`."""

from pathlib import Path
from typing import Annotated

import typer

from rd_widgets.common.text import say

commands = typer.Typer()


@commands.command(help=say("help.worksheet"))
def worksheet(
    names: Annotated[list[str] | None, typer.Argument(help=say("help.worksheet_puzzles"))] = None,
    out: Annotated[Path, typer.Option(help=say("help.worksheet_out"))] = Path("worksheet.html"),
    course: Annotated[str | None, typer.Option(help=say("help.worksheet_course"))] = None,
    lesson: Annotated[int | None, typer.Option(help=say("help.worksheet_lesson"))] = None,
    group: Annotated[str | None, typer.Option(help=say("help.worksheet_group"))] = None,
    time_limit: Annotated[float, typer.Option(help=say("help.worksheet_time_limit"))] = 60,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help=say("help.worksheet_overwrite"))
    ] = False,
) -> None:
    from rd_widgets.teaching.worksheet.printing import make_worksheet

    written = make_worksheet(
        *names or (),
        out=out,
        course=course,
        lesson=lesson,
        group=group,
        overwrite=overwrite,
        time_limit=time_limit,
    )
    print(repr(written))
