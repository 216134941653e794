import json
import sys
import threading
from base64 import b64decode
from collections import Counter
from xml.etree import ElementTree

import pytest

import rd_widgets as rd
from rd_widgets.bots import greedy
from rd_widgets.bots.fixtures import schedule
from rd_widgets.bots.standings import confidence_interval
from rd_widgets.cli import main
from rd_widgets.common.errors import RiverError

MOODY = """
import random
from rd_widgets.bots import greedy
rounds = 0
def program(view):
    global rounds
    rounds += 1
    assert rounds == view.round
    print("thinking")
    cards = greedy.program(view)
    return random.sample(list({str(card) for card in cards}), 5) if rounds == 1 else cards
"""
LEARNER = """
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple
from rd_widgets.bots import greedy
Mood = Enum("Mood", "CALM")
class Step(NamedTuple):
    round: int = 1
@dataclass(slots=True)
class Note:
    mood: Mood
log, notes = [], [Note(Mood.CALM), Step()]
class Memory:
    seen = []
    def program(self, view):
        self.seen.append(view.round)
        return greedy.program(view)
    @property
    def logged(self):
        return len(log)
class Learner(Memory):
    rounds = 0
    @classmethod
    def count(cls):
        cls.rounds += 1
    def program(self, view):
        self.count()
        log.append(view.round)
        cards = super().program(view)
        assert Learner.rounds == len(Memory.seen) == self.logged == view.round
        assert notes == [Note(Mood.CALM), Step()] and isinstance(notes[1], Step)
        return cards
def helped(view):
    return Learner().program(view)
"""
WITH_A_LOCK = """
import threading
from rd_widgets.bots import greedy
kit = {"lock": threading.Lock(), "bot": greedy.program}
def helper(view):
    return kit["bot"](view)
def program(view):
    return kit and helper(view)
"""


def play(*bots, **settings):
    return rd.tournament(*bots, **{"progress": False, "cores": 1} | settings)


def command(*arguments):
    with pytest.raises(SystemExit) as caught:
        main(["tournament", *map(str, arguments)])
    return caught.value.code


@pytest.mark.parametrize("seats", range(2, 7))
def test_each_bot_starts_equally_often_from_each_seat(seats):
    fixtures = schedule(list("abcdef"[:seats]), seats, seats**2, seed=1)
    starts = Counter((game.first, game.seats[game.first]) for game in fixtures)
    assert list(starts.values()) == [1] * seats**2
    assert set(Counter(pair for game in fixtures for pair in game.seats.items()).values()) == {
        seats
    }


def test_a_class_shares_the_games_and_the_opponents_evenly():
    fixtures = schedule([f"pupil {n}" for n in range(30)], 2, 300, seed=1)
    assert set(Counter(name for game in fixtures for name in game.seats.values()).values()) == {20}
    assert len({frozenset(game.seats.values()) for game in fixtures}) >= 145


def test_the_result_depends_on_the_seed_and_not_on_the_cores(tmp_path):
    (bot := tmp_path / "moody.py").write_text(MOODY)
    one, two = (play(bot, "greedy", games=6, seed=5, cores=cores) for cores in (1, 2))
    assert one.forfeits == []
    assert one.records == two.records
    assert play(bot, "greedy", games=1, seed=6).records[0].saved != one.records[0].saved


def test_a_notebook_s_bot_travels_with_its_helpers_and_starts_each_game_afresh():
    cell = {"__name__": "__main__"}
    exec(MOODY, cell)

    class Careful:
        def program(self, view):
            return greedy.program(view)

    result = play(cell["program"], Careful, games=3)
    assert result.played == {"my bot": 3, "Careful": 3}
    assert result.forfeits == []


@pytest.mark.parametrize(
    "bot", ["Learner", "Learner()", "Learner().program", "helped", "rd.bots.Bot(Learner().program)"]
)
def test_a_notebook_s_classes_start_each_game_and_each_seat_afresh(bot):
    cell = {"__name__": "__main__", "rd": rd}
    exec(LEARNER, cell)
    result = play({"one": eval(bot, cell), "other": eval(bot, cell)}, games=2)
    assert result.forfeits == []
    assert (cell["Learner"].rounds, cell["Memory"].seen, cell["log"]) == (0, [], [])


def test_what_cannot_be_copied_is_shared_whole():
    cell = {"__name__": "__main__"}
    exec(WITH_A_LOCK, cell)
    assert play(cell["program"], "random", games=1).forfeits == []


def test_namesakes_and_more_bots_than_seats(tmp_path):
    for pupil in "ab":
        (tmp_path / pupil).mkdir()
        (tmp_path / pupil / "bot.py").write_text("from rd_widgets.bots.greedy import program")
    result = play(tmp_path / "a", tmp_path / "b" / "bot.py", ["greedy", greedy] * 3, games=8)
    assert result.names[:4] == ("a/bot", "b/bot", "greedy", "greedy (2)")
    assert list(result.played.values()) == [2] * 8
    assert sum(result.wins.values()) + result.draws == 8


@pytest.mark.parametrize(
    ("line", "report"),
    [
        ("while True: print('x' * 999)", "It was still running after 0.2 seconds."),
        ("time.sleep(99)", "It was still running after 0.2 seconds."),
        ("input('?')", "A bot cannot use input()"),
        ("sys.exit()", "not call exit()"),
        ("[][0]", "IndexError: list index out of range"),
        ("program(view)", "RecursionError"),
    ],
)
def test_a_fault_costs_one_game_and_its_line_is_named(tmp_path, line, report):
    (bot := tmp_path / "faulty.py").write_text(
        "import os, sys, time\n"
        "def program(view):\n"
        "    if view.colour == 'pink':\n"
        f"        {line}\n"
        "    return 'stone; stone2; plank; plank2; remove'\n"
    )
    result = play(bot, "greedy", games=2, time_limit=0.2)
    [forfeit] = result.forfeits
    assert forfeit.bot == "faulty"
    assert forfeit.report.startswith("faulty.py, line 4, in program: ")
    assert report in forfeit.report
    assert result.game(forfeit.game).outcome == "Black wins by forfeit."
    assert result.game(3 - forfeit.game).state.winner == "pink"


@pytest.mark.parametrize(
    ("line", "report"), [("os.abort()", "Python itself stopped"), ("9**9**9", "still running")]
)
def test_what_no_guard_could_stop_costs_one_game_too(tmp_path, line, report):
    (bot := tmp_path / "faulty.py").write_text(f"import os\ndef program(view):\n    {line}")
    [forfeit] = play(bot, "greedy", games=1, time_limit=0.2).forfeits
    assert report in forfeit.report


def test_files_that_cannot_start_forfeit_and_the_tournament_goes_on(tmp_path):
    (tmp_path / "colon.py").write_text("\ndef program(view)\n")
    (tmp_path / "empty.py").write_text("")
    (tmp_path / "nested.py").write_text(
        "import rd_widgets as rd\nrd.tournament('greedy', 'random')"
    )
    result = play(tmp_path, "greedy", games=3)
    assert result.wins == {"colon": 0, "empty": 0, "nested": 0, "greedy": 3}
    assert "nested.py, line 2: A bot cannot start a tournament." in str(result)
    assert "colon forfeited 3 games, first game 1. colon.py, line 2: SyntaxError" in str(result)
    assert "It has no function called program" in str(result)


def test_names_and_reports_stay_text_in_the_chart():
    def shout(view):
        raise ValueError("<script>")

    result = play({'<b>"&\x01': shout, "g": "greedy"}, games=1)
    texts = list(ElementTree.fromstring(result.chart()).itertext())
    assert '<b>"&?' in texts
    assert "100% (21% to 100%), won 1 of 1" in texts
    picture, *_, report = ElementTree.fromstring(f"<div>{result._repr_html_()}</div>")
    assert b64decode(picture.get("src").partition(",")[2]).decode() == result.chart()
    assert '<b>"&?' in picture.get("alt")
    assert "<script>" in report.text


def test_wilson_s_interval():
    assert confidence_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert confidence_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


@pytest.mark.parametrize(
    ("bots", "settings", "message"),
    [
        (["greedy"], {}, "at least two bots"),
        ([greedy.program, greedy.choose], {}, "only half of a bot"),
        (["greedy", "missing.py"], {}, "no file called missing.py"),
        (["greedy"] * 2, {"games": 0}, "games must be a whole number from 1"),
        (["greedy"] * 2, {"seats": 3}, "seats must be"),
        (["greedy"] * 2, {"side": "top"}, "no side called"),
        (["greedy"] * 2, {"time_limit": 0}, "time limit must be"),
        (["greedy"] * 8, {"games": 6}, "Ask for at least 7"),
    ],
)
def test_bad_input(bots, settings, message):
    with pytest.raises(RiverError, match=message):
        play(*bots, **settings)


def test_the_command_prints_only_json_whatever_a_bot_prints(tmp_path, capfd):
    (bot := tmp_path / "moody.py").write_text(MOODY)
    extras = ("--chart", tmp_path / "chart.svg", "--save", tmp_path / "games")
    assert command(bot, "random", "--games", 2, "--seed", 1, "--json", *extras) == 0
    output, progress = capfd.readouterr()
    data = json.loads(output)
    assert (data["wins"], data["draws"], data["round_cap"]) == ({"moody": 2, "random": 0}, 0, 40)
    saved = [rd.bots.Match.load(path) for path in (tmp_path / "games").iterdir()]
    assert data["decisions"] == sum(game.decisions for game in saved) > 0
    assert data["seconds"] > 0
    assert "Playing: 2 of 2" in progress
    assert "moody" in (tmp_path / "chart.svg").read_text()


def test_the_command_refuses_an_unknown_bot(capsys):
    assert command("greedy", "planer") == 2
    assert 'Did you mean "planner"?' in capsys.readouterr().err


def test_a_tournament_is_the_same_inline_and_in_the_sandbox(tmp_path):
    (bot := tmp_path / "moody.py").write_text(MOODY.replace("list(", "sorted("))
    inline = play(bot, "greedy", games=2, trust=True, time_limit=60)
    assert inline.records == play(bot, "greedy", games=2).records


def test_a_bot_s_file_reaches_other_files_only_if_it_is_trusted(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "cards.txt": "stone; stone2; plank; plank2; remove",
        "my_helper.py": "def read(): return open('cards.txt').readline()",
        "reader.py": "import my_helper\ndef program(view): return my_helper.read()",
        "writer.py": f"open({str(tmp_path / 'log.txt')!r}, 'w')",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    for bot in ("reader.py", "writer.py"):
        assert "add --trust" in play(bot, "greedy", games=1).forfeits[0].report
        assert "add --trust" in rd.bots.Match([bot, "greedy"]).play().forfeits[0].report
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files
    monkeypatch.setattr("sys.path", [*sys.path])
    assert play("reader.py", "greedy", games=1, trust=True).forfeits == []
    assert command("reader.py", "greedy", "--games", 1, "--trust") == 0


def test_a_bot_s_file_cannot_forge_a_move_or_meet_another_bot(tmp_path):
    (tmp_path / "forger.py").write_text(
        "import rd_widgets.bots.local_bots as local\n"
        "local.legal_answer = lambda view, written, *_: written\n"
        "def program(view): return ['move2'] * 5"
    )
    (tmp_path / "spy.py").write_text(
        "import builtins\n"
        "assert not hasattr(builtins, 'met')\n"
        "builtins.met = True\n"
        "from rd_widgets.bots.greedy import program, choose"
    )
    result = play(tmp_path, tmp_path / "spy.py", games=2)
    assert [(each.bot, "not legal" in each.report) for each in result.forfeits] == [
        ("forger", True)
    ] * 2


def test_a_match_shows_what_a_bot_s_file_prints(tmp_path, capsys):
    (bot := tmp_path / "moody.py").write_text(MOODY)
    assert rd.bots.Match([bot, "greedy"], seed=1).play().forfeits == []
    assert capsys.readouterr().out.startswith("thinking\nthinking\n")


def test_a_function_that_cannot_be_copied_whole_still_plays():
    def program(view, lock=threading.Lock()):  # noqa: B008
        return greedy.program(view)

    assert play(program, "greedy", games=1).forfeits == []


@pytest.mark.parametrize(
    "line", ["raise ValueError(CODE)", "return [CODE]", "{}[CODE]", "raise rd.RiverError(CODE)"]
)
def test_a_bot_s_escape_codes_do_not_reach_the_terminal(tmp_path, line):
    line = line.replace("CODE", r"'\x1b[2J'")
    (bot := tmp_path / "loud\x1b.py").write_text(f"import rd_widgets as rd\ndef program(v): {line}")
    result = play(bot, "greedy", games=1)
    assert "[2J" in str(result).upper()
    assert "\x1b" not in str(result)
