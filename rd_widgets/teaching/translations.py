"""Making and checking the catalogues that translators fill in."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path
from string import Formatter
from typing import NamedTuple

import polib

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import bundled_folder, read_text, write_text
from rd_widgets.common.text import Message, quoted, say
from rd_widgets.common.text.catalogues import (
    DIRECTION_HEADER,
    LANGUAGE_CODE,
    MESSAGES_FOLDER,
    NAME_HEADER,
    catalogue,
    catalogue_path,
    languages_in,
    read_entries,
)
from rd_widgets.common.text.languages import language_named
from rd_widgets.common.text.messages import CATALOGUE, english_template, keys_of_topic, template
from rd_widgets.common.text.translating import COUNT, fields_of, paragraphs
from rd_widgets.learning.course_files.folder import GLOSSARY_FILE
from rd_widgets.learning.courses.bundled import (
    FIRST_COURSE,
    VILLAGE_COURSE,
    CourseSource,
    folder_of,
    load_course,
)
from rd_widgets.learning.courses.model import Course
from rd_widgets.puzzles.catalogue import chapters, load_puzzle
from rd_widgets.puzzles.solver.themes import THEMES

# What only teachers and authors read is not translated, so marks and spreadsheets are the same
# everywhere. A generated puzzle's words are translated with the other puzzles'.
TEACHERS_TOPICS = (
    *("authoring", "cli", "course_file", "export", "hand_in", "handout", "help"),
    *("maker", "maker_box", "marking", "marks_page", "notebook", "projector", "proof", "roster"),
    *("pupils_notebook", "river_picture", "sheet", "site", "table", "teacher", "teacher_contests"),
    *("teacher_games", "theme", "translation", "worksheet"),
)
_UNLIKE_THEIR_TOPIC = ("projector.card_", "console.denying_words", "console.joining_words")

_CODE = re.compile(r"`[^`]+`|\]\([^)]*\)")  # and the addresses of links and pictures
_CALL = re.compile(r"[A-Za-z_][\w.]*\(\)")


class CatalogueCount(NamedTuple):
    """How far a catalogue has got."""

    path: Path
    done: int
    out_of_date: int
    missing: int


Wanted = dict[Path, Iterator[polib.POEntry]]  # by the folder that has the catalogue


def of_product() -> Wanted:
    """The messages, the puzzles, and the courses that are taken in the mission widget."""
    wanted = {MESSAGES_FOLDER: message_entries(), bundled_folder("puzzles"): puzzle_entries()}
    for name in (FIRST_COURSE, VILLAGE_COURSE):
        wanted |= of_course(name)
    return wanted


def of_course(source: CourseSource) -> Wanted:
    return {folder_of(course := load_course(source)): course_entries(course)}


def message_entries() -> Iterator[polib.POEntry]:
    """Each message that a pupil can meet, and then the nouns that those count."""
    nouns = set()
    for topic in sorted(path.stem for path in CATALOGUE.glob("*.toml")):
        for id in (f"{topic}.{key}" for key in keys_of_topic(topic)):
            if (topic in TEACHERS_TOPICS) != id.startswith(_UNLIKE_THEIR_TOPIC):
                continue
            nouns |= {style for _, style in fields_of(template(id)) if "/" in style}
            yield polib.POEntry(msgctxt=id, msgid=english_template(id))
    for one, several in sorted(style.split("/") for style in nouns):
        forms = {0: "", 1: ""}
        yield polib.POEntry(
            msgid=f"{COUNT} {one}", msgid_plural=f"{COUNT} {several}", msgstr_plural=forms
        )


def course_entries(course: Course) -> Iterator[polib.POEntry]:
    """A borrowed exercise is translated where it comes from."""
    assert course.folder
    texts = [(course.id, text) for text in (course.title, course.intro)]
    for lesson in course.lessons:
        texts += [(f"lessons/{lesson.number}", text) for text in (lesson.title, lesson.intro)]
        for exercise in lesson.exercises:
            for each in (exercise, *exercise.variants):
                texts += [(exercise.name, text) for text in each.words()]
    own = [each for each in texts if getattr(each[1], "folder", None) == course.folder]
    if (glossary := course.folder / GLOSSARY_FILE).is_file():
        own.append((GLOSSARY_FILE, read_text(glossary)))
    return _entries(own)


def puzzle_entries() -> Iterator[polib.POEntry]:
    """The words of the bundled puzzles, and of the generated ones."""
    texts: list[tuple[str, str]] = []
    for chapter in chapters():
        texts += [(chapter.paths[0].parent.name, text) for text in chapter[:2]]
        for puzzle in map(load_puzzle, chapter.paths):
            texts += [(puzzle.name, text) for text in (puzzle.title, puzzle.brief, *puzzle.hints)]
    for name in THEMES:
        texts += [(name, say(f"theme.{name}_{part}")) for part in ("title", "brief", "hint")]
    return _entries(texts)


def _entries(texts: Iterable[tuple[str, str]]) -> Iterator[polib.POEntry]:
    places: dict[str, str] = {}
    for place, text in texts:
        for paragraph in paragraphs(text):
            places.setdefault(paragraph, place)
    return (polib.POEntry(msgid=text, comment=place) for text, place in places.items())


def update(folder: Path, code: str, wanted: Iterable[polib.POEntry]) -> CatalogueCount:
    """Make a folder's catalogue, or bring it up to date. No translation is thrown away.

    One whose English has changed is marked fuzzy, with the English that it was made from.
    """
    if not LANGUAGE_CODE.fullmatch(code):
        raise RiverError(Message("translation.bad_code", code=quoted(code)))
    path = catalogue_path(folder, code)
    old = opened(path) if path.exists() else _blank(code)
    new = polib.POFile(wrapwidth=0)
    new.header, new.metadata = old.header, old.metadata
    left = {(each.msgctxt, each.msgid): each for each in old}
    for entry in (entries := list(wanted)):
        if kept := left.pop((entry.msgctxt, entry.msgid), None):
            _take_over(entry, kept)
    for entry in entries:
        if not (entry.msgstr or entry.msgid_plural) and (before := _nearest(entry, left.values())):
            _take_over(entry, left.pop((before.msgctxt, before.msgid)))
            entry.previous_msgid, entry.flags = before.previous_msgid or before.msgid, ["fuzzy"]
        new.append(entry)
    for entry in left.values():
        if entry.msgstr:
            entry.obsolete = True
            new.append(entry)
    write_text(path, str(new), overwrite=True)
    counts = new.translated_entries(), new.fuzzy_entries(), new.untranslated_entries()
    return CatalogueCount(path, *map(len, counts))


def _take_over(entry: polib.POEntry, old: polib.POEntry) -> None:
    entry.msgstr, entry.msgstr_plural, entry.flags = old.msgstr, old.msgstr_plural, old.flags
    entry.tcomment, entry.previous_msgid = old.tcomment, old.previous_msgid


def _nearest(entry: polib.POEntry, left: Iterable[polib.POEntry]) -> polib.POEntry | None:
    """The earlier wording of a message, or of a paragraph in the same place."""
    place = entry.msgctxt, entry.comment
    near = {each.msgid: each for each in left if (each.msgctxt, each.comment) == place}
    found = get_close_matches(entry.msgid, near, 1, cutoff=0 if entry.msgctxt else 0.5)
    return near[found[0]] if found and near[found[0]].msgstr else None


def _blank(code: str) -> polib.POFile:
    blank, known = polib.POFile(), language_named([code])
    blank.metadata = {
        "Language": code,  # not ours
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": "nplurals=2; plural=(n != 1);",
        NAME_HEADER: known.name if known else code,
        DIRECTION_HEADER: known.direction if known else "ltr",
    }
    if known and (own := catalogue_path(MESSAGES_FOLDER, known.code)).is_file():
        blank.metadata["Plural-Forms"] = opened(own).metadata["Plural-Forms"]
    return blank


def opened(path: Path) -> polib.POFile:
    """Raises `RiverError`."""
    try:
        return read_entries(path)
    except (OSError, ValueError) as problem:
        line = re.search(r"\(line (\d+)\)", str(problem))
        id = "translation.bad_line" if line else "translation.unreadable"
        raise RiverError(Message(id, path=path, line=line and line[1])) from None


def gaps_in(course: Course) -> Iterator[Message]:
    """Each language of a course that lacks some of its present English."""
    folder, wanted = folder_of(course), {each.msgid for each in course_entries(course)}
    for code, name, _ in languages_in(folder):
        if left := wanted - {english for _, english in catalogue(folder, code).texts}:
            yield Message(
                "translation.not_whole", language=name, count=len(left), code=code, folder=folder
            )


def faults_in(folder: Path) -> list[Message]:
    """Those of each of a folder's catalogues. Raises `RiverError` if one cannot be read."""
    paths = (catalogue_path(folder, language.code) for language in languages_in(folder))
    return [fault for path in paths for fault in faults(path)]


def faults(path: Path) -> Iterator[Message]:
    """Each translation that has lost or changed an argument, some code or an address."""
    for entry in opened(path).translated_entries():
        if not entry.msgid_plural:
            english, other = (_fixed_parts(entry, text) for text in (entry.msgid, entry.msgstr))
            if differing := [*(english - other), *(other - english)]:
                yield Message(
                    "translation.changed_code", path=path, text=quoted(entry.msgid), parts=differing
                )


def _fixed_parts(entry: polib.POEntry, text: str) -> Counter[str]:
    """Each counts once, since another language may say a thing fewer times."""
    parts = {" ".join(part.split()) for part in _CODE.findall(text)}
    parts |= set(_CALL.findall(text))
    if entry.msgctxt:
        try:
            fields = fields_of(tuple(Formatter().parse(text)))
        except ValueError:
            fields = {("", "")}
        parts |= {f"{{{name}:{style}}}" if style else f"{{{name}}}" for name, style in fields}
    return Counter(parts)
