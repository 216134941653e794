"""Reading gettext catalogues. The one for a folder's texts is its `languages/CODE.po`."""

import gettext
import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from rd_widgets.common.host import runs_in_browser

if TYPE_CHECKING:
    import polib

LANGUAGES_FOLDER = "languages"
MESSAGES_FOLDER = Path(__file__).parents[2] / "content"
LANGUAGE_CODE = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,8})?")
LARGEST_CATALOGUE = 2_000_000  # bytes
NAME_HEADER, DIRECTION_HEADER = "X-Language-Name", "X-Direction"


class Language(NamedTuple):
    code: str
    name: str  # in that language
    direction: str = "ltr"


class Catalogue(NamedTuple):
    """Only finished translations. Each is found by its context and by the English as it is now."""

    texts: Mapping[tuple[str | None, str], str]
    plurals: Mapping[str, tuple[str, ...]]  # by the English singular


def catalogue_path(folder: Path, code: str) -> Path:
    return folder / LANGUAGES_FOLDER / f"{code}.po"


def read_entries(path: Path) -> "polib.POFile":
    """Raises `OSError` or `ValueError`."""
    import polib

    if path.stat().st_size > LARGEST_CATALOGUE:
        raise ValueError(LARGEST_CATALOGUE)
    # polib would take a text with no line break for the name of a file.
    return polib.pofile(path.read_text(encoding="utf-8-sig") + "\n", encoding="utf-8")


def catalogue(folder: Path, code: str) -> Catalogue:
    """One that is missing or damaged is empty, so the English shows. `prove` reports the damage."""
    try:
        path = catalogue_path(folder, code)
        # In a browser, each look at a course's file is a slow request.
        return _read(path, 0 if runs_in_browser() else path.stat().st_mtime_ns)
    except OSError:
        return Catalogue({}, {})


@lru_cache(maxsize=32)
def _read(path: Path, _changed_at: int) -> Catalogue:
    try:
        done = read_entries(path).translated_entries()
    except (OSError, ValueError):
        done = []
    return Catalogue(
        {(each.msgctxt, each.msgid): each.msgstr for each in done if not each.msgid_plural},
        {
            each.msgid: tuple(form for _, form in sorted(each.msgstr_plural.items()))
            for each in done
            if each.msgid_plural
        },
    )


def catalogue_file(language: Language, texts: Iterable[tuple[str, str]]) -> bytes:
    """A course's, with these paragraphs and their translations."""
    import polib

    file = polib.POFile(wrapwidth=0)
    file.metadata = {
        "Content-Type": "text/plain; charset=UTF-8",
        NAME_HEADER: language.name,
        DIRECTION_HEADER: language.direction,
    }
    file += (polib.POEntry(msgid=english, msgstr=other) for english, other in texts)
    return str(file).encode()


def languages_in(folder: Path) -> list[Language]:
    """Those in which a folder has a catalogue."""
    paths = sorted(folder.glob(f"{LANGUAGES_FOLDER}/*.po"))
    return [_language(path) for path in paths if LANGUAGE_CODE.fullmatch(path.stem)]


@lru_cache(maxsize=16)
def plural_form(code: str) -> Callable[[int], int]:
    """Which form a count takes. The formula is the package's own, and never a course's."""
    header = _header(catalogue_path(MESSAGES_FOLDER, code)).get("Plural-Forms", "")
    return gettext.c2py(header.partition("plural=")[2].rstrip("; ") or "n != 1")


def _language(path: Path) -> Language:
    """As the package has it, if it does. So a site need not fetch a course's file to list it."""
    header = _header(catalogue_path(MESSAGES_FOLDER, path.stem)) or _header(path)
    direction = "rtl" if header.get(DIRECTION_HEADER) == "rtl" else "ltr"
    return Language(path.stem, header.get(NAME_HEADER, "")[:40] or path.stem, direction)


def _header(path: Path) -> dict[str, str]:
    """Without reading the rest, which takes a hundred times as long."""
    import polib

    try:
        with path.open(encoding="utf-8-sig") as file:
            first_entry = file.read(10_000).partition("\n\n")[0]
        return dict(polib.pofile(first_entry + "\n", encoding="utf-8").metadata)
    except (OSError, ValueError):
        return {}
