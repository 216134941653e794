"""Whatever an overlay draws or says, the engine allows. Each way is built or walked through it."""

from contextlib import suppress
from itertools import pairwise, permutations
from random import Random

import networkx as nx
import pytest

from rd_widgets import graphs
from rd_widgets.drawing import overlays
from rd_widgets.rules.frozen import FrozenDict
from rd_widgets.rules.names import ends, is_span, span_name
from rd_widgets.rules.position import Plank
from rd_widgets.rules.standard import SIDES, starting_position
from rd_widgets.rules.state import IllegalChoiceError
from tests.rules.invariants import ALL_RULES, random_game
from tests.rules.tables import BRIDGE, options, play, table, with_reserve


def rules_for(seed):
    """The usual rules for half of the seeds, and each mixture of switches for the rest."""
    return ALL_RULES[seed // 2 * 5 % len(ALL_RULES) if seed % 2 else 0]


def from_random_games():
    for seed in range(36):
        rng = Random(seed)
        start = starting_position(rng.randint(2, 6), SIDES[seed % 3], rules_for(seed))
        states = [state for state, _ in random_game(rng, start, 12) if not state.winner]
        for state in rng.sample(states, 4):
            position = state.position
            if rng.random() < 0.3:
                position = position._replace(supply=min(position.supply, rng.randrange(3)))
            yield position, rng.choice(list(position.seats))


def from_small_tables():
    """Random games seldom join two villages, and these often do."""
    for seed in range(150):
        rng = Random(seed)
        position = table("islands", stones=" ".join(rng.sample("ABCDNS", rng.randint(4, 6))))
        position = position._replace(rules=rules_for(seed))
        for _ in range(rng.randrange(12)):
            owner = rng.choice(list(position.seats))
            number = rng.choice(position.reserves[owner] or [0])
            if number and (spans := options(position, "plank", number, colour=owner)):
                position = position.with_plank(rng.choice(sorted(spans)), Plank(owner, number))
        spaces = rng.sample(position.spaces, 3)
        for colour, space in zip(position.seats, spaces, strict=True):
            if is_span(space):
                position = position.with_pawn(colour, space)
        reserve = position.reserves["red"]
        position = with_reserve(position, *sorted(rng.sample(reserve, min(len(reserve), seed % 4))))
        yield position._replace(supply=rng.randrange(3)), "red"


@pytest.fixture(scope="module")
def positions():
    return [*from_random_games(), *from_small_tables()]


def after(position, colour, card, *choices):
    state, events = play(position, card, *choices, colour=colour)
    if type(events[-1]).__name__ in ("Wasted", "Fell"):
        raise IllegalChoiceError
    return state.position


def alone(position, colour):
    return position._replace(pawns=FrozenDict({colour: position.pawns[colour]}))


def steps_to(position, colour, cards=("move",)):
    """How many cards it takes to get to each space, by playing them."""
    steps, waiting = {position.pawns[colour]: 0}, [position]
    for here in waiting:
        for card in cards:
            for space in options(here, card, colour=colour) - steps.keys():
                state, _ = play(here, card, space, colour=colour)
                steps[space] = steps[here.pawns[colour]] + 1
                waiting += [] if state.winner else [state.position]
    return steps


def said(caption):
    """The arguments of each sentence, by its id."""
    if caption.id != "common.sentences":
        return {caption.id.removeprefix("overlay."): caption.arguments}
    return {k: v for each in caption.arguments["sentences"] for k, v in said(each).items()}


def with_stones(position, colour, way):
    for island in {end for span in way for end in ends(span)} - position.supports.keys():
        position = after(position, colour, "stone", island)
    return position


def built_at_once(position, colour, way):
    """The position with the way built from the reserve, or None."""
    missing = [span for span in way if span not in position.planks]
    with suppress(IllegalChoiceError):
        built = with_stones(position, colour, way)
        for span in sorted(missing, key=position.board.gap):
            reaching = [n for n in built.reserves[colour] if n >= built.board.spans[span].needs]
            built = after(built, colour, "plank", min(reaching, default=0), span)
        return built
    return None


def can_cross(position, colour, way):
    """Whether the pawn gets across by taking its planks back. Other pawns only hold planks down."""
    here = position.pawns[colour]
    if not way:
        return position.seats[colour].goal in options(
            alone(position, colour), "move", colour=colour
        )
    span, *rest = way
    if is_span(here) and (villages := {*ends(here)} & {*ends(span)} & {*position.board.villages}):
        position = position.with_pawn(colour, *villages)
    tries = [position] if span in position.planks else []
    for laid, plank in position.planks.items():
        if plank.owner == colour and laid in options(position, "remove", colour=colour):
            position = after(position, colour, "remove", laid)
    for number in position.reserves[colour]:
        with suppress(IllegalChoiceError):
            tries.append(after(position, colour, "plank", number, span))
    return any(
        span in options(alone(each, colour), "move", colour=colour)
        and can_cross(each.with_pawn(colour, span), colour, rest)
        for each in tries
    )


def test_the_cheapest_way_can_be_built_as_its_caption_says(positions):
    seen = set()
    for position, colour in positions:
        highlights, caption = overlays.cheapest_way(position, colour)
        way = [each.place for each in highlights]
        seen |= said(caption).keys()
        if graphs.cheapest_way(position, colour) is None:
            assert not way
        elif "way_reuses_planks" in said(caption):
            assert can_cross(with_stones(position, colour, way), colour, way)
        else:
            built = alone(built_at_once(position, colour, way), colour)
            assert position.seats[colour].goal in steps_to(built, colour)
    assert seen >= {"way_reuses_planks", "way_is_built", "too_few_stones", "cannot_bridge"}


def test_no_way_that_the_reserve_can_bridge_is_cheaper():
    def pieces(built):
        return len(built.planks) + len(built.stones)

    for position, colour in list(from_small_tables())[::2]:
        graph = nx.Graph(ends(span) for span in position.board.spans)
        starts = set(ends(position.pawns[colour])) & set(graph)
        paths = (p for start in starts for p in nx.all_simple_paths(graph, start, "east", 5))
        ways = ([span_name(*pair) for pair in pairwise(path)] for path in paths)
        if costs := [pieces(b) for way in ways if (b := built_at_once(position, colour, way))]:
            found = graphs.cheapest_way(position, colour)
            assert pieces(built_at_once(position, colour, found)) <= min(costs)


def test_the_reach_is_where_the_cards_lead(positions):
    for position, colour in positions:
        highlights, caption = overlays.reach(position, colour)
        walked = steps_to(position, colour).keys()
        jumped = steps_to(position, colour, ("move", "jump")).keys()
        told = {id: set(arguments.get("spaces", ())) for id, arguments in said(caption).items()}
        assert {each.place for each in highlights} == walked - {position.pawns[colour]}
        assert told.get("can_jump_to", set()) == jumped - walked
        unhindered = steps_to(alone(position, colour), colour).keys()
        assert told.get("kept_from", set()) == unhindered - jumped


def test_a_shortest_way_can_be_walked_unless_its_caption_names_a_pawn(positions):
    for position, colour in positions:
        goal, paint = position.seats[colour].goal, overlays.COLOUR_STYLES[colour].paint
        way = [h.place for h in overlays.shortest_ways(position, colour)[0] if h.colour == paint]
        told = said(overlays.connection(position, colour).caption)
        assert len(way) == steps_to(alone(position, colour), colour).get(goal, 0)
        assert len(way) == told.get("steps_from_goal", {}).get("steps", 0)
        assert ("in_the_way" in told) == (steps_to(position, colour).get(goal, 0) != len(way))
        walking = alone(position, colour) if "in_the_way" in told else position
        for space in way:
            walking = after(walking, colour, "move", space)


def test_the_weak_planks_are_those_whose_removal_cuts_the_way(positions):
    for position, colour in positions:
        goal, position = position.seats[colour].goal, alone(position, colour)
        planks = position.planks.keys() - position.pawns.values()
        assert {each.place for each in overlays.weak_planks(position, colour).highlights} == {
            span
            for span in (planks if goal in steps_to(position, colour) else ())
            if goal not in steps_to(position.without_plank(span), colour)
        }


def test_each_gap_is_labelled_with_the_first_plank_that_the_engine_takes(positions):
    for position, colour in positions:
        stocked = position._replace(supply=99, reserves=FrozenDict({colour: (1, 2, 3, 4, 5, 6)}))
        stocked = with_stones(stocked, colour, position.board.spans)
        assert {each.place: each.label for each in overlays.gaps(position, colour).highlights} == {
            span: str(number)
            for number in range(6, 0, -1)
            for span in options(stocked, "plank", number, colour=colour)
        }


def test_spaces_have_one_letter_exactly_if_a_pawn_can_walk_between_them(positions):
    for position, colour in positions[::4]:
        letters = {each.place: each.label for each in overlays.parts(position, colour).highlights}
        assert letters.keys() >= position.planks.keys()
        steps = nx.Graph(
            (space, step)
            for space in letters
            for step in options(
                alone(position.with_pawn(colour, space), colour), "move", colour=colour
            )
        )
        steps.add_nodes_from(letters)
        for a, b in permutations(letters, 2):
            assert (letters[a] == letters[b]) == nx.has_path(steps, a, b)


def test_a_walk_ends_at_the_goal_and_at_a_pawn():
    position = table("islands", f"{BRIDGE} N-north", green="N-north")
    assert "A-B" in graphs.walks(position, "red")
    blocked = overlays.reach(position.with_pawn("blue", "A-B"), "red")
    assert str(blocked.caption) == (
        "Red can walk to A-west. With a jump, it can also get to B-C, C-east and east. "
        "Other pawns keep it from A-B."
    )


def test_a_plan_still_sees_the_way_ahead_when_it_is_short_of_pieces():
    position = with_reserve(table("islands", stones=""), 2)._replace(supply=0)
    assert graphs.cheapest_way(position, "red") is None
    assert graphs.way_ahead(position, "red") == BRIDGE.split()
