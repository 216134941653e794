"""The first course's glossary shows its pictures, and its samples run."""

import re

import pytest

import rd_widgets as rd
from docs.glossary_pictures import FOLDER, pictures
from rd_widgets.learning.missions.pictures import RiverSetup, build_river, read_picture
from rd_widgets.learning.missions.session import MissionSession

GLOSSARY = (rd.load_course("first-python").folder / "glossary.md").read_text(encoding="utf-8")
SAMPLES = dict(re.findall(r"### (\w+)\n.*?```python\n(.*?)```", GLOSSARY, re.DOTALL))
RIVERS = {"command": "H-o=G", "function": "H-o=G", "indent": "H=r=o=o=r=o=G"}


def test_it_shows_every_picture_that_is_drawn_and_no_other():
    shown = set(re.findall(r"\(pictures/(\w+)\.svg\)", GLOSSARY))
    assert shown == set(pictures())
    assert shown <= {path.stem for path in FOLDER.glob("*.svg")}


def test_every_python_word_has_a_sample():
    assert list(SAMPLES) == re.findall(r"### (\w+)", GLOSSARY) != []


@pytest.mark.parametrize("word", SAMPLES)
def test_a_sample_runs(word):
    river = build_river(read_picture(RIVERS.get(word, "H=o=o=G")), RiverSetup())
    assert MissionSession(river).run(SAMPLES[word]).error is None
