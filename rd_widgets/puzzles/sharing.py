"""Share codes: a puzzle's file, packed small enough to paste into a message."""

from rd_widgets.common.codes import CodeFormat
from rd_widgets.common.errors import PuzzleError
from rd_widgets.common.text import Message

SHARE_CODE = CodeFormat(
    prefix="RD",
    version=1,
    noun=Message("puzzle.share_code"),
    error=PuzzleError,
    zlib_dictionary=(
        b" you your the plank stone round village island card first Reach dragon remove jump "
        b'wait; pink yellow green black northwest southeast board = "delta"\nconcepts = ["'
        b'hints = [\n    "format = 1\ntitle = "brief = "rounds = 1\npar = '
        b'stones = ["A", "B", "C", "D"]\nplanks = ["wood 2 A-west", "red 3 A-B", "blue 4 B-east"]'
        b'\nsupply = 0\nfirst = "blue"\n\n[villages]\nwest = [east = [north = [south = [0]\n\n'
        b'[islands]\nA = [0]\nB = [0]\nC = [\n\n[you]\ncolour = "red"\nhome = "west"\n'
        b'goal = "east"\nplanks = [1, 2, 3, 4, 5, 6]\nhand = ["stone", "stone2", "plank", '
        b'"plank2", "move", "move2", "jump", "remove", "dragon"]\n\n[[rivals]]\n'
        b'colour = "blue"\nhome = "east"\ngoal = "west"\nat = "script = ["'
    ),
)
