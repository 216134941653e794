"""The mission maker's controls for a recipe."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import ipywidgets as widgets

from rd_widgets.common.text import Message, Wording
from rd_widgets.learning.course_files.river_keys import MOST_RIVERS, recipe_keys
from rd_widgets.learning.course_files.tables import with_plain_keys
from rd_widgets.learning.missions.pictures import MOST_GAPS, RIVAL_COLOURS
from rd_widgets.learning.missions.recipes import Recipe, RiverShape
from rd_widgets.teaching.authoring.mission_draft import MissionDraft
from rd_widgets.widgets.base.controls import Controls, show

_RANGES = {
    "gaps": (2, MOST_GAPS),
    "open": (0, MOST_GAPS),
    "bare": (0, MOST_GAPS),
    "rivals": (0, len(RIVAL_COLOURS)),
}
_NO_RECIPE = ""


class RecipeForm:
    """`draft` gives the mission that is open."""

    def __init__(self, controls: Controls, draft: Callable[[], MissionDraft]) -> None:
        self._draft = draft
        shapes: dict[str, Wording] = {_NO_RECIPE: Message("maker.no_recipe")}
        shapes |= {shape.value: Message(f"maker.shape_{shape}") for shape in RiverShape}
        self._shape = controls.dropdown(Message("maker.recipe"), shapes, self._set_shape)
        self._fields = {
            key: controls.field(
                widgets.IntRangeSlider,
                Message(f"maker.range_{key}"),
                partial(self._set, key),
                min=least,
                max=most,
                continuous_update=False,
            )
            for key, (least, most) in _RANGES.items()
        }
        self._fields["count"] = controls.field(
            widgets.IntSlider,
            Message("maker.count"),
            partial(self._set, "count"),
            min=1,
            max=MOST_RIVERS,
            continuous_update=False,
        )
        self._others = controls.button(Message("maker.other_rivers"), self._next_seed)
        self.widget = controls.box(
            controls.box(self._shape, self._others),
            *self._fields.values(),
            css="rd-column rd-recipe",
        )

    def show(self, recipe: Recipe | None) -> None:
        self._shape.value = recipe.shape.value if recipe else _NO_RECIPE
        show(self._others, recipe)
        for key, field in self._fields.items():
            show(field, recipe and key in recipe_keys(recipe.shape))
            if recipe:
                value = getattr(recipe, key)
                field.value = value if key == "count" else [min(end, field.max) for end in value]

    def _written(self) -> dict[str, Any]:
        recipe = self._draft().data.get("recipe")
        return with_plain_keys(recipe) if isinstance(recipe, Mapping) else {}

    def _set_shape(self) -> None:
        if (shape := self._shape.value) == _NO_RECIPE:
            self._draft().set_rivers(recipe=None)
            return
        usual = {"count": 4, "open": [1, 3]} if shape == RiverShape.LINE else {"count": 4}
        keys = recipe_keys(RiverShape(shape))
        kept = {key: value for key, value in self._written().items() if key in keys}
        self._draft().set_rivers(recipe=(kept or usual) | {"shape": shape})

    def _set(self, key: str) -> None:
        value = self._fields[key].value
        self._draft().set_rivers(
            recipe=self._written() | {key: value if key == "count" else list(value)}
        )

    def _next_seed(self) -> None:
        recipe = self._written()
        self._draft().set_rivers(recipe=recipe | {"seed": int(recipe.get("seed", 0)) + 1})
