"""`site`."""

from collections.abc import Iterator
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlencode

import typer

from rd_widgets.common.files import given_path
from rd_widgets.common.text import say
from rd_widgets.common.text.user_text import printable

if TYPE_CHECKING:
    from rd_widgets.hosting.site.contents import SiteContents

commands = typer.Typer()


@commands.command(help=say("help.site"))
def site(
    folder: Annotated[str, typer.Argument(help=say("help.site_folder"))],
    course: Annotated[list[str] | None, typer.Option(help=say("help.site_course"))] = None,
    copies: Annotated[str | None, typer.Option(help=say("help.site_copies"))] = None,
    remove: Annotated[list[str] | None, typer.Option(help=say("help.site_remove"))] = None,
    serve: Annotated[bool, typer.Option("--serve", help=say("help.site_serve"))] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help=say("help.site_port"))] = 8000,
) -> None:
    from rd_widgets.hosting.site.building import build_site
    from rd_widgets.hosting.site.pupils_copies import copies_in
    from rd_widgets.hosting.site.serving import LoopbackServer

    path, courses = given_path(folder), course or []
    if copies is not None:
        courses += copies_in(given_path(copies))
    with ExitStack() as stack:
        # Before the long wait, in case the port is taken.
        server = stack.enter_context(LoopbackServer(path, port)) if serve else None
        contents = build_site(
            path, courses, lambda step: print(step, flush=True), remove=remove or ()
        )
        for warning in contents.teachers.warnings:
            print(say("handout.warning", warning=warning))
        print(say("site.done", path=path))
        for line in _what_it_holds(contents):
            print(line)
        if server:
            print(say("site.serving", url=server.url), flush=True)
            with suppress(KeyboardInterrupt):
                server.serve_forever()


def _what_it_holds(contents: "SiteContents") -> Iterator[str]:
    held, removed, _ = contents.teachers
    if removed:
        yield say("site.removed", names=removed)
    yield say("site.holds", count=len(held)) if held else say("site.holds_none")
    for course in contents.courses[: len(held)]:
        name = course["name"]
        change = say(f"site.change_{held[name]}")
        line = say("site.course_link", title=printable(course["title"]), change=change, name=name)
        yield f"  {line}"
        for group in course["groups"]:
            query = urlencode({"course": name, "group": group})
            yield f"    {say('site.group_link', group=printable(group), query=query)}"
