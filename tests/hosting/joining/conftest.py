import socket
import threading

import pytest
import uvicorn
from fastapi.testclient import TestClient

from rd_widgets.execution.sandbox import machine
from rd_widgets.hosting.joining import transport
from rd_widgets.hosting.server.data.database import Database
from rd_widgets.hosting.server.school import School
from tests.hosting.joining.forgetting import forget_everybody
from tests.hosting.server.marking_app import marking_app
from tests.hosting.server.people import Teacher


@pytest.fixture(scope="module")
def teacher(tmp_path_factory):
    """Of a server that listens on loopback."""
    machine.prepare()
    school = School(Database(tmp_path_factory.mktemp("classes"), None), "first-token")
    app = marking_app(school)
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        root = f"http://127.0.0.1:{listener.getsockname()[1]}"
        yield Teacher(TestClient(app, base_url=root), school.first_token)
        server.should_exit = True
        thread.join()
    school.database.close()


@pytest.fixture
def group(teacher):
    group = teacher.make_class("Ada", "Ben")
    group.link = group.made["link"]
    yield group
    forget_everybody()


@pytest.fixture
def network(monkeypatch):
    """While it has a `fault`, that is given each request and a way to pass it on."""

    class Network:
        fault = None

    send = transport._by_urllib
    monkeypatch.setattr(
        transport,
        "_by_urllib",
        lambda request: Network.fault(request, send) if Network.fault else send(request),
    )
    return Network
