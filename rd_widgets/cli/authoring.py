"""`new` and `handout`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from rd_widgets.common.text import say

commands = typer.Typer()


@commands.command(help=say("help.new"))
def new(folder: Annotated[Path, typer.Argument(help=say("help.new_folder"))]) -> None:
    from rd_widgets.teaching.authoring.starting import new_course

    print(repr(new_course(folder)))


@commands.command(help=say("help.handout"))
def handout(
    folder: Annotated[str, typer.Argument(help=say("help.handout_folder"))],
    out: Annotated[Path, typer.Option(help=say("help.handout_out"))],
) -> None:
    from rd_widgets.teaching.authoring import handing_out

    print(repr(handing_out.handout(folder, out, progress=sys.stderr.isatty())))
