"""Stored JSON files. Each says what kind it is, and which version of that kind's format."""

import json
from dataclasses import dataclass
from typing import Any

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import too_big
from rd_widgets.common.text import Message


class NewerFormatError(RiverError):
    """A file is from a later release. It is not damaged, so it must be left as it is."""


@dataclass(frozen=True, kw_only=True)
class JsonFormat:
    """A kind of file, its newest version, and what is said when a text is not one."""

    kind: str
    version: int
    limit: int
    name: Message
    other_kind: Message
    cut_short: Message
    wrong_version: Message
    newer_version: Message

    @property
    def header(self) -> dict[str, Any]:
        """The keys with which a file of the newest version begins."""
        return {"kind": self.kind, "format": self.version}

    def parse(self, text: str) -> tuple[int, dict[str, Any]]:
        """A file's version, and its other keys. Raises `RiverError`."""
        if len(text) > self.limit:
            raise RiverError(too_big(self.name, self.limit))
        try:
            data = json.loads(text.lstrip("\ufeff"))
        except (ValueError, RecursionError):
            raise RiverError(self.cut_short if self.kind in text else self.other_kind) from None
        if not isinstance(data, dict) or data.pop("kind", None) != self.kind:
            raise RiverError(self.other_kind)
        version = data.pop("format", None)
        if type(version) not in (int, float) or not version >= 1 or version % 1:
            raise RiverError(self.wrong_version)
        if version > self.version:
            raise NewerFormatError(self.newer_version)
        return int(version), data
