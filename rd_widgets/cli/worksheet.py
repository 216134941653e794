"""`worksheet`."""

from pathlib import Path
from typing import Annotated

import typer

from rd_widgets.errors import RiverError
from rd_widgets.files import write_text
from rd_widgets.text import Message, say

commands = typer.Typer()


@commands.command(help=say("help.worksheet"))
def worksheet(
    puzzles: Annotated[
        list[str],
        typer.Argument(help=say("help.worksheet_puzzles")),
    ],
    out: Annotated[Path, typer.Option(help=say("help.worksheet_out"))] = Path("worksheet.html"),
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help=say("help.worksheet_overwrite"))
    ] = False,
) -> None:
    from rd_widgets import worksheet as paper
    from rd_widgets.puzzle.catalogue import load_puzzles

    if out.suffix.lower() not in (".html", ".htm"):
        raise RiverError(Message("cli.needs_html", path=out))
    key = out.with_stem(f"{out.stem}-answers")
    loaded = [puzzle for source in puzzles for puzzle in load_puzzles(source)]
    for path in (out, key):
        if path.exists() and not overwrite:
            raise RiverError(Message("cli.worksheet_in_the_way", path=path))
    write_text(out, paper.worksheet(loaded), overwrite=True)
    write_text(key, paper.answer_key(loaded), overwrite=True)
    print(say("cli.wrote_worksheet", pages=out, key=key))
