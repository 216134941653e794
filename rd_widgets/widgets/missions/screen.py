"""The browser's side of the mission widget, and the script that all such widgets share."""

import zlib
from functools import cache
from typing import Any

import anywidget
import traitlets
from markupsafe import Markup

from rd_widgets.common.markup import html, tag
from rd_widgets.common.text import Message
from rd_widgets.drawing.svg import SVG_STYLE
from rd_widgets.widgets.base.browser import static
from rd_widgets.widgets.missions.elements import element, gap
from rd_widgets.widgets.parts.replay import Speed

REGIONS = (
    *("header", "page", "task", "tools", "palette", "hint", "choices", "actions"),
    *("rivers", "verdict", "evidence"),
)

_SCRIPTS = (
    "colouring",
    "indenting",
    "editor",
    "lines",
    "board",
    "player",
    "scrolling",
    "unsaved",
    "screen",
    "library",
)


class ScriptLibrary(anywidget.AnyWidget):
    """The editor and its styles. They are large, so a kernel sends them only once."""

    _esm = static(*(f"missions/{name}.js" for name in _SCRIPTS))
    _css = static("missions/missions.css", "missions/maker.css")

    version = traitlets.Unicode(f"{zlib.crc32(_esm.encode()):x}").tag(sync=True)


@cache
def script_library() -> ScriptLibrary:
    return ScriptLibrary(_dom_classes=["rd-hidden"])


def _region() -> Any:
    return traitlets.Unicode().tag(sync=True)


class Screen(anywidget.AnyWidget):
    """Regions of HTML round an editor and a board. See `static/missions/screen.js`."""

    _esm = static("missions/loader.js")

    library = traitlets.Unicode().tag(sync=True)
    frame = traitlets.Unicode().tag(sync=True)
    header = _region()
    page = _region()  # if there is one, it takes the place of all the regions below
    task = _region()
    tools = _region()
    palette = _region()
    hint = _region()
    choices = _region()
    actions = _region()
    rivers = _region()
    verdict = _region()
    evidence = _region()
    thumbnails = traitlets.List[str]([]).tag(sync=True)
    draft = traitlets.Dict().tag(sync=True)
    film = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        texts = _place("task", "rd-instructions"), _place("hint", "rd-hinting")
        briefing = tag("div", *texts, css="rd-briefing")
        bench = tag("div", briefing, _writing(), _watching(), css="rd-bench")
        frame = html(_place("header"), _place("page"), bench)
        super().__init__(library=script_library().version, frame=str(frame))


def local_button(action: str, *label: object, css: str = "", **attributes: object) -> Markup:
    """A button that the browser answers by itself."""
    return element("button", *label, css=css, data_local=action, **attributes)


def _place(region: str, css: str = "", **attributes: object) -> Markup:
    return element("div", css=css or f"rd-{region}", data_region=region, **attributes)


def _writing() -> Markup:
    box = element("textarea", autocapitalize="off", autocorrect="off", autocomplete="off")
    layers = tag(
        "div", element("div", css="rd-code-lines", aria_hidden="true"), box, css="rd-layers"
    )
    keys = tag("span", Message("screen.keys"), css="rd-keys")
    editor = tag("div", tag("div", layers, css="rd-scroller"), keys, css="rd-editor")
    sheet = tag(
        "div",
        _place("tools", "rd-edit-tools"),
        editor,
        _sorter(),
        _place("palette"),
        css="rd-sheet",
    )
    places = sheet, _place("choices"), _place("actions")
    return tag("div", *places, css="rd-writing")


def _sorter() -> Markup:
    moves = (
        element("button", Message(f"screen.move_{way}"), css="rd-quiet", data_move=way)
        for way in ("up", "down", "left", "right", "out")
    )
    return element(
        "div",
        tag("div", *moves, gap(), _undo(), css="rd-move-tools"),
        element(
            "div",
            css="rd-placed",
            role="group",
            aria_label=Message("screen.placed_lines"),
            data_empty=Message("screen.no_placed_lines"),
        ),
        element("div", css="rd-unplaced", role="group", aria_label=Message("screen.spare_lines")),
        css="rd-sorter",
        data_place=Message("screen.line_place", line="{line}", depth="{depth}"),
    )


def _undo() -> Markup:
    return local_button("undo", Message("screen.undo"), css="rd-quiet")


def edit_tools() -> Markup:
    """What a keyboard has keys for, and a tablet does not."""
    tools = (
        local_button(name, Message(f"screen.tool_{name}"), css="rd-quiet")
        for name in ("dedent", "indent", "delete")
    )
    redo = local_button("redo", Message("screen.redo"), css="rd-quiet")
    name = Message("screen.fold")
    fold = local_button("fold", "▾", css="rd-quiet", title=name, aria_label=name)
    return html(*tools, gap(), _undo(), redo, fold)


def _watching() -> Markup:
    layers = tag("g"), tag("g"), tag("g", css="rd-arrow"), tag("g")
    board = tag(
        "div",
        Markup(f'<svg role="img" {SVG_STYLE}>{tag("g", *layers, css="rd-camera")}</svg>'),
        tag("div", css="rd-says"),
        tag("div", Message("screen.reserve"), tag("span"), css="rd-carried"),
        element("button", Message("screen.whole_river"), css="rd-whole", aria_pressed="false"),
        css="rd-film",
    )
    readings = tag(
        "div",
        _reading(Message("screen.variables"), "div", "rd-values"),
        _reading(Message("screen.printed"), "pre", "rd-output"),
        css="rd-readings",
    )
    verdict = _place("verdict", role="status")
    places = _place("rivers"), board, _playback(), verdict, _place("evidence"), readings
    return tag("div", *places, css="rd-watching")


def _reading(title: Message, name: str, css: str) -> Markup:
    """What a run shows, over an unseen element that keeps room for it."""
    layers = tag(name, css=f"{css}-room"), tag(name, css=css)
    return tag("section", tag("h3", title), tag("div", *layers))


def _playback() -> Markup:
    speeds = (
        element("option", speed.label, value=speed.value, selected=speed is Speed.NORMAL)
        for speed in Speed
    )
    slider = element(
        "input",
        type="range",
        min=0,
        aria_label=Message("playback.slider"),
        data_text=Message("playback.slider_value", step="{step}", steps="{steps}"),
    )
    return tag(
        "div",
        local_button(
            "toggle",
            tag("span", Message("playback.verb_play"), css="rd-when-paused"),
            tag("span", Message("playback.pause"), css="rd-when-playing"),
        ),
        local_button("back", Message("playback.back"), title=Message("playback.back_tip")),
        local_button("forward", Message("playback.step"), title=Message("playback.step_tip")),
        local_button("end", Message("screen.end"), title=Message("screen.end_tip")),
        slider,
        element("select", *speeds, aria_label=Message("playback.speed")),
        css="rd-controls",
    )
