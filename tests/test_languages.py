"""Translations are complete and keep their code, and change nothing but what is shown."""

import os
import re
import subprocess
import sys
from pathlib import Path

import ipywidgets
import polib
import pytest
from markupsafe import Markup

import rd_widgets as rd
from rd_widgets.cli import main
from rd_widgets.common.markup import html, tag
from rd_widgets.common.text import Message, languages, say
from rd_widgets.common.text.catalogues import MESSAGES_FOLDER, catalogue_path
from rd_widgets.common.text.languages import Asker, ask_for, language_named, speaking
from rd_widgets.common.text.translating import (
    Authored,
    paragraphs,
    translated,
    translated_markdown,
    typed_prose,
)
from rd_widgets.learning.course_files.briefs import code_blocks, markdown_html
from rd_widgets.learning.work.places import current_store
from rd_widgets.teaching import translations
from tests.other_languages import translate_course
from tests.widgets.driving import parts

CODES = ["es", "ar"]
SPANISH, ARABIC = (language_named([code]) for code in CODES)
WANTED = {folder: list(entries) for folder, entries in translations.of_product().items()}
each_catalogue = pytest.mark.parametrize(
    ("folder", "code"), [(f, code) for f in WANTED for code in CODES], ids=lambda it: str(it)[-14:]
)


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    for asker in Asker:
        ask_for(asker, None)


def sent(panel):
    """All the words that the browser has of a widget, less the English that it hides."""
    states = (part.get_state() for part in parts(panel) if isinstance(part, ipywidgets.Widget))
    keys = ("description", "tooltip", "placeholder", "_options_labels", "value", "label", "frame")
    keys += ("header", "page", "task", "tools", "hint", "actions", "verdict", "rivers", "steer")
    return [str(state[key]) for state in states for key in keys if state.get(key)]


@each_catalogue
def test_every_text_has_a_translation_of_its_present_english(folder, code):
    done = polib.pofile(catalogue_path(folder, code)).translated_entries()
    wanted = {(each.msgctxt, each.msgid) for each in WANTED[folder]}
    assert wanted - {(each.msgctxt, each.msgid) for each in done} == set()


@each_catalogue
def test_every_argument_and_piece_of_code_is_kept(folder, code):
    assert [str(fault) for fault in translations.faults(catalogue_path(folder, code))] == []


@pytest.mark.parametrize(("code", "count"), [("es", 2), ("ar", 6)])
def test_each_counted_noun_has_all_its_forms(code, count):
    entries = polib.pofile(catalogue_path(MESSAGES_FOLDER, code)).translated_entries()
    assert {len(each.msgstr_plural) for each in entries if each.msgid_plural} == {count}


def test_arabic_counts_in_its_own_way():
    with speaking(ARABIC):
        said = [translated(Message("daily.streak", days=days)) for days in (1, 2, 3, 11, 103)]
    words = [re.sub(r"\d+", "N", each) for each in said]
    assert len(set(words[:4])) == 4
    assert words[4] == words[2]


def test_a_string_is_english_whatever_is_shown():
    with speaking(SPANISH):
        said, puzzle = say("playback.verb_run"), rd.load_puzzle("first-steps")
        assert (said, puzzle.title) == ("▶ Run", "First steps")
        assert 'title = "First steps"' in puzzle.to_toml()
        assert html(said) == "▶ Ejecutar"
        assert html("▶ Run") == "▶ Run"  # a pupil's own text


def test_an_argument_stays_text_and_markup_stays_markup():
    with speaking(SPANISH):
        assert "&lt;b&gt;" in html(Message("common.did_you_mean", word="<b>"))
        assert "<b>x</b>" in html(Message("common.did_you_mean", word=tag("b", "x")))


@pytest.mark.parametrize(
    "code",
    [
        *("move()", "[move(), jump()]", "A-west", 'print("a b")', "rd.play()", "x[0]"),
        *("def f():", ">=", "(", "2 < x", '"2" + "3"', "rules=", "Zoë", "[1, 2]"),
    ],
)
def test_code_in_an_arabic_sentence_runs_left_to_right(code):
    with speaking(ARABIC):
        assert f"\u2068{code}\u2069" in translated(Message("common.use_one_of", words=[code]))


def test_an_arabic_list_is_read_from_the_right():
    with speaking(ARABIC):
        shown = translated(Message("common.use_one_of", words=["a", "b", "c"]))
    assert "\u2068a\u2069\u060c \u2068b\u2069" in shown


def test_code_in_what_a_pupil_typed_in_arabic_is_set_apart_on_an_english_page():
    assert typed_prose("قبل plank() دائمًا") == "قبل \u2068plank()\u2069 دائمًا"
    assert typed_prose("plank() comes first") == "plank() comes first"


def test_a_tag_finds_the_nearest_language():
    assert language_named(["xx", "es-MX", "ar"]) == SPANISH
    assert language_named(["ar_EG.UTF-8"]) == ARABIC
    assert language_named(["../es", "", "fr"]) is None


def test_the_pupil_outranks_the_class_the_link_and_the_browser():
    ask_for(Asker.BROWSER, ARABIC)
    ask_for(Asker.CLASS, SPANISH)
    ask_for(Asker.LINK, ARABIC)
    assert languages.current_language() == SPANISH
    ask_for(Asker.PUPIL, languages.ENGLISH)
    assert languages.current_language() == languages.ENGLISH


def test_the_variable_sets_the_language_of_a_script(tmp_path):
    script = 'import rd_widgets as rd; rd.check("first_steps", "move()", course="first-python")'
    environment = os.environ | {"RD_WIDGETS_LANGUAGE": "es", "PYTHONUTF8": "1"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, cwd=tmp_path)
    assert printed.decode().startswith("Todavía no")


OPENERS = {
    "puzzle": lambda: rd.play("hands-off", "dragon; plank 4 A-west"),
    "picker": lambda: rd.play(resume=False),
    "game": lambda: rd.game(seed=1),
    "game under way": lambda: rd.game(seed=1, first="pink"),
    "map": lambda: rd.play("first-python"),
    "mission": lambda: rd.exercise("first_steps", course="first-python"),
    "prediction": lambda: rd.exercise("where_do_you_stop", course="first-python"),
    "lesson": lambda: rd.play("village-python", lesson=1),
    "my work": rd.my_work,
}


@pytest.mark.parametrize("kind", OPENERS)
def test_a_widget_whose_language_changes_is_as_if_it_had_opened_in_it(kind):
    panel = OPENERS[kind]()
    english = sent(panel)
    ask_for(Asker.PUPIL, SPANISH)
    assert sent(panel) == sent(OPENERS[kind]()) != english
    ask_for(Asker.PUPIL, None)
    assert sent(panel) == english


def test_stored_work_is_the_same_in_every_language():
    def stored(language, text):
        ask_for(Asker.PUPIL, language)
        rd.check("first_steps", text, course="first-python")
        return rd.attempts("first_steps", course="first-python")[-1].verdict

    assert stored(ARABIC, "mvoe()") == stored(None, "mvoe() ")
    ask_for(Asker.PUPIL, ARABIC)
    widget = rd.play("first-steps", "move2 A-west")
    for _ in range(4):
        widget.hint()
    widget.run()
    saved = Path(os.environ["RD_WIDGETS_PROGRESS"]).read_text(encoding="utf-8")
    assert "move2 A-west" in saved
    assert not re.search("[\u0600-\u06ff]", repr(current_store().progress))
    assert not re.search(r"[\u0600-\u06ff]|\\u06", saved)


@pytest.mark.parametrize("language", [SPANISH, ARABIC], ids=CODES)
def test_a_program_that_prints_passes_and_its_brief_asks_for_the_same_words(language):
    ask_for(Asker.PUPIL, language)
    exercises = rd.load_course("village-python").exercises.values()
    programs = [each for each in exercises if each.kind == "program"]
    assert len(programs) > 50
    for exercise in programs:
        brief = translated_markdown(exercise.brief)
        assert brief != exercise.brief
        assert code_blocks(brief) == code_blocks(exercise.brief)
    assert [each.name for each in programs[::8] if not each.mark(each.answer)] == []


def test_the_english_lies_hidden_beside_a_translated_text():
    brief = rd.load_course("first-python").exercise("first_steps").brief
    assert "rd-english" not in markdown_html(brief)
    with speaking(SPANISH):
        both = markdown_html(brief)
    assert Markup(" hidden>") + markdown_html(brief) in both


def test_blocks_of_code_are_no_paragraphs():
    assert paragraphs("One\nline.\n\n```python\na\n\nb\n```\nTwo.\n\n---") == ["One\nline.", "Two."]


@pytest.fixture
def course(tmp_path):
    folder = tmp_path / "week-4"
    (folder / "exercises").mkdir(parents=True)
    (folder / "course.toml").write_text('format = 1\nid = "week-4"\ntitle = "Week four"\n')
    (folder / "exercises" / "walk.toml").write_text(
        'format = 1\nkind = "mission"\ntitle = "Walk"\nbrief = "Walk across with `move()`."\n'
        'rivers = ["H=o=G"]\nanswer = "move()\\nmove()\\nmove()"\n'
    )
    (folder / "exercises" / "guess.toml").write_text(
        'format = 1\nkind = "prediction"\ntitle = "Guess"\n'
        'question = "What is printed?"\ncode = "print(1 + 1)"\n'
        'options = ["2", "11"]\nwhy = "One and one make two."\n'
    )
    return folder


def command(*words):
    with pytest.raises(SystemExit) as ended:
        main([*map(str, words)])
    return ended.value.code


def translate(course, texts):
    assert command("translate", "fr", course) == 0
    catalogue = polib.pofile(catalogue_path(course, "fr"))
    for english, french in texts.items():
        catalogue.find(english).msgstr = french
    catalogue.save()


def in_french(text):
    with speaking(languages.Language("fr", "Français")):
        return translated(text)


def test_a_teachers_course_is_translated_by_a_file_and_a_change_shows(course, capsys):
    translate(course, {"Walk across with `move()`.": "Traverse avec `move()`."})
    assert in_french(rd.load_course(course).exercise("walk").brief) == "Traverse avec `move()`."
    file = course / "exercises" / "walk.toml"
    file.write_text(file.read_text().replace("Walk across", "Walk back"))
    assert in_french(rd.load_course(course).exercise("walk").brief) == "Walk back with `move()`."
    assert command("translate", "fr", course) == 0
    assert "0 translated, 1 out of date" in capsys.readouterr().out
    [entry] = polib.pofile(catalogue_path(course, "fr")).fuzzy_entries()
    assert (entry.previous_msgid[:11], entry.msgstr[:8]) == ("Walk across", "Traverse")


def test_a_translation_that_changes_code_is_a_fault(course, capsys):
    translate(course, {"Walk across with `move()`.": "Traverse avec `avance()`."})
    assert command("translate", "fr", course) == command("prove", course) == 1
    assert "avance()" in capsys.readouterr().out


def test_a_pupils_copy_has_the_translations_but_not_of_an_answers_reason(course, tmp_path):
    translate(course, {"What is printed?": "Qu'affiche-t-il ?", "One and one make two.": "Deux."})
    copy = rd.handout(course, tmp_path / "copy").path
    assert in_french(rd.load_course(copy).exercise("guess").question) == "Qu'affiche-t-il ?"
    assert not re.search("Deux|make two", catalogue_path(copy, "fr").read_text(encoding="utf-8"))


def test_handout_counts_the_paragraphs_that_will_be_in_english(course, tmp_path):
    translate_course(course)
    before = rd.handout(course, tmp_path / "copy").warnings
    file = course / "exercises" / "walk.toml"
    file.write_text(file.read_text().replace("Walk across", "Walk back"))
    [warning] = set(rd.handout(course, tmp_path / "copy").warnings) - set(before)
    assert "Español will see 1 paragraph in English" in warning


@pytest.mark.parametrize("content", [b"nonsense\nmsgid", b'msgid "\xff"', b"#" * 2_000_001])
def test_a_damaged_catalogue_leaves_the_english_and_is_not_overwritten(course, content, capsys):
    (path := catalogue_path(course, "fr")).parent.mkdir()
    path.write_bytes(content)
    assert in_french(Authored("Week four", course)) == "Week four"
    assert command("translate", "fr", course) == 2
    assert "fr.po" in capsys.readouterr().err
    assert path.read_bytes() == content
