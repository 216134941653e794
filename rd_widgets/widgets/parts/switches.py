"""A list to choose from for each what-if switch."""

from rd_widgets.common.text import Message
from rd_widgets.rules.switches import SWITCHES, Rules, read_rules, switch_label, switch_sentence
from rd_widgets.widgets.base.controls import Action, Controls, set_classes, write


class SwitchesView:
    """If it is `explained`, each list has the rule that it shows beside it."""

    def __init__(self, controls: Controls, changed: Action, *, explained: bool = False) -> None:
        self._lists = {
            name: controls.dropdown(
                Message(f"switch_value.{name}"), {v: switch_label(name, v) for v in values}, changed
            )
            for name, values in SWITCHES.items()
        }
        self._sentences = {name: controls.html() for name in SWITCHES if explained}
        cells = (cell.get(name) for name in SWITCHES for cell in (self._lists, self._sentences))
        self.widget = controls.box(*filter(None, cells))
        set_classes(self.widget, "rd-switches", explained=explained)

    @property
    def chosen(self) -> Rules:
        return read_rules({name: each.value for name, each in self._lists.items()})

    def show(self, rules: Rules) -> None:
        for name, value in rules._asdict().items():
            self._lists[name].value = value
            if name in self._sentences:
                write(self._sentences[name], switch_sentence(name, value))
