"""Real servers that are killed, or run out of disk."""

import shutil
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count

import httpx2
import psutil
import pytest

import rd_widgets as rd
from rd_widgets.cli import main
from rd_widgets.hosting.server.data.database import back_up
from tests.browser.class_server import ClassServer
from tests.hosting.server.people import RIGHT, Teacher, soon

COURSE = rd.load_course("first-python")
MISSIONS = [each for each in COURSE.exercises.values() if each.kind == "mission"][:6]
NAMES = ["Ada", "Ben", "Cy", "Dee"]


@pytest.fixture
def start(tmp_path):
    servers = []

    def start(url=None, name="one"):
        servers.append(
            server := ClassServer(tmp_path / name, *(["--database", url] if url else []))
        )
        server.client = httpx2.Client(base_url=server.url, timeout=90, trust_env=False)
        server.teacher = Teacher(server.client, server.token)
        return server

    yield start
    for server in servers:
        server.client.close()
        server.kill()


def work_until(stop, pupil, acknowledged, clients):
    """Right answers, each to the next of `clients`. A pass is never dropped for its age."""
    for number in count():
        exercise = MISSIONS[number % len(MISSIONS)]
        text, pupil.client = f"{exercise.answer}\n# {number}", clients[number % len(clients)]
        with suppress(httpx2.TransportError):
            pupil.run(exercise.name, text, passed=True)
            acknowledged.append((pupil, COURSE.progress_key(exercise.name), text))
        if stop.wait(0.02):
            return


def lesson_with_a_kill(group, victim, clients, *, goes_on):
    pupils, acknowledged, stop = map(group.sign_in, NAMES), [], threading.Event()
    with ThreadPoolExecutor(len(NAMES)) as pool:
        jobs = [pool.submit(work_until, stop, each, acknowledged, clients) for each in pupils]
        try:
            soon(lambda: len(acknowledged) > 30)
            victim.kill()
            wanted = len(acknowledged) + 20 * goes_on
            soon(lambda: len(acknowledged) >= wanted)
        finally:
            stop.set()
    assert [job.result() for job in jobs] == [None] * len(NAMES)
    return acknowledged


def check_all_is_there_and_marked(acknowledged, client):
    for pupil, key, text in acknowledged:
        pupil.client = client
        assert text in pupil.texts(key)
        assert pupil.feedback_on(key, lambda said: said["passed"])


def test_what_was_acknowledged_survives_a_kill(start, database_url):
    server = start(database_url)
    group = server.teacher.make_class(*NAMES)
    acknowledged = lesson_with_a_kill(group, server, [server.client], goes_on=False)
    server.start()
    check_all_is_there_and_marked(acknowledged, server.client)


def test_a_lesson_goes_on_when_one_of_two_servers_is_killed(start, postgresql):
    with ThreadPoolExecutor() as pool:  # they make the tables at the same time
        one, other = pool.map(start, [postgresql] * 2, ["one", "other"])
    group = other.teacher.make_class(*NAMES)
    acknowledged = lesson_with_a_kill(group, one, [one.client, other.client], goes_on=True)
    check_all_is_there_and_marked(acknowledged, other.client)
    assert all(each["code"] for each in group.live().values())


@pytest.mark.skipif(sys.platform != "linux", reason="It limits another process's files.")
def test_a_full_disk_is_reported_and_loses_nothing(start):
    server = start()
    ada = server.teacher.make_class("Ada").sign_in("Ada")
    ada.verdict("first_steps", RIGHT)
    process = psutil.Process(server.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (4096, usual[1]))
    sending = ada.sending("first_steps", "jump()")
    status, words = ada.refusal("POST", f"{ada.path}/exchange", sending)
    assert (status, "disk is full" in words) == (507, True)
    assert ada.texts() == [RIGHT]
    process.rlimit(psutil.RLIMIT_FSIZE, usual)
    ada.exchange(**sending)
    assert ada.texts() == [RIGHT, "jump()"]
    assert "Traceback" not in server.log.read_text()


def test_a_backup_of_a_running_server_can_be_served(start, tmp_path):
    server = start()
    group = server.teacher.make_class("Ada")
    group.sign_in("Ada").run("first_steps", RIGHT)
    with pytest.raises(SystemExit, match="0"):
        main(["backup", str(server.home / "classes"), "--out", str(tmp_path / "monday.sqlite")])
    (tmp_path / "other/classes").mkdir(parents=True)
    shutil.copy(tmp_path / "monday.sqlite", tmp_path / "other/classes/classes.sqlite")
    assert group.sign_in("Ada", start(name="other").client).texts() == [RIGHT]


def test_a_backup_replaces_a_crashed_database_and_a_stop_leaves_one_file(start, tmp_path):
    server = start()
    folder = server.home / "classes"
    server.teacher.make_class("Ada")
    back_up(folder, tmp_path / "monday.sqlite")
    server.teacher.make_class("Ben")
    server.kill()
    shutil.copy(tmp_path / "monday.sqlite", folder / "classes.sqlite")
    server.start()
    assert len(server.call("GET", "api/classes")) == 1
    server.make_class("Cy")
    server.process.terminate()
    assert server.process.wait(60) == 0
    assert not (folder / "classes.sqlite-wal").exists()


def test_a_marker_that_dies_is_replaced_and_none_outlives_the_server(start):
    server = start()
    ada = server.teacher.make_class("Ada").sign_in("Ada")

    def markers():
        children = psutil.Process(server.process.pid).children()
        return [each for each in children if "spawn_main" in " ".join(each.cmdline())]

    soon(lambda: len(markers()) == 3)
    for each in markers():
        each.kill()
    assert ada.verdict("first_steps", RIGHT)["passed"]
    left = markers()
    server.process.kill()
    soon(lambda: all(not p.is_running() or p.status() == psutil.STATUS_ZOMBIE for p in left))
