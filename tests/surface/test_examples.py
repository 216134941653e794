"""Every public function has an example, and every example in the package is true."""

import doctest
from importlib import import_module

import pytest

import rd_widgets as rd
from tests.source_files import PACKAGE, TREES
from tests.surface.manual import MEMBERS


def examples():
    for path in TREES:
        if ">>> " in (PACKAGE / path).read_text(encoding="utf-8"):
            name = f"rd_widgets/{path}".removesuffix(".py").removesuffix("/__init__")
            found = doctest.DocTestFinder().find(import_module(name.replace("/", ".")), globs={})
            yield from (each for each in found if each.examples)


EXAMPLES = {each.name: each for each in examples()}


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    """It holds the one hand-in that the examples of marking speak of."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hand-ins").mkdir()
    (tmp_path / "hand-ins/Ada.py").write_text("def plank_length(number): return 30 + 10 * number")


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_is_true(name):
    test, report = EXAMPLES[name], []
    assert not any(doctest.SKIP in each.options for each in test.examples)
    test.globs = {"__name__": "__main__", "rd": rd}
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.NORMALIZE_WHITESPACE)
    assert not runner.run(test, out=report.append).failed, "".join(report)


@pytest.mark.parametrize("source", MEMBERS)
def test_every_public_function_has_a_contract_and_an_example_that_is_run(source):
    owner = eval(source)
    for name in MEMBERS[source]:
        if callable(member := getattr(owner, name)):
            example = EXAMPLES.get(f"{member.__module__}.{member.__qualname__}")
            assert example, f"{name} has no example"
            assert not example.docstring.lstrip().startswith(">>>"), f"{name} has no contract"
