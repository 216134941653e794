"""A progress code is found in whatever it was pasted into."""

import html
import json
import random
import textwrap
from email.message import EmailMessage

import pytest

from rd_widgets.common.errors import RiverError
from rd_widgets.learning.courses.bundled import default_course
from rd_widgets.learning.work.formats import read_progress, to_code, to_json
from rd_widgets.teaching.marking.pasted_codes import progress_in
from rd_widgets.teaching.marking.reading import read_hand_ins
from tests.teaching.marking.hand_ins import notebook, progress, workbook_of, write, zipped
from tests.teaching.marking.test_roster import workbook

COURSE = default_course()

WORK = read_progress(progress("élève 1", 1, total_width="total_width = 1 if a<b else c>d & e"))
CODE = to_code(WORK)
LINES = textwrap.wrap(CODE, 30)


def mail(encoding, attached=False):
    message = EmailMessage()
    message.set_content("Hello" if attached else f"Voilà: {CODE}\nBye", cte=encoding)
    if attached:
        message.add_attachment(to_json(WORK).encode(), "application", "json", filename="a.json")
    return message.as_bytes()


def in_word(lines):
    runs = "".join(f'<w:r><w:t xml:space="preserve">{line}</w:t></w:r>' for line in lines)
    return zipped({"word/document.xml": f"<w:p>{runs}</w:p><w:p><w:t>Bye</w:t></w:p>"})


FILES = {
    "entities.html": "<p>&gt;&nbsp;" + "<wbr/>&shy;".join(LINES).replace("-", "&#8209;") + "</p>",
    "brackets.txt": f"<{CODE}>",
    "split at the start.txt": f"Code: RD\nP1\n{CODE[4:]}",
    "hyphens.txt": "-\n".join(LINES),
    "twice.txt": f"{CODE}\n\n> {CODE.lower()}",
    "line breaks.md": "**" + "\\\n".join(LINES) + "**",
    "export.json": json.dumps({"body": "\n".join(LINES)}),
    "comment.py": "# " + "\n# ".join(LINES),
    "japanese.txt": f"これです:{CODE}。".encode("shift-jis"),
    "wordpad.rtf": r"{\rtf1\ansi\f0 " + "\\par\n".join(LINES) + "}",
    "word.docx": in_word(LINES),
    "one cell.csv": CODE,
    "printable.eml": mail("quoted-printable"),
    "base64.eml": mail("base64"),
    "attached.eml": mail("7bit", attached=True),
    "file in a message.txt": f"Here: {to_json(WORK)} Bye",
    "file in a text box.html": f"<p>{html.escape(to_json(WORK))}</p>",
}


@pytest.mark.parametrize("name", FILES)
def test_progress_is_found(tmp_path, name):
    [file] = read_hand_ins(write(tmp_path, {name: FILES[name]}), COURSE)
    assert (file.problem, file.progress) == ("", WORK)


def test_a_code_in_a_notebook_is_read_beside_its_answers(tmp_path):
    files = {"a.ipynb": notebook("total_width = 1", f"'{CODE}'")}
    book, code = read_hand_ins(write(tmp_path, files), COURSE)
    assert (list(book.answers), code.progress) == (["total_width"], WORK)


def test_a_workbook_gives_a_hand_in_for_each_row(tmp_path):
    strings = "".join(f"<si><t>{text}</t></si>" for text in ("Email", "Name", "Pupil One", CODE))
    rows = [{"A1": 0, "B1": 1}, {"B2": 2, "D2": 3}]
    sheet = "".join(
        "<row>" + "".join(f'<c r="{at}" t="s"><v>{n}</v></c>' for at, n in row.items()) + "</row>"
        for row in rows
    )
    book = workbook_of(sheet, strings=strings)
    [file] = read_hand_ins(write(tmp_path, {"a.xlsx": book}), COURSE)
    assert (file.title, file.sender.name, file.progress) == ("a.xlsx, row 2", "Pupil One", WORK)


def test_codes_of_any_length_are_found_with_any_wrapping_and_any_words_after_them():
    rng = random.Random(1)
    for _ in range(200):
        works = [read_progress(progress(str(rng.getrandbits(n)), n)) for n in (9, 99)]
        text = "".join(to_code(work) + rng.choice(["", " and ", "A", ". ", "\n"]) for work in works)
        assert (
            progress_in(rng.choice(["\n", "\n> "]).join(textwrap.wrap(text, rng.randint(9, 80))))
            == works
        )


def test_a_code_cut_anywhere_is_damaged():
    for end in range(5, len(CODE)):
        assert [each.id for each in progress_in(f"{CODE[:end]}.")] == ["code.damaged"]


def test_ordinary_words_are_no_code():
    assert progress_in("My third p1 - an rd-widgets progress report") == []


def test_each_sheet_of_a_workbook_has_its_own_headings(tmp_path):
    book = workbook(f"Name,Code\nOne,{CODE}", f"Code,Name\n{CODE},Two", "Notes\nDue on Friday")
    files = read_hand_ins(write(tmp_path, {"a.xlsx": book}), COURSE)
    assert [file.sender.name for file in files] == ["One", "Two"]


def test_a_quote_left_open_in_a_form_gives_nobody_anothers_code(tmp_path):
    other = to_code(read_progress(progress("élève 2", 2)))
    form = f'Name,Code\nOne,"{CODE}\nTwo,{other}\n'
    files = read_hand_ins(write(tmp_path, {"a.csv": form}), COURSE)
    assert [(f.sender, f.progress.name) for f in files] == [(None, "élève 1"), (None, "élève 2")]


def test_repeats_count_towards_the_limit_so_that_no_later_code_is_passed_over():
    with pytest.raises(RiverError, match="over 5000 progress codes"):
        progress_in(f"{CODE}. " * 5001)


def test_mail_is_not_read_from_a_zip_in_a_mail(tmp_path):
    message = EmailMessage()
    message.add_attachment(
        zipped({"b.eml": mail("base64")}), "application", "zip", filename="a.zip"
    )
    [file] = read_hand_ins(write(tmp_path, {"a.eml": message.as_bytes()}), COURSE)
    assert (file.title, file.problem.id) == ("a.eml/a.zip/b.eml", "hand_in.other_kind")
