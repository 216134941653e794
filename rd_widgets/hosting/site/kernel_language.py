"""The language of the site's kernel, whose catalogues are fetched when they are first wanted."""

import io
import zipfile
from contextlib import suppress
from functools import cache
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
)
from rd_widgets.hosting.joining.transport import HttpRequest, blocking, finished

_PACKAGES = Path(__file__).parents[3]


def follow_page(wishes: dict[str, list[str]], address: str, channel: str) -> None:
    """Take what `page/language.js` knows, and tell it of each change from then on."""
    page = import_module("js").BroadcastChannel.new(channel)

    def fetch() -> None:
        if (language := current_language()) != ENGLISH and language in bundled_languages():
            _unpack(address.replace("[code]", language.code))

    for asker, tags in wishes.items():
        ask_for(Asker[asker.upper()], language_named(tags))
    fetch()
    language_changes.add(fetch)  # before any widget listens
    language_changes.add(lambda: page.postMessage(current_language().code))


@cache
def _unpack(address: str) -> None:
    """With no network, the English shows."""
    body = finished(blocking(HttpRequest("GET", address, {}))).body
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(body)) as archive:
        archive.extractall(_PACKAGES)
