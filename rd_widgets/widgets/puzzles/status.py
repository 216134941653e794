"""The puzzle widget's heading, its prompt while editing, and its verdict on a run."""

from collections.abc import Iterator

from markupsafe import Markup

from rd_widgets.common.markup import html, tag, with_english
from rd_widgets.common.templates import Macros
from rd_widgets.common.text import Message, Wording, sentences
from rd_widgets.drawing.theme import chip
from rd_widgets.puzzles.difficulty import HARDEST, known_difficulty
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.puzzles.runs import Result
from rd_widgets.puzzles.stars import MOST_STARS, star_text
from rd_widgets.rules.cards import round_and_slot
from rd_widgets.rules.names import in_order
from rd_widgets.rules.narration import describe
from rd_widgets.rules.options import spans_to_build
from rd_widgets.widgets.parts.draft import Draft
from rd_widgets.widgets.puzzles.program_editor import ProgramEditor
from rd_widgets.widgets.puzzles.workspace import PuzzleWorkspace

_MACROS = Macros(__name__)


def heading(puzzle: Puzzle, stars: int) -> Markup:
    """The title, the stars, the task and the brief."""
    stars_tip = Message("puzzle_widget.stars", stars=stars, most=MOST_STARS)
    task = Message(
        "puzzle_widget.task", you=chip(puzzle.you), goal=puzzle.goal, rounds=puzzle.rounds
    )
    par = _par(puzzle.par) if puzzle.par else None
    marks = difficulty_marks(known_difficulty(puzzle))
    brief = with_english(lambda: html(puzzle.brief))
    return _MACROS.heading(puzzle, star_text(stars), stars_tip, sentences(task, par), marks, brief)


def board_in_words(puzzle: Puzzle) -> Iterator[Message]:
    """How it starts, and its gaps, for a screen reader."""
    position = puzzle.position
    yield from describe(position)
    for span in in_order(spans_to_build(position)):
        *_, needs = position.board.spans[span]
        yield Message("access.gap", span=span, number=needs)


def difficulty_marks(level: int | None) -> Markup:
    """Filled and empty dots, if the level is known."""
    if not level:
        return html()
    words = Message("puzzle.difficulty", level=level, hardest=HARDEST)
    return _MACROS.difficulty("●" * level + "○" * (HARDEST - level), words)


def tile_state(stars: int | None) -> Wording:
    """What a tile says of a puzzle. Its `stars` are None until it is begun."""
    return Message("picker.begun") if stars == 0 else star_text(min(MOST_STARS, stars or 0))


def editing_prompt(editor: ProgramEditor) -> tuple[Markup, str]:
    """What to do next, and the tone to say it in."""
    draft, cursor, card, chooser = editor.draft, editor.cursor, editor.card, editor.chooser
    if not editor.is_previewed and (cursor is None or card):
        return html(Message("puzzle_widget.think_then_run")), ""
    if cursor is None:
        return html(_last_warning(draft, len(draft.cards)), Message("puzzle_widget.press_run")), ""
    round, slot = draft.puzzle.hand.where(cursor)
    where = tag("b", Message("puzzle_widget.selected_slot", round=round, slot=slot), " ")
    preview = draft.previews[cursor]
    if not editor.is_previewed:
        return html(where, Message("puzzle_widget.pick_card")), ""
    if preview.before.winner:
        return html(where, Message("puzzle_widget.slot_not_needed")), ""
    if card is None:
        return html(_last_warning(draft, cursor), where, Message("puzzle_widget.pick_card")), ""
    if chooser and chooser.decision.place >= len(card.choices):
        advice = Message("puzzle_widget.nothing_fits") if chooser.nothing_fits else None
        return html(where, sentences(chooser.prompt, advice)), ""
    if preview.problem:
        return html(where, preview.problem), "bad"
    if chooser:
        return html(where, chooser.prompt), ""
    return html(where, sentences(preview.warning, Message("puzzle_widget.replace_card"))), ""


def verdict(workspace: PuzzleWorkspace, result: Result) -> Message:
    """How a run ended, and what would earn more stars. Any stars in it are the heading's."""
    if not result.solved:
        return result.reason
    par, kept = workspace.puzzle.par, workspace.work.stars
    is_best = workspace.stars_for(result) >= kept
    pace = about_stars = None
    if par and result.slots > par:
        pace = Message("puzzle_widget.over_par", slots=result.slots, par=par)
    elif par and kept == MOST_STARS:
        pace = Message("puzzle_widget.unbeatable")
    elif kept < MOST_STARS:
        pace = Message("puzzle_widget.par_with_help")
    if kept < MOST_STARS and workspace.saved.work.help.model:
        about_stars = Message("puzzle_widget.stars_after_model", stars=kept)
    elif not is_best:
        about_stars = Message("puzzle_widget.stars_kept", stars=kept)
    stars = tag("span", star_text(kept), css="rd-stars") if is_best else None
    return sentences(stars, result.reason, pace, about_stars)


def _par(par: int) -> Markup:
    round, slot = round_and_slot(par)
    if round == 1:
        target = Message("puzzle_widget.par_in_first_round", par=par, slot=slot)
    else:
        target = Message("puzzle_widget.par_in_later_round", par=par, round=round, slot=slot)
    return tag("span", target, title=Message("puzzle_widget.par_tip"))


def _last_warning(draft: Draft, index: int) -> Markup | None:
    """The warning of the slot before this one, which would otherwise go by unseen."""
    warning = draft.previews[index - 1].warning if index else None
    return tag("i", warning, " ") if warning else None
