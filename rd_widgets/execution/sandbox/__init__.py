"""The sandbox: CPython in WebAssembly, for other people's code. A browser never imports this.

Within `place_for`, whatever runs a text runs it here. Code can change anything in its interpreter,
so nothing that it says can pass an answer: a mission is told only what its sensors say, and the
engine plays its commands outside. Pickles only go in. Replies are JSON, checked against a type.

For a new kind of run, pass a function that returns a dataclass to `new_sandbox().call`, and list
its module in `image.py`. `learning/missions/running.py` and `session.py` are the two sides of one.
"""
