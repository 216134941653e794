"""A player who reads only a hint's words, and does what they say by clicks, solves the puzzle."""

import random
import re
from dataclasses import replace
from html import unescape

import pytest

import rd_widgets as rd
from rd_widgets.puzzles.catalogue import puzzle_names
from rd_widgets.puzzles.solver import hinting
from rd_widgets.widgets.parts.draft import Draft
from tests.widgets.driving import parts, press

SLOW_PARTS = (
    *("widgets.parts.board.scene", "widgets.parts.canvas.Painter.paint"),
    *("widgets.parts.drawer.Drawer.show", "widgets.puzzles.program_text.ProgramText.show"),
    *("widgets.work.bar.WorkBar._show", "widgets.parts.replay.Replay.show_controls"),
    *("learning.work.store.Store.add", "learning.work.store.Store.reload"),
)
STEP = re.compile(
    r'(?P<delete>First delete "[^"]*")'
    r'|slot \d, play "(?P<play>[^"]*)"'
    r"|[Ll]ay plank (?P<lay>\d on [\w-]+)"
    r"|[Pp]ick plank (?P<waste>\d)"
    r"|from slot (?P<move>\d to slot \d)"
    r"|(?P<close>Move them earlier)"
)


def having(widget, css):
    return [part for part in parts(widget) if css in part._dom_classes]


def advice(widget):
    return unescape("".join(part.value for part in having(widget, "rd-advice")))


def click(widget, button):
    button.click()
    assert not widget.error


def choose(widget, word):
    """Only what is lit is clicked."""
    if word.isdecimal():
        [plank] = having(widget, f"rd-plank-{word}")
        assert "rd-lit" in plank._dom_classes
        click(widget, plank)
    else:
        [(x, y)] = [at for name, *at in widget._board.targets.places if name == word]
        widget._board.targets._handle_custom_msg({"x": x, "y": y, "place": word}, [])
        assert not widget.error


def clicks(widget, kind, words):
    """Takes one step of a hint, and pauses before each click."""
    yield
    if kind == "play":
        name, *choices = words.split()
        label = rf"dragon .{choices.pop()}" if name == "dragon" else name
        [card] = [c for c in having(widget, "rd-card") if re.fullmatch(label, c.description)]
        click(widget, card)
        for word in choices:
            yield
            choose(widget, word)
    elif kind == "lay":
        choose(widget, words[0])
        yield
        choose(widget, words.split()[-1])
    elif kind == "waste":
        choose(widget, words)
        yield
        [waste] = [p for p in parts(widget) if getattr(p, "description", "").startswith("Waste it")]
        click(widget, waste)
    elif kind == "delete":
        press(widget, "Delete")
    else:
        press(widget, "⇠ Earlier")
        while "Move them earlier" in advice(widget) or "to slot" in advice(widget):
            assert not widget.error
            yield
            press(widget, "⇠ Earlier")
        if kind == "move":
            assert (
                widget._workspace.editor.cursor % widget.puzzle.hand.per_round == int(words[-1]) - 1
            )
    assert not widget.error


def follow_next_hint(widget):
    """It must stay in sight until its last click, and then go."""
    hint = widget.hint()
    steps = list(STEP.finditer(hint.text))
    assert steps or not hint.card
    for step in steps:
        for _ in clicks(widget, step.lastgroup, step[step.lastgroup]):
            assert advice(widget), hint
    assert not (steps and advice(widget)), hint
    return hint


def solve_by_hints(widget):
    for _ in range(8 * len(widget._workspace.editor.draft.cards)):
        if widget.result.solved:
            widget.close()
            return widget.result.slots
        follow_next_hint(widget)
    pytest.fail("The hints go round in a circle.")


def opened(name, program=""):
    widget = rd.play(replace(rd.load_puzzle(name), hints=()))
    widget.program = program
    return widget


@pytest.mark.parametrize("name", puzzle_names())
def test_each_card_of_a_shortest_program_can_be_followed(name, monkeypatch):
    """To be quick, the solver is asked once, and its answer is used for every hint.

    Each card comes with no hint before it, and nothing is painted or saved.
    """
    for skipped in SLOW_PARTS:
        monkeypatch.setattr(f"rd_widgets.{skipped}", lambda *_, **__: None)
    solution, widget = rd.solve(name), opened(name)
    monkeypatch.setattr(hinting, "shortest", lambda *_, **__: solution)
    monkeypatch.setattr(
        hinting.Hints, "_encourage", lambda it, cards, limit: it._give_card(cards, cards, (), limit)
    )
    assert solve_by_hints(widget) == solution.par


def muddled(name, seed):
    """A shortest program with each round in another order, and a card missing."""
    rng, puzzle = random.Random(seed), rd.load_puzzle(name)
    cards = [card for round in rd.solve(puzzle).program for card in rng.sample(round, len(round))]
    cards[rng.randrange(len(cards))] = None
    return str(Draft.of(puzzle, cards))


@pytest.mark.parametrize("name", ["dig-it-out", "full-stone"])
def test_hints_lead_out_of_a_muddle(name):
    solve_by_hints(opened(name, muddled(name, 0)))


@pytest.mark.long
@pytest.mark.parametrize("name", puzzle_names())
def test_every_hint_from_nothing_and_from_a_muddle(name):
    assert solve_by_hints(opened(name)) == rd.load_puzzle(name).par
    solve_by_hints(opened(name, muddled(name, 1)))


def test_a_wasted_plank_is_named_without_a_gap():
    widget = opened("swap")
    widget.hint()
    assert follow_next_hint(widget).text == (
        'In round 1, slot 1, play "plank2". Pick plank 1, which fits nowhere, and waste it on '
        "purpose. Then pick plank 1 again, and waste it too."
    )
    assert having(widget, "rd-slot")[0].description == "plank2\n1 wasted\n1 wasted"


def test_delete_takes_the_card_that_the_hint_names_and_the_hint_moves_on():
    start = "stone B; plank2 3 B-west 4 B-east"
    widget = opened("by-a-whisker", f"{start}; _; move2 B-west")
    widget.hint()
    assert 'First delete "move2 B-west"' in widget.hint().text
    press(widget, "Delete")
    assert str(widget._workspace.editor.draft) == start
    assert ("delete" in advice(widget), "slot 3, play" in advice(widget)) == (False, True)
    assert "Round 1, slot 3" in widget.prompt.value


def test_a_hint_to_move_a_card_follows_the_card():
    widget = opened("first-bridge", "move A-west; move2 east; stone A")
    widget.hint()
    assert "from slot 3 to slot 1" in widget.hint().text
    press(widget, "⇠ Earlier")
    assert "from slot 2 to slot 1" in advice(widget)
    press(widget, "⇠ Earlier")
    assert not advice(widget)
