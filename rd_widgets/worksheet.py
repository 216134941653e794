"""Puzzles on paper: a page each, legible in black and white, and a separate answer key."""

from collections.abc import Iterable, Mapping, Sequence

from markupsafe import Markup

from rd_widgets.drawing.card_art import PURPOSES
from rd_widgets.drawing.highlights import Highlight
from rd_widgets.drawing.markup import html, tag
from rd_widgets.drawing.svg import position_svg
from rd_widgets.drawing.theme import PAPER, colour_label
from rd_widgets.puzzle.model import Puzzle
from rd_widgets.puzzle.walkthrough import walkthrough
from rd_widgets.rules.board import Span
from rd_widgets.rules.cards import SLOTS, WAIT, Card, Program
from rd_widgets.rules.geometry import PLANK_NUMBERS
from rd_widgets.rules.programs import EXAMPLES
from rd_widgets.solver import NotKnownError, solve
from rd_widgets.text import Message, Wording, sentences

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
    pages = (_page(number, puzzle) for number, puzzle in enumerate(puzzles, 1))
    return _document(Message("worksheet.title"), pages)


def answer_key(puzzles: Sequence[Puzzle]) -> str:
    """A shortest program for each puzzle and the board at its end, as one HTML file."""
    answers = (_answer(number, puzzle) for number, puzzle in enumerate(puzzles, 1))
    heading = tag("h1", Message("worksheet.key_heading"))
    key = tag("div", heading, tag("p", Message("worksheet.key_advice")), *answers, css="key")
    return _document(Message("worksheet.key_title"), [key])


def _document(title: Message, parts: Iterable[Markup]) -> str:
    head = html(Markup('<meta charset="utf-8">'), tag("title", title), tag("style", Markup(_STYLE)))
    return f'<!doctype html><html lang="en">{tag("head", head)}{tag("body", *parts)}</html>'


def _page(number: int, puzzle: Puzzle) -> Markup:
    position = puzzle.position
    lays_planks = any(card.startswith("plank") for card in puzzle.cards)
    spans: Mapping[str, Span] = position.board.spans if lays_planks else {}
    gaps = [
        Highlight(name, "#555555", str(span.needs), "dash")
        for name, span in spans.items()
        if name not in position.planks and len(spans) <= _MOST_GAPS_DRAWN
    ]
    task = sentences(
        Message(
            "worksheet.task", you=colour_label(puzzle.you), goal=puzzle.goal, rounds=puzzle.rounds
        ),
        Message("worksheet.par", par=puzzle.par) if puzzle.par else None,
    )
    reserves = (_reserve(colour, numbers) for colour, numbers in position.reserves.items())
    cards = (
        tag("li", tag("b", EXAMPLES[name]), ": ", PURPOSES[name]) for name in puzzle.hand.playable
    )
    return tag(
        "section",
        tag("span", Message("worksheet.name"), css="name"),
        tag("h1", f"{number}. {puzzle.title}"),
        tag("p", tag("b", task), " ", puzzle.brief),
        Markup(position_svg(position, highlights=gaps, width=700, scenery=PAPER)),
        tag("p", _gap_list(spans), css="small" if gaps else "many") if spans else "",
        tag("p", sentences(*reserves, Message("position.supply", stones=position.supply))),
        _slots(puzzle),
        tag("p", tag("b", Message("worksheet.cards")), " ", Message("worksheet.cards_advice")),
        tag("ul", *cards, css="small"),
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


def _slots(puzzle: Puzzle) -> Markup:
    """A block for each round, with its rows in turn order."""
    slots = (tag("th", Message("worksheet.slot", slot=slot)) for slot in range(1, SLOTS + 1))
    heading = tag("tr", tag("th"), *slots)
    rounds = []
    for round, order in enumerate(puzzle.turn_orders(), 1):
        players = [c for c in order if c == puzzle.you or c in puzzle.scripts]
        rounds.append(tag("tbody", *(_row(puzzle, round, colour) for colour in players)))
    still = [colour_label(rival) for rival in puzzle.rivals if rival not in puzzle.scripts]
    notes = sentences(
        Message("worksheet.row_order") if puzzle.scripts else None,
        *(Message("worksheet.stands_still", player=rival) for rival in still),
    )
    return html(tag("table", tag("thead", heading), *rounds), tag("p", notes, css="small"))


def _row(puzzle: Puzzle, round: int, colour: str) -> Markup:
    if colour == puzzle.you:
        per_round = puzzle.hand.per_round
        sit_out = tag("td", Message("worksheet.sit_out"), css="out")
        cells = [tag("td") if slot < per_round else sit_out for slot in range(SLOTS)]
        return tag("tr", tag("th", Message("worksheet.your_row", round=round)), *cells, css="you")
    cards: list[Card] = [puzzle.scripted(colour, round, slot + 1) for slot in range(SLOTS)]
    cells = [tag("td", "–" if card == WAIT else card) for card in cards]
    label = Message("worksheet.rivals_row", round=round, player=colour_label(colour))
    return tag("tr", tag("th", label), *cells)


def _answer(number: int, puzzle: Puzzle) -> Markup:
    try:
        solution = solve(puzzle)
        verdict: Wording = (
            Message("worksheet.answer", par=solution.par)
            if solution
            else Message("worksheet.no_answer")
        )
    except NotKnownError as error:
        solution, verdict = None, error.reason
    program = solution.program if solution else Program()
    picture = position_svg(puzzle.run(program).position, scenery=PAPER)
    words = tag("h2", f"{number}. {puzzle.title}"), tag("p", verdict), walkthrough(puzzle, program)
    return tag("section", Markup(picture), tag("div", *words))
