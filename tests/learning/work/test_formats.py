"""Progress files and codes, of every format so far."""

import json

import pytest

from rd_widgets import RiverError, load_puzzle
from rd_widgets.common.stored_json import NewerFormatError
from rd_widgets.learning.courses.bundled import default_course
from rd_widgets.learning.exercises.kinds.prediction import Prediction
from rd_widgets.learning.work.attempts import Help
from rd_widgets.learning.work.formats import PROGRESS_CODE, read_progress, to_code, to_json
from rd_widgets.learning.work.places import current_store
from rd_widgets.learning.work.standing import first_guess
from rd_widgets.learning.work.store import Store
from tests.samples import SAMPLES, sample
from tests.saved_work import editor_at, latest, texts

COURSE = default_course()
PUZZLE = load_puzzle(SAMPLES / "puzzle-1.toml")

TEXT, NEWEST = sample("progress-1.json"), sample("progress-3.json")
FORMAT_2 = ["progress-2.json", "progress-code-2.txt"]
FORMAT_3 = ["progress-3.json", "progress-code-3.txt"]
EVERY_FORMAT = ["progress-1.json", "progress-code-1.txt", *FORMAT_2, *FORMAT_3]


@pytest.mark.parametrize("name", EVERY_FORMAT)
def test_the_samples_of_every_format_still_open(name):
    progress = read_progress(sample(name))
    work = progress.at(PUZZLE.fingerprint)
    assert (progress.name, work.puzzle.stars, work.help.hints) == ("pupil 1", 3, 1)
    assert texts(work.latest) == ["move A-west; _; plank 3"]
    assert PUZZLE.run(work.puzzle.solution).solved
    typed = progress.at("second-python/sample")
    assert "2 * n" in typed.passes[-1].text
    assert ["n + 2" in each.text for each in typed.latest] == [True]


@pytest.mark.parametrize("name", FORMAT_2)
def test_format_2_keeps_whose_work_it_is_and_what_they_typed(name):
    progress = read_progress(sample(name))
    assert progress.ids == read_progress(TEXT).ids != frozenset()
    assert progress.at("second-python/sample").passes[0].cell.endswith('rd.check("sample")')
    assert texts(progress.at("first-python/sample").attempts) == ["move()", "move("]
    guessed = progress.at("second-python/list_index")
    assert first_guess(guessed, COURSE.exercise("list_index")) == "2"


def test_an_old_draft_that_has_no_time_is_kept():
    file = json.loads(TEXT) | {"puzzles": {"a": {"draft": "move"}}}
    assert texts(read_progress(json.dumps(file)).at("a").latest) == ["move"]


def test_format_2_keeps_its_hints_warnings_and_former_names():
    progress = read_progress(sample("progress-2-with-hints.json"))
    work = progress.puzzles[PUZZLE.fingerprint]
    assert work.given_cards == ("1.1 move A-west",)
    assert work.hint_texts == {"2": "Start with move A-west."}
    assert load_puzzle(work.share_code) == PUZZLE
    assert progress.at("second-python/plank_length").passes[0].warned
    assert (progress.former_names, len(progress.ids)) == ({"Pupil Zero"}, 2)


@pytest.mark.parametrize("name", FORMAT_3)
def test_format_3_keeps_the_help_the_version_and_texts_that_were_made_apart(name):
    progress = read_progress(sample(name))
    work = progress.at("sample/bridge")
    assert [(each.help, each.runs) for each in work.passes] == [(Help(2, lines=True), 3)]
    assert (work.help.model, work.runs, len(work.passes[0].version)) == (True, 3, 8)
    assert sorted(texts(work.latest)) == ["# at home", "# at school"]
    assert (progress.at("sample/guess").is_prediction, progress.former_names) == (True, {"pupil 0"})


def test_an_old_file_that_is_restored_again_does_not_bring_its_text_back(progress_file):
    progress_file.parent.mkdir()
    progress_file.write_text(sample("progress-2.json"))
    editor_at(key := "first-python/sample").type("move()\nmove()")
    current_store().merge(read_progress(sample("progress-code-2.txt")))
    assert latest(key, Store(progress_file)) == ["move()\nmove()"]
    assert Store(progress_file).progress.score == read_progress(sample("progress-2.json")).score


def test_a_code_holds_only_what_marking_needs():
    editor = editor_at("a")
    for text in ("wrong 1", "pass 1", "wrong 2", "pass 2", "pass 3", "wrong 3", "wrong 4"):
        editor.run(text, "pass" in text, "THE VERDICT", cell=f"{text}  # THE CELL")
    editor.type("draft")
    current_store().merge(read_progress(sample("progress-2-with-hints.json")))
    code = to_code(current_store().progress)
    work = read_progress(code).at("a")
    assert (texts(work.attempts), work.runs) == (["pass 1", "pass 3", "wrong 4", "draft"], 7)
    for words in ("THE VERDICT", "THE CELL", "Start with move"):
        assert words in to_json(current_store().progress)
        assert words not in PROGRESS_CODE.unpack(code)


def test_a_code_has_the_pass_that_can_be_marked_though_others_came_before_and_after_it():
    editor = editor_at("a")
    for text in ("warned 1", "good", "warned 2"):
        editor.run(text, True, "", warned=text != "good")
    assert "good" in texts(read_progress(to_code(current_store().progress)).at("a").passes)


def test_a_download_from_the_browser_may_have_one_exercise_more_than_once():
    file = json.loads(NEWEST)
    apart = [
        work | {"attempts": [each]} for work in file["work"] for each in reversed(work["attempts"])
    ]
    assert read_progress(json.dumps(file | {"work": apart * 2})) == read_progress(NEWEST)


@pytest.mark.parametrize(
    "pasted",
    ["\ufeff" + TEXT, f"```json\n{TEXT}```", TEXT.replace('"slots": 5', '"slots": 5.0')],
    ids=["byte-order mark", "fenced", "5.0"],
)
def test_progress_as_it_is_pasted(pasted):
    assert read_progress(pasted) == read_progress(TEXT)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT[:200], "damaged: part of it is missing"),
        (TEXT.replace('"stars": 3', '"stars": 4'), "'stars' is wrong"),
        (TEXT.replace('"slots": 5', '"slots": NaN'), "'slots' is wrong"),
        (TEXT.replace('"pupil 1"', "null"), "'name' is wrong"),
        (TEXT.replace('"hints"', '"hunts"'), "'hunts' is wrong"),
        (TEXT.replace('"hints": 1', '"given_cards": [1]'), "'given_cards' is wrong"),
        (TEXT.replace('"hints": 1', '"hint_texts": {"1": 1}'), "'hint_texts' is wrong"),
        (TEXT.replace('"puzzles"', '"puzles"'), "'puzles' is wrong"),
        (TEXT.replace('"slots": 5', '"slots": -5'), "'slots' is wrong"),
        (TEXT.replace('"format": 1', '"format": 0'), "'format' is wrong"),
        (json.dumps({"cells": []}), "not a River Dragons progress file"),
        ("", "not a River Dragons progress file"),
        (sample("share-code-1.txt"), "not a River Dragons progress file"),
        (sample("progress-code-1.txt")[:-20], "progress code is damaged"),
        (NEWEST[:-3], "damaged: part of it is missing"),
        (NEWEST.replace('"passed":true', '"passed":1'), "'passed' is wrong"),
        (NEWEST.replace('"number":1,', '"number":-1,'), "'number' is wrong"),
        (NEWEST.replace('"follows":{', '"follows":{"x":"1",'), "'follows' is wrong"),
        (NEWEST.replace('"key":', '"kee":'), "'kee' is wrong"),
        (TEXT + " " * 2**24, "over the limit of 16384 KB"),
        (PROGRESS_CODE.pack(" " * 2**23), "over the limit of 4096 KB"),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_what_cannot_be_read_says_why(text, message):
    with pytest.raises(RiverError, match=message):
        read_progress(text)


@pytest.mark.parametrize("code", [False, True])
def test_a_newer_format_says_to_upgrade(code):
    text = TEXT.replace('"format": 1', '"format": 4, "novelty": 1')
    with pytest.raises(NewerFormatError, match="Upgrade"):
        read_progress(PROGRESS_CODE.pack(text) if code else text)


RELEASED_PREDICTIONS = [json.loads(line) for line in sample("predictions-1.jsonl").splitlines()]


@pytest.mark.parametrize("locked", RELEASED_PREDICTIONS, ids=lambda locked: locked["code"])
def test_each_prediction_of_format_1_is_still_the_same_option(locked):
    name, code = locked["name"], locked["code"]
    text = json.dumps(json.loads(TEXT) | {"exercises": {name: {"code": code, "saved_at": 7}}})
    progress, prediction = read_progress(text), COURSE.exercise(name)
    [work] = progress.work.keys() - progress.puzzles.keys()
    [guess] = progress.at(work).attempts
    assert isinstance(prediction, Prediction)
    assert (work, progress.at(work).is_prediction) == (COURSE.progress_key(name), True)
    assert (f"{name} = {prediction.options[guess.text]!r}", guess.at) == (code, 7)
    assert prediction.mark(guess.text).passed == locked["passed"]
