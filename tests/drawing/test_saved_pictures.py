from bisect import bisect_right
from collections import Counter
from xml.etree import ElementTree

import pytest

import rd_widgets as rd
from rd_widgets.drawing.svg import position_svg
from rd_widgets.rules.narration import narrate

PUZZLE = rd.load_puzzle("dragon-storm")
THINGS = {
    "position": lambda: PUZZLE.position,
    "puzzle": lambda: PUZZLE,
    "state": PUZZLE.start,
    "run": lambda: PUZZLE.run(rd.solve(PUZZLE)),
    "empty run": lambda: PUZZLE.run(""),
    "new game": rd.bots.Match,
    "game": lambda: rd.bots.Match(["greedy", "random"], side="open", seed=1).play(),
    "view": lambda: rd.bots.Match().view("pink"),
}


def showing(element, part=None):
    """The shapes on show at a part of the film, or in a viewer that cannot animate."""
    display = element.get("display")
    if part is not None and (steps := element.find("{*}animate")) is not None:
        times = [float(time) for time in steps.get("keyTimes").split(";")]
        assert times == sorted(times)
        display = steps.get("values").split(";")[bisect_right(times, part) - 1]
    if display != "none":
        if element.tag.endswith(("polygon", "polyline", "ellipse", "text")):
            yield element.text or str(element.attrib)
        for child in element:
            yield from showing(child, part)


def shapes_of(position):
    return Counter(showing(ElementTree.fromstring(position_svg(position))))


@pytest.mark.parametrize("animated", [False, True])
@pytest.mark.parametrize("kind", THINGS)
def test_each_shows_in_a_notebook_and_saves_without_overwriting(kind, animated, tmp_path):
    thing = THINGS[kind]()
    assert thing._repr_svg_() == thing.to_svg()
    path = thing.save_svg(tmp_path / "picture.svg", animated=animated)
    assert ElementTree.parse(path).getroot().tag.endswith("}svg")
    with pytest.raises(rd.RiverError, match=r"picture\.svg"):
        thing.save_svg(path)


def test_a_film_goes_from_the_first_position_through_every_event_to_the_last():
    result = THINGS["run"]()
    film = ElementTree.fromstring(result.to_svg(animated=True))
    for part, position in ((0, PUZZLE.position), (0.999, result.position), (None, result.position)):
        shown = Counter(showing(film, part))
        assert shapes_of(position) <= shown
        paper, *caption = shown - shapes_of(position)
        assert "points" in paper
        assert " ".join(caption) == ("" if part == 0 else result.message)
    told = " ".join(text for step in range(300) for text in showing(film, step / 300))
    assert all(str(narrate(event))[:30] in told for event in result.events)
