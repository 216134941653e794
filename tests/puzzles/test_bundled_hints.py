"""What the hints and concepts say must be done: forbid it, and the solver finds no way across."""

import pytest

from rd_widgets import load_puzzle, puzzle_names
from rd_widgets.puzzles.solver.solving import shortest

DEED_OF_CONCEPT = {"jump": "jump", "remove": "take", "dragon": "cancel", "fall": "fall"}

# Deeds are written as for solver.encoding.ban. "@2" means "in slot 2", counted as par is.
NEEDED = {
    "first-steps": "play move; play move2",
    "missing-plank": "play plank @1; play move2 @2",
    "fork-in-the-path": "go B-C",
    "first-bridge": "play stone @1; play move; play move2",
    "one-stone": "put B",
    "two-at-a-time": "put A; put B; lay A-west; lay A-B; lay B-east",
    "old-bridge": "lay A-west; lay C-east",
    "head-start": "go A-B",
    "three-to-a-stone": "put D",
    "no-crossing": "lay A-C or lay A-D",
    "one-at-a-time": "play stone @6; play plank @7; play move2 @8",
    "made-to-measure": "lay 2 A-west; lay 5 A-east",
    "by-a-whisker": "put B; lay 3 B-west",
    "overhang": "lay 6 B-east; lay 3 A-B",
    "short-planks": "lay 2 B-west; lay 3 B-C; lay 1 C-east",
    "only-one-six": "put C",
    "three-of-a-kind": "lay 1 C-west",
    "wrong-way-first": "put A",
    "one-plank": "lay 2 D-G",
    "full-set": "lay 1 C-D; lay 2 E-east; lay 3 A-west; lay 4 A-B; lay 5 D-E; lay 6 B-C",
    "save-the-six": "lay 6 E-east",
    "splash": "splash; play jump @1",
    "get-it-over-with": "fall",
    "stay-dry": "play stone @1; put C",
    "burn-your-bridges": "take",
    "one-step-back": "lay A-B; lay B-C; lay C-east",
    "swim-for-it": "splash; lay E-west; lay east-F",
    "cut-adrift": "splash; take D-E",
    "sacrifice": "put D; take",
    "butterfingers": "waste; lay 6 A-B",
    "groundwork": "fall; go B-C",
    "wrong-place": "take A-B; lay 5 A-east",
    "in-the-way": "take B-C",
    "last-stone": "take B; play remove @1",
    "crowded-stone": "take B-C or take B-D or take A-B",
    "pick-up-behind": "go A-B; take A-west",
    "swap": "take A-west; lay 6 B-east",
    "standing-on-it": "splash; take C-D",
    "trade-up": "take A-west; take A-B; lay 6 C-D",
    "dig-it-out": "take C-west; take C; go C-west",
    "zigzag": "take C-E; lay 6 A-B; take A-B; lay 6 D-E",
    "bring-up-the-rear": "take A-west; take A-B; take A",
    "caterpillar": "lay 5 A-west; lay 4 A-B; lay 5 B-C; lay 4 C-D",
    "hop-over": "go A-west; play jump @2",
    "stand-your-ground": "go A-B @1 or go A-B @2 or go B-C @2",
    "thank-you-blue": "put A",
    "leapfrog": "play stone @2",
    "helping-hand": "lay 5 A-west; lay 5 B-east",
    "over-the-rooftops": "jump; lay B-mill",
    "quick-hands": "put B @2 or put B @3",
    "head-on": "sink blue; go A-B @1",
    "photo-finish": "play move2 @6 or play move @6",
    "who-goes-first": "lay A-west; go B-C",
    "pull-the-plank": "sink blue; take",
    "roadblock": "play stone @1; lay A-B; sink blue",
    "traffic-jam": "play jump @3; play jump @7; lay B-C; lay E-east",
    "closed-for-repairs": "go D-E; play move2 @9",
    "piggyback": "jump; sink blue",
    "hands-off": "play dragon @1",
    "not-so-fast": "play dragon @2; play plank2 @1",
    "last-in-the-box": "play dragon @1",
    "duck": "play plank2 @2",
    "hold-still": "play dragon @1; go B-C",
    "feed-the-dragon": "play jump @2",
    "trip-wire": "play dragon @1; go B-C; sink blue",
    "two-threats": "aim green; play dragon @2",
    "dragon-proof": "play dragon @3; play stone @1",
    "hold-the-door": "play dragon @3",
    "friendly-fire": "play dragon @3",
    "the-real-danger": "aim green @7",
    "pick-your-battle": "aim green @1; aim blue @6; lay 2 B-C",
    "a-busy-round": "play dragon @1; take A-B; lay A-west",
    "dragon-storm": "put B; lay B-east",
    "castaway": "splash; take F1-F3",
    "rush-hour": "jump",
    "old-roads": "take",
    "stepping-stones": "take B3-northwest or take B2-northwest; lay 6 E5-southeast",
    "dragon-delta": "aim blue @2; aim blue @7; jump; lay C3-D3",
    "nearly-there": "go west @2 or go west @3 or go west @4",
    "at-the-mill": "lay D-mill",
    "narrow-bridge": "go C-E",
    "empty-hands": "take E2-F3 @1; take B1-west @6; take C2-D4 @11",
    "long-and-short": "go A-D; take A-west",
    "blue-wants-to-help": "lay C-D @1; lay B-C @6",
    "two-roads": "lay 1 C2-C3",
    "again-and-again": "take D-east @4 or take D-east @5; take D @6 or take D @7",
    "three-builders": "take D @4 or take D @8",
    "slow-start": "put F @1 or put F @2",
    "far-from-home": "go B-E; jump @6 or jump @7",
    "good-neighbours": "go B-E",
    "north-and-south": "go D1-E2; lay D1-D2",
    "little-plank": "go A-B; take A-B; go C-D",
    "waiting-for-a-stone": "lay 3 A-west; waste 1",
    "busy-morning": "lay D4-D5 @1",
    "quiet-walk": "take D-mill; jump",
    "lonely-stone": "lay 2 C-D @1; take B-E; lay 6 A-west",
    "every-piece-is-needed": "take A-B @4 or take A-B @5",
    "two-against-one": "aim blue @2; aim blue @6; aim blue @13; jump",
    "great-crossing": "take A1-northwest",
    "many-roads": "lay 5 B-E",
    "long-bridge": "lay 5 A-B",
    "two-builders": "lay B-C @1",
    "wrong-bridge": "go B-C; splash",
    "same-for-everyone": "lay B-C @2 or lay B-C @3 or lay B-C @6; sink blue",
    "no-planks-at-all": "take A-west; take A-B",
    "last-gap": "lay 6 A-west",
    "plank-collector": "lay 4 B-C",
    "one-wide-gap": "play plank2 @3",
    "fast-builder": "take D @2; take A-west",
    "two-planks-at-once": "lay 6 D-west; take D-west",
    "two-rivals-in-the-way": "go A-E; jump",
    "full-stone": "lose 2; take A-west",
    "halfway-there": "splash @1; take D-E @2; put F",
    "old-planks": "go A-west @1; take C @2; put D; lay 6 E-G",
    "the-last-card": "take C-E; put G; lay 6 F-G",
    "one-step-short": "lay 6 E-east @8; jump @10; put D @1; put E @1",
    "no-stones-left": "take C-F @1; put D; go mill; aim green @8",
    "two-guards": "go mill @5; jump @5; jump @6 or jump @7 or jump @8; take B-D @2",
    "room-for-one-more": "lay D-E @5; lay 6 east-F; jump @9",
    "a-good-start": "take B-C @1; lay 5 C-E @2; lay B-C; lay 3 E-G",
    "almost-home": "go A-C @2; aim blue @5; go C-mill; jump @7; lay 4 east-F",
    "give-and-take": "lay 6 A-west @2; take B-west @1; put D @4; lay 6 B-F; lay 6 E-east",
    "the-busy-miller": "put E @2; aim blue @4; go mill @6; take C-mill @7; lay 6 E-mill",
    "nothing-in-hand": "go B-C; take D-F; take F @6; put H @7; jump @8 or jump @9",
    "one-more-stone": "take D @7; take D-F; aim blue @5; aim blue @6; jump @9",
    "a-crowded-river": "lay 2 D-F @8; take C-E; go mill @5; jump @10",
    "your-turn-my-turn": "lay E-F @4; go C-E @6; aim blue @1; jump @9; put B",
    "two-problems": "take D-E @1; sink blue; lay 5 east-G; jump @10; aim green @3",
    "out-of-my-way": "sink green; aim blue @4; take east-H; take B-C @8; lay 4 east-H",
    "trouble-at-the-mill": "aim blue @1; sink blue; aim green @8; take A-B; jump @9",
    "no-way-forward": "splash @1; play move @1; jump @4; go mill @5; take east-G; lay 4 east-F",
    "stone-by-stone": "take B; take F; put C; put D; go mill @10; take D-mill; aim blue @4",
    "only-two-planks": "go G-H @11; jump @3; take E-G @12; lay 5 east-F; jump @14",
    "careful-steps": "go A-D @7; lay 2 A-D @6; lay 5 B-D; lay 5 D-E @8",
    "five-cards-to-play": "go B-mill @5; lay 3 D-F @9; take E-H; take B-mill; put F",
    "blues-busy-day": "take B-D @1; take C-mill @12; put F @7; lay 2 E-F; jump @11",
}


def test_every_puzzle_has_its_hints_checked():
    assert list(NEEDED) == puzzle_names()


@pytest.mark.parametrize("name", NEEDED)
def test_what_the_hints_ask_for_is_needed(name):
    for claim in NEEDED[name].split("; "):
        way_round = shortest(load_puzzle(name), without=claim.split(" or "), natural=False)
        assert way_round is None, f"{claim} is not needed"


def is_proven_by_the_hints(name, deed):
    """Who must take A-B must take something, and a splash is a fall."""
    verbs = {deed, "splash"} if deed == "fall" else {deed}
    claims = [claim.split(" or ") for claim in NEEDED[name].split("; ")]
    return any(all(each.split()[0] in verbs for each in claim) for claim in claims)


@pytest.mark.parametrize(
    ("name", "deed"),
    [
        (name, deed)
        for name in NEEDED
        for deed in filter(None, map(DEED_OF_CONCEPT.get, load_puzzle(name).concepts))
        if not is_proven_by_the_hints(name, deed)
    ],
)
def test_a_puzzle_about_a_card_needs_its_effect(name, deed):
    assert shortest(load_puzzle(name), without=[deed], natural=False) is None
