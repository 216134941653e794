"""The cards of the whole game: one person's five, chosen in secret, and all on the table."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from markupsafe import Markup

from rd_widgets.common.markup import html
from rd_widgets.common.text import Message, say
from rd_widgets.drawing.theme import chip
from rd_widgets.rules.cards import SLOTS, Card
from rd_widgets.rules.events import Cancelled, Event, Revealed
from rd_widgets.rules.switches import Rules
from rd_widgets.widgets.base.controls import Action, Controls, set_classes, show, write
from rd_widgets.widgets.game.hot_seat import HotSeat
from rd_widgets.widgets.parts.focus import CARD, PRIMARY
from rd_widgets.widgets.parts.hand import HandView, card_classes
from rd_widgets.widgets.parts.slots import card_face, row_of_cards, shown_card


class SecretCards:
    """A cover to pass the device behind, and then a hand and five slots."""

    def __init__(
        self, controls: Controls, guide_focus: Callable[[str], None], put_down: Action
    ) -> None:
        self._seat: HotSeat | None = None
        self._guide_focus = guide_focus
        self._pass_device = controls.html()
        self._uncover = controls.button("", self._lift_cover, css="rd-primary")
        self._cover = controls.box(self._pass_device, self._uncover)
        self._hand = HandView(controls, self._place)
        self._slots = [
            controls.button("", partial(self._take_back, index)) for index in range(SLOTS)
        ]
        self._cards = controls.box(
            self._hand.widget,
            controls.box(*self._slots, css="rd-slots"),
            controls.button(Message("game_cards.put_down"), put_down, css="rd-primary"),
            css="rd-column",
        )
        self.widget = controls.box(self._cover, self._cards, css="rd-column")

    def show(self, seat: HotSeat | None, rules: Rules) -> None:
        """Show the seat that is programming. With none, nothing of the last stays on the page."""
        self._seat = seat
        show(self.widget, seat)
        slots = seat.slots if seat else [None] * SLOTS
        for number, (button, card) in enumerate(zip(self._slots, slots, strict=True), 1):
            button.description = card_face(card) if card else str(number)
            if card:
                button.tooltip = say("game_cards.slot", slot=number, card=card)
            else:
                button.tooltip = say("game_cards.empty_slot", slot=number)
            set_classes(button, f"rd-slot {card_classes(card) if card else 'rd-empty'}")
        self._hand.show(seat.hand if seat else (), rules, [card.name for card in slots if card])
        if seat:
            show(self._cards, not seat.covered)
            set_classes(
                self._cover, f"rd-column rd-cover rd-{seat.colour}", hidden=not seat.covered
            )
            write(self._pass_device, Message("game_cards.pass_device", player=chip(seat.colour)))
            self._uncover.description = say("game_cards.uncover", colour=seat.colour)

    def _lift_cover(self) -> None:
        if self._seat:
            self._seat.covered = False
            self._guide_focus(CARD)

    def _place(self, card: Card) -> None:
        if self._seat:
            self._seat.place(card)
            if self._seat.is_ready:
                self._guide_focus(PRIMARY)

    def _take_back(self, index: int) -> None:
        if self._seat:
            self._seat.take_back(index)


def table_cards(
    events: Sequence[Event], names: Mapping[str, str], own: Mapping[str, Sequence[Card]]
) -> Markup:
    """The latest round in turn order, face up as far as `events` go. One's `own` cards show too."""
    slots: list[Revealed] = []
    cancelled: set[tuple[str, int]] = set()
    for event in events:
        if isinstance(event, Revealed):
            if event.slot == 1:
                slots, cancelled = [], set()
            slots.append(event)
        elif isinstance(event, Cancelled):
            cancelled.add((event.colour, len(slots) - 1))

    def card(colour: str, index: int) -> Markup:
        if index >= len(slots):
            return shown_card(
                own[colour][index] if own.get(colour) else None, colour, css="rd-spare"
            )
        css = "rd-cancelled" if (colour, index) in cancelled else ""
        return shown_card(
            slots[index].cards.get(colour), colour, current=index == len(slots) - 1, css=css
        )

    rows = (
        row_of_cards(colour, [card(colour, at) for at in range(SLOTS)], names.get(colour, ""))
        for colour in (slots[0].order if slots else ())
    )
    return html(*rows)
