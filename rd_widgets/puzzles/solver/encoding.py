"""Between the engine and rules.lp: a state as facts, and what you did in a slot as a card."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rd_widgets.puzzles.model import Puzzle
from rd_widgets.rules.cards import CHOICES, Card, Choice, round_and_slot
from rd_widgets.rules.names import in_order
from rd_widgets.rules.position import Position

Turn = tuple[str, Card | None]  # a rival and one half of its card, or you and None

_DEEDS = {"island": "put", "number": "pick", "space": "go", "piece": "take", "colour": "aim"}


class Deed(NamedTuple):
    """Something that you did in a slot, as an atom `did(name(details), slot)` of rules.lp says."""

    name: str
    details: tuple[Choice, ...]
    slot: int


def fact(name: str, *arguments: object) -> str:
    """A fact about names and numbers. No name holds a quote or a backslash."""
    return f"{name}({','.join(map(_term, arguments))})."


def position_facts(
    puzzle: Puzzle, position: Position, islands: Sequence[str], spans: Sequence[str]
) -> Iterator[str]:
    """These islands and spans of the board, the seats, the hand, and the pieces at time 0."""
    board = position.board
    yield from (fact("rule", *switch) for switch in position.rules._asdict().items())
    yield fact("you", puzzle.you)
    yield fact("most_stones", min(len(board.islands), position.supply + len(position.stones)))
    yield from (f"hand({card})." for card in puzzle.hand.playable)
    yield from (fact("village", name) for name in board.villages)
    yield from (fact("island", name) for name in islands)
    yield from (fact("stone", name, 0) for name in position.stones)
    for span in spans:
        a, b, needs = board.spans[span]
        yield from (fact("needs", span, needs), fact("end", span, a), fact("end", span, b))
        yield from (
            fact("crosses", span, other) for other in board.crossings(span) if other in spans
        )
    for span in in_order(position.planks):
        yield fact("lies", position.planks[span], span, 0)
    for colour, (home, goal) in position.seats.items():
        yield from (fact("home", colour, home), fact("goal", colour, goal))
        yield fact("at", colour, position.pawns[colour], 0)
        yield from (fact("reserve", colour, number, 0) for number in position.reserves[colour])


def slot_facts(puzzle: Puzzle, number: int) -> Iterator[str]:
    """What is known in advance of a slot: whether you owe a card, and whom rivals' dragons hit."""
    round, slot = round_and_slot(number)
    if slot == 1:
        yield fact("opens_round", number)
    if slot <= puzzle.hand.per_round:
        yield fact("owed", number)
    for rival in puzzle.rivals:
        if (card := puzzle.scripted(rival, round, slot)).name == "dragon":
            yield fact("cancelled", card.choices[0], number)


def turns(puzzle: Puzzle, number: int) -> Iterator[Turn]:
    """Who acts in a slot, in order."""
    round, slot = round_and_slot(number)
    for colour in puzzle.turn_orders()[round - 1]:
        if colour == puzzle.you:
            yield colour, None
        else:
            yield from ((colour, half) for half in halves(puzzle.scripted(colour, round, slot)))


def turn_facts(turn: Turn, time: int) -> Iterator[str]:
    """Whose turn it is and, if a rival's, what its script says."""
    colour, card = turn
    yield fact("actor", colour, time)
    if card:
        yield f"scripted({card.name},{time})."
        yield fact("writes", card.choices if card.name == "plank" else card.choices[0], time)


def written_facts(card: Card, number: int) -> Iterator[str]:
    """Holds you to a card in a slot. Choices that it leaves out stay free."""
    yield f"written(play({card.name}),{number})."
    for at, (kind, choice) in enumerate(zip(CHOICES[card.name], card.choices, strict=False)):
        if kind == "span":
            yield f"written(lay{_term(card.choices[at - 1 : at + 1])},{number})."
        elif kind in _DEEDS:
            yield f"written({_DEEDS[kind]}({_term(choice)}),{number})."


def ban(deed: str) -> str:
    """Rules out a deed of rules.lp, such as `jump`, `lay 3 A-B` or, in one slot, `put A @2`."""
    words, _, slot = deed.partition("@")
    name, *details = words.split()
    if name != "play":
        details = [word if word.isdecimal() else _term(word) for word in details]
    term = f"{name}({','.join(details)})"
    return f"banned({term},{slot})." if slot else f"banned({term})."


def read_deed(atom: str) -> Deed:
    """From an atom as clingo prints it."""
    _, name, *details, slot = re.findall(r'"[^"]*"|\w+', atom)
    values = (int(each) if each.isdecimal() else each.strip('"') for each in details)
    return Deed(name, tuple(values), int(slot))


def card_of(deeds: Sequence[Deed], unread_span: str) -> Card:
    """The card that does these deeds of one slot."""

    def details(name: str, count: int = 1) -> list[Choice]:
        matching = (each for each in deeds if (each.name, len(each.details)) == (name, count))
        return [detail for each in sorted(matching) for detail in each.details]

    [name] = map(str, details("play"))
    choices = details("put") + details("lay", 2) + details("take") + details("go") + details("aim")
    kept = details("waste")[:1] * (2 if name == "plank2" and not choices else 1)
    if misfits := kept or details("lose"):
        # A plank that fits nowhere needs no span, except to make room for the choice after it.
        choices += [misfits[0], unread_span, misfits[1]] if misfits[1:] else misfits
    return Card(name, tuple(choices))


def halves(card: Card) -> list[Card]:
    """A rival's card as the single cards that move a piece."""
    if card.name in ("stone2", "plank2"):
        name, middle = card.name.removesuffix("2"), len(card.choices) // 2
        return [Card(name, card.choices[:middle]), Card(name, card.choices[middle:])]
    return [] if card.name in ("wait", "dragon") else [card]


def _term(value: object) -> str:
    if isinstance(value, tuple):
        return f"({','.join(map(_term, value))})"
    return f'"{value}"' if isinstance(value, str) else str(value)
