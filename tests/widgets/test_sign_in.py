"""Work changes its owner only after a question, and comes back with its pupil."""

import pytest

import rd_widgets as rd
from rd_widgets.common.text import Message
from rd_widgets.learning.courses.bundled import default_course
from rd_widgets.learning.work.record import LockedPrediction, Progress, PuzzleWork
from rd_widgets.learning.work.store import ChangedHandsError, Store
from rd_widgets.widgets.work.sign_in import SignIn
from tests.rivers import CROSSING
from tests.teaching.marking.hand_ins import write

COURSE = default_course()


@pytest.fixture
def store(progress_file):
    return Store(progress_file)


@pytest.fixture
def sign_in(store):
    return SignIn(store)


def answer(sign_in, *ids):
    for id in ids:
        {label.id: reply for label, reply in sign_in.question.answers.items()}[f"my_work.{id}"]()


def arrive(sign_in, name):
    sign_in.type_name(name)
    while sign_in.is_owner_in_doubt:
        next(iter(sign_in.question.answers.values()))()  # "No"


def seat(store):
    return store.progress.name, store.work_on(CROSSING).draft


@pytest.mark.parametrize(("reply", "draft"), [("mine", "move"), ("not_mine", "")])
def test_unnamed_work_gets_a_name_only_after_a_question(store, sign_in, reply, draft):
    store.save_draft(CROSSING, "move")
    sign_in.type_name("Pupil One")
    assert seat(store) == ("", "move")
    answer(sign_in, reply)
    assert (seat(store), sign_in.question) == (("Pupil One", draft), None)


def test_unnamed_work_that_was_set_aside_can_be_claimed_once(store, sign_in):
    store.save_draft(CROSSING, "move")
    arrive(sign_in, "Pupil Two")
    arrive(sign_in, "Pupil One")
    assert seat(store) == ("Pupil One", "")
    answer(sign_in, "mine")
    assert seat(store) == ("Pupil One", "move")
    arrive(sign_in, "Pupil Three")
    assert sign_in.question is None


def test_pupils_take_turns_with_one_file_each_and_no_browser(store, sign_in, progress_file):
    ids = {}
    for _ in range(3):
        for name, draft in [("Zoë", "move"), ("Pupil Two", "jump")]:
            arrive(sign_in, name)
            assert store.work_on(CROSSING).draft == (draft if name in ids else "")
            assert ids.setdefault(name, store.progress.ids) == store.progress.ids
            store.save_draft(CROSSING, draft)
    assert len(list(progress_file.parent.glob("*.earlier-*"))) == 2
    progress_file.unlink()
    progress_file.with_name(f"{progress_file.name}.earlier-torn").write_text("{")
    SignIn(store := Store(progress_file)).type_name("ZOE\u0308")
    assert store.work_on(CROSSING).draft == "move"


def test_a_name_that_was_given_up_brings_no_work(store, sign_in):
    arrive(sign_in, "Pupil")
    store.save_draft(CROSSING, "move")
    arrive(sign_in, "Pupil Two")
    arrive(sign_in, "Pupil")
    sign_in.type_name("Pupil One")
    answer(sign_in, "rename")
    arrive(sign_in, "Pupil")
    assert seat(store) == ("Pupil", "")
    arrive(sign_in, "Pupil One")
    assert seat(store) == ("Pupil One", "move")


def test_pupils_take_turns_where_nothing_can_be_written(tmp_path):
    (blocker := tmp_path / "folder").write_text("")
    sign_in = SignIn(store := Store(blocker / "progress.json"))
    arrive(sign_in, "Pupil One")
    store.save_draft(CROSSING, "move")
    arrive(sign_in, "Pupil Two")
    arrive(sign_in, "Pupil One")
    assert seat(store) == ("Pupil One", "move")


def test_a_question_about_a_pupil_who_has_left_does_nothing(store, sign_in):
    arrive(sign_in, "Pupil One")
    sign_in.type_name("Pupil 1")
    Store(store.path).hand_over(Progress("Pupil Two"))
    with pytest.raises(ChangedHandsError):
        answer(sign_in, "rename")
    assert (store.progress.name, sign_in.question) == ("Pupil Two", None)


@pytest.mark.parametrize(("reply", "names"), [("mine", ["Pupil One"]), ("cancel", [])])
def test_a_download_waits_for_the_answer(store, sign_in, reply, names):
    store.save_draft(CROSSING, "move")
    sign_in.type_name("Pupil One")
    downloads = []
    sign_in.when_answered(
        lambda: downloads.append(store.progress.name), Message("my_work.download_waits")
    )
    assert not downloads
    answer(sign_in, reply)
    assert downloads == names


@pytest.mark.parametrize(("here", "there"), [("", "Zoë"), ("Zoë", ""), ("Zoë", "Pupil Two")])
def test_a_file_that_may_be_anothers_is_not_joined_unasked(store, sign_in, here, there):
    store.merge(Progress(here))
    store.save_draft(CROSSING, "move")
    before = store.progress
    sign_in.restore(Progress(there, 4e9, ids=frozenset("x")))
    assert sign_in.question
    assert store.progress == before


def test_a_prediction_locked_again_before_a_restore_gives_way_to_the_first(store, sign_in):
    first = {COURSE.progress_key("list_index"): LockedPrediction("2", 1)}
    arrive(sign_in, "Zoë")
    store.save_prediction(COURSE, "list_index", "3")
    sign_in.restore(Progress("Zoë", predictions=first))
    assert Store(store.path).prediction(COURSE, "list_index") == "2"


def test_the_question_and_its_answers_name_both_pupils(sign_in):
    arrive(sign_in, "Pupil One")
    sign_in.type_name("Pupil Two")
    assert [str(each) for each in (sign_in.question.text, *sign_in.question.answers)] == [
        "The work here is Pupil One's. Are you Pupil One?",
        "No, I am Pupil Two",
        "Yes, I am Pupil One and I am changing my name",
        "Cancel",
    ]


@pytest.mark.parametrize(
    ("old", "new", "is_unlike"),
    [
        ("Pupil One", "Pupil Two", True),
        ("Pupil 11", "Pupil 12", True),
        ("Pupil", "Pupil One", False),
        ("Pupil Oen", "Pupil One", False),
    ],
)
def test_an_unlike_name_leaves_a_way_back_and_a_note(store, sign_in, tmp_path, old, new, is_unlike):
    arrive(sign_in, old)
    store.save_answer(COURSE, "long_walk", "first", passed=False)
    sign_in.type_name(new)
    answer(sign_in, "rename")
    store.save_answer(COURSE, "long_walk", "second", passed=False)
    hand_in = write(tmp_path / "class", {"a.json": store.path.read_text()})
    (row,) = rd.grade(hand_in, progress=False).rows
    assert any(f'under the name "{old}"' in note for note in row.notes) == is_unlike
    for name, code in [(old, "first" if is_unlike else ""), (new, "second")] * 2:
        arrive(sign_in, name)
        assert (store.progress.name, store.answers_to(COURSE, "long_walk").code) == (name, code)


@pytest.mark.parametrize("typed", ["zoe nandu", "Ñandú, Zoë", "Zoë", "Zoë Ñadnú"])
@pytest.mark.parametrize("reply", ["i_am_earlier", "somebody_else"])
def test_a_name_like_an_earlier_pupils_is_asked_about(store, sign_in, typed, reply):
    arrive(sign_in, "Zoë Ñandú")
    store.save_draft(CROSSING, "move")
    arrive(sign_in, "Pupil Two")
    sign_in.type_name(typed)
    assert "Are you Zoë Ñandú?" in str(sign_in.question.text)
    answer(sign_in, reply, *["i_am"] * (reply == "somebody_else"))
    assert seat(store) == (("Zoë Ñandú", "move") if reply == "i_am_earlier" else (typed, ""))


def test_a_name_in_small_letters_renames_nobody_but_capitals_can_be_added(store, sign_in):
    for typed in ("pupil one", "Pupil One", "pupil one"):
        arrive(sign_in, typed)
    assert store.progress.name == "Pupil One"
    arrive(sign_in, "zoë")
    store.merge(Progress("Zoë", 1))  # as the browser's copy does
    assert store.progress.name == "Zoë"
    arrive(sign_in, "PUPIL ONE")
    assert store.progress.name == "Pupil One"


@pytest.mark.parametrize("by_file", [False, True])
@pytest.mark.parametrize("reply", ["did_it", "did_not_do_it"])
def test_work_saved_while_the_question_waits_goes_to_whoever_did_it(store, sign_in, reply, by_file):
    arrive(sign_in, "Pupil One")
    store.save_puzzle(CROSSING, PuzzleWork(solution="move", slots=1, stars=3))
    store.save_answer(COURSE, "thrifty", "old", passed=True)
    before = store.progress
    sign_in.type_name("Pupil Tow")
    store.save_draft(CROSSING, "jump")
    store.save_answer(COURSE, "thrifty", "old", passed=True)
    Store(store.path).save_answer(COURSE, "long_walk", "new", passed=True)
    sign_in.restore(Progress("Pupil Two")) if by_file else sign_in.type_name("Pupil Two")
    answer(sign_in, "switch" if by_file else "i_am")
    assert "long_walk" in str(sign_in.question.text)
    answer(sign_in, reply)
    left = store.earlier.work_of(before)
    if reply == "did_it":
        assert (left, seat(store)) == (before, ("Pupil Two", "jump"))
        assert store.progress.score == {"puzzles": 0, "exercises": 1}
    else:
        assert (left.score["exercises"], store.progress.has_work) == (2, False)
