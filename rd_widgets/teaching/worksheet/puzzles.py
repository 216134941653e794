"""A card puzzle on paper: a page of its own, legible in black and white."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from rd_widgets.common.markup import html, tag
from rd_widgets.common.text import Message, Wording, sentences
from rd_widgets.drawing.card_art import purpose
from rd_widgets.drawing.highlights import Highlight
from rd_widgets.drawing.svg import position_svg
from rd_widgets.drawing.theme import PAPER, colour_label
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.puzzles.spans import usable_spans
from rd_widgets.puzzles.walkthrough import walkthrough
from rd_widgets.rules.board import Span
from rd_widgets.rules.cards import SLOTS, WAIT, Card, Program
from rd_widgets.rules.geometry import PLANK_NUMBERS
from rd_widgets.rules.programs import EXAMPLES

_MOST_GAPS_DRAWN = 26  # on a board with more, they would hide it and are only listed
_UNBROKEN_DASH = "\u2011"


def puzzle_page(heading: str, puzzle: Puzzle, *more: object) -> Markup:
    """`more` goes under the task."""
    position = puzzle.position
    lays_planks = any(card.startswith("plank") for card in puzzle.cards)
    spans: Mapping[str, Span] = usable_spans(puzzle) if lays_planks else {}
    gaps = [
        Highlight(name, "#555555", str(span.needs), "dash")
        for name, span in spans.items()
        if name not in position.planks and len(position.board.spans) <= _MOST_GAPS_DRAWN
    ]
    size = "small" if len(spans) <= _MOST_GAPS_DRAWN else "many"
    task = sentences(
        Message(
            "worksheet.task", you=colour_label(puzzle.you), goal=puzzle.goal, rounds=puzzle.rounds
        ),
        Message("worksheet.par", par=puzzle.par) if puzzle.par else None,
    )
    reserves = (_reserve(colour, numbers) for colour, numbers in position.reserves.items())
    cards = (
        tag("li", tag("b", EXAMPLES[name]), ": ", purpose(name, position.rules))
        for name in puzzle.hand.playable
    )
    return tag(
        "section",
        tag("span", Message("worksheet.name"), css="name"),
        tag("h1", heading),
        tag("p", tag("b", task), " ", puzzle.brief),
        *more,
        Markup(position_svg(position, highlights=gaps, width=700, scenery=PAPER)),
        tag("p", _gap_list(spans), css=size) if spans else "",
        tag("p", sentences(*reserves, Message("position.supply", stones=position.supply))),
        slot_table(puzzle),
        tag("p", tag("b", Message("worksheet.cards")), " ", Message("worksheet.cards_advice")),
        tag("ul", *cards, css="small"),
        css="page",
    )


def _reserve(colour: str, numbers: Sequence[int]) -> Message:
    if not numbers:
        return Message("worksheet.no_planks", player=colour_label(colour))
    id = "worksheet.one_plank" if len(numbers) == 1 else "worksheet.planks"
    return Message(id, player=colour_label(colour), numbers=numbers)


def _gap_list(spans: Mapping[str, Span]) -> Markup:
    """Paper has no lit options, so it says what each gap needs, even under a laid plank."""
    parts: list[object] = [Message("worksheet.gaps")]
    for number in PLANK_NUMBERS:
        if names := [name for name, span in spans.items() if span.needs == number]:
            label = tag("b", " ", Message("worksheet.gaps_of_plank", number=number), " ")
            parts += [label, ", ".join(names).replace("-", _UNBROKEN_DASH), "."]
    return html(*parts)


def slot_table(puzzle: Puzzle, program: str = "") -> Markup:
    """A block for each round, with its rows in turn order. Yours are empty, or hold `program`."""
    played = puzzle.read(program)
    slots = (tag("th", Message("worksheet.slot", slot=slot)) for slot in range(1, SLOTS + 1))
    heading = tag("tr", tag("th"), *slots)
    rounds = []
    for round, order in enumerate(puzzle.turn_orders(), 1):
        if played and round > len(played):
            break
        own = played[round - 1] if played else None
        players = [c for c in order if c == puzzle.you or c in puzzle.scripts]
        rounds.append(tag("tbody", *(_row(puzzle, round, colour, own) for colour in players)))
    still = [colour_label(rival) for rival in puzzle.rivals if rival not in puzzle.scripts]
    notes = sentences(
        Message("worksheet.row_order") if puzzle.scripts else None,
        *(Message("worksheet.stands_still", player=rival) for rival in still),
    )
    return html(tag("table", tag("thead", heading), *rounds), tag("p", notes, css="small"))


def _row(puzzle: Puzzle, round: int, colour: str, own: Sequence[Card] | None) -> Markup:
    if colour == puzzle.you and own is not None:
        cells = [tag("td", *own[slot : slot + 1]) for slot in range(SLOTS)]
        return tag("tr", tag("th", Message("worksheet.your_row", round=round)), *cells)
    if colour == puzzle.you:
        per_round = puzzle.hand.per_round
        sit_out = tag("td", Message("worksheet.sit_out"), css="out")
        cells = [tag("td") if slot < per_round else sit_out for slot in range(SLOTS)]
        return tag("tr", tag("th", Message("worksheet.your_row", round=round)), *cells, css="you")
    cards: list[Card] = [puzzle.scripted(colour, round, slot + 1) for slot in range(SLOTS)]
    cells = [tag("td", "–" if card == WAIT else card) for card in cards]
    label = Message("worksheet.rivals_row", round=round, player=colour_label(colour))
    return tag("tr", tag("th", label), *cells)


def puzzle_answer(heading: str, puzzle: Puzzle, verdict: Wording, program: Program) -> Markup:
    """Its part of the key: a program, and the board at its end."""
    picture = position_svg(puzzle.run(program).position, scenery=PAPER)
    words = tag("h2", heading), tag("p", verdict), walkthrough(puzzle, program)
    return tag("section", Markup(picture), tag("div", *words), css="beside")
