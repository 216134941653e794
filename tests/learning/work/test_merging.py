"""Merging is a union, whatever pupils do on however many computers."""

from functools import reduce
from itertools import permutations
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rd_widgets.learning.work import editor as editor_module
from rd_widgets.learning.work.attempts import MOST_OLD_ATTEMPTS, MOST_OLD_LETTERS, Attempt, Help
from rd_widgets.learning.work.editor import Editor
from rd_widgets.learning.work.formats import read_progress, to_code, to_json
from rd_widgets.learning.work.record import Progress, PuzzleWork, Work
from rd_widgets.learning.work.store import Store
from tests.saved_work import editor_at, latest, texts

KEY = "course/walk"
DAY = 24 * 60 * 60

quick = settings(max_examples=40)
seeds = pytest.mark.parametrize("seed", range(12))


class Computer(Store):
    """It has no file, and remembers each attempt that was made on it."""

    def __init__(self):
        super().__init__(Path("nowhere", "progress.json"))
        self.made = []

    def add(self, work):
        self.made += work.attempts
        self.merge(Progress.of(work))

    def merge(self, other):
        self.progress = self.progress.merge(other)
        self.changes.notify()


def a_term(seed, steps, on_step=lambda _: None):
    """Three computers, on which one pupil types, runs, chooses and restores at random."""
    rng, computers = Random(seed), [Computer() for _ in range(3)]
    editors = [editor_at(KEY, each) for each in computers]
    for step in range(steps):
        on_step(at := rng.randrange(3))
        editor, deed, text = editors[at], rng.random(), f"text {step} " * rng.choice([1, 1, 500])
        if deed < 0.25:
            editor.type(text)
        elif deed < 0.7:
            editor.run(text, rng.random() < 0.15, "verdict")
        elif deed < 0.75:
            editor.take_help(Help(hints=rng.randrange(4), lines=rng.random() < 0.2))
        elif deed < 0.8:
            editor.choose(text)
        elif deed < 0.87:
            editors[at] = editor_at(KEY, computers[at])
        else:
            computers[at].merge(rng.choice(computers).progress)
    return computers


def merged(copies):
    return reduce(Progress.merge, copies, Progress())


def never_dropped(attempts):
    """Worked out from all that was ever made, and not as the product does it."""
    return {
        (each.writer, each.number)
        for each in attempts
        if each.passed
        or not (each.follows or each.is_draft)
        or not any(other.follows.get(each.writer, 0) >= each.number for other in attempts)
    }


@seeds
def test_the_order_of_merging_and_merging_again_make_no_difference(seed):
    copies = [each.progress for each in a_term(seed, 25)]
    whole = merged(copies)
    for a, b, c in permutations(copies):
        assert a.merge(b).merge(c) == a.merge(b.merge(c)) == whole
        assert whole.merge(a) == a.merge(whole) == whole


@seeds
def test_nothing_latest_no_pass_and_no_first_run_is_ever_dropped_and_the_rest_is_bounded(seed):
    computers = a_term(seed, 200)
    made = [attempt for each in computers for attempt in each.made]
    safe, latests = never_dropped(made), []
    for copies in permutations(each.progress for each in computers):
        work = merged([*copies, *copies]).at(KEY)
        others = [each for each in work.attempts if (each.writer, each.number) not in safe]
        assert len(work.attempts) - len(others) == len(safe)
        assert 0 < len(others) <= MOST_OLD_ATTEMPTS < len(made) - len(safe)
        assert sum(len(each.text) for each in others) <= MOST_OLD_LETTERS
        latests.append(work.latest)
    assert latests == latests[:1] * 6


def test_a_first_prediction_outlives_any_number_of_later_attempts():
    Editor(computer := Computer(), Work(KEY, is_prediction=True)).run("guess", False, "")
    editor = editor_at(KEY, computer)
    for number in range(50):
        editor.run(str(number), False, "")
    kept = ["guess", *map(str, range(49 - MOST_OLD_ATTEMPTS, 50))]
    assert texts(computer.progress.at(KEY).attempts) == kept


@seeds
def test_a_clock_that_is_a_day_fast_changes_nothing(seed, monkeypatch):
    def outcome(school_is_ahead_by):
        clock, ticks = SimpleNamespace(), iter(range(10**6))
        monkeypatch.setattr(editor_module, "time", clock)
        monkeypatch.setattr(editor_module, "_new_writer", map(str, range(10**6)).__next__)

        def sit_at(computer):
            clock.time = lambda: next(ticks) + (school_is_ahead_by if computer == 0 else 0)

        whole = merged(each.progress for each in a_term(seed, 40, sit_at))
        (fresh := Computer()).merge(whole)
        return texts(whole.at(KEY).attempts), latest(KEY, fresh), editor_at(KEY, fresh).text

    assert outcome(DAY) == outcome(0)


def progresses(words):
    """Few values, so that ties are common: they are where a merge could depend on order."""
    few, keys, flags = st.integers(0, 2), st.sampled_from("ab"), st.booleans()
    given_cards = st.sets(words, max_size=2).map(sorted).map(tuple)
    hints = few, few, few, given_cards, st.dictionaries(keys, words)
    puzzles = st.builds(PuzzleWork, words, words, words, few, few, *hints, words)
    help = st.builds(Help, few, flags, flags)
    run = flags, words, words, words, flags, help, few, few
    attempts = st.builds(Attempt, keys, few, words, st.dictionaries(keys, few), *run)
    some = st.lists(attempts, max_size=3).map(tuple)
    work = st.builds(Work, keys, some, help, few, flags, st.none() | puzzles)
    by_key = st.lists(work, max_size=2).map(lambda parts: Progress.of(*parts).work)
    return st.builds(Progress, words, few, by_key, st.frozensets(keys), st.frozensets(words))


@quick
@given(*[progresses(st.sampled_from(["", "x", "y"]))] * 3)
def test_even_copies_that_contradict_each_other_merge_alike_in_any_order(a, b, c):
    assert a.merge(b) == b.merge(a)
    assert a.merge(b).merge(c) == a.merge(b.merge(c))
    assert a.merge(a) == a.merge(Progress()) == a


@quick
@given(progresses(st.text()))
def test_a_file_holds_everything(progress):
    assert read_progress(to_json(progress)) == progress


@seeds
def test_restoring_ones_own_code_takes_nothing_away(seed):
    progress = a_term(seed, 60)[0].progress
    from_code = read_progress(to_code(progress))
    assert progress.merge(from_code) == from_code.merge(progress) == progress
    assert texts(from_code.at(KEY).latest) == texts(progress.at(KEY).latest)


def test_a_merge_keeps_the_better_solution_and_all_the_hints():
    best = PuzzleWork(solution="at par", slots=4, stars=3, hints=1)
    slow = PuzzleWork(solution="slow", slots=5, stars=2, hints=2)
    assert best.merge(slow) == PuzzleWork(solution="at par", slots=4, stars=3, hints=2)
