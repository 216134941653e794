"""The copy of a pupil's work that the browser keeps, for when the kernel's disk is lost."""

import json

import pytest

from rd_widgets.learning.work.formats import read_progress
from rd_widgets.learning.work.record import Progress
from rd_widgets.learning.work.store import Store
from rd_widgets.widgets.work.browser_copy import BrowserCopy
from tests.samples import sample
from tests.saved_work import editor_at, latest


class Tab:
    """A kernel with a disk of its own, and what `copy.js` does for it."""

    def __init__(self, browser, path):
        self.store, self._browser = Store(path), browser
        self._copy = BrowserCopy(self.store)
        self.look()

    def look(self):
        """Returns the ids of the entries that the kernel asked for."""
        wanted = self._copy.unknown(list(self._browser), are_all=True)
        self._copy.take_in({id: self._browser[id] for id in wanted})
        self.save()
        return wanted

    def save(self):
        changes = self._copy.changes()
        for id in changes["drop"]:
            self._browser.pop(id, None)
        self._browser.update(changes["put"])
        return changes

    def type(self, key, text):
        editor_at(key, self.store).type(text)
        return self.save()


@pytest.fixture
def browser():
    return {}


@pytest.fixture
def open_tab(browser, tmp_path):
    paths = (tmp_path / f"{number}.json" for number in range(10))
    return lambda: Tab(browser, next(paths))


def test_looking_stores_nothing(open_tab, browser, tmp_path):
    open_tab()
    assert (browser, list(tmp_path.iterdir())) == ({}, [])


def test_all_the_work_and_the_name_come_back_on_a_new_disk(open_tab):
    (tab := open_tab()).store.merge(read_progress(sample("progress-3.json")))
    tab.save()
    assert open_tab().store.progress == tab.store.progress != Progress()


def test_a_save_sends_only_the_exercise_that_changed_and_a_reload_sends_nothing(open_tab, browser):
    tab = open_tab()
    for key in "abc":
        tab.type(key, "first")
    changes = tab.type("b", "second")
    assert [list(read_progress(text).work) for text in changes["put"].values()] == [["b"]]
    assert (len(changes["drop"]), len(browser)) == (1, 4)
    assert (tab.look(), tab.save()) == ([], {"put": {}, "drop": []})


@pytest.mark.parametrize("other_key", ["a", "b"])
def test_two_tabs_that_save_without_hearing_of_each_other_lose_nothing(open_tab, other_key):
    (one := open_tab()).type("a", "first")
    other = open_tab()
    one.type("a", "from one")
    other.type(other_key, "from the other")
    store = open_tab().store
    assert {*latest("a", store), *latest("b", store)} == {"from one", "from the other"}


def test_two_tabs_come_to_rest(open_tab, browser):
    one, other = open_tab(), open_tab()
    one.type("a", "from one")
    other.type("a", "from the other")
    one.look()
    other.look()
    assert (one.look(), other.look(), len(browser)) == ([], [], 2)
    assert one.store.progress == other.store.progress


def test_typing_that_the_page_saved_while_the_kernel_was_dead_follows_the_last_run(
    open_tab, browser
):
    (editor := editor_at("a", (tab := open_tab()).store)).run("run", False, "")
    tab.save()
    saved_as = editor.next_draft
    draft = {"writer": "page", "text": "typed on"} | {k: saved_as[k] for k in ("number", "follows")}
    work = [{"key": saved_as["key"], "attempts": [draft]}]
    browser["typing"] = json.dumps({"kind": "rd-widgets progress", "format": 3, "work": work})
    assert latest("a", open_tab().store) == ["typed on"]
    assert "typing" not in browser
    assert latest("a", open_tab().store) == ["typed on"]


def test_an_entry_of_an_older_release_is_taken_in_and_one_that_cannot_be_read_stays(
    open_tab, browser
):
    unread = {"newer": '{"kind": "rd-widgets progress", "format": 4}', "torn": "{"}
    browser |= unread | {"older": sample("progress-2.json")}
    open_tab()
    assert browser.keys() & {"newer", "torn", "older"} == unread.keys()
    assert open_tab().store.progress == read_progress(sample("progress-2.json"))


def test_a_browser_that_has_lost_its_copy_gets_it_again(open_tab, browser):
    (tab := open_tab()).type("a", "mine")
    browser.clear()
    tab.look()
    assert latest("a", open_tab().store) == ["mine"]
