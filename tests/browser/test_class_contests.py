"""Sink my program and a tournament, in the teacher's and the pupils' browsers."""

import pytest
from playwright.sync_api import expect

from tests.browser.class_server import ClassServer
from tests.browser.lab import PATIENCE
from tests.browser.pupil_tab import PupilTab
from tests.browser.teacher_tab import TeacherTab
from tests.hosting.server.contestants import BOT, MISSION, SOUND, TIRED
from tests.hosting.server.people import Pupil

NAMES = "Ada", "Ben <b>Okafor</b>"


@pytest.fixture
def server(tmp_path):
    yield (server := ClassServer(tmp_path / "school"))
    server.kill()


@pytest.mark.long
def test_a_program_is_sunk_and_mended_and_then_bots_meet(server, computer):
    made = server.make_class(*NAMES)
    server.set_work(made, names=[MISSION])
    server.set_work(made, course="second-python", names=["legal_bot"])
    teacher = TeacherTab(computer().context, f"{server.url}teacher#token={server.token}")
    teacher.follow(made["title"])
    teacher.follow("Contests")
    teacher.press("Start Sink my program")
    ada, ben = (PupilTab(computer(), made["link"]).sign_in(p["secret"]) for p in made["pupils"])
    for pupil, program in ((ada, SOUND), (ben, TIRED)):
        pupil.open("Sink my program")
        pupil.run(program)
        pupil.widget.press("Send my program")
        expect(pupil.widget.root).to_contain_text("No river sinks it")

    ada.widget.press("Draw a river ›")
    for gaps in range(6, 13):
        ada.widget.press("+ Longer")
        expect(ada.page.locator(".rd-sketch [data-action=piece]")).to_have_count(2 * gaps - 1)
    ada.widget.press("Piece 3: Plank", "Send this river")
    ada.widget.press(f"▶ {NAMES[1]}")
    expect(ada.widget.root).to_contain_text(f"The program of {NAMES[1]} sank")
    expect(teacher.page.locator("#contest")).to_contain_text("Sank 1 program")

    expect(ben.widget.root).to_contain_text("1 river sinks your program!")
    ben.run(TIRED)
    expect(ben.widget.root).to_contain_text("The river of Ada")
    ben.run(SOUND)
    ben.widget.press("Send my program")
    expect(ben.widget.root).to_contain_text("No river sinks it")
    teacher.press("End the contest")
    ben.widget.press("3. The table")
    expect(ben.page.locator(".rd-yours")).to_contain_text("Crosses 1 of 1 river")
    expect(ben.widget.root).to_contain_text("This contest has ended.")

    teacher.follow("Contests")
    teacher.press("Start the tournament")
    for pupil, card in zip((ada, ben), made["pupils"], strict=True):
        who = server.call("POST", f"api/classes/{made['id']}/sign-in", {"secret": card["secret"]})
        run = Pupil(None, who).sending("legal_bot", BOT, course="second-python", passed=True)
        server.call("POST", f"api/pupils/{card['id']}/exchange", run, token=who["token"])
        pupil.widget.press("← My class")
        pupil.open("Bot tournament")
        pupil.widget.press("Enter my bot")
    expect(watch := ada.page.get_by_role("button", name="Watch")).to_have_count(2, timeout=PATIENCE)
    watch.first.click()
    expect(ada.page.locator(".rd-game .rd-table")).to_contain_text(NAMES[1])
    expect(ada.page.locator(".rd-game .rd-table")).to_be_in_viewport()
    ada.page.wait_for_timeout(2000)
    ada.widget.press("‹ Back to the table")
    with teacher.page.context.expect_page() as opened:
        teacher.page.get_by_role("link", name="Watch").first.click()
    expect(opened.value.locator(".rd-game .rd-table")).to_contain_text("Ada", timeout=PATIENCE)
