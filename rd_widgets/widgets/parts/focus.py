"""Where the keyboard's focus should go next, as a CSS selector."""

from rd_widgets.widgets.base.chooser import Chooser

CARD = ".rd-hand button:not(.rd-used)"
PRIMARY = ".rd-primary"
HINT = ".rd-hint"
SAFE_ANSWER = ".rd-messages .rd-asking button:nth-of-type(2)"  # so that Enter twice spends nothing


def next_to_press(chooser: Chooser | None, *, is_done: bool = False) -> str:
    """The next choice; failing that the next card or, when all `is_done`, the big button."""
    if chooser is None:
        return PRIMARY if is_done else CARD
    if chooser.pickable and (not chooser.held or chooser.fits_nowhere):
        return ".rd-reserve button"
    return ".rd-targets button"
