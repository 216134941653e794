"""Building the sandbox, and what may come out of it."""

import subprocess
import sys

import pytest
import wasmtime
from hypothesis import given
from hypothesis import strategies as st
from wasmtime import component

import rd_widgets as rd
from rd_widgets.execution.plain_data import as_data, unpacked
from rd_widgets.execution.sandbox import building, machine, trees
from rd_widgets.execution.sandbox.scope import sandboxed
from rd_widgets.execution.scripts import run_cells
from rd_widgets.execution.sources import run_source
from rd_widgets.hosting.site.parts import PINS

TAGS = ["list", "set", "dict", "card", "made", "int", "bytes", "opaque", "blank"]
ATOMS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()


def test_it_is_the_sites_python():
    with sandboxed(1):
        version = run_cells(["import sys\nversion = sys.version_info[:2]"]).variables["version"]
    assert version == trees.PYTHON == tuple(map(int, PINS["python"].split(".")))


def test_nothing_runs_inline_by_mistake():
    with sandboxed(1), pytest.raises(AssertionError):
        run_source("pass")


def test_no_course_goes_into_it():
    assert not [name for name, _ in building._own_files() if "courses" in name.parts]


def test_a_damaged_copy_is_built_again_and_old_ones_go(tmp_path, monkeypatch):
    machine.prepare(False)
    engine, _, image = machine._loaded[0]
    monkeypatch.setenv(building.CACHE_VARIABLE, str(tmp_path))
    for name in (*"abcd", building._fingerprint()):
        (tmp_path / f"sandbox-{name}.cwasm").write_text("damaged")
    built = []

    def build(path, progress):
        built.append(path.write_bytes(image.serialize()))

    monkeypatch.setattr(building, "_build", build)
    for _ in range(2):
        building.load(engine, False)
    assert (len(built), len(list(tmp_path.glob("*.cwasm")))) == (1, 3)


def test_a_copy_that_cannot_be_mapped_is_read_and_not_built_again(monkeypatch):
    machine.prepare(False)
    engine = machine._loaded[0][0]

    def refuse(*_):
        raise wasmtime.WasmtimeError("unable to make memory executable")

    monkeypatch.setattr(component.Component, "deserialize_file", refuse)
    monkeypatch.delattr(building, "_build")
    assert building.load(engine, False).get_export_index("serve")


def test_a_cache_that_cannot_be_written_or_a_build_that_fails_says_so(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv(building.CACHE_VARIABLE, str(tmp_path / "file" / "cache"))
    with pytest.raises(rd.RiverError, match="Set RD_WIDGETS_CACHE to a folder"):
        building.load(building.new_engine(), False)
    monkeypatch.setenv(building.CACHE_VARIABLE, str(tmp_path / "cache"))
    monkeypatch.setattr(building, "_STEPS", {"compile": None})
    with pytest.raises(rd.RiverError, match="could not be built"):
        building.load(building.new_engine(), False)
    assert [path for path in (tmp_path / "cache").iterdir() if path.suffix != ".lock"] == []


def test_a_pupils_check_and_a_users_own_bot_do_not_import_it():
    code = """
import sys, rd_widgets as rd
rd.check("first_steps", "move()", course="first-python")
rd.tournament(lambda view: rd.bots.greedy.program(view), "random", games=1, progress=False)
rd.grade
assert not [name for name in sys.modules if "wasmtime" in name or "execution.sandbox" in name]
"""
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)


@given(
    st.recursive(
        ATOMS | st.binary(),
        lambda inner: st.lists(inner) | st.tuples(inner) | st.dictionaries(ATOMS, inner),
    )
)
def test_plain_data_comes_out_as_it_went_in(value):
    assert as_data(value) == value


@given(
    st.recursive(
        ATOMS, lambda inner: st.builds(lambda t, r: [t, *r], st.sampled_from(TAGS), st.lists(inner))
    )
)
def test_any_json_is_a_value_or_is_refused(data):
    try:
        unpacked(data)
    except ValueError:
        return
