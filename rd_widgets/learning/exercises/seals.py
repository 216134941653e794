"""A prediction's explanation, in a form that only its true option opens.

A pupil's copy must judge a prediction and yet not show the answer to whoever opens its file. Trying
every option opens a seal, just as it would find the answer of any check that works.
"""

import hashlib

_MARK = b"opened:\n"


def seal(why: str, name: str, option: str) -> str:
    """The explanation of the prediction `name`, whose true option has this id."""
    return _masked(_MARK + why.encode(), name, option).hex()


def unseal(sealed: str, name: str, option: str) -> str | None:
    """The explanation, if this is the true option."""
    try:
        plain = _masked(bytes.fromhex(sealed), name, option)
        return plain.removeprefix(_MARK).decode() if plain.startswith(_MARK) else None
    except ValueError:
        return None


def _masked(data: bytes, name: str, option: str) -> bytes:
    mask = hashlib.shake_256(f"{name}\n{option}".encode()).digest(len(data))
    return bytes(a ^ b for a, b in zip(data, mask, strict=True))
