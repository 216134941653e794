"""A proxy may pass on the path under which it gives the server out, or leave it off."""

from urllib.parse import unquote, urlsplit

from starlette.types import ASGIApp, Receive, Scope, Send


class WithoutSubPath:
    """Takes it off, so that the routes see the same either way."""

    def __init__(self, app: ASGIApp, url: str) -> None:
        self._app, self._prefix = app, unquote(urlsplit(url).path).rstrip("/")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._prefix and scope.get("path", "").startswith(f"{self._prefix}/"):
            rest = scope["raw_path"].split(b"/", self._prefix.count("/") + 1)[-1]
            scope = {**scope, "path": scope["path"][len(self._prefix) :], "raw_path": b"/" + rest}
        await self._app(scope, receive, send)
