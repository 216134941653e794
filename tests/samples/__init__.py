"""A sample of each stored format. None ever changes: every later release must open them all."""

from pathlib import Path

SAMPLES = Path(__file__).parent


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")
