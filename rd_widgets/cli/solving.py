"""`solve` and `generate`."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from rd_widgets.cli.puzzles import PuzzleArgument
from rd_widgets.errors import RiverError
from rd_widgets.files import FileInTheWayError, write_text
from rd_widgets.phrases import counted
from rd_widgets.progress_bar import progress_bar
from rd_widgets.puzzle.catalogue import load_puzzle

NO_SOLUTION = 1
NOT_KNOWN = 3

commands = typer.Typer()


@commands.command()
def solve(
    puzzle: PuzzleArgument,
    time_limit: Annotated[float, typer.Option(help="Give up after so many seconds.")] = 60,
) -> None:
    """Print a shortest program. Exits with 1 when there is none, and 3 when time runs out."""
    from rd_widgets import solver

    loaded = load_puzzle(puzzle)
    try:
        solution = solver.solve(loaded, time_limit=time_limit)
    except solver.NotKnownError as error:
        print(f"{error} Allow longer with --time-limit.", file=sys.stderr)
        raise typer.Exit(NOT_KNOWN) from None
    if solution is None:
        print(f"No program solves this puzzle in {counted(loaded.rounds, 'round')}.")
        raise typer.Exit(NO_SOLUTION)
    print(f"{solution}\n# par {solution.par}")


@commands.command()
def generate(
    out: Annotated[Path, typer.Option(help="The folder to write the puzzle files in.")],
    seed: Annotated[str, typer.Option(help="The same seed gives the same puzzles.")] = "1",
    rounds: Annotated[int, typer.Option(help="How many rounds each puzzle needs.")] = 2,
    count: Annotated[int, typer.Option(help="How many puzzles to make.")] = 1,
    theme: Annotated[
        str, typer.Option(help="building, planks, falls, removing, rivals or dragons.")
    ] = "building",
    par: Annotated[int | None, typer.Option(help="The par that they all have.")] = None,
) -> None:
    """Write new, different puzzles of equal, proven par. Overwrites nothing."""
    from rd_widgets import solver

    if os.path.lexists(out) and not out.is_dir():
        raise RiverError(f"{out} is a file, but --out needs a folder.")
    with progress_bar("Proving puzzles") as show:
        puzzles = solver.generate(seed, rounds, count, theme, par, show)
    texts = {out / f"{puzzle.name}.toml": puzzle.to_toml() for puzzle in puzzles}
    if taken := next(filter(os.path.lexists, texts), None):
        raise FileInTheWayError(
            f"{taken} already exists, so nothing was written. Use a new folder."
        )
    for path, text in texts.items():
        write_text(path, text)
    print(f"Wrote {counted(len(puzzles), 'puzzle')} of par {puzzles[0].par} in {out}.")
