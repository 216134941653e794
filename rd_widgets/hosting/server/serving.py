"""`serve`: from a folder to a server that is listening."""

import os
import signal
import socket
import sys
import webbrowser
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

import uvicorn
from starlette.datastructures import URL

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, quoted
from rd_widgets.execution.sandbox import machine
from rd_widgets.hosting.server.addresses import is_loopback, network_addresses, teachers_link
from rd_widgets.hosting.server.app import make_app
from rd_widgets.hosting.server.data.database import Database
from rd_widgets.hosting.server.marker_processes import marker_processes
from rd_widgets.hosting.server.school import School
from rd_widgets.hosting.server.tokens import new_token
from rd_widgets.hosting.site.cached import cached_site

TOKEN_VARIABLE = "RD_WIDGETS_TOKEN"

_EVERY_ADDRESS = ("0.0.0.0", "::", "")
_IDLE_CONNECTION = 30  # seconds; longer than a pupil's page waits between two calls
_LAST_CALLS = 3  # seconds for calls to end, after Ctrl+C
# A thread that holds SQLite's one write lock waits this long for Python's after each statement.
_THREAD_TURN = 0.0005  # seconds


def serve(
    folder: Path,
    tell: Callable[[Message], object],
    *,
    host: str,
    port: int,
    database_url: str | None = None,
    url: str = "",
    opens_browser: bool = False,
) -> None:
    """Until it is interrupted. Raises `RiverError`, before any long wait if it can."""
    url, given_token = _checked_url(url), os.environ.get(TOKEN_VARIABLE, "").strip()
    with _listener(host, port) as listener, closing(Database(folder, database_url)) as database:
        machine.prepare()
        network_host = next(iter(network_addresses()), "") if host in _EVERY_ADDRESS else ""
        school = School(database, given_token or new_token(), cached_site(tell), url, network_host)
        own_host = "127.0.0.1" if host in _EVERY_ADDRESS else f"[{host}]" if ":" in host else host
        root = url or f"http://{own_host}:{listener.getsockname()[1]}/"
        link = teachers_link(root, school.first_token)
        if database_url:
            tell(Message("server.data_in_postgresql"))
        else:
            tell(Message("server.data_in", folder=folder.resolve()))
        if given_token:  # it may last for years, so it stays out of logs
            tell(Message("server.open_with_token", link=f"{root}teacher", name=TOKEN_VARIABLE))
        else:
            tell(Message("server.open_link", link=link))
        if is_loopback(host) and not url:
            tell(Message("server.only_this_computer"))
        if opens_browser:
            webbrowser.open(link)
        with marker_processes(folder, database_url):
            _run(school, listener)


def _run(school: School, listener: socket.socket) -> None:
    settings = uvicorn.Config(
        app := make_app(school),
        log_level="warning",
        server_header=False,
        timeout_keep_alive=_IDLE_CONNECTION,
        timeout_graceful_shutdown=_LAST_CALLS,
        ws="none",
    )
    sys.setswitchinterval(_THREAD_TURN)
    server = uvicorn.Server(settings)
    app.state.lookout.must_stop = lambda: server.should_exit
    # A service manager's stop must close the database too, which leaves it as one whole file.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        server.run([listener])


def _listener(host: str, port: int) -> socket.socket:
    """Calls that come while the server is getting ready wait here."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number).lower() if number > 0 else str(error)
        words = Message("server.cannot_listen", host=quoted(host), port=port, cause=cause)
        raise RiverError(words) from None
    # asyncio sets this only on sockets that it has made. Without it, each reply waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _checked_url(url: str) -> str:
    with suppress(ValueError):
        if not url or (URL(url).scheme in ("http", "https") and URL(url).hostname):
            return url and f"{url.rstrip('/')}/"
    raise RiverError(Message("server.bad_url", url=quoted(url)))
