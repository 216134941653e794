"""What a browser needs before any view: the screen's empty regions, its script and its styles."""

from markupsafe import Markup

from rd_widgets.common.templates import Macros
from rd_widgets.common.text.languages import for_each_language
from rd_widgets.drawing.svg import SVG_STYLE
from rd_widgets.screens.speeds import Speed

_MACROS = Macros(__name__)

REGIONS = (
    *("header", "page", "task", "tools", "palette", "hint", "choices", "actions"),
    *("rivers", "verdict", "steer", "evidence"),
)

_SCRIPT_NAMES = (
    *("colouring", "indenting", "editor", "lines", "board", "console", "player", "scrolling"),
    *("rewording", "toolbars", "screen"),
)
SCRIPTS = tuple(f"missions/{name}.js" for name in _SCRIPT_NAMES)  # they share one scope
STYLES = ("missions/missions.css", "missions/console.css")


@for_each_language
def frame() -> Markup:
    return _MACROS.frame(Speed, Speed.NORMAL, Markup(SVG_STYLE))


@for_each_language
def edit_tools() -> Markup:
    """What a keyboard has keys for, and a tablet does not."""
    return _MACROS.edit_tools()
