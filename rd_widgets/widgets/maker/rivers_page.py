"""The mission maker's page for rivers: typed as pictures, drawn, or from a recipe."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from markupsafe import Markup

from rd_widgets.common.errors import RiverError
from rd_widgets.common.markup import html, tag
from rd_widgets.common.text import Message
from rd_widgets.learning.course_files.tables import with_plain_keys
from rd_widgets.learning.missions.river import MissionRiver
from rd_widgets.learning.missions.river_art import river_svg
from rd_widgets.learning.missions.river_sets import RiverSet
from rd_widgets.teaching.authoring.mission_draft import SEEN, UNSEEN, MissionDraft
from rd_widgets.widgets.base.controls import Controls, show, write
from rd_widgets.widgets.maker.recipe_form import RecipeForm
from rd_widgets.widgets.sandbox import puzzle_edits
from rd_widgets.widgets.sandbox.panel import SandboxPanel, SandboxTab

_PIXELS_PER_UNIT = 0.8


class _RiverPlace(NamedTuple):
    key: str  # SEEN or UNSEEN
    at: int


class RiversPage:
    """`draft` gives the mission that is open."""

    def __init__(self, controls: Controls, draft: Callable[[], MissionDraft]) -> None:
        self._controls, self._draft = controls, draft
        self._changing: _RiverPlace | None = None  # the river that the next one replaces
        self._editor: SandboxPanel | None = None
        self._places: list[_RiverPlace] = []
        self._rows: list[tuple[Any, Any, Any]] = []  # each is a box, its picture and its switch
        self._shown: object = None
        self._picture = controls.text(Message("maker.river"), rows=3, placeholder="H=o-o=G")
        self._picture.add_class("rd-code")
        self._add = controls.button(Message("maker.add"), self._use_picture)
        self._keep = controls.button(Message("maker.cancel"), self.stop_changing)
        self._recipe = RecipeForm(controls, draft)
        self._list = controls.box(css="rd-column")
        self._from_recipe = controls.html(css="rd-previews")
        draw = controls.button(Message("maker.draw"), self._draw)
        left = (
            controls.html(tag("b", Message("maker.picture")), " ", Message("maker.picture_signs")),
            self._picture,
            controls.box(self._add, self._keep, draw),
            self._recipe.widget,
        )
        listing = controls.box(self._list, self._from_recipe, css="rd-column rd-river-list")
        self._choosing = controls.columns(left, [listing])
        self._stage = controls.box(css="rd-column")
        use = controls.button(Message("maker.use_drawing"), self._use_drawing, css="rd-primary")
        leave = controls.button(Message("maker.cancel"), self.stop_changing)
        advice = controls.html(Message("maker.drawing_advice"))
        self._drawing = controls.box(controls.box(use, leave, advice), self._stage, css="rd-column")
        self.widget = controls.box(self._choosing, self._drawing, css="rd-column")

    def show(self) -> None:
        show(self._drawing, self._editor)
        show(self._choosing, not self._editor)
        show(self._keep, self._changing)
        self._add.description = str(Message("maker.replace" if self._changing else "maker.add"))
        rivers = self._draft().rivers()
        self._recipe.show(rivers.recipe)
        if rivers != self._shown:
            self._show_rivers(rivers)
            self._shown = rivers

    def stop_changing(self) -> None:
        if self._editor:
            self._editor.close()
        self._changing, self._editor, self._stage.children = None, None, ()
        self._picture.value = ""

    def close(self) -> None:
        if self._editor:
            self._editor.close()

    def _show_rivers(self, rivers: RiverSet) -> None:
        makers = {SEEN: rivers.listed, UNSEEN: rivers.listed_unseen}
        self._places = [_RiverPlace(key, at) for key in makers for at in range(len(makers[key]))]
        while len(self._rows) < len(self._places):
            self._rows.append(self._new_row(len(self._rows)))
        for (key, at), (_, picture, switch) in zip(self._places, self._rows, strict=False):
            try:
                drawing: object = _preview(makers[key][at]())
            except RiverError as error:  # in a file that was typed; it can still be removed
                drawing = error.reason
            is_seen = key == SEEN
            label = Message("attempt.river", number=at + 1) if is_seen else Message("maker.unseen")
            write(picture, tag("b", label), tag("div", drawing))
            switch.description = str(Message("maker.hide" if is_seen else "maker.reveal"))
        self._list.children = [row for row, _, _ in self._rows[: len(self._places)]]
        write(self._from_recipe, *self._recipes_rivers(rivers))

    def _recipes_rivers(self, rivers: RiverSet) -> Iterator[object]:
        if rivers.recipe:
            yield tag("p", tag("b", Message("maker.from_recipe")))
            yield html(*map(_preview, rivers.recipe.seen()))
        elif not self._places:
            yield tag("p", Message("maker.no_rivers"))

    def _new_row(self, number: int) -> tuple[Any, Any, Any]:
        controls = self._controls
        picture = controls.html(css="rd-previews")
        change = controls.button(Message("maker.change"), partial(self._change, number))
        switch = controls.button("", partial(self._move, number))
        remove = controls.button(Message("maker.remove"), partial(self._remove, number))
        return controls.box(picture, change, switch, remove, css="rd-listed"), picture, switch

    def _entries(self, key: str) -> list[Any]:
        return self._draft().table.items(key)

    def _river_at(self, place: _RiverPlace) -> MissionRiver:
        rivers = self._draft().rivers()
        return (rivers.listed if place.key == SEEN else rivers.listed_unseen)[place.at]()

    def _place(self, number: int) -> _RiverPlace | None:
        """None for the second click of a double click, when its row has gone."""
        self.stop_changing()
        return self._places[number] if number < len(self._places) else None

    def _remove(self, number: int) -> None:
        if place := self._place(number):
            entries = self._entries(place.key)
            del entries[place.at]
            self._draft().set(place.key, entries)

    def _move(self, number: int) -> None:
        if place := self._place(number):
            entries, other = self._entries(place.key), UNSEEN if place.key == SEEN else SEEN
            moved = entries.pop(place.at)
            self._draft().set_rivers(**{place.key: entries, other: [*self._entries(other), moved]})

    def _change(self, number: int) -> None:
        if place := self._place(number):
            river = self._river_at(place)
            self._changing, self._picture.value = place, river.picture
            if not river.picture:
                self._draw()

    def _draw(self) -> None:
        """It starts from the river that is being changed, or else from two villages."""
        start = self._river_at(self._changing).puzzle if self._changing else puzzle_edits.blank()
        if not self._editor:
            self._editor = SandboxPanel(start, tab=SandboxTab.BOARD)
            self._stage.children = [self._editor]

    def _use_picture(self) -> None:
        if not self._picture.value.strip():
            raise RiverError(Message("maker.needs_picture"))
        text = self._picture.value
        self._use(text.strip("\n") if "\n" in text.strip() else text.strip(), ())

    def _use_drawing(self) -> None:
        if self._editor:
            code = replace(self._editor.puzzle, brief="", hints=()).share_code()
            self._use(code, ("reserve", "dragons"))

    def _use(self, river: str, keys_to_drop: tuple[str, ...]) -> None:
        """A river that is replaced keeps its variables and the like."""
        key, at = self._changing or (SEEN, len(self._entries(SEEN)))
        entries = self._entries(key)
        entry: object = river
        if at < len(entries) and isinstance(entries[at], Mapping):
            old = with_plain_keys(entries[at])
            entry = {k: v for k, v in old.items() if k not in keys_to_drop} | {"river": river}
        entries[at : at + 1] = [entry]
        self._draft().set_rivers(**{key: entries})
        self.stop_changing()


def _preview(river: MissionRiver) -> Markup:
    return Markup(river_svg(river, ["plank"], _PIXELS_PER_UNIT))
