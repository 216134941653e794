"""Sink my program and the tournament of bots, through the server's calls."""

import io
import json
import zipfile

import pytest
import tomlkit

from rd_widgets.bots.match import Match
from rd_widgets.hosting.server import limits
from rd_widgets.hosting.server.contests import standings
from rd_widgets.hosting.server.course_zips import packed
from tests.hosting.server.contestants import (
    BOT,
    MISSION,
    SOUND,
    TIRED,
    TOO_LONG_FOR_TIRED,
    Contestant,
    start_contest,
)
from tests.hosting.server.people import soon


def contestants(group, contest):
    return [Contestant(group.sign_in(name), contest) for name in ("Ada", "Ben", "Cy")]


@pytest.fixture
def contest(group):
    return start_contest(group)


@pytest.fixture
def three(group, contest):
    """Ada's program is sound, Ben's is not, and Cy has not entered."""
    ada, ben, cy = contestants(group, contest)
    ada.enter(SOUND)
    ben.enter(f"# Ben's secret\n{TIRED}")
    return ada, ben, cy


def test_a_sunk_program_is_mended_and_the_river_keeps_its_score(three):
    ada, ben, _ = three
    river = ada.draw(TOO_LONG_FOR_TIRED)
    assert [each["name"] for each in river["sunk"]] == ["Ben"]
    assert ada.table() == [(1, "Ada", 1, 1), (2, "Ben", 0, 1)]
    assert ben.settled()["entry"]["sunk_by"] == [river["id"]]
    assert ben.enter(SOUND)["sunk_by"] == []
    assert ada.table() == [(1, "Ada", 1, 1), (1, "Ben", 1, 1)]
    assert ada.settled()["rivers"][0]["sunk"] == river["sunk"]


def test_the_classs_download_has_the_programs_and_the_rivers(three, teacher, group):
    three[0].draw(TOO_LONG_FOR_TIRED)
    archive = zipfile.ZipFile(io.BytesIO(teacher.call("GET", f"{group.path}/export.zip")))
    [entries] = [archive.read(name).decode() for name in archive.namelist() if "contests/" in name]
    assert f"Ada,{TOO_LONG_FOR_TIRED}" in entries
    assert "Ben's secret" in entries


def test_a_late_entry_meets_every_river(three):
    ada, _, cy = three
    river = ada.draw(TOO_LONG_FOR_TIRED)
    assert cy.enter(TIRED)["sunk_by"] == [river["id"]]


def test_a_classmate_gets_the_commands_and_none_of_the_code(three):
    ada, ben, _ = three
    river = ada.draw(TOO_LONG_FOR_TIRED)
    film = ada.pupil.call("GET", f"{ada.path}/rivers/{river['id']}/sunk/{ben.pupil.id}")
    assert film["commands"] == ["move()"] * 10
    assert "secret" not in json.dumps([film, ada.settled()])


def test_a_river_that_the_model_cannot_cross_does_not_count_or_use_up_a_turn(three):
    ada, *_ = three
    for picture in ("H-.-G", "H=o=r=o=G"):
        river = ada.draw(picture)
        assert (river["counts"], river["sunk"]) == (False, [])
    news = ada.settled()
    assert (len(news["rivers"]), news["rivers_left"]) == (1, limits.RIVERS_EACH)
    assert ada.table() == [(1, "Ada", 0, 0), (1, "Ben", 0, 0)]


def test_sinking_your_own_program_scores_nothing(three):
    _, ben, _ = three
    river = ben.draw(TOO_LONG_FOR_TIRED)
    assert (river["sunk"], ben.settled()["entry"]["sunk_by"]) == ([], [river["id"]])


def test_a_program_that_fails_the_mission_leaves_the_last_one_in(three):
    ada, *_ = three
    entry = ada.enter("move()")
    assert entry["text"] == SOUND
    assert entry["refusal"].startswith("River ")


def test_a_program_that_never_ends_on_a_river_is_sunk_and_still_tried_on_the_rest(three):
    ada, _, cy = three
    ada.draw(TOO_LONG_FOR_TIRED)
    ada.draw("H=o-G")
    assert len(cy.enter(f"{TIRED}\nwhile not at_goal():\n    x = 1")["sunk_by"]) == 1
    assert ("Cy", 1, 2) in [row[1:] for row in cy.table()]


def test_what_is_printed_is_held_to_the_models_on_that_river(group):
    ada, ben, _ = contestants(group, start_contest(group, "count_the_planks"))
    counting = f"laid = 0\n{SOUND.replace('plank()', 'plank(); laid += 1')}\n"
    ada.enter(counting + 'print("Planks laid:", laid)')
    ben.enter(counting + 'print("Planks laid:", min(laid, 5))')
    river = ada.draw("H-o-o-o-o-o-G")
    assert (river["expected"], river["sunk"][0]["name"]) == ("Planks laid: 6\n", "Ben")


def test_each_refusal_names_its_cause(three, teacher, contest):
    ada, ben, cy = three
    assert "Enter your own program first" in cy.refusal("rivers", picture="H=o=G")
    assert "Write a program" in cy.refusal("entry", text=" ")
    assert "too long" in cy.refusal("entry", text="move()\n" * 50_000)
    assert "gap" in ada.refusal("rivers", picture="H=o?G").lower()
    for count in range(1, limits.RIVERS_EACH + 1):
        ada.draw("H" + "=o" * count + "=G")
    assert ada.draw("H=o=G")["counts"]  # sending it twice does no harm
    assert "all your rivers" in ada.refusal("rivers", picture="H-o=G")
    assert "already" in ben.refusal("rivers", picture="H = o = G")
    teacher.call("PATCH", f"/api/contests/{contest}", {"is_over": True})
    assert "ended" in ben.refusal("rivers", picture="H-o=G")
    assert "ended" in ben.refusal("entry", text=SOUND)


@pytest.mark.parametrize("name", ["first_steps", "hungry_dragon", "three_rivers", "nothing"])
def test_only_a_set_mission_with_several_rivers_can_be_chosen(group, name):
    group.set(names=["three_rivers"])  # lines to put in order
    assert (
        "cannot be held"
        in group.teacher.refusal("POST", f"{group.path}/contests", {"name": name})[1]
    )


def test_a_pupil_sees_the_top_and_their_own_row(three, monkeypatch):
    ada, ben, _ = three
    ada.draw(TOO_LONG_FOR_TIRED)
    monkeypatch.setattr(standings, "TOP", 1)
    assert [[row[1] for row in each.table()] for each in (ada, ben)] == [["Ada"], ["Ada", "Ben"]]


def test_it_is_hidden_during_a_test(three, group, teacher):
    ada, *_ = three
    assert [each["name"] for each in ada.pupil.news()["contests"]] == [MISSION]
    test = teacher.call("POST", f"{group.path}/tests", {"names": [MISSION]})
    teacher.call("POST", f"/api/tests/{test['id']}/open")
    assert ada.pupil.news()["contests"] == []
    assert ada.pupil.refusal("GET", ada.path)[0] == 404


def test_a_deleted_river_or_pupil_and_a_moved_pupil_leave_the_tables(three, teacher, contest):
    ada, ben, cy = three
    cy.enter(TIRED)
    first, _ = ada.draw(TOO_LONG_FOR_TIRED), cy.draw("H=o-G")
    teacher.call("PATCH", ben.pupil.path, {"class_id": teacher.make_class("Zed").id})
    assert [each["name"] for each in ada.settled()["rivers"][0]["sunk"]] == ["Cy"]
    teacher.call("DELETE", f"/api/contests/{contest}/rivers/{first['id']}")
    assert ada.table() == [(1, "Ada", 1, 1), (1, "Cy", 1, 1)]
    teacher.call("DELETE", cy.pupil.path)
    assert ada.table() == [(1, "Ada", 0, 0)]


def test_after_a_correction_everything_is_tried_again(teacher, group, course_zip, tmp_path):
    teacher.call("POST", "/api/courses/zip", course_zip)
    ada, ben, _ = contestants(group, start_contest(group, "gaps", "small"))
    ada.enter(SOUND)
    ben.enter(TIRED)
    assert ada.draw(TOO_LONG_FOR_TIRED)["sunk"]
    file = tmp_path / "small/exercises/gaps.toml"
    file.write_text(tomlkit.dumps(tomlkit.loads(file.read_text()) | {"answer": TIRED}))
    teacher.call("POST", "/api/courses/zip", packed(tmp_path / "small"), replace=True)
    soon(lambda: ada.settled()["rivers"][0]["counts"] is False)
    assert ada.table() == [(1, "Ada", 0, 0), (1, "Ben", 0, 0)]


def test_it_goes_on_when_its_mission_is_renamed(teacher, group, course_zip, tmp_path):
    teacher.call("POST", "/api/courses/zip", course_zip)
    ada, ben, _ = contestants(group, start_contest(group, "gaps", "small"))
    ben.enter(TIRED)
    folder = tmp_path / "small"
    (folder / "exercises/gaps.toml").rename(folder / "exercises/holes.toml")
    text = (folder / "course.toml").read_text().replace('"gaps"', '"holes"')
    (folder / "course.toml").write_text(f'{text}\n[old_names]\nholes = "gaps"')
    teacher.call("POST", "/api/courses/zip", packed(folder), replace=True)

    assert [each["name"] for each in ada.pupil.news()["contests"]] == ["holes"]
    ada.enter(SOUND)
    ada.draw(TOO_LONG_FOR_TIRED)
    assert ada.table()[0] == (1, "Ada", 1, 1)
    again = {"course": "small", "name": "holes"}
    assert teacher.refusal("POST", f"{group.path}/contests", again)[0] == 409


def test_bots_meet_twice_and_their_games_can_be_watched(group, teacher):
    contest = start_contest(group, "legal_bot", "second-python")
    ada, ben, cy = contestants(group, contest)
    idle = 'def legal_bot(view):\n    return ["stone", "move", "move2", "jump", "remove"]'
    assert cy.enter("def legal_bot(view):\n    return []")["refusal"]
    ada.enter(BOT)
    ben.enter(idle)
    games = ada.settled()["games"]
    assert sorted(each["players"] for each in games) == [["Ada", "Ben"], ["Ben", "Ada"]]
    for game in games:
        match = Match.from_json(cy.pupil.call("GET", f"/api/games/{game['id']}")["saved"])
        assert match.is_over
        assert game["winner"] == (match.bots[match.winner].name if match.winner else "")
    wins = {name: score for _, name, score, _ in ada.table()}
    assert wins == {name: sum(each["winner"] == name for each in games) for name in ("Ada", "Ben")}
    ben.enter(BOT)
    assert {each["id"] for each in ada.settled()["games"]}.isdisjoint(each["id"] for each in games)
    assert b"Ada against Ben" in teacher.call("GET", f"/teacher/contests/{contest}")


def test_only_its_owner_reads_why_a_bot_left_a_game(group):
    ada, ben, _ = contestants(group, start_contest(group, "legal_bot", "second-python"))
    ada.enter(BOT)
    ben.enter(f"{BOT}\nif __name__ == 'rd_widgets_bot':\n    raise ValueError('rude words')")
    assert "rude words" in ben.settled()["entry"]["forfeit"]
    news = ada.settled()
    saved = [ada.pupil.call("GET", f"/api/games/{each['id']}") for each in news["games"]]
    assert [each["winner"] for each in news["games"]] == ["Ada", "Ada"]
    assert "rude" not in json.dumps([news, saved])
