"""The site's first page: a door each for the beginner, the puzzler and the teacher."""

from dataclasses import replace
from typing import Any, NamedTuple
from urllib.parse import urlencode

from markupsafe import Markup

from rd_widgets.common.text import say
from rd_widgets.drawing import art, story_art
from rd_widgets.drawing.scene import bounds, scene
from rd_widgets.drawing.shapes import Box, Shapes, placed, rectangle
from rd_widgets.drawing.svg import shapes_svg
from rd_widgets.drawing.theme import COLOUR_STYLES, SCREEN
from rd_widgets.hosting.site.contents import SiteContents
from rd_widgets.learning.courses.bundled import FIRST_COURSE
from rd_widgets.learning.missions.pictures import river_from
from rd_widgets.learning.missions.river_art import story_box
from rd_widgets.learning.missions.scenery import landscape
from rd_widgets.learning.notebook_folder import WELCOME
from rd_widgets.puzzles.catalogue import load_puzzle

PUZZLES = "puzzles"  # as a link's course

_ASPECT = 1.6
_TEACHERS_HEADING = "#For-teachers"  # not ours

Signpost = tuple[str, str]  # its words and its address


class Door(NamedTuple):
    name: str
    picture: Markup
    address: str
    more: list[Signpost]


def doors(contents: SiteContents) -> list[Door]:
    bundled = (each for each in contents.courses if each["name"] not in contents.teachers.held)
    later = [_to_course(each) for each in bundled if each["name"] != FIRST_COURSE]
    explore = [
        (say("daily.tab"), _address(daily="")),
        *(_to_notebook("rules", "Rules.ipynb"), _to_notebook("playground", "Playground.ipynb")),
    ]
    notes, everything = _address(path=WELCOME) + _TEACHERS_HEADING, _to_notebook("all", WELCOME)
    return [
        Door("beginner", _river(), _address(course=FIRST_COURSE), later),
        Door("puzzler", _puzzle(), _address(course=PUZZLES), explore),
        Door("teacher", _school(), notes, [everything]),
    ]


def set_work(contents: SiteContents) -> list[Signpost]:
    """The teacher's own courses, newest first."""
    held = contents.teachers.held
    return [_to_course(each) for each in reversed(contents.courses) if each["name"] in held]


def _address(**arguments: str) -> str:
    return f"notebooks/index.html?{urlencode(arguments)}"


def _to_course(course: dict[str, Any]) -> Signpost:
    return course["title"], _address(course=course["name"])


def _to_notebook(name: str, path: str) -> Signpost:
    return say(f"site_page.notebook_{name}"), _address(path=path)


def _river() -> Markup:
    river = replace(river_from("H=*=o=o=G"), scenery=("market", "goats", "ship", "fish"))
    box = story_box(river).widened(_ASPECT)
    _, water, built, pawns = scene(river.puzzle.position, box=box, numbers_wood=False)
    return _picture((*water, *landscape(river, box), *built, *pawns), box)


def _puzzle() -> Markup:
    position = load_puzzle("leapfrog").position
    box, water, built, pawns = scene(position, box=bounds(position.board).widened(_ASPECT))
    dragon = placed(art.dragon(), (box.centre[0], box.top + box.height / 5), 1.6)
    return _picture((*water, *built, *pawns, *dragon), box)


def _school() -> Markup:
    box = Box(-80, -50, 100 * _ASPECT, 100)
    ground = rectangle(-80, -50, 80, 50, SCREEN.grass), rectangle(-80, 36, 80, 50, SCREEN.water)
    trees = (shape for x in (-55, 55) for shape in placed(story_art.tree(), (x, -18), 1.5))
    in_a_row = zip(COLOUR_STYLES, range(-55, 56, 22), strict=True)
    pupils = (shape for colour, x in in_a_row for shape in placed(art.pawn(colour), (x, 27)))
    return _picture((*ground, *trees, *placed(story_art.school(), (0, -12), 1.45), *pupils), box)


def _picture(shapes: Shapes, box: Box) -> Markup:
    return Markup(shapes_svg(shapes, box, 400))
