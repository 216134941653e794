"""`worksheet`."""

from pathlib import Path
from typing import Annotated

import typer

from rd_widgets.errors import RiverError
from rd_widgets.files import write_text

commands = typer.Typer()


@commands.command()
def worksheet(
    puzzles: Annotated[
        list[str],
        typer.Argument(help="Bundled puzzles or chapters, files, folders or share codes."),
    ],
    out: Annotated[Path, typer.Option(help="The pupils' pages.")] = Path("worksheet.html"),
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace older files.")] = False,
) -> None:
    """Write puzzles as pages to print, with the answer key in a second file."""
    from rd_widgets import worksheet as paper
    from rd_widgets.puzzle.catalogue import load_puzzles

    if out.suffix.lower() not in (".html", ".htm"):
        raise RiverError(f"{out} must end in .html. Open it in a browser to print it or get a PDF.")
    key = out.with_stem(f"{out.stem}-answers")
    loaded = [puzzle for source in puzzles for puzzle in load_puzzles(source)]
    for path in (out, key):
        if path.exists() and not overwrite:
            raise RiverError(f"{path} already exists. Choose another --out, or add --overwrite.")
    write_text(out, paper.worksheet(loaded), overwrite=True)
    write_text(key, paper.answer_key(loaded), overwrite=True)
    print(f"Wrote {out} and {key}. Open them in a browser to print them.")
