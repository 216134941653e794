"""The web application."""

from pathlib import Path

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware

import rd_widgets
from rd_widgets.hosting.server import maker_page, pupil_pages, table_pages, teacher_pages
from rd_widgets.hosting.server.api import (
    classes,
    courses,
    game_tables,
    lessons,
    marks,
    own_work,
    signing_in,
    table_play,
    teachers,
)
from rd_widgets.hosting.server.closed_tests import pages as test_pages
from rd_widgets.hosting.server.closed_tests import routes as test_routes
from rd_widgets.hosting.server.contests import pages as contest_pages
from rd_widgets.hosting.server.contests import routes as contest_routes
from rd_widgets.hosting.server.errors import Problem, handle_errors
from rd_widgets.hosting.server.guards import Guards
from rd_widgets.hosting.server.guessing import Doorkeeper
from rd_widgets.hosting.server.page_languages import InEnglish
from rd_widgets.hosting.server.playing.lookout import Lookout
from rd_widgets.hosting.server.projector import (
    lesson_pages,
    question_calls,
    screen_calls,
    wall_pages,
)
from rd_widgets.hosting.server.school import School
from rd_widgets.hosting.server.site_files import ServedFiles
from rd_widgets.hosting.server.sub_path import WithoutSubPath
from rd_widgets.hosting.table_exchange import GUEST_HEADER
from rd_widgets.teaching.authoring.maker.views import STATIC as MAKERS_FILES

CALLS = (
    *(signing_in, own_work, classes, teachers, courses, lessons, marks, maker_page),
    *(game_tables, table_play, test_routes, contest_routes, screen_calls, question_calls),
)
PAGES = (
    *(teacher_pages, pupil_pages, table_pages, test_pages, contest_pages),
    *(lesson_pages, wall_pages),
)


def make_app(school: School) -> FastAPI:
    """It only queues work. `marker_processes` marks it."""
    app = FastAPI(
        title="rd-widgets",
        version=rd_widgets.__version__,
        docs_url=None,  # both of these pages load scripts from another host
        redoc_url=None,
        redirect_slashes=False,  # a redirect would leave a proxy's sub-path
        responses={"4XX": {"model": Problem}, "5XX": {"model": Problem}},
    )
    app.state.school, app.state.doorkeeper = school, Doorkeeper(school)
    app.state.lookout = Lookout(school.database)
    for module in CALLS:
        app.include_router(module.routes)
    for module in PAGES:
        app.include_router(module.routes, include_in_schema=False)
    app.mount("/static/maker", ServedFiles(directory=MAKERS_FILES))
    app.mount("/static", ServedFiles(directory=Path(__file__).with_name("static")))
    if school.site:
        app.mount("/site", ServedFiles(directory=school.site))
    handle_errors(app)
    app.add_middleware(Guards)
    app.add_middleware(InEnglish)
    app.add_middleware(WithoutSubPath, url=school.url)
    # For `rd.join` on a static site. With "*", a browser sends no cookie and only these headers.
    app.add_middleware(
        CORSMiddleware,
        allow_origins=["*"],
        allow_methods=["*"],
        allow_headers=["authorization", GUEST_HEADER],
    )
    return app
