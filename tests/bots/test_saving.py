import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rd_widgets.bots import Bot, Match, greedy
from rd_widgets.common.errors import RiverError
from rd_widgets.rules.standard import SIDES

SAMPLE = Path(__file__).parents[1] / "samples" / "game-format-1.json"


def changed(**keys):
    return json.dumps(json.loads(SAMPLE.read_text()) | keys)


@pytest.mark.parametrize("side", SIDES)
def test_a_game_saved_at_any_moment_goes_on_as_it_would_have(side):
    match = Match(["greedy", "random"], side=side, first="black", seed=3, by_eye=True)
    saves = []
    while match.step():
        saves.append((match.to_json(), match.state.position, match.cards("pink")))
    for text, position, cards in saves[::7]:
        loaded = Match.from_json(text)
        assert (loaded.state.position, loaded.cards("pink")) == (position, cards)
        assert loaded.play().events == match.events
        assert loaded.to_json() == match.to_json()


def test_the_format_1_sample_opens():
    match = Match.load(SAMPLE)
    assert (match.side, match.by_eye, match.people, match.round) == ("open", True, ("pink",), 2)
    assert (match.waiting_for, match.state.decision.kind) == (("pink",), "span")
    assert [forfeit.colour for forfeit in match.forfeits] == ["blue"]


def test_a_game_is_saved_in_the_newest_format():
    saved = json.loads(Match.load(SAMPLE).to_json())
    assert (saved["format"], saved["rules"]) == (2, {})


def test_saving_overwrites_only_when_asked(tmp_path):
    path = tmp_path / "game.json"
    Match(2).save(path)
    with pytest.raises(RiverError, match="already exists"):
        Match(3).save(path)
    Match(4).save(path, overwrite=True)
    assert len(Match.load(path).people) == 4


def test_loading_never_runs_a_file_that_the_game_names(tmp_path):
    bot, trace = tmp_path / "bot.py", tmp_path / "ran"
    bot.write_text(f"open({str(trace)!r}, 'w').close()")
    with pytest.raises(RiverError, match="There is no player"):
        Match.from_json(changed(players=["greedy", str(bot)], steps=[]))
    match = Match.from_json(changed(players=["greedy", f"bot:{bot}"], steps=[])).play()
    assert match.state.winner
    assert not trace.exists()


def test_greedy_stands_in_for_a_bot_unless_it_is_given_again():
    mine = Bot(greedy.program, name="mine")
    text = Match(["person", mine], seed=1).to_json()
    loaded = Match.from_json(text)
    assert loaded.notice == "A saved game holds no code, so greedy plays for Black."
    assert loaded.to_json() == text
    loaded = Match.from_json(text, bots={"black": mine})
    assert (loaded.notice, loaded.bots["black"].source) == ("", mine)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a saved game"),
        ("[" * 100_000, "not a saved game"),
        (" " * 2_000_000, "over the limit"),
        (SAMPLE.read_text()[:300], "Part of it is missing"),
        (changed(format=3), "Upgrade"),
        (changed(rules={"move2": 3}), "The switch move2 must be"),
        (changed(seed="1"), '"seed" must be a whole number'),
        (changed(sdie="open"), 'Did you mean "side"'),
        (changed(first="green"), '"first" must be pink, red or blue'),
        (changed(players=["person"]), "2 to 6 players"),
        (changed(steps=[["reveal"]]), "Step 1 cannot be played: Not everybody"),
        (changed(steps=[["forfeit", "pink", "?"]]), "cannot happen here"),
        (changed(steps=[3]), "is not a step"),
        (changed(steps=["reveal"]), "is not a step"),
        (changed(steps={}), '"steps" must be a list'),
        (changed(players="greedy"), '"players" must be a list of names'),
        (changed(seed=True), '"seed" must be a whole number'),
        (changed(by_eye="false"), '"by_eye" must be true or false'),
        (SAMPLE.read_text().replace('"side"', '"sdie"'), 'Did you mean "side"'),
    ],
    ids=range(19),
)
def test_a_damaged_file_gets_one_message_that_names_it(tmp_path, text, message):
    (path := tmp_path / "game.json").write_text(text)
    with pytest.raises(RiverError, match=rf"game\.json.*{message}"):
        Match.load(path)


STEPS = json.loads(SAMPLE.read_text())["steps"]


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(
    st.integers(0, len(STEPS)),
    st.sampled_from(STEPS) | st.tuples(st.just("choose"), st.text()) | st.lists(st.text()),
)
def test_a_stray_step_is_either_played_or_refused(at, step):
    text = changed(steps=[*STEPS[:at], step])
    try:
        outcome = len(json.loads(Match.from_json(text).to_json())["steps"])
    except RiverError as error:
        outcome = str(error).partition(" cannot be played")[0]
    assert outcome in (at + 1, f"This saved game is damaged. Step {at + 1}")
