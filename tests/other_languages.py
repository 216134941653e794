"""Translations for tests."""

from rd_widgets.common.text.catalogues import Language, catalogue_file, catalogue_path
from rd_widgets.common.text.languages import language_named, speaking
from rd_widgets.common.text.translating import translated
from rd_widgets.learning.courses.bundled import load_course
from rd_widgets.teaching.translations import course_entries


def words(code, text):
    """A text of the package's own in another language, which must have it."""
    with speaking(language_named([code])):
        found = translated(text)
    assert found != str(text)
    return found


def translate_course(folder, code="es"):
    """Each paragraph gets a ¿ in front."""
    texts = [(each.msgid, f"¿{each.msgid}") for each in course_entries(load_course(folder))]
    (path := catalogue_path(folder, code)).parent.mkdir(exist_ok=True)
    path.write_bytes(catalogue_file(Language(code, code), texts))
