"""A hand of cards, and a reserve of planks drawn to scale."""

from collections.abc import Callable, Container, Sequence
from functools import partial

import ipywidgets as widgets

from rd_widgets.common.text import Message, say, sentences
from rd_widgets.drawing.card_art import purpose
from rd_widgets.drawing.theme import COLOUR_STYLES
from rd_widgets.rules.cards import Card
from rd_widgets.rules.geometry import PLANK_NUMBERS, plank_length
from rd_widgets.rules.switches import Rules
from rd_widgets.widgets.base.chooser import Chooser
from rd_widgets.widgets.base.controls import Action, Controls, set_classes, show, write


def card_classes(card: Card) -> str:
    """The CSS classes that give a card its picture, and a dragon its target's colour."""
    return f"rd-card-{card.name}" + (f" rd-{card.choices[0]}" if card.name == "dragon" else "")


class HandView:
    """A button with a picture for each card."""

    def __init__(self, controls: Controls, picked: Callable[[Card], object]) -> None:
        self._controls, self._picked = controls, picked
        self._buttons: dict[Card, widgets.Button] = {}
        self.widget = controls.box(css="rd-row rd-hand")

    def show(self, hand: Sequence[Card], rules: Rules, used: Container[str] = ()) -> None:
        """Show these cards, with the `used` names faded."""
        for card in hand:
            if card not in self._buttons:
                target = str(card.choices[0]) if card.choices else ""
                label = (
                    f"{card.name} {COLOUR_STYLES[target].symbol}{target}" if target else card.name
                )
                action = partial(self._picked, card)
                self._buttons[card] = self._controls.button(label, action)
            self._buttons[card].tooltip = str(purpose(card.name, rules))
            set_classes(self._buttons[card], "rd-card", card_classes(card), used=card.name in used)
        self.widget.children = [self._buttons[card] for card in hand]


class ReserveView:
    """A colour's planks as buttons, the supply of stones, and a button to waste a plank."""

    def __init__(self, controls: Controls, picked: Callable[[int], object], wasted: Action) -> None:
        self._planks = {
            number: controls.button(Message("card.plank", number=number), partial(picked, number))
            for number in PLANK_NUMBERS
        }
        self._note = controls.html(css="rd-supply")
        self._waste = controls.button(Message("card.waste_plank"), wasted)
        self.widget = controls.box(
            controls.box(*self._planks.values(), self._note, css="rd-row rd-reserve"),
            self._waste,
            css="rd-column",
        )

    def show(
        self,
        owner: str,
        numbers: Sequence[int],
        supply: int,
        chooser: Chooser | None = None,
        *,
        lengths: bool = True,
        may_waste: bool = True,
    ) -> None:
        """Show a reserve. The planks that a `chooser` offers are lit.

        If the plank in hand fits nowhere, and the player `may_waste` it, that is offered too.
        """
        for number, button in self._planks.items():
            button.tooltip = (
                say("card.plank_length", length=plank_length(number)) if lengths else None
            )
            set_classes(
                button,
                f"rd-plank rd-plank-{number} rd-{owner}",
                lit=chooser and not chooser.held and number in chooser.pickable,
                held=chooser and chooser.held == number,
                hidden=number not in numbers,
            )
        empty = None if numbers else Message("card.empty_reserve")
        write(self._note, sentences(empty, Message("card.supply", stones=supply)))
        is_lost = chooser and chooser.position.rules.misfit_plank == "lost"
        self._waste.description = say("card.lose_plank" if is_lost else "card.waste_plank")
        show(self._waste, may_waste and chooser and chooser.fits_nowhere and not chooser.by_eye)
