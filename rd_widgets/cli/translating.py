"""`translate`."""

from typing import Annotated

import typer

from rd_widgets.common.text import say

commands = typer.Typer()


@commands.command(help=say("help.translate"))
def translate(
    language: Annotated[str, typer.Argument(help=say("help.translate_language"))],
    course: Annotated[str | None, typer.Argument(help=say("help.translate_course"))] = None,
) -> None:
    from rd_widgets.teaching import translations

    wanted = translations.of_course(course) if course else translations.of_product()
    has_faults = False
    for folder, entries in wanted.items():
        standing = translations.update(folder, language.casefold(), entries)
        print(say("translation.standing", **standing._asdict()))
        for fault in translations.faults(standing.path):
            has_faults = True
            print(fault)
    raise typer.Exit(int(has_faults))
