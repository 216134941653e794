"""What the puzzle widget says."""

from markupsafe import Markup

from rd_widgets.drawing.markup import chip, html, tag
from rd_widgets.editing.program_editor import ProgramEditor
from rd_widgets.phrases import counted
from rd_widgets.puzzle.model import Puzzle
from rd_widgets.puzzle.runs import Result
from rd_widgets.puzzle.stars import MOST_STARS, star_text
from rd_widgets.rules.cards import round_and_slot

_PAR = "Par is the fewest slots in which it can be done, counting five for each whole round."


def heading(puzzle: Puzzle, stars: int) -> Markup:
    """The title, the task and the brief."""
    task = f" Reach {puzzle.goal} in {counted(puzzle.rounds, 'round')}. "
    par = tag("span", _par(puzzle.par), title=_PAR) if puzzle.par else ""
    return html(
        tag("span", puzzle.title, css="rd-title"),
        tag("span", star_text(stars), css="rd-stars", title=f"{stars} of {MOST_STARS} stars"),
        tag("span", "You are ", chip(puzzle.you), task, par, css="rd-task"),
        tag("p", puzzle.brief, css="rd-brief") if puzzle.brief else "",
    )


def editing_prompt(editor: ProgramEditor) -> tuple[Markup, str]:
    """What to do next, and the tone to say it in."""
    draft, cursor, card, chooser = editor.draft, editor.cursor, editor.card, editor.chooser
    if cursor is None:
        return html(_warning(editor, len(draft.cards)), "Press Run and watch what happens."), ""
    round, slot = draft.puzzle.hand.where(cursor)
    where, preview = tag("b", f"Round {round}, slot {slot}. "), draft.previews[cursor]
    if preview.before.winner:
        return html(where, "The game is over before this slot, so it needs no card."), ""
    if card is None:
        return html(_warning(editor, cursor), where, "Pick a card."), ""
    if chooser and chooser.decision.place >= len(card.choices):
        way_out = " Click a gap to see why, or press Undo." if chooser.nothing_fits else ""
        return html(where, chooser.prompt, way_out), ""
    if preview.problem:
        return html(where, preview.problem), "bad"
    if chooser:
        return html(where, chooser.prompt), ""
    return html(where, preview.mishap, " Pick a card to replace this one, or move it."), ""


def verdict(puzzle: Puzzle, result: Result, stars: int) -> Markup:
    """How a run ended, and what would earn more stars."""
    if not result.solved:
        return html(result.message)
    advice = ""
    if puzzle.par and result.slots > puzzle.par:
        advice = f"That took {result.slots} slots. Can you do it in {puzzle.par}?"
    elif stars < MOST_STARS:
        advice = "That is par, with some help."
    elif puzzle.par:
        advice = "Nobody can do it faster."
    return html(tag("span", star_text(stars), css="rd-stars"), f" {result.message} {advice}")


def _par(par: int) -> str:
    round, slot = round_and_slot(par)
    return f"Par {par}: arrive in {f'round {round}, ' if round > 1 else ''}slot {slot}."


def _warning(editor: ProgramEditor, before: int) -> Markup:
    """A mishap of the card just before, which would otherwise go by unexplained."""
    mishap = editor.draft.previews[before - 1].mishap if before else ""
    return tag("i", mishap, " ") if mishap else html()
