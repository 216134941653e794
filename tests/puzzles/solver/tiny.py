"""Tiny random puzzles, and their par by brute force over the engine."""

from dataclasses import replace
from functools import cache
from itertools import product

from rd_widgets.common.errors import PuzzleError
from rd_widgets.puzzles.reading import from_data
from rd_widgets.puzzles.runs import play_slot
from rd_widgets.rules import options
from rd_widgets.rules.board import Board
from rd_widgets.rules.cards import CHOICES, FULL_HAND, SLOTS, WAIT, Card, Program, round_and_slot
from rd_widgets.rules.frozen import FrozenDict
from rd_widgets.rules.switches import SWITCHES

VILLAGES = {"west": [10, 60], "east": [130, 60], "north": [70, 0]}
WIDE_VILLAGES = {"west": [10, 60], "east": [190, 60], "north": [100, 0]}


def tiny_puzzle(rng, islands=3, rounds=2, rules=None):
    """Crowded on purpose: shared villages, few stones, short hands and meddling rivals."""
    while True:
        try:
            return with_scripts(
                rng, from_data(_draw(rng, islands, rounds) | {"rules": rules or {}})
            )
        except PuzzleError:
            continue


def scarce_puzzle(rng, islands=4, rounds=3, rules=None):
    """A river of three or four planks, and so few pieces that some must be used twice."""
    while True:
        data = _draw(rng, islands, rounds, WIDE_VILLAGES) | {"rules": rules or {}}
        you = data["you"]
        data["supply"] = rng.choice([0, 1, 2, 2, 3])
        you |= {"home": "west", "goal": "east", "at": rng.choice(["west", you["at"]])}
        you["hand"] = sorted({*you["hand"], "remove", rng.choice(["plank", "plank2"])})
        you["planks"] = sorted({*you["planks"], rng.randint(3, 6), rng.randint(4, 6)})
        try:
            puzzle = from_data(data)
        except PuzzleError:
            continue
        return with_scripts(rng, puzzle) if rng.random() < 0.5 else puzzle


def helped_puzzle(rng, rules=None):
    """Four planks across, with two or three to do it. Rivals' scripts work on the same route."""
    while True:
        try:
            return from_data(_draw_helped(rng) | {"rules": rules or {}})
        except PuzzleError:
            continue


def random_rules(rng):
    """Any mixture of the what-if switches."""
    return {name: rng.choice(values) for name, values in SWITCHES.items()}


def brute_force_par(puzzle, state=None, used=frozenset()):
    """Breadth-first over every card with every choice. Knows no rule but "once a round"."""
    state = state or puzzle.engine_state()
    layer = {(state, used)}
    outcomes = cache(lambda state, card: {*_outcomes(puzzle, state, card)})
    for number in range((state.round - 1) * SLOTS + state.slot + 1, puzzle.rounds * SLOTS + 1):
        slot, following = round_and_slot(number)[1], set()
        for before, names in layer:
            for card in _cards(puzzle, names) if slot <= puzzle.hand.per_round else [WAIT]:
                for after in outcomes(before, card):
                    if after.winner == puzzle.you:
                        return number
                    if not after.winner:
                        following.add((after, names | {card.name} if slot < SLOTS else frozenset()))
        layer = following
    return None


def _cards(puzzle, used):
    plain = [Card(name) for name in puzzle.hand.playable if name != "dragon"]
    dragons = [Card("dragon", (rival,)) for rival in puzzle.rivals if "dragon" in puzzle.cards]
    return [card for card in plain + dragons if card.name not in used]


def _outcomes(puzzle, state, card):
    """Writes one more choice at a time, wherever the engine asks for it."""
    after = play_slot(puzzle, state, card).state
    if not (decision := after.decision):
        yield after
        return
    for option in decision.options:
        longer = (*card.choices, *[None] * (decision.place - len(card.choices)), option)
        yield from _outcomes(puzzle, state, _filled(puzzle, state, Card(card.name, longer)))


def _filled(puzzle, state, card):
    """Replaces each None, a choice that was forced or never asked, by one that the engine takes."""
    while None in card.choices:
        decision = play_slot(puzzle, state, card).state.decision
        if not decision or card.choices[decision.place : decision.place + 1] != (None,):
            break
        choices = list(card.choices)
        choices[decision.place] = decision.options[0]
        card = Card(card.name, tuple(choices))
    return card


def _draw(rng, islands, rounds, villages=VILLAGES):
    right = villages["east"][0] - 25
    points = {name: [rng.randint(35, right), rng.randint(20, 110)] for name in "ABCDEF"[:islands]}
    board = Board.of(villages, points)
    stones = [name for name in points if rng.random() < 0.7]
    colours = ["red", "blue", "green"][: rng.choice([1, 2, 2, 3])]
    spans = [n for n, span in board.spans.items() if {span.a, span.b} <= {*stones, *VILLAGES}]
    laid = rng.sample(spans, min(len(spans), rng.randint(0, 4)))
    planks = [
        (rng.choice(["wood", *colours]), rng.randint(board.spans[s].needs, 6), s) for s in laid
    ]

    def player(colour):
        home, goal = rng.sample(list(VILLAGES), 2)
        unused = [n for n in range(1, 7) if all(plank[:2] != (colour, n) for plank in planks)]
        return {
            "colour": colour,
            "home": home,
            "goal": goal,
            "at": rng.choice([home, home, *laid, rng.choice(list(VILLAGES))]),
            "planks": rng.sample(unused, rng.choice([0, 1, 2, 2])),
        }

    you, *rivals = map(player, colours)
    hand = {rng.choice(["move", "move2"]), *rng.sample(FULL_HAND, rng.randint(1, 7))}
    return {
        "format": 1,
        "title": "Tiny",
        "rounds": rounds,
        "villages": villages,
        "islands": points,
        "stones": stones,
        "planks": [" ".join(map(str, plank)) for plank in planks],
        "supply": rng.choice([0, 1, 2, 9]),
        "first": rng.choice(colours),
        "you": you | {"hand": sorted(hand)},
        "rivals": rivals,
    }


def _draw_helped(rng):
    points = {name: [55 + 45 * at, rng.randint(45, 75)] for at, name in enumerate("ABC")}
    points["D"] = [rng.randint(60, 140), 105]
    route = ["A-west", "A-B", "B-C", "C-east"]
    spans = [*route, *route, *Board.of(WIDE_VILLAGES, points).spans]
    stones = [name for name in points if rng.random() < 0.7]
    laid = rng.sample(spans, rng.randint(0, 2))

    def script():
        cards = [
            f"remove {rng.choice([*route[:2], *route[:2], *spans, *laid, *points])}",
            f"plank {rng.randint(5, 6)} {rng.choice(spans)}",
            f"stone {rng.choice([*points])}",
            f"{rng.choice(['move', 'move2'])} {rng.choice(['B-north', *spans])}",
            "dragon pink",
        ]
        chances = (0.9, 0.4, 0.3, 0.3, 0.2)
        line = [c if rng.random() < p else "wait" for c, p in zip(cards, chances, strict=True)]
        return "; ".join(rng.sample(line, SLOTS))

    rivals = [
        {"colour": colour, "home": "north", "goal": "west", "planks": [5, 6]}
        | {"at": rng.choice(["north", *laid]), "script": [script() for _ in range(3)]}
        for colour in ["red", "blue"][: rng.choice([1, 1, 2])]
    ]
    hand = {"move2", rng.choice(["plank", "plank2"]), rng.choice(["stone", "stone2"])}
    you = {"colour": "pink", "home": "west", "goal": "east"}
    return {
        "format": 1,
        "title": "Helped",
        "rounds": 3,
        "villages": WIDE_VILLAGES,
        "islands": points,
        "stones": stones,
        "planks": [f"{rng.choice(['wood', 'wood', 'pink'])} 6 {span}" for span in laid],
        "supply": rng.choice([0, 1, 9, 9]),
        "first": rng.choice(["pink", "red"]),
        "you": you
        | {"planks": rng.sample(range(2, 6), rng.choice([2, 2, 3]))}
        | {"hand": sorted({*hand, *rng.sample(FULL_HAND, rng.randint(1, 6))})},
        "rivals": rivals,
    }


def with_scripts(rng, puzzle):
    """Scripts that mostly do something: each choice is legal if you have done nothing."""
    scripts = {rival: [[], []] for rival in puzzle.rivals}
    state = puzzle.engine_state()
    for round, _ in product(range(2), range(SLOTS)):
        for rival, script in scripts.items():
            names = [n for n in FULL_HAND if all(card.name != n for card in script[round])]
            name = rng.choice([*names, *["wait"] * 5])
            script[round].append(Card(name, _choices(rng, state.position, rival, name)))
        puzzle = replace(
            puzzle, scripts=FrozenDict((r, Program(map(tuple, s))) for r, s in scripts.items())
        )
        after = play_slot(puzzle, state, WAIT).state
        state = after._replace(winner=None)
    return puzzle


def _choices(rng, position, colour, name):
    spans = [*position.board.spans] or ["A-B"]

    def mostly(legal, others):
        return rng.choice(legal if legal and rng.random() < 0.7 else others)

    pick = {
        "island": lambda: mostly(options.stone_places(position), [*position.board.islands]),
        "number": lambda: mostly(position.reserves[colour], [1, 6]),
        "span": lambda: mostly(options.plank_spans(position, 5), spans),
        "space": lambda: mostly([*options.moves(position, colour, name)], [*spans, *VILLAGES]),
        "piece": lambda: mostly(options.removable_pieces(position, colour), [*spans, "A"]),
        "colour": lambda: rng.choice([other for other in position.seats if other != colour]),
    }
    return tuple(pick[kind]() for kind in CHOICES[name])
