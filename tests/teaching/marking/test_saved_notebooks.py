"""A notebook's owner, and outputs of any size."""

import json
import random
import tracemalloc

import pytest

from rd_widgets.learning.courses.bundled import default_course
from rd_widgets.learning.work.record import Progress
from rd_widgets.teaching.marking import hand_ins
from rd_widgets.teaching.marking.saved_notebooks import without_outputs
from tests.teaching.marking.hand_ins import write, zipped

COURSE = default_course()

ONE, TWO = {"name": "Pupil One", "ids": ["a"]}, {"name": "Pupil Two", "ids": ["b"]}


def saved(owner=None, checks=(), printed=""):
    outputs = [{"output_type": "stream", "text": printed}]
    outputs += [
        {"output_type": "display_data", "data": {}, "metadata": {"rd_widgets": {"owner": each}}}
        for each in checks
    ]
    cell = {"cell_type": "code", "outputs": outputs, "source": "total_width = 1"}
    return json.dumps({"cells": [cell], "metadata": {"rd_widgets": {"owner": owner}}}, indent=1)


def read(folder, content, name="a.ipynb"):
    [file] = hand_ins.read_hand_ins(write(folder, {name: content}), COURSE)
    return file


@pytest.mark.parametrize(
    ("owner", "checks", "name", "ids", "other"),
    [
        (ONE, [], "Pupil One", "a", None),
        (None, [ONE], "Pupil One", "a", None),
        (ONE, [{"name": "Dragon", "ids": ["a", "c"]}], "Pupil One", "ac", None),
        ({"name": "", "ids": ["a"]}, [ONE], "Pupil One", "a", None),
        (ONE, [TWO, ONE], "Pupil One", "a", "Pupil Two"),
        (None, [ONE, TWO], "Pupil Two", "b", "Pupil One"),
        (ONE, [{"ids": ["b"]}], "Pupil One", "a", "a pupil with no name"),
        ({"name": 3, "ids": "abc"}, [[], "x", {"ids": [[], None, ""]}], "", "", None),
        ({"name": "a\x1b\n\ud800b", "ids": None}, [], "a b", "", None),
    ],
)
def test_the_owner_is_read_from_the_metadata_and_then_from_checks(
    tmp_path, owner, checks, name, ids, other
):
    file = read(tmp_path, saved(owner, checks))
    assert file.progress == Progress(name, ids=frozenset(ids))
    assert [other in str(note).partition("run by")[2] for note in file.notes] == [True] * bool(
        other
    )


@pytest.mark.parametrize("printed", ["x" * 30_000_000, ['say "]"\n' * 9] * 300_000], ids=len)
def test_a_notebook_bloated_by_output_is_read_in_little_memory(tmp_path, monkeypatch, printed):
    monkeypatch.setattr(hand_ins, "MAX_BYTES", 1024 * 1024)
    packed = zipped({"a.ipynb": saved(None, [ONE], printed)})
    read(tmp_path / "first", saved())
    tracemalloc.start()
    file = read(tmp_path / "second", packed, "a.zip")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (list(file.answers), file.progress.name) == (["total_width"], "Pupil One")
    assert peak < 15_000_000


def test_outputs_are_dropped_wherever_the_chunks_end():
    rng = random.Random(1)
    for _ in range(300):
        noise = ["".join(rng.choices([*'\\"[]{}é\n', '"text": "'], k=6)) for _ in range(4)]
        kept = {"source": noise, "text": None, "metadata": {"data": None}, "last": noise[0]}
        whole = kept | {"text": rng.choice([noise, noise[1]]), "metadata": {"data": {"a": [noise]}}}
        raw, size = json.dumps(whole, indent=rng.choice([None, 1])).encode(), rng.randint(1, 70)
        chunks = [raw[at : at + size] for at in range(0, len(raw), size)]
        assert json.loads(b"".join(without_outputs(chunks))) == kept
