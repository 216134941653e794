"""Programs that talk through `input()` and `print()`: running them, and judging what they say.

A program never waits for a key. Each reply runs it again from its start, with the same seed and
files, so it needs no thread, service worker or shared memory.
"""
