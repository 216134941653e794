"""The language of the site's kernel, whose catalogues are fetched when they are first wanted."""

import asyncio
import io
import zipfile
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from rd_widgets.common.text.languages import (
    ENGLISH,
    Asker,
    ask_for,
    bundled_languages,
    current_language,
    language_changes,
    language_named,
    unfetched,
    wanted_language,
)
from rd_widgets.hosting.joining.transport import (
    HttpRequest,
    Transport,
    blocking,
    finished,
    in_background,
)

_PAUSE = 3  # seconds between tries, while there is no network
_PACKAGES = Path(__file__).parents[3]


def follow_page(wishes: dict[str, list[str]], address: str, channel: str) -> None:
    """Take what `page/language.js` knows, and tell it of each change from then on."""
    page = import_module("js").BroadcastChannel.new(channel)
    tries: set[asyncio.Task[None]] = set()

    def fetch() -> None:
        finished(_fetch_wanted(blocking, address))
        if wanted_language() in unfetched and not tries:
            tries.add(task := asyncio.ensure_future(_keep_trying(address)))
            task.add_done_callback(tries.discard)

    unfetched.update(set(bundled_languages()) - {ENGLISH})
    for asker, tags in wishes.items():
        ask_for(Asker[asker.upper()], language_named(tags))
    fetch()
    language_changes.add(fetch)  # before any widget listens
    language_changes.add(lambda: page.postMessage(current_language().code))


async def _keep_trying(address: str) -> None:
    while wanted_language() in unfetched:
        await asyncio.sleep(_PAUSE)
        await _fetch_wanted(in_background, address)
    language_changes.notify()


async def _fetch_wanted(transport: Transport, address: str) -> None:
    if (language := wanted_language()) in unfetched:
        reply = await transport(HttpRequest("GET", address.replace("[code]", language.code), {}))
        with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(reply.body)) as archive:
            archive.extractall(_PACKAGES)
            unfetched.remove(language)
