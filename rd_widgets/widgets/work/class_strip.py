"""What the top of a widget has in a class: whether work has arrived, a hand, and remarks."""

from markupsafe import Markup

from rd_widgets.common.markup import html, tag
from rd_widgets.common.text import Message, say
from rd_widgets.hosting.joining.membership import Membership
from rd_widgets.hosting.joining.signed_in import membership_of
from rd_widgets.hosting.joining.verdicts import objection, remarks
from rd_widgets.learning.work.store import Store
from rd_widgets.widgets.base.controls import Controls, set_classes, show, write
from rd_widgets.widgets.work.question_card import question_card

_LINK = Markup('<a href="{}">{}</a>')


class ClassStrip:
    """`buttons` go beside the widget's heading, and `notes` under it."""

    def __init__(self, controls: Controls, store: Store, *, tells_objection: bool) -> None:
        self._store, self._tells_objection = store, tells_objection
        self._told: tuple[Membership, str] | None = None
        self._delivery = controls.html()
        self._hand = controls.button("", self._toggle_hand, tip=Message("joining.hand_tip"))
        self.buttons = self._delivery, self._hand
        self.notes = controls.html(css="rd-class-notes rd-hidden")

    def show(self, membership: Membership, key: str | None) -> None:
        """`key` is that of the exercise that is open, of which the server is told."""
        delivery, store = membership.delivery, self._store
        write(self._delivery, Message(f"joining.delivery_{delivery}"))
        set_classes(self._delivery, "rd-delivery", f"rd-{delivery}")
        self._hand.description = say("joining.hand_is_up" if membership.hand else "joining.hand")
        set_classes(self._hand, on=membership.hand, hidden=membership.is_over)
        against = objection(store, key) if key and self._tells_objection else None
        notes: list[tuple[object, str]] = [
            *((each, "rd-remark rd-bad") for each in (membership.trouble, against) if each),
            *((each, "rd-remark") for each in (remarks(store, key) if key else ())),
        ]
        if membership.is_over and membership.access.is_cookie:
            way_in = _LINK.format(membership.access.class_link, html(Message("joining.sign_in")))
            notes = [(html(membership.trouble, " ", way_in), "rd-remark rd-bad")]
        write(self.notes, *(tag("p", words, css=css) for words, css in notes))
        show(self.notes, notes)
        if membership.question:
            question_card(store)
        told, self._told = self._told, (membership, key) if key else None
        if key and told != self._told:
            membership.tell_place(key)

    def _toggle_hand(self) -> None:
        if membership := membership_of(self._store):
            membership.set_hand(not membership.hand)
