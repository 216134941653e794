"""Codes: text packed into letters and digits that survive e-mail, chat and retyping."""

import base64
import math
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, pairwise

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import MAX_BYTES, too_big
from rd_widgets.common.text import Message, Wording

# What mail programs add when they wrap, quote or hyphenate a long word.
_WRAPPING = re.compile(r"""[\s>="'`\-–—\u00ad\u200b\ufeff]+""")
_STEP = 64  # bytes
_LOOKALIKES = str.maketrans("018", "OIB")
_DIGITS = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", "0123456789abcdefghijklmnopqrstuv")


@dataclass(frozen=True)
class CodeFormat:
    """A kind of code: `PREFIX`, a version, a dash, then zlib data (with its checksum) in base 32.

    `zlib_dictionary` is part of the format: changing it needs a new version.
    """

    prefix: str
    version: int
    noun: Wording
    zlib_dictionary: bytes
    error: type[RiverError] = RiverError
    limit: int = MAX_BYTES

    @property
    def start(self) -> str:
        """What each new code of this kind begins with."""
        return f"{self.prefix}{self.version}-"

    def recognises(self, text: str) -> bool:
        """Whether the text starts like a code of this kind, whole or damaged."""
        return self._head(text) is not None

    def pack(self, text: str) -> str:
        """The code for a text."""
        packer = zlib.compressobj(9, zdict=self.zlib_dictionary)
        packed = packer.compress(text.encode()) + packer.flush()
        return self.start + base64.b32encode(packed).decode().rstrip("=")

    def unpack(self, code: str) -> str:
        """The text in a code."""
        head = self._head(code)
        if head is None:
            raise self.error(Message("code.not_a_code", noun=self.noun, start=self.start))
        if int(head[1]) > self.version:
            raise self.error(Message("code.newer", noun=self.noun))
        if len(code) > 2 * self.limit:
            raise self._too_big()
        letters = _letters(code[head.end() :]).rstrip(".")
        unpacker = zlib.decompressobj(zdict=self.zlib_dictionary)
        if re.search("[^A-Z2-7]", letters):
            raise self._damaged()
        try:
            raw = unpacker.decompress(_bytes_of(letters), self.limit + 1)
        except zlib.error:
            raise self._damaged() from None
        if len(raw) > self.limit:
            raise self._too_big()
        if not unpacker.eof or unpacker.unused_data or int(head[1]) != self.version:
            raise self._damaged()
        return raw.decode(errors="replace")

    def size_before_damage(self, code: str) -> int:
        """About how many bytes were unpacked from one of `find_all` before it was refused."""
        packed = _bytes_of(code.partition("-")[2])
        unpacker, size = zlib.decompressobj(zdict=self.zlib_dictionary), 0
        with suppress(zlib.error):
            for at in range(0, len(packed), _STEP):
                size += len(unpacker.decompress(packed[at : at + _STEP]))
                if size > self.limit or unpacker.eof:
                    break
        return size

    def find_all(self, text: str) -> Iterator[str]:
        """Each code in a text, whole or damaged, without the words that follow it."""
        for start, following in pairwise(chain(self._wrapped_start.finditer(text), [None])):
            assert start
            rest = text[start.end() : following.start() if following else None]
            letters = re.split("[^A-Z2-7]", _letters(rest[: 2 * self.limit]), maxsplit=1)[0]
            yield f"{self.prefix}{start[1]}-{letters[: self._length(letters)]}"

    @property
    def _wrapped_start(self) -> re.Pattern[str]:
        pieces = [*self.prefix, r"([0-9]{1,3})[\s>=]*+[-–—]"]
        return re.compile(r"(?:=?\n[\s>]*+)?".join(pieces), re.IGNORECASE)

    def _length(self, letters: str) -> int:
        """How many of the letters are the code's. Only its data says where it ends."""
        packed = _bytes_of(letters)
        unpacker = zlib.decompressobj(zdict=self.zlib_dictionary)
        with suppress(zlib.error):
            unpacker.decompress(packed, self.limit + 1)
        return math.ceil((len(packed) - len(unpacker.unused_data)) * 8 / 5)

    def _head(self, text: str) -> re.Match[str] | None:
        return re.match(rf"""[\s>"'`\ufeff]*{self.prefix}([0-9]{{1,3}})\s*[-–—]""", text, re.I)

    def _too_big(self) -> RiverError:
        return self.error(too_big(Message("code.this_code", noun=self.noun), self.limit))

    def _damaged(self) -> RiverError:
        return self.error(Message("code.damaged", noun=self.noun))


def _letters(text: str) -> str:
    return _WRAPPING.sub("", text).upper().translate(_LOOKALIKES)


def _bytes_of(letters: str) -> bytes:
    """`base64.b32decode` takes a second for a few megabytes."""
    size, spare_bits = divmod(5 * len(letters), 8)
    return (int(letters.translate(_DIGITS) or "0", 32) >> spare_bits).to_bytes(size)
