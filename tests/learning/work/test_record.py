import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rd_widgets import RiverError, load_puzzle
from rd_widgets.common.stored_json import NewerFormatError
from rd_widgets.learning.courses.bundled import default_course
from rd_widgets.learning.exercises.kinds.prediction import Prediction
from rd_widgets.learning.work.formats import PROGRESS_CODE, read_progress, to_code, to_json
from rd_widgets.learning.work.record import ExerciseWork, LockedPrediction, Progress, PuzzleWork
from tests.samples import SAMPLES, sample

COURSE = default_course()

TEXT = sample("progress-1.json")
FORMAT_2 = ["progress-2.json", "progress-code-2.txt"]
quick = settings(derandomize=True, deadline=None, max_examples=60)


def progresses(words):
    """Few values, so that ties are common: they are where a merge could depend on order."""
    few, keys = st.integers(0, 2), st.sampled_from("ab")
    given_cards = st.sets(words, max_size=2).map(sorted).map(tuple)
    hints = few, few, few, given_cards, st.dictionaries(keys, words)
    puzzles = st.builds(PuzzleWork, words, words, words, few, words, few, few, *hints, words)
    exercises = st.builds(ExerciseWork, words, few, words, few, passed_with_warning=st.booleans())
    predictions = st.builds(LockedPrediction, words, few)
    work = (st.dictionaries(keys, each) for each in (puzzles, exercises, predictions))
    return st.builds(Progress, words, few, *work, st.frozensets(keys), st.frozensets(words))


@quick
@given(*[progresses(st.sampled_from(["", "x", "y"]))] * 3)
def test_order_grouping_and_repetition_make_no_difference_to_a_merge(a, b, c):
    assert a.merge(b) == b.merge(a)
    assert a.merge(b).merge(c) == a.merge(b.merge(c))
    assert a.merge(a) == a
    assert a.merge(Progress()) == a


@quick
@given(progresses(st.text()))
def test_files_and_codes_round_trip(progress):
    assert read_progress(to_json(progress)) == read_progress(to_code(progress)) == progress


def test_a_merge_keeps_the_better_solution_and_the_newer_draft():
    old = PuzzleWork(draft="old", drafted_at=1, solution="at par", slots=4, stars=3, hints=2)
    new = PuzzleWork(draft="new", drafted_at=2, solution="slow", slots=5, stars=2)
    assert old.merge(new) == PuzzleWork("", "", "new", 2, "at par", 4, 3, hints=2)


def test_a_failed_attempt_does_not_replace_a_pass():
    merged = ExerciseWork("right", 1, "right", 1).merge(ExerciseWork("wrong", 2))
    assert merged == ExerciseWork("wrong", 2, "right", 1)


@pytest.mark.parametrize("name", ["progress-1.json", "progress-code-1.txt", *FORMAT_2])
def test_the_samples_of_every_format_still_open(name):
    puzzle, progress = load_puzzle(SAMPLES / "puzzle-1.toml"), read_progress(sample(name))
    work = progress.puzzles[puzzle.fingerprint]
    assert (progress.name, work.draft, work.stars) == ("pupil 1", "move A-west; _; plank 3", 3)
    assert puzzle.run(work.solution).solved
    assert "2 * n" in progress.exercises["second-python/sample"].passed_code


@pytest.mark.parametrize("name", FORMAT_2)
def test_format_2_keeps_whose_work_it_is_and_what_they_typed(name):
    progress = read_progress(sample(name))
    assert progress.ids == read_progress(TEXT).ids != frozenset()
    assert progress.exercises["second-python/sample"].passed_cell.endswith('rd.check("sample")')
    assert progress.exercises["first-python/sample"].code == "move("
    assert progress.predictions["second-python/list_index"].option == "2"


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
        (TEXT.replace('"puzzles"', '"puzles"'), "'puzzles' is wrong"),
        (TEXT.replace('"slots": 5', '"slots": -5'), "'slots' is wrong"),
        (TEXT.replace('"format": 1', '"format": 0'), "'format' is wrong"),
        (json.dumps({"cells": []}), "not a River Dragons progress file"),
        ("", "not a River Dragons progress file"),
        (sample("share-code-1.txt"), "not a River Dragons progress file"),
        (sample("progress-code-1.txt")[:-20], "progress code is damaged"),
        (TEXT + " " * 2**22, "over the limit of 4096 KB"),
        (PROGRESS_CODE.pack(" " * 2**23), "over the limit of 4096 KB"),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_what_cannot_be_read_says_why(text, message):
    with pytest.raises(RiverError, match=message):
        read_progress(text)


@pytest.mark.parametrize("code", [False, True])
def test_a_newer_format_says_to_upgrade(code):
    text = TEXT.replace('"format": 1', '"format": 3, "novelty": 1')
    with pytest.raises(NewerFormatError, match="Upgrade"):
        read_progress(PROGRESS_CODE.pack(text) if code else text)


RELEASED_PREDICTIONS = [json.loads(line) for line in sample("predictions-1.jsonl").splitlines()]


@pytest.mark.parametrize("locked", RELEASED_PREDICTIONS, ids=lambda locked: locked["code"])
def test_each_prediction_of_format_1_is_still_the_same_option(locked):
    name, code = locked["name"], locked["code"]
    text = json.dumps(json.loads(TEXT) | {"exercises": {name: {"code": code, "saved_at": 7}}})
    progress, prediction = read_progress(text), COURSE.exercise(name)
    option, locked_at = vars(progress.predictions[COURSE.progress_key(name)]).values()
    assert isinstance(prediction, Prediction)
    assert (f"{name} = {prediction.options[option]!r}", locked_at) == (code, 7)
    assert (prediction.mark(option).passed, progress.exercises) == (locked["passed"], {})


def test_the_first_prediction_stays_when_a_second_is_merged():
    first, second = LockedPrediction("2", 1), LockedPrediction("3", 2)
    assert first.merge(second) == second.merge(first) == first
