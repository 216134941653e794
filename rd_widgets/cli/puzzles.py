"""`list`, `show` and `check`."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from rd_widgets.common.errors import ProgramError
from rd_widgets.common.files import read_text, write_text
from rd_widgets.common.text import Message, Wording, say
from rd_widgets.puzzles.catalogue import chapters, load_puzzle
from rd_widgets.puzzles.difficulty import HARDEST, known_difficulty
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.rules.narration import describe, narrate

commands = typer.Typer()

PuzzleArgument = Annotated[str, typer.Argument(help=say("help.puzzle"))]


@commands.command("list", help=say("help.list"))
def list_puzzles(
    folder: Annotated[Path | None, typer.Argument(help=say("help.list_folder"))] = None,
) -> None:
    for chapter in chapters(folder):
        print(chapter.title)
        for puzzle in map(load_puzzle, chapter.paths):
            rounds = say("cli.listed_rounds", rounds=puzzle.rounds)
            par = say("cli.listed_par", par=puzzle.par) if puzzle.par else ""
            print(f"  {puzzle.name:26} {rounds:9} {par:7} {puzzle.title}")


@commands.command(help=say("help.show"))
def show(
    puzzle: PuzzleArgument,
    svg: Annotated[Path | None, typer.Option(help=say("help.show_svg"))] = None,
) -> None:
    shown = load_puzzle(puzzle)
    print(*filter(None, _description(shown)), sep="\n")
    if svg:
        write_text(svg, shown.to_svg())


def _description(puzzle: Puzzle) -> Iterator[Wording]:
    yield puzzle.title
    yield puzzle.brief
    id = "cli.task_with_par" if puzzle.par else "cli.task"
    yield Message(id, you=puzzle.you, rounds=puzzle.rounds, par=puzzle.par)
    if level := known_difficulty(puzzle):
        yield Message("puzzle.difficulty", level=level, hardest=HARDEST)
    yield Message("cli.hand", cards=puzzle.hand.playable)
    if puzzle.rivals:
        yield Message("cli.first", colour=puzzle.first)
    yield from describe(puzzle.position)
    for rival, script in puzzle.scripts.items():
        yield Message("cli.script", rival=rival)
        yield from (f"  {line or 'wait'}" for line in str(script).split("\n"))
    spans = (f"{name} {span.needs}" for name, span in puzzle.position.board.spans.items())
    yield Message("cli.spans", spans=spans)


@commands.command(help=say("help.check"))
def check(
    puzzle: PuzzleArgument,
    program_file: Annotated[Path, typer.Argument(help=say("help.check_program_file"))],
    as_json: Annotated[bool, typer.Option("--json", help=say("help.check_json"))] = False,
) -> None:
    loaded = load_puzzle(puzzle)
    if ";" in str(program_file) and not os.path.lexists(program_file):
        raise ProgramError(Message("cli.program_not_a_file"))
    text = read_text(program_file, ProgramError)
    try:
        result = loaded.run(text)
    except ProgramError as error:
        raise ProgramError(
            Message("cli.in_program_file", file=program_file, cause=error.reason)
        ) from None
    if as_json:
        print(json.dumps(result.to_dict()))
    else:
        print(*map(narrate, result.events), result.message, sep="\n")
    raise typer.Exit(0 if result.solved else 1)
