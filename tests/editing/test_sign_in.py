"""Work changes its owner only after a question, and comes back with its pupil."""

import pytest

from rd_widgets.course.lessons.contents import COURSE
from rd_widgets.editing.sign_in import SignIn
from rd_widgets.progress.record import LockedPrediction, Progress
from rd_widgets.progress.store import ChangedHandsError, Store
from rd_widgets.text import Message
from tests.rivers import CROSSING


@pytest.fixture
def store(progress_file):
    return Store(progress_file)


@pytest.fixture
def sign_in(store):
    return SignIn(store)


def answer(sign_in, id, **arguments):
    sign_in.question.answers[Message(f"my_work.{id}", **arguments)]()


def arrive(sign_in, name):
    sign_in.type_name(name)
    if sign_in.question:
        answer(sign_in, "start_my_own")


def seat(store):
    return store.progress.name, store.work_on(CROSSING).draft


@pytest.mark.parametrize(("reply", "draft"), [("mine", "move"), ("start_my_own", "")])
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
