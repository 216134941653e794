"""A class's language, which is for its pupils alone."""

import io
import re
import zipfile

import pytest

import rd_widgets as rd
from rd_widgets.common.text import say
from rd_widgets.common.text.catalogues import catalogue
from rd_widgets.common.text.languages import Asker, ask_for, language_named
from rd_widgets.hosting.server.course_zips import unpack
from rd_widgets.teaching.translations import course_entries
from tests.other_languages import words

pytestmark = pytest.mark.parametrize("database_url", [None], ids=["sqlite"])


def language_of(page):
    return re.search(r'<html lang="(\w+)"', page if isinstance(page, str) else page.decode())[1]


def test_the_sign_in_page_follows_the_pupil_the_class_the_link_and_the_browser(client, teacher):
    def door(query=""):
        headers = {"accept-language": "fr,ar-EG;q=0.9"}
        return client.get(f"/class/{group.id}{query}", headers=headers).text

    group = teacher.make_class("Ada")
    assert [language_of(door(each)) for each in ("", "?language=en")] == ["ar", "en"]
    assert 'dir="rtl"' in door()
    teacher.call("PATCH", group.path, {"language": "es"})
    assert [language_of(door(each)) for each in ("?language=en", "?picked=en")] == ["es", "en"]
    assert 'href="?lesson=2&amp;picked=ar"' in door("?lesson=2&picked=en")
    refusal = client.post(f"{group.path}/sign-in?picked=es", json={"secret": "a b c d"})
    assert refusal.json()["message"] == words("es", say("server.wrong_secret"))


def test_a_change_keeps_what_it_leaves_out_and_a_bad_one_keeps_all(teacher, group, ada):
    for body in ({"language": "ar"}, {"title": "9C"}, {}):
        teacher.call("PATCH", group.path, body)
    status, message = teacher.refusal("PATCH", group.path, {"title": "X", "language": "Spanish"})
    assert (status, "ar, en or es" in message) == (422, True)
    who = ada.news()["who"]
    assert (who["title"], who["language"]) == ("9C", "ar")


def test_slips_are_in_it_and_the_teachers_pages_and_marks_never_are(teacher, group, ada, request):
    def teachers():
        pages = (f"/teacher/classes/{group.id}/marks", f"/teacher/pupils/{ada.id}")
        return group.csv(), *(teacher.call("GET", each) for each in pages)

    reason = ada.verdict("first_steps", "mvoe()")["run_verdict"]
    before = teachers()
    teacher.call("PATCH", group.path, {"language": "es"})
    ask_for(Asker.VARIABLE, language_named(["ar"]))
    request.addfinalizer(lambda: ask_for(Asker.VARIABLE, None))
    assert teachers() == before
    assert ada.verdict("first_steps", "mvoe() ")["run_verdict"] == reason

    archive = zipfile.ZipFile(io.BytesIO(teacher.call("GET", f"{group.path}/slips.zip")))
    printed = teacher.call("GET", f"{group.path}/slips.html")
    for slip in (archive.read("slips/Ada.html"), printed, ada.call("GET", f"/pupil/{ada.id}/slip")):
        shown = re.search('class="reason">(.*)<', slip.decode())[1]
        assert (language_of(slip), "mvoe" in shown, "Did you" in shown) == ("es", True, False)
    assert "Did you" in reason


def test_a_course_comes_with_the_translations_of_what_is_set_and_no_others(ada, tmp_path):
    folder = unpack(ada.call("GET", f"{ada.path}/courses/first-python"), tmp_path / "sent")
    sent = rd.load_course(folder)
    shown = {entry.msgid for entry in course_entries(sent.only(sent.exercises))}
    assert {text for _, text in catalogue(folder, "ar").texts} == shown
