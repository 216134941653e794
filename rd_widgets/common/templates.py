"""HTML from Jinja templates, which lie beside the code that fills them in."""

import jinja2

from rd_widgets.common.markup import html
from rd_widgets.common.text import Message


def templates_of(package: str, **names: object) -> jinja2.Environment:
    """A package's templates. They escape all but `Markup`, and can use `say` and these `names`."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(package, "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=html,  # a message's arguments may be `Markup`, and None adds nothing
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(names, say=lambda id, **arguments: html(Message(id, **arguments)))
    return environment
