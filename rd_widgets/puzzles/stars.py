"""Stars: three at par, fewer for a slower program or for hints that gave a card away."""

from rd_widgets.rules.cards import round_and_slot

MOST_STARS = 3


def stars(slots: int, par: int | None, cards_given: int = 0) -> int:
    """The stars for a solution of so many slots. Without a par, every solution counts as par."""
    slower = 0
    if par is not None and slots > par:
        slower = 1 if round_and_slot(slots)[0] == round_and_slot(par)[0] else 2
    return max(1, MOST_STARS - slower - cards_given)


def star_text(count: int) -> str:
    """`★★☆`."""
    return "★" * count + "☆" * (MOST_STARS - count)
