from dataclasses import replace

import pytest
import sqlalchemy as sql
from fastapi.testclient import TestClient

from rd_widgets.hosting.server import guessing, limits
from rd_widgets.hosting.server.app import make_app
from rd_widgets.hosting.server.card_words import all_words
from rd_widgets.hosting.server.data.tables import Stored
from tests.hosting.server.people import RIGHT, Caller

PAGE = {"rd-root": "http://testserver/"}


def sign_in(group, secret):
    return Caller(group.teacher.client, "").send(
        "POST", f"{group.path}/sign-in", {"secret": secret}
    )


def test_a_card_is_read_however_it_is_typed(group):
    typed = f" {group.secrets['Ben'].title().replace(' ', ', ')}. "
    assert sign_in(group, typed).json()["name"] == "Ben"


def test_a_card_works_only_in_its_own_class(teacher, group):
    assert sign_in(teacher.make_class("Zed"), group.secrets["Ada"]).status_code == 401


def test_there_are_enough_cards_that_guessing_one_is_hopeless():
    assert len(set(all_words())) == len(all_words()) > 500


def test_no_secret_or_token_is_stored(school, teacher, group, ada):
    with school.database.reading() as db:
        stored = str([db.execute(sql.select(each)).all() for each in Stored.metadata.sorted_tables])
    assert "Ada" in stored
    for secret in (ada.token, teacher.token, *group.secrets.values()):
        assert secret not in stored


def test_guessing_is_slowed_but_the_class_behind_that_address_still_gets_in(group, monkeypatch):
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    monkeypatch.setattr(guessing.anyio, "sleep", sleep)
    statuses = [
        sign_in(group, f"guess {'x' * n}").status_code for n in range(limits.FREE_GUESSES + 5)
    ]
    assert (statuses[0], statuses[-1]) == (401, 429)
    assert waits[0] == 0 < waits[-2] < waits[-1]
    assert sign_in(group, group.secrets["Ada"]).status_code == 200
    assert waits[-1] >= waits[-2]  # or a guesser would know without waiting


def test_a_new_card_ends_the_old_one_and_keeps_the_work(teacher, group, ada):
    ada.run("first_steps", RIGHT)
    card = teacher.call("POST", f"{ada.path}/secret")["pupils"][0]
    assert ada.refusal("GET", "/api/me")[0] == 401
    assert sign_in(group, group.secrets["Ada"]).status_code == 401
    group.secrets["Ada"] = card["secret"]
    assert group.sign_in("Ada").texts() == [RIGHT]


def test_signing_out_at_school_leaves_home_signed_in(group, ada):
    at_home = group.sign_in("Ada")
    ada.call("POST", "/api/sign-out")
    assert ada.refusal("GET", "/api/me")[0] == 401
    assert at_home.call("GET", "/api/me")["name"] == "Ada"


def test_a_cookie_is_hidden_from_scripts_and_useless_to_another_site(client, teacher):
    cookie = teacher.send("POST", "/session").headers["set-cookie"].lower()
    assert "httponly" in cookie
    assert "samesite=lax" in cookie
    assert teacher.token not in cookie
    body = {"title": "9C"}
    assert client.post("/api/classes", json=body).status_code == 401
    assert client.post("/api/classes", json=body, headers=PAGE).status_code == 200
    asking = {"origin": "https://other.example", "access-control-request-method": "POST"}
    reply = client.options(
        "/api/classes", headers=asking | {"access-control-request-headers": "rd-root"}
    )
    assert reply.status_code == 400
    assert "access-control-allow-credentials" not in reply.headers


def test_a_teacher_who_signs_out_can_use_their_link_again(client, teacher):
    other = teacher.invite("Mr Other")
    other.call("POST", "/session")
    client.post("/api/teacher/sign-out", headers=PAGE)
    assert client.get("/api/classes").status_code == 401
    assert other.call("GET", "/api/classes") == []


@pytest.mark.parametrize(
    "headers",
    [
        {"rd-root": "https://school.example/dragons/"},
        {
            "x-forwarded-proto": "https",
            "x-forwarded-host": "school.example",
            "x-forwarded-prefix": "/dragons",
        },
    ],
)
def test_a_link_leads_through_the_proxy(client, teacher, group, headers):
    reply = client.get(group.path, headers=headers | {"authorization": f"Bearer {teacher.token}"})
    assert reply.json()["link"] == f"https://school.example/dragons/class/{group.id}"


def test_a_moved_pupils_card_leads_to_their_new_class(teacher, group, ada):
    other = teacher.make_class("Zed")
    teacher.call("PATCH", ada.path, {"class_id": other.id})
    assert group.sign_in("Ada").news()["who"]["class_id"] == other.id
    body = {"secret": other.secrets["Zed"]}
    assert teacher.refusal("POST", f"{group.path}/sign-in", body)[0] == 401


@pytest.mark.parametrize("passed_on", ["", "/our%20school/dragons"])
def test_a_proxy_may_pass_its_sub_path_on_or_not(school, passed_on):
    client = TestClient(make_app(replace(school, url="https://a.example/our%20school/dragons/")))
    assert (
        'href="./static/pages.css"'
        in client.get(f"{passed_on}/teacher", headers={"accept": "text/html"}).text
    )
    assert client.get(f"{passed_on}/static/pages.css").status_code == 200
