"""Draw the pictures of First Python's glossary with the board's own art.

uv run python -m docs.glossary_pictures
"""

from pathlib import Path

import rd_widgets as rd
from rd_widgets.drawing import art
from rd_widgets.drawing.scene import bounds, scene
from rd_widgets.drawing.shapes import (
    Box,
    Oval,
    Polygon,
    Polyline,
    Shape,
    Shapes,
    Text,
    placed,
    rectangle,
)
from rd_widgets.drawing.svg import shapes_svg
from rd_widgets.drawing.theme import INK, SCREEN
from rd_widgets.learning.missions.pictures import RiverSetup, build_river, read_picture
from rd_widgets.rules.position import WOOD

FOLDER = Path(rd.__file__).parent / "content" / "courses" / "first-python" / "pictures"
WIDTH = 240  # pixels
PIECE_BOX = Box(-65, -20, 130, 40)
LINE_HEIGHT = 66
CLOSE_WIDTH, CLOSE_HEIGHT = 140, 46
YELLOW = "#ffd21f"
ARROW = Polygon(
    ((9, -17), (18, -17), (18, -20), (25, -15), (18, -10), (18, -13), (9, -13)), YELLOW, INK, 0.7
)


def on_water(shapes: Shapes, box: Box = PIECE_BOX) -> str:
    left, top, width, height = box
    water = rectangle(left, top, left + width, top + height, SCREEN.water)
    return shapes_svg((water, *shapes), box, WIDTH)


def is_worth_drawing(shape: Shape, box: Box) -> bool:
    """Waves, wood grain and whatever lies outside the box would only fill the file."""
    if isinstance(shape, Polyline) and shape.stroke in (SCREEN.ripple, SCREEN.grain):
        return False
    points = [(shape.x, shape.y)] if isinstance(shape, Oval | Text) else shape.points
    return any(box.holds(Box(x, y, 0, 0)) for x, y in points)


def river(picture: str, ringed: str = "", middle: str = "") -> str:
    """A river with a ring round one place. With `middle`, only the part round that place."""
    position = build_river(read_picture(picture), RiverSetup()).puzzle.position
    board = position.board
    box = bounds(board)
    if middle:
        x, y = board.centre(middle)
        box = Box(x - CLOSE_WIDTH / 2, y - CLOSE_HEIGHT / 2 - 3, CLOSE_WIDTH, CLOSE_HEIGHT)
    elif "\n" not in picture:
        box = box._replace(top=box.centre[1] - LINE_HEIGHT / 2, height=LINE_HEIGHT)
    _, *layers = scene(position, box=box)
    shapes = tuple(shape for layer in layers for shape in layer if is_worth_drawing(shape, box))
    if ringed:
        x, y = board.centre(ringed)
        shapes += (Oval(x, y, 15, 13, "", INK, 3.5), Oval(x, y, 15, 13, "", YELLOW, 2))
    if position.pawns["red"] == middle:
        shapes += placed([ARROW], board.centre(middle))
    return on_water(shapes, box)


def pictures() -> dict[str, str]:
    """Each picture as SVG, by its word."""
    return {
        "island": on_water(art.island("A")),
        "stone": on_water(art.island("A") + art.stone("A")),
        "plank": on_water(art.plank(60, WOOD)),
        "gap": river("H=o=o=o-50-o=o=o=G", "C-D", middle="C-D"),
        "village": river("H=o=G"),
        "pawn": on_water(placed(art.pawn("red"), (0, 11), 1.3)),
        "ahead": river("H=o=o=*=o=o=G", "C-D", middle="B-C"),
        "behind": river("H=o=o=*=o=o=G", "A-B", middle="B-C"),
        "rival": river("H=o=o=*=o=r=o=G", middle="B-C"),
        "dragon": on_water(placed(art.dragon(), (0, 5), 1.2)),
        "fork": river("  o\n  |\nH=o=o=G", "B"),
        "maze": river("H=o=o o\n  | | |\n  o o=o=G"),
    }


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for word, svg in pictures().items():
        (FOLDER / f"{word}.svg").write_text(svg + "\n", encoding="utf-8")
