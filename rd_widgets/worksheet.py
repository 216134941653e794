"""Puzzles on paper: a page each, legible in black and white, and a separate answer key."""

from collections.abc import Iterable, Mapping, Sequence

from markupsafe import Markup

from rd_widgets.drawing.card_art import PURPOSES
from rd_widgets.drawing.highlights import Highlight
from rd_widgets.drawing.markup import html, tag
from rd_widgets.drawing.svg import position_svg
from rd_widgets.drawing.theme import PAPER, colour_label
from rd_widgets.phrases import counted, listed
from rd_widgets.puzzle.model import Puzzle
from rd_widgets.puzzle.walkthrough import walkthrough
from rd_widgets.rules.board import Span
from rd_widgets.rules.cards import SLOTS, WAIT, Card, Program
from rd_widgets.rules.geometry import PLANK_NUMBERS
from rd_widgets.rules.programs import EXAMPLES
from rd_widgets.solver import NotKnownError, solve

_MOST_GAPS_DRAWN = 26  # more than this hide the board, so they are only listed
_UNBROKEN_DASH = "\u2011"

_STYLE = """
@page { size: A4; margin: 12mm }
body { font: 10.5pt/1.3 sans-serif; color: #000; background: #fff; max-width: 186mm; margin: auto }
section { break-after: page; margin-bottom: 8mm }
section:last-child { break-after: auto }
.key section { break-after: auto; break-inside: avoid; display: flex; gap: 5mm; align-items: start }
.key section > svg { width: 62mm; max-height: 50mm; flex: none }
h1 { font-size: 17pt; margin: 0 } h2 { font-size: 12pt; margin: 0 } p { margin: 1.5mm 0 }
.name { float: right; width: 65mm; border-bottom: 1px solid }
svg { display: block; width: 100%; max-height: 108mm }
table { width: 100%; border-collapse: collapse; table-layout: fixed; margin: 2mm 0 }
tbody { break-inside: avoid }
td, th { border: 1px solid; padding: 0.6mm 1.2mm; font-size: 9pt; overflow-wrap: anywhere }
th { text-align: left } .you td { height: 12mm; border-width: 2px } .you .out { border-width: 1px }
.small { font-size: 9.5pt } .many { font-size: 8pt }
ul.small { columns: 2; margin: 0; padding-left: 4mm }
.rd-answer span { white-space: nowrap; font-family: monospace }
"""


def worksheet(puzzles: Sequence[Puzzle]) -> str:
    """The pupils' pages, as one HTML file."""
    return _document("River Dragons worksheet", (_page(n, p) for n, p in enumerate(puzzles, 1)))


def answer_key(puzzles: Sequence[Puzzle]) -> str:
    """A shortest program for each puzzle and the board at its end, as one HTML file."""
    answers = (_answer(number, puzzle) for number, puzzle in enumerate(puzzles, 1))
    advice = "Other programs may work too. Any that arrives in time is right."
    key = tag("div", tag("h1", "Answer key"), tag("p", advice), *answers, css="key")
    return _document("River Dragons answer key", [key])


def _document(title: str, parts: Iterable[Markup]) -> str:
    head = html(Markup('<meta charset="utf-8">'), tag("title", title), tag("style", Markup(_STYLE)))
    return f'<!doctype html><html lang="en">{tag("head", head)}{tag("body", *parts)}</html>'


def _page(number: int, puzzle: Puzzle) -> Markup:
    position, you = puzzle.position, puzzle.you
    lays_planks = any(card.startswith("plank") for card in puzzle.cards)
    spans: Mapping[str, Span] = position.board.spans if lays_planks else {}
    gaps = [
        Highlight(name, "#555555", str(span.needs), "dash")
        for name, span in spans.items()
        if name not in position.planks and len(spans) <= _MOST_GAPS_DRAWN
    ]
    par = f" Par is {puzzle.par} slots." if puzzle.par else ""
    reserves = (
        f"{colour_label(colour)} has planks {listed(numbers)}. "
        if len(numbers) > 1
        else f"{colour_label(colour)} has {f'plank {numbers[0]}' if numbers else 'no planks'}. "
        for colour, numbers in position.reserves.items()
    )
    cards = (
        tag("li", tag("b", EXAMPLES[name]), f": {PURPOSES[name]}") for name in puzzle.hand.playable
    )
    rounds = counted(puzzle.rounds, "round")
    task = f"You are {colour_label(you)}. Reach {puzzle.goal} in {rounds}.{par}"
    return tag(
        "section",
        tag("span", "Name:", css="name"),
        tag("h1", f"{number}. {puzzle.title}"),
        tag("p", tag("b", task), " ", puzzle.brief),
        Markup(position_svg(position, highlights=gaps, width=700, scenery=PAPER)),
        tag("p", _gap_list(spans), css="small" if gaps else "many") if spans else "",
        tag("p", *reserves, f"The supply has {counted(position.supply, 'stone')}."),
        _slots(puzzle),
        tag(
            "p",
            tag("b", "Your cards."),
            " Play each at most once in a round. Write them like this:",
        ),
        tag("ul", *cards, css="small"),
    )


def _gap_list(spans: Mapping[str, Span]) -> Markup:
    """Paper has no lit options, so it says what each gap needs, even under a laid plank."""
    groups = ((n, [name for name, span in spans.items() if span.needs == n]) for n in PLANK_NUMBERS)
    lines = (
        html(tag("b", f" Plank {number}: "), ", ".join(names).replace("-", _UNBROKEN_DASH), ".")
        for number, names in groups
        if names
    )
    return html("The shortest plank that reaches across each gap.", *lines)


def _slots(puzzle: Puzzle) -> Markup:
    """A block for each round, with its rows in turn order."""
    heading = tag("tr", tag("th"), *(tag("th", f"Slot {slot + 1}") for slot in range(SLOTS)))
    rounds = []
    for round, order in enumerate(puzzle.turn_orders(), 1):
        players = [c for c in order if c == puzzle.you or c in puzzle.scripts]
        rounds.append(tag("tbody", *(_row(puzzle, round, colour) for colour in players)))
    still = [colour_label(rival) for rival in puzzle.rivals if rival not in puzzle.scripts]
    notes = ["In each slot, the cards are played from the top row down."] * bool(puzzle.scripts)
    notes += [f"{colour} stands still." for colour in still]
    return html(
        tag("table", tag("thead", heading), *rounds), tag("p", " ".join(notes), css="small")
    )


def _row(puzzle: Puzzle, round: int, colour: str) -> Markup:
    if colour == puzzle.you:
        out = SLOTS - puzzle.hand.per_round
        cells = [tag("td")] * puzzle.hand.per_round + [tag("td", "sit out", css="out")] * out
        return tag("tr", tag("th", f"Round {round}: you"), *cells, css="you")
    cards: list[Card] = [puzzle.scripted(colour, round, slot + 1) for slot in range(SLOTS)]
    cells = [tag("td", "–" if card == WAIT else card) for card in cards]
    return tag("tr", tag("th", f"Round {round}: {colour_label(colour)}"), *cells)


def _answer(number: int, puzzle: Puzzle) -> Markup:
    try:
        solution = solve(puzzle)
        verdict = f"Par {solution.par}:" if solution else "There is no solution."
    except NotKnownError as error:
        solution, verdict = None, str(error)
    program = solution.program if solution else Program()
    picture = position_svg(puzzle.run(program).position, scenery=PAPER)
    words = tag("h2", f"{number}. {puzzle.title}"), tag("p", verdict), walkthrough(puzzle, program)
    return tag("section", Markup(picture), tag("div", *words))
