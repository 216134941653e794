"""Pupils of a class server, on its own pages and in JupyterLab."""

import pytest
from playwright.sync_api import expect

from rd_widgets.hosting.server.course_zips import packed
from tests.browser.class_server import ClassServer, SubPathProxy, eventually
from tests.browser.lab import PATIENCE, browser_copy, wait_for_browser_copy
from tests.browser.pupil_tab import PupilTab
from tests.browser.site import PLAIN_HTTP
from tests.browser.test_missions import Mission
from tests.small_course import write_course

LESSON = "lessons/01-sequence.ipynb"
FOUR_PLANKS = (
    "n = 0\nwhile not at_goal():\n"
    "    if water_ahead() and n < 4:\n        plank()\n        n = n + 1\n    move()"
)
ALL_STORAGE = """async () => {
    const result = (request) => new Promise((got) => request.onsuccess = () => got(request.result));
    const found = [{...localStorage}, {...sessionStorage}];
    for (const {name} of await indexedDB.databases()) {
        const database = await result(indexedDB.open(name));
        for (const each of database.objectStoreNames)
            found.push(name, await result(database.transaction(each).objectStore(each).getAll()));
        database.close();
    }
    return JSON.stringify(found);
}"""


@pytest.fixture(scope="module")
def school(browser, tmp_path_factory):
    server = ClassServer(tmp_path_factory.mktemp("school"))
    yield server
    server.kill()


@pytest.fixture
def made(school):
    made = school.make_class("Zoë Adams", "Ben <b>Okafor</b>")
    return made | {"plain_link": made["link"].replace("127.0.0.1", PLAIN_HTTP)}


@pytest.mark.long
def test_a_lesson_over_plain_http(school, made, computer, tmp_path):
    zoe, folder = made["pupils"][0], write_course(tmp_path / "small")
    file = folder / "exercises/gaps.toml"
    file.write_text('unseen = ["H-o-o-o-o-o=G"]\n' + file.read_text())
    school.call("POST", "api/courses/zip?replace=true", packed(folder))
    school.set_work(made, course="small", names=["gaps"])
    school.set_work(made, course="puzzles", names=["first-steps"])
    tab = PupilTab(computer(), made["plain_link"])
    tab.type_secret("not my words")
    expect(tab.note).to_contain_text("These words are not on a card")
    widget = tab.sign_in(zoe["secret"]).widget

    tab.open("First steps")
    widget.press("move", "A-west", "move2", "east", "▶ Run", "Ask for help")
    eventually(
        lambda: (seen := school.live(made, zoe["name"]))["passed"] and seen["standing"] == "hand"
    )
    widget.press("← My class")
    tab.open("Mind the gaps")
    widget.press("Start ›")
    tab.run(FOUR_PLANKS)
    expect(widget.verdict).to_contain_text("passed here, but not in marking")

    file.write_text(file.read_text().replace("Reach the goal.", "Corrected."))
    school.call("POST", "api/courses/zip?replace=true", packed(folder))
    comment = {"course": "small", "exercise": "gaps", "comment": "Why <b>4</b>?"}
    school.call("PATCH", f"api/pupils/{zoe['id']}/marks", comment)
    expect(widget.root).to_contain_text("Your teacher says: Why <b>4</b>?")
    widget.write("move()  # half")
    widget.press("Open the new version")
    expect(widget.root).to_contain_text("Corrected.")
    widget.shows("move()  # half")

    school.kill()
    tab.run("move()  # with no server")
    expect(tab.delivery).to_contain_text("Not sent yet")
    tab.press("Sign out")
    tab.press("Stay signed in")
    school.start()
    expect(tab.delivery).to_contain_text("All sent")
    assert school.live(made, zoe["name"])["code"] == "move()  # with no server"

    school.call("DELETE", f"api/pupils/{zoe['id']}")
    expect(widget.root).to_contain_text("You are signed out")
    tab.press("Sign out")
    tab.page.on("dialog", lambda question: question.accept())
    tab.press("I have left the class. Delete my work here.")
    expect(tab.note).to_contain_text("is deleted")
    assert zoe["id"] not in tab.page.evaluate(ALL_STORAGE)


def test_signing_out_leaves_nothing_and_work_goes_on_at_home_under_a_sub_path(
    school, made, computer, request
):
    zoe, ben = made["pupils"]
    school.set_work(made, names=["first_steps"])
    tab = PupilTab(shared := computer(), made["plain_link"]).sign_in(zoe["secret"])
    notebook = PupilTab(shared, f"{tab.page.url.partition('?')[0]}?path={LESSON}").wait_until_open()
    expect(notebook.add_cell("'my note' * 2")).to_contain_text("notemy", timeout=PATIENCE)
    tab.page.bring_to_front()
    tab.open("First Python")
    tab.widget.press("Start ›")
    tab.widget.write("# last words")
    tab.press("Sign out")
    expect(tab.note).to_contain_text("Your teacher has all your work")
    expect(notebook.note).to_contain_text("in another tab")
    left = tab.page.evaluate(ALL_STORAGE)
    assert [each for each in ("Zoë", zoe["id"], "last words", "my note") if each in left] == []

    expect(tab.sign_in(ben["secret"]).widget.root).to_contain_text(ben["name"])
    expect(tab.widget.button("Start")).to_be_visible()
    tab.page.goto(made["plain_link"])
    expect(tab.page.get_by_text(f"Are you {ben['name']}?")).to_be_visible()

    request.addfinalizer((proxy := SubPathProxy(school)).stop)
    home = PupilTab(computer(), f"{proxy.url}class/{made['id']}").sign_in(zoe["secret"])
    home.open("First Python")
    home.widget.shows("# last words")
    assert "my note" in home.run_python(f"print(open({LESSON!r}).read())")

    [card] = school.call("POST", f"api/pupils/{zoe['id']}/secret")["pupils"]
    home.run("move()  # with the old card")
    home.page.get_by_role("link", name="Sign in").click()
    home.sign_in(card["secret"])
    eventually(lambda: "old card" in school.live(made, zoe["name"])["code"])
    asked = (each for each in home.browser.asked if each.startswith("http"))
    sent = (each for each in asked if "heartbeat" not in each)  # the service worker answers those
    assert [each for each in sent if not each.startswith(proxy.url)] == []


@pytest.mark.long
def test_signing_out_with_no_server_covers_the_page_and_ends_once_it_is_back(
    school, made, computer
):
    zoe = made["pupils"][0]
    school.set_work(made, names=["first_steps"])
    tab = PupilTab(computer(), made["plain_link"]).sign_in(zoe["secret"])
    tab.open("First steps")
    tab.widget.press("Start ›")
    run = tab.widget.button("▶ Run").bounding_box()
    assert 600 < run["y"] + run["height"] <= 650
    school.kill()
    tab.run("move()  # last thing")
    tab.press("Sign out")
    tab.press("Sign out now")
    expect(tab.page.locator(".rd-dialog").last).to_contain_text("You are signed out")
    school.start()
    expect(tab.note).to_contain_text("Your teacher has all your work")
    assert school.live(made, zoe["name"])["code"] == "move()  # last thing"


def test_the_keyboard_goes_into_what_is_opened_and_back_to_the_list(school, made, open_notebook):
    school.set_work(made, names=["first_steps"])
    notebook = open_notebook(f"rd.join({made['link']!r}, secret={made['pupils'][0]['secret']!r})")
    widget, keyboard = notebook.panel(), notebook.page.keyboard
    widget.button("Start").press("Enter")
    expect(widget.root.locator(".rd-class-stage")).to_be_focused()
    expect(widget.button("Start ›")).to_be_visible()
    keyboard.press("Tab")
    expect(widget.root.locator(".rd-class-stage :focus")).to_be_visible()

    widget.button("← My class").press("Enter")
    expect(widget.root.locator(".rd-set-list:visible")).to_be_focused()
    keyboard.press("Tab")
    expect(widget.button("Start")).to_be_focused()


def test_joining_from_jupyterlab_with_earlier_work(school, made, open_notebook):
    zoe = made["pupils"][0]
    school.set_work(made, names=["first_steps"])
    notebook = open_notebook("rd.check('long_enough', '# earlier', course='first-python');")
    wait_for_browser_copy(notebook.page, "# earlier")  # the page has said who is here
    notebook.restart_kernel()
    notebook.page.locator(".cm-content").first.fill(
        f"import rd_widgets as rd\nrd.join({made['link']!r})"
    )
    notebook.run_all()
    widget = Mission(notebook.panel().root)
    widget.root.get_by_label("Your secret words").fill(zoe["secret"])
    widget.press("Sign in", "Yes, send it to my teacher")
    eventually(lambda: school.live(made, zoe["name"])["code"] == "# earlier")
    widget.press("Start", "Start ›")
    widget.write("move()  # in the lab")
    widget.press("▶ Run")
    eventually(lambda: "in the lab" in school.live(made, zoe["name"])["run"])
    widget.press("← My class", "Sign out")
    widget.says("Your teacher has all your work")
    eventually(lambda: "in the lab" not in browser_copy(notebook.page))
    notebook.command("docmanager:save")
    folder = (notebook.server.root / notebook.path).parent
    saved = "".join(each.read_text() for each in folder.rglob("*") if each.is_file())
    assert [each for each in (zoe["secret"], "in the lab") if each in saved] == []
