"""A puzzle's rounds: five slots each, with every rival's script slot by slot beneath yours."""

from collections.abc import Callable, Iterable
from functools import partial

import ipywidgets as widgets
from markupsafe import Markup

from rd_widgets.common.markup import css_classes, html, tag
from rd_widgets.common.templates import Macros
from rd_widgets.common.text import Message, say
from rd_widgets.common.text.translating import translated
from rd_widgets.drawing.theme import chip
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.rules.cards import SLOTS, WAIT, Card, choice_text
from rd_widgets.widgets.base.controls import Controls, set_classes, write
from rd_widgets.widgets.parts.draft import Draft, SlotPreview
from rd_widgets.widgets.parts.hand import card_classes

_MACROS = Macros(__name__)


def card_face(card: Card, misfits: Iterable[int] = ()) -> str:
    """A card's name, then its choices with one plank to a line. `misfits` go on no span."""
    words = [choice_text(choice) for choice in card.choices]
    for at in misfits:
        if 2 * at < len(words):  # or even its number is left out
            words[2 * at + 1 : 2 * at + 2] = [translated(Message("card.wasted"))]
    size = 2 if card.name in ("plank2", "stone2", "plank") else 1
    return "\n".join(
        [card.name, *(" ".join(words[at : at + size]) for at in range(0, len(words), size))]
    )


def shown_card(card: Card | None, colour: str, *, current: bool = False, css: str = "") -> Markup:
    """A card that is only there to be read. None lies face down."""
    classes = css_classes(f"rd-shown rd-{colour} {css}", current=current)
    if card is None:
        return tag("span", css=f"{classes} rd-face-down", title=Message("card.face_down"))
    picture = "rd-waits" if card == WAIT else f"rd-card-{card.name}"
    title = Message("card.played_by", colour=colour, card=card)
    return tag("span", card_face(card), css=f"{classes} {picture}", title=title)


def row_of_cards(colour: str, cards: Iterable[Markup], name: str | None = None) -> Markup:
    """One player's `shown_card`s, after their colour and any `name`."""
    return _MACROS.row_of_cards(chip(colour), cards, name)


def _round_heading(round: int, first: str | None) -> Markup:
    heading = tag("b", Message("card.round", round=round))
    return (
        html(heading, " · ", Message("card.plays_first", player=chip(first))) if first else heading
    )


class SlotsView:
    """Your slots are buttons. A card with a problem or a warning is marked."""

    def __init__(
        self, controls: Controls, puzzle: Puzzle, selected: Callable[[int], object]
    ) -> None:
        self._puzzle = puzzle
        self._unmarked = SlotPreview(puzzle.engine_state(), 0)
        self._buttons: list[widgets.Button] = []
        self._scripts: list[widgets.HTML] = []
        rows = []
        size = puzzle.hand.per_round
        for round, (first, *_) in enumerate(puzzle.turn_orders()):
            buttons = [
                controls.button("", partial(selected, round * size + at)) for at in range(size)
            ]
            heading = partial(_round_heading, round + 1, first if puzzle.rivals else None)
            rest = [
                controls.html(Message("card.sit_out"), css="rd-sit-out")
                for _ in range(SLOTS - size)
            ]
            self._buttons += buttons
            self._scripts.append(controls.html(css="rd-scripts"))
            rows += [
                controls.html(heading, css="rd-round"),
                controls.box(*buttons, *rest, css="rd-slots"),
                self._scripts[-1],
            ]
        self.widget = controls.box(*rows, css="rd-column rd-program rd-follows")

    def show(
        self,
        draft: Draft,
        cursor: int | None,
        playing: tuple[int, int] | None = None,
        *,
        marked: bool = True,
    ) -> None:
        """Show a draft, with the selected slot framed, or the round and slot that is `playing`.

        Unless the cards are `marked`, nothing tells what will become of them.
        """
        now = playing if cursor is None else self._puzzle.hand.where(cursor)
        # While you sit out, your last card of the round stays framed.
        yours = now and (now[0], min(now[1], self._puzzle.hand.per_round))
        # A card that is half entered has no fault yet, and what follows it is not known.
        marks = len(draft.cards) if marked else 0
        if cursor is not None and draft.previews[cursor].problem and draft.lacks_choice(cursor):
            marks = min(marks, cursor)
        for index, (button, card) in enumerate(zip(self._buttons, draft.cards, strict=True)):
            preview = draft.previews[index] if index < marks else self._unmarked
            round, slot = self._puzzle.hand.where(index)
            if card and (mark := preview.problem or preview.warning):
                tip = say("card.marked_slot", round=round, slot=slot, card=card, mark=mark)
            elif card:
                tip = say("card.slot", round=round, slot=slot, contents=card)
            else:
                tip = say("card.empty_slot", round=round, slot=slot)
            misfits = draft.previews[index].misfits if marked else ()
            with button.hold_sync():
                button.description = card_face(card, misfits) if card else str(slot)
                button.tooltip = tip
                set_classes(
                    button,
                    f"rd-slot {card_classes(card) if card else 'rd-empty'}",
                    current=(round, slot) == yours,
                    broken=preview.problem,
                    warned=preview.warning,
                    spare=preview.before.winner,
                )
        for round, scripts in enumerate(self._scripts, 1):
            write(scripts, *(self._script(rival, round, now) for rival in self._puzzle.rivals))

    def _script(self, rival: str, round: int, now: tuple[int, int] | None) -> Markup:
        if rival not in self._puzzle.scripts:
            still = Message("card.stands_still", player=chip(rival))
            return tag("div", still) if round == 1 else html()
        cards = (
            shown_card(
                self._puzzle.scripted(rival, round, slot), rival, current=(round, slot) == now
            )
            for slot in range(1, SLOTS + 1)
        )
        return row_of_cards(rival, cards)
