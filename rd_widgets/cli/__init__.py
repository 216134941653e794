"""The `rd-widgets` command. Each module here reads the arguments of a few commands."""

import io
import sys
from typing import Annotated

import typer

import rd_widgets
from rd_widgets.cli import (
    authoring,
    lab,
    marking,
    proving,
    puzzles,
    serving,
    site,
    solving,
    tournament,
    translating,
    worksheet,
)
from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import say
from rd_widgets.common.text.languages import ENGLISH, speaking

BAD_INPUT = 2

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
_HOSTS = (lab, serving, site)
_FOR_COURSES = (authoring, proving, translating, marking, worksheet)
for module in (*_HOSTS, puzzles, solving, *_FOR_COURSES, tournament):
    app.add_typer(module.commands)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"rd-widgets {rd_widgets.__version__}")
        raise typer.Exit


@app.callback(help=say("help.app"))
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help=say("help.app_version"))
    ] = False,
) -> None:
    """Declares the options that come before a command. Their callbacks do the work."""


def main(arguments: list[str] | None = None) -> None:
    """Run a command. Bad input ends in one message and exit code 2."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # old consoles lack most scripts
    try:
        with speaking(ENGLISH):  # RD_WIDGETS_LANGUAGE is for the pupils' kernels
            app(arguments, prog_name="rd-widgets")
    except RiverError as error:
        print(error, file=sys.stderr)
        sys.exit(BAD_INPUT)
