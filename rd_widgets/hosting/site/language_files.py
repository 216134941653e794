"""A site's files for each language, which lie apart so that a visit fetches only its own."""

import json
import re
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from rd_widgets.common.text import say
from rd_widgets.common.text.catalogues import LANGUAGE_CODE, LANGUAGES_FOLDER
from rd_widgets.common.text.languages import ENGLISH, bundled_languages, speaking
from rd_widgets.common.text.messages import keys_of_topic
from rd_widgets.common.text.translating import translated_data
from rd_widgets.learning.work.page_words import page_words

_CATALOGUE = re.compile(rf".*/{LANGUAGES_FOLDER}/({LANGUAGE_CODE.pattern})\.po")


def site_words(courses: Iterable[Mapping[str, Any]]) -> dict[str, dict[str, str]]:
    """All that the site's own pages say."""
    own = {key: say(f"site_page.{key}") for key in keys_of_topic("site_page")}
    titles = {f"course {each['name']}": each["title"] for each in courses}
    return {"words": own | titles | {"daily": say("daily.tab")}, "workWords": page_words()}


def write_words(site: Path, words: Mapping[str, object]) -> None:
    """`languages/CODE.json`, for `page/language.js`."""
    for language in set(bundled_languages()) - {ENGLISH}:
        with speaking(language):
            text = json.dumps(translated_data(words), ensure_ascii=False)
        (site / LANGUAGES_FOLDER / f"{language.code}.json").write_text(text, encoding="utf-8")


def set_catalogues_apart(files: Mapping[str, bytes], folder: Path) -> dict[str, bytes]:
    """Write a `CODE.zip` of each language's catalogues, for `kernel_language.py`.

    Returns the files with only each catalogue's header, by which Python knows what there is.
    """
    folder.mkdir()
    left = dict(files)
    for name, content in sorted(files.items()):
        if found := _CATALOGUE.fullmatch(name):
            with zipfile.ZipFile(folder / f"{found[1]}.zip", "a") as archive:
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
            left[name] = re.split(rb"\r?\n\r?\n", content, maxsplit=1)[0] + b"\n"
    return left
