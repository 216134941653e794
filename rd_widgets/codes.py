"""Codes: text packed into letters and digits that survive e-mail, chat and retyping."""

import base64
import binascii
import re
import zlib
from dataclasses import dataclass

from rd_widgets.errors import RiverError
from rd_widgets.files import MAX_BYTES, too_big

# What mail programs add when they wrap, quote or hyphenate a long word.
_WRAPPING = re.compile(r"""[\s>="'`\-–—\u00ad\u200b\ufeff]+""")
_LOOKALIKES = str.maketrans("018", "OIB")


@dataclass(frozen=True)
class CodeFormat:
    """A kind of code: `PREFIX`, a version, a dash, then zlib data (with its checksum) in base 32.

    `zlib_dictionary` is part of the format: changing it needs a new version.
    """

    prefix: str
    version: int
    noun: str
    zlib_dictionary: bytes
    error: type[RiverError] = RiverError
    limit: int = MAX_BYTES

    def recognises(self, text: str) -> bool:
        """Whether the text starts like a code of this kind, whole or damaged."""
        return self._head(text) is not None

    def pack(self, text: str) -> str:
        """The code for a text."""
        packer = zlib.compressobj(9, zdict=self.zlib_dictionary)
        packed = packer.compress(text.encode()) + packer.flush()
        return f"{self.prefix}{self.version}-{base64.b32encode(packed).decode().rstrip('=')}"

    def unpack(self, code: str) -> str:
        """The text in a code."""
        head = self._head(code)
        if head is None:
            raise self.error(
                f"That is not a {self.noun}. One starts with {self.prefix}{self.version}-."
            )
        if int(head[1]) > self.version:
            raise self.error(f"This {self.noun} is from a newer rd-widgets. Upgrade to open it.")
        if len(code) > 2 * self.limit:
            raise self.error(too_big(f"This {self.noun}", self.limit))
        letters = _WRAPPING.sub("", code[head.end() :]).rstrip(".").upper().translate(_LOOKALIKES)
        unpacker = zlib.decompressobj(zdict=self.zlib_dictionary)
        try:
            packed = base64.b32decode(letters + "=" * (-len(letters) % 8))
            raw = unpacker.decompress(packed, self.limit + 1)
        except (binascii.Error, ValueError, zlib.error):
            raise self._damaged() from None
        if len(raw) > self.limit:
            raise self.error(too_big(f"This {self.noun}", self.limit))
        if not unpacker.eof or unpacker.unused_data or int(head[1]) != self.version:
            raise self._damaged()
        return raw.decode(errors="replace")

    def _head(self, text: str) -> re.Match[str] | None:
        return re.match(rf"""[\s>"'`\ufeff]*{self.prefix}([0-9]{{1,3}})\s*[-–—]""", text, re.I)

    def _damaged(self) -> RiverError:
        return self.error(
            f"This {self.noun} is damaged: part of it is missing or changed. "
            "Copy it again, from its first letter to its last."
        )
