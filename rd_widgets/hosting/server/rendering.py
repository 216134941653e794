"""Filling in the templates in `templates/`."""

from functools import cache

import jinja2
from fastapi import Request
from fastapi.responses import HTMLResponse

from rd_widgets.common.markup import with_code
from rd_widgets.common.templates import templates_of
from rd_widgets.common.text.languages import bundled_languages, current_language
from rd_widgets.common.text.translating import typed_prose
from rd_widgets.hosting.server import limits
from rd_widgets.learning.console.screens import screens_html
from rd_widgets.learning.course_files.briefs import markdown_html
from rd_widgets.learning.exercises import console_paper
from rd_widgets.screens.frame import frame
from rd_widgets.teaching.marking.pages import listing, picture


def page(request: Request, name: str, /, *, status: int = 200, **values: object) -> HTMLResponse:
    """The template gets `root`, the relative way to the top, since a proxy may hide a sub-path."""
    path = request.scope["raw_path"].decode("latin-1")
    root = "../" * (path.count("/") - 1) or "./"
    text = _environment().get_template(f"templates/{name}").render(root=root, **values)
    return HTMLResponse(text.encode(errors="replace"), status)


@cache
def _environment() -> jinja2.Environment:
    return templates_of(
        __package__,
        frame=frame,
        given=console_paper.given,
        language=current_language,
        languages=bundled_languages,
        limits=limits,
        listing=listing,
        markdown=markdown_html,
        picture=picture,
        screens=screens_html,
        typed_prose=typed_prose,
        with_code=with_code,
    )
