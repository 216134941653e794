from xml.etree import ElementTree

import pytest

import rd_widgets as rd
from rd_widgets.common.markup import tag
from rd_widgets.drawing import overlays
from rd_widgets.drawing.highlights import handles
from rd_widgets.drawing.motion import in_motion
from rd_widgets.drawing.scene import bounds, framed, scene
from rd_widgets.drawing.shapes import Oval
from rd_widgets.drawing.theme import COLOUR_STYLES
from rd_widgets.learning.plans.river_builders import line_river
from rd_widgets.puzzles.reading import from_toml
from rd_widgets.rules.events import Event, Revealed
from rd_widgets.rules.standard import DELTA
from tests.cases import read_cases
from tests.rivers import CROSSING, CROSSING_SOLUTION, MARKED_UP, MARKUP


def words(thing):
    root = ElementTree.fromstring(thing._repr_svg_())
    assert {element.tag.split("}")[1] for element in root} <= {
        "text",
        "ellipse",
        "polygon",
        "polyline",
    }
    return [element.text for element in root.iterfind("{*}text")]


def test_puzzles_positions_and_results_show_as_svg():
    result = CROSSING.run(CROSSING_SOLUTION)
    assert {"A", "B", "C", "west", "east"} <= set(words(CROSSING))
    assert {"2", "3", "4"} <= set(words(result.position))
    assert result.message in " ".join(words(result))


def test_markup_stays_text():
    assert MARKUP in " ".join(words(MARKED_UP))
    element = ElementTree.fromstring(tag("p", MARKUP, title=MARKUP))
    assert (element.text, element.get("title"), len(element)) == (MARKUP, MARKUP, 0)


def test_no_two_colours_share_a_shape():
    assert len({style.emblem for style in COLOUR_STYLES.values()}) == 6


def test_every_kind_of_event_moves_and_none_has_a_negative_radius():
    examples = {}
    for case in read_cases("rules"):
        puzzle = from_toml(case["puzzle"])
        events = puzzle.run(case["program"]).events
        befores = [puzzle.position, *(event.after for event in events)]
        examples |= {type(event): (at, event) for at, event in zip(befores, events, strict=False)}
    assert set(examples) == set(Event.__args__)
    for before, event in examples.values():
        frames = [in_motion(before, event, n / 20, bounds(before.board)).front for n in range(20)]
        assert len(set(frames)) > 10 or isinstance(event, Revealed)
        assert all(s.rx >= 0 and s.width > 0 for f in frames for s in f if isinstance(s, Oval))


def test_a_walk_changes_only_the_front_layer():
    before = rd.load_puzzle("leapfrog").position
    here, there = scene(before), scene(before.with_pawn("red", "east"))
    assert (here.river, here.built) == (there.river, there.built)
    assert here.front != there.front


def test_crossing_spans_get_separate_handles():
    assert DELTA.centre("B3-C4") != handles(DELTA, ["B4-C2", "B3-C4"])["B3-C4"]


@pytest.mark.parametrize(
    ("overlay", "places", "caption"),
    [
        (overlays.connection, [], "Red is 3 steps from east."),
        (overlays.weak_planks, ["A-B", "B-east"], "Losing A-B or B-east would cut the way."),
        (overlays.shortest_ways, ["A-B", "B-east", "east"], "3 steps"),
        (overlays.reach, ["A-B", "B-east", "east", "west"], "can walk to"),
        (overlays.parts, ["A-B", "A-west", "B-east", "east", "west"], "1 connected part."),
        (overlays.cheapest_way, ["A-B", "B-east"], "already built"),
        (overlays.gaps, ["A-C", "B-C"], "shortest plank"),
    ],
)
def test_overlays(overlay, places, caption):
    built = CROSSING.run("stone2 A B; plank2 2 A-west 3 A-B; plank 4 B-east; move").position
    highlights, said = overlay(built, "red")
    assert [mark.place for mark in highlights] == places
    assert caption in str(said)


@pytest.mark.parametrize(
    ("board", "aspect"),
    [
        (DELTA, 1.25),
        (line_river("Short", [50, 50], "move").position.board, 200 / 110),
        (line_river("Long", [70] * 9, "move").position.board, 3),
    ],
)
def test_a_board_is_framed_whole_and_no_higher_than_it_needs(board, aspect):
    box = framed(bounds(board))
    assert box.width / box.height == pytest.approx(aspect)
    assert box.grown(0.01).holds(bounds(board))
