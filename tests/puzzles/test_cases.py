"""The engine against cases from a separate implementation of the rules."""

import pytest

from rd_widgets.puzzles.reading import from_toml
from tests.cases import read_cases


@pytest.mark.parametrize("case", read_cases("rules") + read_cases("what-if"))
def test_result_agrees(case):
    result = from_toml(case["puzzle"]).run(case["program"]).to_dict()
    assert result.pop("message")
    assert result == case["result"]
