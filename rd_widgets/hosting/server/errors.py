"""Whatever goes wrong, the caller gets one message: as JSON from a call, or else as a page."""

import errno
import logging
from dataclasses import dataclass
from http import HTTPStatus

import sqlalchemy as sql
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import encodable
from rd_widgets.common.text import Message, Wording, quoted
from rd_widgets.common.text.languages import ENGLISH, speaking
from rd_widgets.common.text.packing import packed_wording
from rd_widgets.common.text.translating import translated
from rd_widgets.hosting.server.data.database import cause_of
from rd_widgets.hosting.server.page_languages import visitors_language
from rd_widgets.hosting.server.refusals import HttpRefusalError
from rd_widgets.hosting.server.rendering import page

_DISK_FULL = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE", "53100")

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Problem:
    message: str
    wording: str = ""  # the same, packed so that a pupil's Python can translate it


def handle_errors(app: FastAPI) -> None:
    kinds = (RiverError, HTTPException, RequestValidationError, sql.exc.SQLAlchemyError, OSError)
    for kind in (*kinds, Exception):
        app.add_exception_handler(kind, _reply)


def _reply(request: Request, error: Exception) -> Response:
    status, words = _explained(error)
    headers = error.headers if isinstance(error, HTTPException) else None
    path = request.url.path
    is_pupils = path.startswith(("/class/", "/pupil/")) or "picked" in request.query_params
    with speaking(visitors_language(request) if is_pupils else ENGLISH):
        if request.method == "GET" and "text/html" in request.headers.get("accept", ""):
            must_sign_in = path.startswith("/teacher") and status == HTTPStatus.UNAUTHORIZED
            name = "sign_in" if must_sign_in else "problem"
            return page(request, f"{name}.html", status=status, problem=words)
        problem = Problem(encodable(translated(words)), packed_wording(words))
    return JSONResponse(vars(problem), status, headers)


def _explained(error: Exception) -> tuple[int, Wording]:
    match error:
        case HttpRefusalError():
            return error.status, error.reason
        case RiverError():
            return HTTPStatus.UNPROCESSABLE_ENTITY, error.reason
        case RequestValidationError():
            return HTTPStatus.UNPROCESSABLE_ENTITY, _wrong_field(error)
        case HTTPException(status_code=HTTPStatus.NOT_FOUND):
            return error.status_code, Message("server.not_found")
        case HTTPException():
            return error.status_code, error.detail
        case sql.exc.IntegrityError() | sql.orm.exc.StaleDataError():
            return HTTPStatus.CONFLICT, Message("server.changed_meanwhile")
        case sql.exc.OperationalError() | sql.exc.TimeoutError() | OSError():
            return _unavailable(error)
    _log.error("A call went wrong.", exc_info=error)
    return HTTPStatus.INTERNAL_SERVER_ERROR, Message("server.went_wrong")


def _wrong_field(error: RequestValidationError) -> Message:
    first = error.errors()[0]
    name = next((each for each in first["loc"][1:] if isinstance(each, str)), first["loc"][0])
    if first["type"] == "string_too_long":
        return Message("server.too_long", name=quoted(name), most=first["ctx"]["max_length"])
    return Message("server.wrong_field", name=quoted(name), cause=first["msg"])


def _unavailable(error: Exception) -> tuple[int, Message]:
    cause = getattr(error, "orig", error)
    codes = (getattr(cause, name, None) for name in ("sqlite_errorname", "sqlstate", "errno"))
    if any(code in (*_DISK_FULL, errno.ENOSPC) for code in codes):
        _log.error("%s", words := Message("server.disk_full"))
        return HTTPStatus.INSUFFICIENT_STORAGE, words
    told = cause_of(error) if isinstance(error, sql.exc.DBAPIError) else error
    _log.error("%s", Message("server.no_database", cause=told))
    return HTTPStatus.SERVICE_UNAVAILABLE, Message("server.busy")
