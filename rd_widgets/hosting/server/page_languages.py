"""Which language the server draws in: English, but for the pages that pupils read."""

from fastapi import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from rd_widgets.common.text.catalogues import Language
from rd_widgets.common.text.languages import ENGLISH, language_named, speaking
from rd_widgets.hosting.server.data.tables import SchoolClass


class InEnglish:
    """Whatever the server's own Python has been asked for."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with speaking(ENGLISH):
            await self._app(scope, receive, send)


def class_language(school_class: SchoolClass) -> Language:
    """For what is printed, where there is no pupil's browser to ask."""
    return language_named([school_class.language]) or ENGLISH


def visitors_language(request: Request, school_class: SchoolClass | None = None) -> Language:
    """What they have picked on the page, or else the class's, the link's or the browser's."""
    picked, linked = (request.query_params.get(name, "") for name in ("picked", "language"))
    browsers = request.headers.get("accept-language", "").split(",")
    of_class = school_class.language if school_class else ""
    return language_named([picked, of_class, linked, *browsers]) or ENGLISH
