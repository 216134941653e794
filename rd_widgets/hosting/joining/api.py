"""The calls that a pupil makes to the class server."""

import json
import re
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from http import HTTPStatus
from typing import NamedTuple, TypeVar
from urllib.parse import quote, urlencode, urlsplit

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, Wording, quoted
from rd_widgets.common.text.languages import current_language
from rd_widgets.common.text.packing import with_wording
from rd_widgets.hosting.exchange import ROOT_HEADER, Receipt, Sending, SignedIn
from rd_widgets.hosting.joining.transport import HttpRequest, Transport

T = TypeVar("T")

_LINK = re.compile(r"(https?://[^\s?#]+/)(\w+)/([\w-]+)/?([?#]\S*)?", re.I | re.ASCII)


class CallError(RiverError):
    """`status` is 0 unless the class server itself refused, and not a proxy in front of it."""

    def __init__(self, reason: Wording, status: int = 0) -> None:
        super().__init__(reason)
        self.status = status

    @property
    def needs_sign_in(self) -> bool:
        return self.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)

    @property
    def blames_content(self) -> bool:
        """Whether sending the same again would be refused again."""
        return self.status in (HTTPStatus.REQUEST_ENTITY_TOO_LARGE, HTTPStatus.UNPROCESSABLE_ENTITY)


class JoiningLink(NamedTuple):
    root: str  # the server's address, which ends with a slash
    class_id: str

    @classmethod
    def read(cls, link: object) -> "JoiningLink":
        """Raises `RiverError`."""
        if not (parts := split_link(link, "class")):
            raise RiverError(Message("joining.bad_link", link=quoted(link)))
        return cls(*parts)


def split_link(link: object, kind: str) -> tuple[str, str] | None:
    """The root and the id in `ROOT/kind/ID`."""
    with suppress(ValueError):
        found = _LINK.fullmatch(link.strip()) if isinstance(link, str) else None
        if found and found[2].lower() == kind and urlsplit(found[1]).hostname:
            return quote(found[1], safe="%/:[]@~+,;="), found[3]
    return None


@dataclass(frozen=True)
class PupilsPass:
    """Lets one pupil call the server. With no `token`, the browser's cookie does that.

    Each call raises `CallError`.
    """

    root: str
    who: SignedIn
    token: str = field(default="", repr=False)

    @property
    def is_cookie(self) -> bool:
        return not self.token

    async def exchange(self, transport: Transport, sending: Sending) -> Receipt:
        body = await self.own_call(transport, "exchange", asdict(sending))
        return parsed(body, Receipt, self.root)

    async def course_zip(self, transport: Transport, course: str) -> bytes:
        return await self.own_call(transport, f"courses/{quote(course, safe='')}")

    async def own_call(self, transport: Transport, path: str, data: object = None) -> bytes:
        """One of the calls that are only for this pupil."""
        own = f"api/pupils/{quote(self.who.pupil, safe='')}"
        return await self._call(transport, f"{own}/{path}", data)

    async def sign_out(self, transport: Transport) -> None:
        await self._call(transport, "api/sign-out", {})

    @property
    def class_link(self) -> str:
        return f"{self.root}class/{quote(self.who.class_id)}"

    def slip_address(self, course: str) -> str:
        return self._own_page("slip", course=course)

    def paper_address(self, test: str) -> str:
        return self._own_page(f"tests/{quote(test)}")

    def _own_page(self, path: str, **query: str) -> str:
        query["picked"] = current_language().code
        return f"{self.root}pupil/{quote(self.who.pupil)}/{path}?{urlencode(query)}"

    @property
    def proof(self) -> dict[str, str]:
        """The headers that say who is calling."""
        bearer = {"Authorization": f"Bearer {self.token}"}  # not ours
        return {ROOT_HEADER: self.root} if self.is_cookie else bearer

    async def _call(self, transport: Transport, path: str, data: object = None) -> bytes:
        return await call(transport, self.root, path, data, self.proof)


@dataclass(frozen=True)
class _Admission:
    token: str


async def sign_in(transport: Transport, link: JoiningLink, secret: object) -> PupilsPass:
    """Raises `RiverError`, which never repeats the secret."""
    if not isinstance(secret, str) or not secret.strip():
        raise RiverError(Message("joining.no_secret"))
    path = f"api/classes/{link.class_id}/sign-in"
    body = await call(transport, link.root, path, {"secret": secret}, {})
    who, token = parsed(body, SignedIn, link.root), parsed(body, _Admission, link.root).token
    return PupilsPass(link.root, who, token)


async def call(
    transport: Transport, root: str, path: str, data: object, headers: dict[str, str]
) -> bytes:
    request = HttpRequest("GET", root + path, headers)
    if data is not None:
        headers = headers | {"Content-Type": "application/json"}
        request = HttpRequest("POST", root + path, headers, json.dumps(data))
    status, body = await transport(request)
    if HTTPStatus.OK <= status < HTTPStatus.MULTIPLE_CHOICES:
        return body
    if message := _message_in(body):
        raise CallError(message, status)
    if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:  # a proxy may have a lower limit
        raise CallError(Message("joining.too_big"), status)
    raise _no_answer(root)


def _message_in(body: bytes) -> str:
    with suppress(ValueError, LookupError, TypeError):
        problem = json.loads(body)
        return with_wording(str(problem["message"]), str(problem.get("wording", "")))
    return ""


def parsed(body: bytes, kind: type[T], root: str) -> T:
    """Keys that a newer server has added are ignored."""
    import cattrs  # slow to load

    try:
        return cattrs.structure(json.loads(body), kind)
    except Exception:  # cattrs lets out whatever a wrong value raises
        raise _no_answer(root) from None  # such as a network's own sign-in page


def _no_answer(root: str) -> CallError:
    return CallError(Message("joining.no_answer", server=urlsplit(root).netloc))
