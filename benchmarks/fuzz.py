"""Mangled and oversized input to each reader: only the product's own errors may come out.

python -m benchmarks.fuzz [SECONDS_PER_READER [READER ...]]
"""

import email.message
import io
import json
import random
import re
import shutil
import sys
import tempfile
import time
import traceback
import warnings
import zipfile
from collections.abc import Callable, Sequence
from contextlib import chdir
from functools import cache, partial
from itertools import chain
from pathlib import Path
from urllib.parse import urlsplit

from fastapi.testclient import TestClient

from rd_widgets import RiverError, handout, load_course, load_puzzle
from rd_widgets.common.files import MAX_BYTES, read_text, write_text
from rd_widgets.common.markup import html
from rd_widgets.common.notebook_files import code_cells
from rd_widgets.common.text import Message, catalogues
from rd_widgets.common.text.languages import language_named, speaking
from rd_widgets.common.text.packing import packed_wording, with_wording
from rd_widgets.execution.code_errors import LONGEST_PROGRAM
from rd_widgets.hosting.joining.api import JoiningLink
from rd_widgets.hosting.joining.table_calls import TablePass
from rd_widgets.hosting.server import limits
from rd_widgets.hosting.server.app import make_app
from rd_widgets.hosting.server.course_zips import packed, unpacked
from rd_widgets.hosting.server.data.database import Database
from rd_widgets.hosting.server.school import School
from rd_widgets.learning.course_files.briefs import markdown_html, without_raw_html
from rd_widgets.learning.course_files.folder import FolderFiles
from rd_widgets.learning.courses.bundled import BUNDLED, default_course
from rd_widgets.learning.courses.course_file import read_course
from rd_widgets.learning.missions.pictures import RiverSetup, build_river, read_picture
from rd_widgets.learning.work.formats import PROGRESS_CODE, read_progress, to_json
from rd_widgets.puzzles.days import level_of, read_day
from rd_widgets.puzzles.reading import from_toml
from rd_widgets.puzzles.sharing import SHARE_CODE
from rd_widgets.teaching.guides import guide_of, lesson_notes
from rd_widgets.teaching.marking.notebooks import answers_in
from rd_widgets.teaching.marking.pupils import find_pupils
from rd_widgets.teaching.marking.reading import read_hand_ins
from rd_widgets.teaching.marking.records import RECORD_CODE
from rd_widgets.teaching.marking.roster import read_rosters
from rd_widgets.teaching.translations import opened
from tests.hosting.server.people import Caller, Pupil, Teacher
from tests.learning.courses.test_folders import PAST_A_LIMIT
from tests.samples import SAMPLES, sample
from tests.small_course import WALK
from tests.teaching.marking.hand_ins import workbook_of, write, zipped
from tests.teaching.marking.homework import GROUPS, grade, work, write_homework
from tests.teaching.marking.test_exports import CANVAS, GERMAN, moodle

COURSE = default_course()

TESTS = Path(__file__).resolve().parents[1] / "tests"
CASES = list(map(json.loads, (TESTS / "cases/rules.jsonl").read_text("utf-8").splitlines()))
PUZZLE = sample("puzzle-1.toml")
PROGRESS = [sample(f"progress-{name}.json") for name in ("1", "2", "2-with-hints", "3")]
CODE = sample("progress-code-2.txt").strip()
ROSTER = 'Name,Group,ID\nPupil One,main,4101\n"Two, Pupil",support,4102\nPupil Three,,\n'
FORM = f"Timestamp,Email,Name,Code\n2026-01-05,a@x.test,Pupil One,{CODE}\n2026-01-05,,Two,{CODE}\n"
PICTURES = ["H=o-G", "H==60==o#.-r-o=*=G", "H=o-m-o-50-G", "H=o-o\n  | :\n  o=G"]
LESSONS = [p.read_text("utf-8") for p in sorted(TESTS.parent.glob("notebooks/teacher/[0-9]*"))]
FIRST_PYTHON = load_course("first-python")
MISSIONS = [each for each in FIRST_PYTHON.exercises.values() if each.kind == "mission"]
SPANISH = read_text(catalogues.MESSAGES_FOLDER / "languages/es.po", limit=2_000_000).split("\n\n")
PLURALS = [each for each in SPANISH if "msgid_plural" in each]
CONSOLE_EXERCISES = [
    text
    for path in sorted(catalogues.MESSAGES_FOLDER.glob("courses/*/exercises/*.toml"))
    if re.search('^kind = "(program|break|project)"', text := read_text(path), re.M)
]
GLOSSARY = read_text(FIRST_PYTHON.folder / "glossary.md")
SCRAPS = [
    *" \t\n\r\0\x1b\\\"'`#;:,.-–=_[](){}<&%é²٣ßİ島\u0301\u200b\u2028\ufeff\ud800😀",
    *("0", "-1", "7", "2.0", "1e999", "nan", "inf", "true", "null", "9" * 5000, "0x" + "f" * 4000),
    *("[]", "{}", "[[]]", "[1, 2]", '""', '"""', "1979-05-27", "{a = 1}", "\\ud800", "\\u0000"),
    *("=1+1", "1,00", "not set", "sep=;", "&#x0;", "<![CDATA[", "=?utf-8?b?", "../", "RDP1-"),
    *("wait", "dragon", "wood", "Round 1:", "[you]", "[[rivals]]", 'board = "delta"', "```"),
    *("![](a.png)", "![](%00.png)", "![](../a.png)", "\u00a0", "...", "while True:", "move()"),
]
FILLERS = [
    *" \n,;-[(.#\"'{a1é\u0301",
    "a.",
    "a,",
    "1,",
    "[a]\n",
    "a=[",
    "move,",
    "1+",
    '."',
    "```\n",
]


def mangle(rng: random.Random, text: str) -> str:
    tokens = re.findall(r'"[^"\n]*"|\w+|\W' if rng.random() < 0.3 else r"\w+|\W", text) or [""]
    for _ in range(rng.choice([1, 1, 1, 2, 5])):
        at = rng.randrange(len(tokens) + 1)
        new = rng.choice([[], [rng.choice(SCRAPS)], [rng.choice(tokens or SCRAPS)]])
        tokens[at : at + rng.choice([0, 1, 1, 1, 4])] = new
    return "".join(tokens)


def read_puzzle(text: str) -> None:
    puzzle = from_toml(text)
    assert from_toml(puzzle.to_toml()) == puzzle
    puzzle.run("")


def read_work(text: str) -> None:
    progress = read_progress(text)
    assert read_progress(to_json(progress)) == progress


def notation(rng: random.Random) -> tuple[Callable, str]:
    case = rng.choice(CASES)
    puzzle = from_toml(case["puzzle"])
    written = rng.choice([case["program"], repr(puzzle.read(case["program"]))])
    return puzzle.run, mangle(rng, written)


def puzzle_file(rng: random.Random) -> tuple[Callable, str]:
    return read_puzzle, mangle(rng, rng.choice([PUZZLE, rng.choice(CASES)["puzzle"]]))


def share_code(rng: random.Random) -> tuple[Callable, str]:
    code = SHARE_CODE.pack(puzzle_file(rng)[1].encode(errors="replace").decode())
    return load_puzzle, rng.choice([code, mangle(rng, " ".join(re.findall(".{1,4}", code)))])


def progress(rng: random.Random) -> tuple[Callable, str]:
    text = mangle(rng, rng.choice(PROGRESS))
    code = PROGRESS_CODE.pack(text.encode(errors="replace").decode())
    return read_work, rng.choice([text, text, code, mangle(rng, code)])


def notebook(rng: random.Random) -> tuple[Callable, str]:
    text = rng.choice(LESSONS)
    if rng.random() < 0.7:
        cells = [mangle(rng, cell) if rng.random() < 0.3 else cell for cell in code_cells(text)]
        text = json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})
    else:
        text = mangle(rng, text)
    return lambda text: answers_in(COURSE, code_cells(text)), text


def as_bytes(rng: random.Random, text: str) -> bytes:
    return text.encode(rng.choice(["utf-8", "utf-8", "utf-16", "cp1252"]), errors="replace")


def with_bytes_changed(rng: random.Random, raw: bytes) -> bytes:
    changed = bytearray(raw)
    for _ in range(rng.choice([0, 0, 0, 1, 1, 5])):
        changed[rng.randrange(len(raw))] = rng.choice([0, 255, rng.randrange(256)])
    return bytes(changed)


def workbook(table: str, change: Callable[[str], str] = str) -> bytes:
    rows = [row.split(",") for row in table.splitlines()]
    strings = [cell for row in rows for cell in row]
    sheet = "".join(
        f'<row r="{number}">'
        + "".join(
            f'<c r="{column}{number}" t="s"><v>{strings.index(cell)}</v></c>'
            for column, cell in zip("ABCD", row, strict=False)
        )
        + "</row>"
        for number, row in enumerate(rows, 1)
    )
    shared = "".join(f"<si><t>{each}</t></si>" for each in strings)
    return workbook_of(change(sheet), strings=shared)


def read_roster(name: str, raw: bytes) -> None:
    read_rosters([write(Path(), {name: raw}) / name], GROUPS)


def read_hand_in(name: str, raw: bytes) -> None:
    """A file that cannot be read gets a note, and that counts here as refusing it."""
    files = read_hand_ins(write(Path(), {name: raw}) / name, COURSE)
    find_pupils(files)
    if problems := [str(file.problem) for file in files if file.problem]:
        raise RiverError(problems[0])


@cache
def marks():
    return grade({"1.json": work("Pupil One", walk=WALK, gaps=WALK)}, ROSTER)


def read_marks(raw: bytes) -> None:
    """What is saved must be taken in again, and give the same."""
    saved = write(Path(), {"marks.csv": raw}) / "marks.csv"
    marks().save_csv(saved)
    first = [row.edits for row in marks().rows]
    try:
        marks().save_csv(saved)
    except RiverError as error:
        raise AssertionError(error) from None
    assert [row.edits for row in marks().rows] == first
    for copy in Path().glob("marks.earlier-*"):
        copy.unlink()


def read_river(text: str) -> None:
    build_river(read_picture(text), RiverSetup())


@cache
def course_files() -> dict[Path, str]:
    return {p: p.read_text("utf-8") for p in write_homework(Path("course"), GROUPS).rglob("*.toml")}


def read_course_with(path: Path, raw: bytes) -> None:
    path.write_bytes(raw)
    try:
        read_course(FolderFiles(Path("course").resolve()), BUNDLED)
    finally:
        path.write_text(course_files()[path], "utf-8")


def use_folder(source: str, name: str, text: str, *, hands_out: bool = False) -> None:
    """A sample folder with other text in one file is read, and that exercise is marked."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(SAMPLES / source, Path(scratch, "course"))
        write_text(folder / name, text, overwrite=True)
        if exercise := load_course(folder).exercises.get(Path(name).stem):
            str(exercise.mark(exercise.answer or exercise.starter).message)
        if hands_out:
            handout(folder, Path(scratch, "copy"), progress=False)


def read_glossary(text: str) -> None:
    text = read_text(write_text("glossary.md", text, overwrite=True))
    assert "<script" not in markdown_html(text, FIRST_PYTHON.folder)
    without_raw_html(text)


def roster(rng: random.Random) -> tuple[Callable, bytes]:
    if rng.random() < 0.3:
        return partial(read_roster, "a.xlsx"), workbook(ROSTER, partial(mangle, rng))
    text = ROSTER.replace(",", rng.choice(",;\t"))
    return partial(read_roster, "a.csv"), as_bytes(rng, mangle(rng, text))


def spreadsheet(rng: random.Random) -> tuple[Callable, bytes]:
    text = sample("marks-1.csv")
    if rng.random() < 0.7:
        return read_marks, as_bytes(rng, mangle(rng, text))
    code = rng.choice(list(RECORD_CODE.find_all(text.replace("\n", ",\n"))))
    record = mangle(rng, RECORD_CODE.unpack(code)).encode(errors="replace").decode()
    return read_marks, text.replace(code, RECORD_CODE.pack(record)).encode()


def form(rng: random.Random) -> tuple[Callable, bytes]:
    if rng.random() < 0.3:
        return partial(read_hand_in, "a.xlsx"), workbook(FORM, partial(mangle, rng))
    return partial(read_hand_in, "a.csv"), as_bytes(rng, mangle(rng, FORM))


@cache
def mail() -> str:
    message = email.message.EmailMessage()
    message.set_content(f"Voilà: {CODE}", cte="quoted-printable")
    message.add_attachment(PROGRESS[1].encode(), "application", "json", filename="élève.json")
    message.set_boundary("boundary")
    return message.as_string()


def document(rng: random.Random) -> tuple[Callable, bytes]:
    texts = {
        "a.eml": mail(),
        "a.html": f'<p class="a">&gt;&nbsp;{CODE[:50]}<br/>{CODE[50:]}</p>',
        "a.rtf": rf"{{\rtf1\ansi {CODE[:50]}\par {CODE[50:]}}}",
        "a.docx": f"<w:p><w:t>{CODE}</w:t></w:p>",
        "a.ipynb": sample("stamped-notebook-1.ipynb"),
    }
    name = rng.choice(list(texts))
    raw = as_bytes(rng, mangle(rng, texts[name]))
    if name == "a.docx":
        raw = with_bytes_changed(rng, zipped({"word/document.xml": raw}))
    return partial(read_hand_in, name), raw


def hand_in_zip(rng: random.Random) -> tuple[Callable, bytes]:
    paths = [
        *("Pupil One_7_assignsubmission_file/a.json", "pupilone_LATE_4101_90001_a.json"),
        *("Loops_p1_attempt_2026-01-05-09-30-00_a.json", "submitted/p1/loops/timestamp.txt"),
        *("Submitted files/Pupil One/Loops/Version 1/a.json", "9A/[Pupil One]/Loops - Two.json"),
    ]
    names = (mangle(rng, path).encode(errors="replace").decode() for path in rng.sample(paths, 3))
    files = {name[:300]: rng.choice(PROGRESS) for name in names}
    raw = zipped({name.replace("\0", "") or "a": text for name, text in files.items()})
    raw = rng.choice([raw, raw, zipped({"inner.zip": with_bytes_changed(rng, raw)})])
    return partial(read_hand_in, "a.zip"), with_bytes_changed(rng, raw)


def course_folder(rng: random.Random) -> tuple[Callable, bytes]:
    path = rng.choice(sorted(course_files()))
    return partial(read_course_with, path), as_bytes(rng, mangle(rng, course_files()[path]))


def course_in_use(rng: random.Random) -> tuple[Callable, str]:
    source = rng.choice(["course-1", "course-1", "course-1-copy"])
    path = rng.choice(sorted((SAMPLES / source).rglob("*.toml")))
    hands_out = source == "course-1" and rng.random() < 0.05  # it proves every exercise
    use = partial(use_folder, source, path.relative_to(SAMPLES / source), hands_out=hands_out)
    return use, mangle(rng, read_text(path))


def glossary(rng: random.Random) -> tuple[Callable, str]:
    return read_glossary, mangle(rng, rng.choice([GLOSSARY, "<script>![a](a.png) [b](https:b)"]))


def pupils_program(rng: random.Random) -> tuple[Callable, str]:
    mission = rng.choice(MISSIONS)
    return lambda text: str(mission.mark(text).message), mangle(rng, mission.answer)


def river_picture(rng: random.Random) -> tuple[Callable, str]:
    return read_river, mangle(rng, rng.choice(PICTURES))


def read_catalogue(raw: bytes) -> None:
    """Pupils get English for a damaged one, and its teacher is told."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = write(Path(scratch), {"languages/fr.po": raw})
        catalogues.languages_in(folder)
        catalogues.catalogue(folder, "fr")
        opened(folder / "languages/fr.po")


def catalogue(rng: random.Random) -> tuple[Callable, bytes]:
    entries = [SPANISH[0], *rng.sample(SPANISH[1:], 4), rng.choice(PLURALS)]
    return read_catalogue, as_bytes(rng, mangle(rng, "\n\n".join(entries)))


@cache
def wordings() -> list[Message]:
    return [each.mark(text).reason for each in MISSIONS[:12] for text in ("jump()", "mvoe(")]


def read_wording(english: str, packed: str) -> None:
    said = with_wording(english, packed)
    assert said == english
    with speaking(language_named(["es"])):
        html(said)


def wording(rng: random.Random) -> tuple[Callable, str]:
    message = rng.choice(wordings())
    return partial(read_wording, str(message)), mangle(rng, packed_wording(message))


def read_guide(text: str) -> None:
    write_text(Path("course/guide.md"), text, overwrite=True)
    for notes in lesson_notes(load_course("course")).values():
        markdown_html(notes)


def guide(rng: random.Random) -> tuple[Callable, str]:
    course_files()
    return read_guide, mangle(rng, guide_of(FIRST_PYTHON)[-5000:])


@cache
def server() -> tuple[Teacher, Pupil]:
    """With no markers: it is the reading that is tried."""
    limits.SENDINGS_A_MINUTE = 10**9
    school = School(Database(Path("classes").resolve(), None), "token")
    teacher = Teacher(TestClient(make_app(school)), school.first_token)
    return teacher, teacher.make_class("Ada").sign_in("Ada")


def post(caller: Caller, path: str, raw: bytes, kind: str = "application/octet-stream") -> None:
    headers = {"authorization": f"Bearer {caller.token}", "content-type": kind}
    reply = caller.client.post(path, content=raw, headers=headers)
    assert reply.status_code < 500, reply.text
    if reply.status_code >= 400:
        raise RiverError(reply.json()["message"])


def exchange(rng: random.Random) -> tuple[Callable, bytes]:
    pupil, text = server()[1], rng.choice(PROGRESS)
    body = {"since": 1, "class_since": 1, "at": "first-python/first_steps", "hand": True}
    body |= {"vote": {"question": "a", "option": 1}} if rng.random() < 0.3 else {}
    in_work = rng.random() < 0.5
    sent = json.dumps(body | {"work": mangle(rng, text) if in_work else ""})
    send = partial(post, pupil, f"{pupil.path}/exchange", kind="application/json")
    return send, (sent if in_work else mangle(rng, sent)).encode(errors="replace")


def class_list(rng: random.Random) -> tuple[Callable, bytes]:
    text = rng.choice([ROSTER, "1. Pupil One\n2) Pupil Two\n• Three"])
    send = partial(post, server()[0], f"/api/rosters?pasted={rng.random() < 0.5}")
    return send, as_bytes(rng, mangle(rng, text))


def read_course_zip(raw: bytes) -> None:
    with unpacked(raw) as folder:
        read_course(FolderFiles(folder), BUNDLED)
        packed(folder)


def course_zip(rng: random.Random) -> tuple[Callable, bytes]:
    files = {path.as_posix(): text for path, text in course_files().items()}
    name = rng.choice(sorted(files))
    other = mangle(rng, name).encode(errors="replace").decode().replace("\0", "")[:400]
    files[other or "a"] = rng.choice([files.pop, files.get])(name)
    return read_course_zip, with_bytes_changed(rng, zipped(files))


def fill_export(raw: bytes) -> None:
    marks().fill_export(write(Path(), {"export.csv": raw}) / "export.csv").unlink()
    marks().remarks = []


def platform_export(rng: random.Random) -> tuple[Callable, bytes]:
    pupil, german = "Pupil One,one@school.test", {"headings": GERMAN, "most": "15,00"}
    dated = moodle(pupil, date="Monday, 5 January 2026, 9:30 AM")
    canvas = CANVAS.replace("Lee, Ada", "One, Pupil")
    text = rng.choice([dated, moodle(pupil, **german), canvas, canvas])
    return fill_export, as_bytes(rng, mangle(rng, text))


def use_exercise(text: str) -> None:
    """It is read, proved and marked."""
    with tempfile.TemporaryDirectory() as scratch:
        files = {
            "course.toml": 'format = 1\nid = "t"\ntitle = "T"',
            "exercises/task.toml": text.encode(errors="replace"),
        }
        exercise = load_course(write(Path(scratch, "course"), files)).exercise("task")
        list(map(str, exercise.faults(())))
        for answer in (exercise.answer or "", "16\nno", "H-o-G"):
            str(exercise.mark(answer).message)


def console_exercise(rng: random.Random) -> tuple[Callable, str]:
    sign = rng.choice(['kind = "program"', 'kind = "break"', 'kind = "project"', "\nnumbers = "])
    return use_exercise, mangle(
        rng, rng.choice([each for each in CONSOLE_EXERCISES if sign in each])
    )


def read_link(text: str) -> None:
    """What is read must be an address that can be called."""
    root = (TablePass if "table" in text else JoiningLink).read(text).root
    assert urlsplit(root.encode("ascii")).hostname


def link(rng: random.Random) -> tuple[Callable, str]:
    root = rng.choice(["https://school.example/dragons", "http://[::1]:8765", "http://a.test:80"])
    return read_link, mangle(rng, f"{root}/{rng.choice(['class', 'table'])}/abcdef0123456789")


def daily_date(rng: random.Random) -> tuple[Callable, str]:
    written = rng.choice(["2027-01-31", "0001-01-01", "9999-12-31", "2027-W05-7"])
    return lambda text: level_of(read_day(text)), mangle(rng, written)


def past_a_limit():
    """Tables, hand-ins and courses that are just past each of their limits."""
    megabyte, sheet = 1024 * 1024, sample("marks-1.csv")
    tables = [(partial(read_roster, "a.csv"), ROSTER, 8), (read_marks, sheet, 16)]
    for read, start, megabytes in tables:
        for filler in ("a\n", "a,", "a", '"a\n', "a;b\n"):
            for size in (megabytes * megabyte - 2000, megabytes * megabyte + 9):
                yield read, (start + filler * (size // len(filler))).encode()
    yield tables[0][0], (ROSTER + "Pupil,main,\n" * 5000).encode()
    for row in ('<row><c r="ZZZ1"><v>1</v></c></row>', "<row><c><v>1</v></c></row>"):
        for count in (20_000, 800_000, 2_000_000):
            book = workbook_of(row * count)
            yield from ((partial(read, "a.xlsx"), book) for read in (read_roster, read_hand_in))
    yield partial(read_hand_in, "a.txt"), b"a" * (32 * megabyte + 1)
    yield partial(read_hand_in, "a.txt"), f"{CODE}\n.".encode() * 1001
    yield partial(read_hand_in, "a.docx"), zipped({"word/document.xml": "a" * (32 * megabyte + 1)})
    yield partial(read_hand_in, "a.json"), PROGRESS[1].replace("pupil", "a" * 4 * megabyte).encode()
    yield partial(read_hand_in, "a.ipynb"), b'{"cells": ' + b"[" * megabyte
    many = io.BytesIO()
    with zipfile.ZipFile(many, "w") as archive:
        for number in range(50_001):
            archive.writestr(str(number), "")
    yield partial(read_hand_in, "a.zip"), many.getvalue()
    for flood in ("H" + "=o" * megabyte + "=G", "o=o\n" * megabyte, "H" + "=" * megabyte + "G"):
        yield read_river, flood[: MAX_BYTES - 1000]
    for path in course_files():
        yield partial(read_course_with, path), b"a=[" * megabyte
    for kind, keys, _ in PAST_A_LIMIT.values():
        text = f"format = 1\nkind = '{kind}'\ntitle = 'T'\n{keys}"
        yield partial(use_folder, "course-1", "exercises/task.toml"), text
    lessons = sample("course-1/course.toml") + "[[lessons]]\ntitle = 'L'\n" * 10_000
    yield partial(use_folder, "course-1", "course.toml"), lessons
    yield read_glossary, "[" * (MAX_BYTES + 1)


def huge_inputs():
    """Each reader with runs of one thing, just inside the size limit and far past it."""
    run = from_toml(PUZZLE).run
    passes = ({"writer": str(number), "number": 1, "passed": True} for number in range(3000))
    parts = [{"key": "a", "attempts": [each]} for each in passes]
    yield read_progress, json.dumps({"kind": "rd-widgets progress", "format": 3, "work": parts})
    for filler in FILLERS:
        for size in (MAX_BYTES - 1000, 20 * MAX_BYTES):
            flood = filler * (size // len(filler.encode()))
            yield from ((run, start + flood) for start in ("", "stone2 ", "[[move("))
            yield from ((from_toml, text) for text in (flood, PUZZLE + flood))
            for place in ("dragon red", "west-A", "Leapfrog", "colour"):
                yield from_toml, PUZZLE.replace(place, flood, 1)
            yield from ((load_puzzle, text) for text in (flood, "RD1-" + flood))
            yield load_puzzle, SHARE_CODE.pack(flood)
            yield from ((read_progress, text) for text in (flood, PROGRESS_CODE.pack(flood)))
        for size in (LONGEST_PROGRAM, 20 * MAX_BYTES):
            yield MISSIONS[0].mark, filler * (size // len(filler))


def attempt(read: Callable, text: str | bytes) -> tuple[str, float]:
    began, outcome = time.process_time(), "read"
    try:
        read(text)
    except RiverError:
        outcome = "refused"
    except Exception:
        outcome = "crashed"
        print(ascii(text[:2000]), traceback.format_exc(-2), sep="\n")
    return outcome, time.process_time() - began


MAKERS = [
    *(notation, puzzle_file, share_code, progress, notebook, roster, spreadsheet, form),
    *(document, hand_in_zip, course_folder, course_in_use, river_picture, glossary),
    *(pupils_program, catalogue, wording, guide, exchange, class_list, course_zip),
    *(platform_export, console_exercise, link, daily_date),
]


def main(seconds: float, only: Sequence[str] = ()) -> bool:
    """Says whether both targets are met. With `only` some readers, no huge input is tried."""
    crashes = 0
    marks()
    for make in (each for each in MAKERS if each.__name__ in only or not only):
        rng, outcomes, stop = random.Random(1), [], time.process_time() + seconds
        while time.process_time() < stop:
            outcomes.append(attempt(*make(rng))[0])
        crashes += outcomes.count("crashed")
        counts = (f"{outcomes.count(each):7,} {each}" for each in ("read", "refused", "crashed"))
        print(f"{make.__name__:14}", *counts, flush=True)
    if only:
        return crashes == 0
    huge = [
        (*attempt(read, text), getattr(read, "func", read).__name__, text[-12:])
        for read, text in chain(huge_inputs(), past_a_limit())
    ]
    crashes += sum(outcome == "crashed" for outcome, *_ in huge)
    _, slowest, reader, tail = max(huge, key=lambda trial: trial[1])
    print(f"{len(huge)} huge inputs: slowest {slowest:.2f} s, {reader} on {tail!a} (target: 1 s)")
    print(f"{crashes} other errors came out (target: 0)")
    return crashes == 0 and slowest <= 1


if __name__ == "__main__":
    warnings.simplefilter("error")
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        sys.exit(not main(float(sys.argv[1]) if sys.argv[1:] else 20, sys.argv[2:]))
