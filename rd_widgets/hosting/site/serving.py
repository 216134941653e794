"""Trying a site on this computer alone, with no more than any file host does."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message


class SiteFiles(SimpleHTTPRequestHandler):
    # Python asks Windows for these, which may call a script plain text.
    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }

    def log_message(self, format: str, *arguments: Any) -> None:
        """A visit asks for hundreds of files."""


class LoopbackServer(ThreadingHTTPServer):
    """Raises `RiverError` if the port cannot be had. Port 0 is any that is free."""

    request_queue_size = 64

    def __init__(self, folder: Path, port: int) -> None:
        try:
            super().__init__(("127.0.0.1", port), partial(SiteFiles, directory=str(folder)))
        except OSError as error:
            cause = (error.strerror or str(error)).lower()
            raise RiverError(Message("site.port_in_use", port=port, cause=cause)) from None
        self.url = f"http://127.0.0.1:{self.server_port}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A tab that closes while it loads is no fault."""
