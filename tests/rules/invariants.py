"""Random games, and what must hold all through them. benchmarks/random_games.py uses these too."""

from collections import Counter
from itertools import chain, combinations, product

from rd_widgets.rules import geometry
from rd_widgets.rules.cards import SLOTS, cards_in_hand, repeated_card
from rd_widgets.rules.events import PlankLaid, PlankRemoved, StonePlaced, StoneRemoved
from rd_widgets.rules.names import ends
from rd_widgets.rules.state import State
from rd_widgets.rules.switches import SWITCHES, Rules

ALL_RULES = [Rules(*values) for values in product(*SWITCHES.values())]


def random_game(rng, position, rounds):
    """Each state of a game among random players, with the events that led to it."""
    state = State.start(position, rng.choice(list(position.seats)))
    hands = {colour: cards_in_hand(colour, position.seats) for colour in position.seats}
    for _ in range(rounds):
        for cards in zip(*[_random_round(rng, hand) for hand in hands.values()], strict=True):
            state, events = state.reveal(dict(zip(hands, cards, strict=True)))
            yield state, events
            while state.decision:
                state, events = state.choose(rng.choice(state.decision.options))
                yield state, events
            if state.winner:
                return


def _random_round(rng, hand):
    while repeated_card(cards := rng.sample(hand, SLOTS)):
        pass
    return cards


def check_conserved(position):
    assert position.supply >= 0
    assert position.supply + len(position.supports) - len(position.board.villages) == 27
    assert all(list(held) == sorted(set(held)) for held in position.reserves.values())
    numbers = {colour: list(reserve) for colour, reserve in position.reserves.items()}
    for owner, number in position.planks.values():
        numbers[owner].append(number)
    groups = list(numbers.values())
    if position.rules.removed_plank == "remover":
        groups = [list(chain(*groups))]
    for owned in map(Counter, groups):
        at_start = Counter([1, 2, 3, 4, 5, 6] * (len(numbers) // len(groups)))
        assert owned <= at_start if position.rules.misfit_plank == "lost" else owned == at_start


def check_pawns(position):
    guests = [at for colour, at in position.pawns.items() if at not in position.seats[colour]]
    assert len(set(guests)) == len(guests)
    assert all(at in position.planks or at in position.board.villages for at in guests)


def check_plank(position, span):
    """The rules of building, from the coordinates alone and not from the board's tables."""
    board = position.board
    a, b = board.segment(span)
    assert not all(end in board.villages for end in ends(span))
    assert geometry.distance_squared(a, b) <= (30 + 10 * position.planks[span].number) ** 2
    assert not any(geometry.is_near(p, a, b) for p in board.points.values() if p not in (a, b))
    assert not any(geometry.crosses(a, b, *board.segment(laid)) for laid in position.planks)


def check_stone(position, stone):
    board = position.board
    point = board.islands[stone]
    if board.is_open:
        assert geometry.distance_squared(point, (200, 200)) <= 150**2
        others = (other for name, other in board.points.items() if name != stone)
        assert all(geometry.distance_squared(point, other) >= 20**2 for other in others)
        planks = (span for span in position.planks if stone not in ends(span))
        assert not any(geometry.is_near(point, *board.segment(span)) for span in planks)


def check_supports(position):
    """Every plank rests on two supports that know of it, and no stone holds too many."""
    held = {(name, span) for name, planks in position.supports.items() for span in planks}
    assert held == {(end, span) for span in position.planks for end in ends(span)}
    most = position.rules.planks_per_stone
    assert all(len(position.supports[stone]) <= most for stone in position.stones)


def check_step(state, events):
    """What holds after every step. Pieces never move, so each is checked once, as it is laid."""
    check_pawns(state.position)
    for event in events:
        if isinstance(event, PlankLaid):
            check_plank(event.after, event.span)
        if isinstance(event, StonePlaced):
            check_stone(event.after, event.stone)
        if isinstance(event, PlankLaid | StonePlaced | PlankRemoved | StoneRemoved):
            check_conserved(event.after)
            check_supports(event.after)


def check_options(state):
    """A choice is an option exactly when nothing refuses it."""
    board, decision = state.position.board, state.decision
    if decision.kind == "number":
        candidates = range(1, 7)
    elif decision.kind == "island" and board.is_open:
        candidates = [(x, y) for x in range(45, 360, 37) for y in range(45, 360, 41)]
    elif decision.kind == "span":
        candidates = [
            "-".join(sorted(pair, key=str.casefold)) for pair in combinations(board.points, 2)
        ]
    else:
        candidates = [*board.points, *board.spans]
    for choice in candidates:
        assert (choice in decision.options) == (state.refusal(choice) is None), choice
