"""Who is signed in to a class from this Python."""

from contextlib import suppress

from rd_widgets.common.errors import RiverError
from rd_widgets.common.listeners import Listeners
from rd_widgets.common.text import Message
from rd_widgets.common.text.languages import Asker, ask_for, language_named
from rd_widgets.hosting.joining.api import CallError, JoiningLink, PupilsPass
from rd_widgets.hosting.joining.courier import Courier
from rd_widgets.hosting.joining.membership import Membership
from rd_widgets.hosting.joining.stores import claim_store, delete_work
from rd_widgets.hosting.joining.transport import Transport
from rd_widgets.learning.work.places import current_store, use_store
from rd_widgets.learning.work.store import Store

class_changes = Listeners()  # somebody has joined or left, or a membership has changed

_joined: dict[Store, tuple[Membership, Courier]] = {}


class UnsentWorkError(RiverError):
    """Signing out now would leave work on this computer."""


def membership_of(store: Store) -> Membership | None:
    return _joined[store][0] if store in _joined else None


def membership_on(root: str) -> Membership | None:
    """That of whoever is working now, if they are still signed in to this server."""
    found = membership_of(current_store()) if _joined else None
    return found if found and not found.is_over and found.access.root == root else None


def membership_at(link: JoiningLink) -> Membership | None:
    """The same, if they are in this class."""
    if not (found := membership_on(link.root)):
        return None
    # The teacher may have moved them to another class since they signed in.
    return found if link.class_id in (found.access.who.class_id, found.who.class_id) else None


async def enter(transport: Transport, access: PupilsPass, *, earlier_work: bool) -> Membership:
    """From now on this Python's work is theirs, and goes to the class. Raises `RiverError`."""
    membership = Membership(access, store := claim_store(access.who, earlier_work=earlier_work))
    use_store(store)
    await membership.send_all(transport)
    _stop_sending(store)
    membership.changes.add(class_changes.notify)
    _joined[store] = membership, Courier(membership)
    class_changes.notify()
    return membership


async def sign_out(transport: Transport, membership: Membership, *, anyway: bool = False) -> None:
    """Work is deleted here once all of it has arrived. Or else it raises, unless `anyway`."""
    membership.doubt_arrivals()
    await membership.send_all(transport)
    if (cause := membership.outbox.refusal or membership.obstacle) and not anyway:
        raise UnsentWorkError(Message("joining.not_all_sent", cause=cause))
    _stop_sending(membership.store)
    with suppress(CallError):  # the token is forgotten all the same
        await membership.access.sign_out(transport)
    membership.store.reload()
    if membership.outbox.is_empty and not cause:
        delete_work(membership.store, membership.who)
    membership.is_signed_out = True
    membership.courses.delete()
    use_store(None)
    class_changes.notify()


def _ask_for_class_language() -> None:
    found = membership_of(current_store()) if _joined else None
    ask_for(Asker.CLASS, language_named([found.who.language]) if found else None)


class_changes.add(_ask_for_class_language)


def _stop_sending(store: Store) -> None:
    if store in _joined:
        _joined.pop(store)[1].stop()
