"""`list`, `show` and `check`."""

import json
import os
from pathlib import Path
from typing import Annotated

import typer

from rd_widgets.errors import ProgramError
from rd_widgets.files import read_text, write_text
from rd_widgets.narration import describe, narrate
from rd_widgets.phrases import counted
from rd_widgets.puzzle.catalogue import chapters, load_puzzle

commands = typer.Typer()

PuzzleArgument = Annotated[str, typer.Argument(help="A bundled name, a file or a share code.")]


@commands.command("list")
def list_puzzles(
    folder: Annotated[Path | None, typer.Argument(help="A folder of your own puzzles.")] = None,
) -> None:
    """List the puzzles by chapter."""
    for chapter in chapters(folder):
        print(chapter.title)
        for puzzle in map(load_puzzle, chapter.paths):
            par = f"par {puzzle.par}" if puzzle.par else ""
            print(f"  {puzzle.name:26} {counted(puzzle.rounds, 'round'):9} {par:7} {puzzle.title}")


@commands.command()
def show(
    puzzle: PuzzleArgument,
    svg: Annotated[Path | None, typer.Option(help="Also draw the board into this file.")] = None,
) -> None:
    """Describe a puzzle in words."""
    shown = load_puzzle(puzzle)
    par = f" Par is {shown.par}." if shown.par else ""
    lines = [
        shown.title,
        shown.brief,
        f"You are {shown.you.title()} and have {counted(shown.rounds, 'round')}.{par}",
        f"Your hand: {', '.join(shown.hand.playable)}.",
        f"{shown.first.title()} plays first." if shown.rivals else "",
        *describe(shown.position),
    ]
    for rival, script in shown.scripts.items():
        lines.append(f"{rival.title()}'s script:")
        lines += [f"  {line or 'wait'}" for line in str(script).split("\n")]
    spans = (f"{name} {span.needs}" for name, span in shown.position.board.spans.items())
    lines.append(f"Spans, and the plank each needs: {', '.join(spans)}.")
    print("\n".join(filter(None, lines)))
    if svg:
        write_text(svg, shown._repr_svg_())


@commands.command()
def check(
    puzzle: PuzzleArgument,
    program_file: Annotated[Path, typer.Argument(help="A text file with the program in it.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Run a program. Exits with 0 when it solves the puzzle, 1 when not, 2 on bad input."""
    loaded = load_puzzle(puzzle)
    if ";" in str(program_file) and not os.path.lexists(program_file):
        raise ProgramError("Save the program in a text file, and give that file's name here.")
    text = read_text(program_file, ProgramError)
    try:
        result = loaded.run(text)
    except ProgramError as error:
        raise ProgramError(f"{program_file}, {error}") from None
    if as_json:
        print(json.dumps(result.to_dict()))
    else:
        print(*map(narrate, result.events), result.message, sep="\n")
    raise typer.Exit(0 if result.solved else 1)
