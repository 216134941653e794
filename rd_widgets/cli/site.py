"""`site`."""

from contextlib import ExitStack, suppress
from typing import Annotated
from urllib.parse import urlencode

import typer

from rd_widgets.common.files import given_path
from rd_widgets.common.text import say

commands = typer.Typer()


@commands.command(help=say("help.site"))
def site(
    folder: Annotated[str, typer.Argument(help=say("help.site_folder"))],
    course: Annotated[list[str] | None, typer.Option(help=say("help.site_course"))] = None,
    serve: Annotated[bool, typer.Option("--serve", help=say("help.site_serve"))] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help=say("help.site_port"))] = 8000,
) -> None:
    from rd_widgets.hosting.site.building import build_site
    from rd_widgets.hosting.site.serving import LoopbackServer

    path, courses = given_path(folder), course or []
    with ExitStack() as stack:
        # Before the long wait, in case the port is taken.
        server = stack.enter_context(LoopbackServer(path, port)) if serve else None
        contents = build_site(path, courses, lambda step: print(step, flush=True))
        for warning in contents.warnings:
            print(say("handout.warning", warning=warning))
        print(say("site.done", path=path))
        for each in contents.courses[: len(courses)]:
            print(say("site.course_link", name=each["name"]))
            for group in each["groups"]:
                query = urlencode({"course": each["name"], "group": group})
                print(say("site.group_link", group=group, query=query))
        if server:
            print(say("site.serving", url=server.url), flush=True)
            with suppress(KeyboardInterrupt):
                server.serve_forever()
