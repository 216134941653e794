"""What holds in every game, however it is played."""

import pickle
import random
from fractions import Fraction
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rd_widgets.rules import geometry
from rd_widgets.rules.events import Event, Won
from rd_widgets.rules.narration import describe, narrate
from rd_widgets.rules.standard import SIDES, starting_position
from tests.rules import invariants
from tests.rules.tables import BRIDGE, play, table

games = pytest.mark.parametrize(("players", "side"), [(n, s) for n in range(2, 7) for s in SIDES])
points = st.tuples(st.integers(0, 40), st.integers(0, 40))


def game(players, side, rounds=8):
    rng = random.Random(f"{players} {side}")
    return list(invariants.random_game(rng, starting_position(players, side), rounds))


@games
def test_pieces_are_conserved_and_every_position_is_legal(players, side):
    for state, events in game(players, side):
        invariants.check_step(state, events)
        invariants.check_conserved(state.position)


@games
def test_options_agree_with_refusals(players, side):
    deciding = [state for state, _ in game(players, side) if state.decision]
    for state in random.Random(1).sample(deciding, 25):
        invariants.check_options(state)


@games
def test_the_events_replay_the_game_and_each_can_be_told(players, side):
    for state, events in game(players, side):
        assert not events or events[-1].after == state.position
        assert all(str(narrate(event)).endswith((".", "!")) for event in events)
    assert len(describe(state.position)) == players + 4


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(invariants.ALL_RULES)), ids=str)
def test_the_same_holds_under_every_mixture_of_switches(seed, rules):
    rng = random.Random(seed)
    start = starting_position(2 + seed % 5, SIDES[seed % 3], rules)
    steps = list(invariants.random_game(rng, start, 8))
    for state, events in steps:
        assert state.position.rules == rules
        invariants.check_step(state, events)
        invariants.check_conserved(state.position)
        assert all(str(narrate(event)).endswith((".", "!")) for event in events)
    for state in rng.sample([state for state, _ in steps if state.decision], 25):
        invariants.check_options(state)


def test_each_type_of_event_has_its_own_messages_and_only_a_win_is_told_as_one():
    _, winning = play(table("islands", BRIDGE, red="C-east"), "move", "east")
    events = [event for _, events in game(4, "islands", rounds=40) for event in events]
    told = {(type(event), narrate(event).id) for event in (*events, *winning)}
    assert {event_type for event_type, _ in told} == set(get_args(Event))
    assert len({id for _, id in told}) == len(told)
    assert (Won, "event.won") in told


def test_a_position_survives_the_trip_to_another_process(side):
    position = game(4, side)[-1][0].position
    copy = pickle.loads(pickle.dumps(position))
    assert (copy, hash(copy)) == (position, hash(position))


@settings(derandomize=True, deadline=None)
@given(points, points, points)
def test_nearness_agrees_with_exact_fractions(point, a, b):
    run, rise = b[0] - a[0], b[1] - a[1]
    along = Fraction((point[0] - a[0]) * run + (point[1] - a[1]) * rise, run**2 + rise**2 or 1)
    part = min(1, max(0, along))
    nearest = (a[0] + part * run, a[1] + part * rise)
    assert geometry.is_near(point, a, b) == (geometry.distance_squared(point, nearest) < 100)


@settings(derandomize=True, deadline=None)
@given(points, points, points, points)
def test_crossing_agrees_with_exact_fractions(a, b, c, d):
    def cross(p, q, r, s):
        return (q[0] - p[0]) * (s[1] - r[1]) - (q[1] - p[1]) * (s[0] - r[0])

    skew = cross(a, b, c, d)
    meet = skew and all(0 < Fraction(cross(a, c, *line), skew) < 1 for line in ((a, b), (c, d)))
    assert geometry.crosses(a, b, c, d) == bool(meet)
