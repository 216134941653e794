"""Finding a puzzle by name, path, folder or share code.

To add a bundled puzzle:

1. Save it as `puzzles/N-chapter/NN-name.toml`, wider than tall, with supports at least 35 apart.
2. Write in the `par` that `rd-widgets solve` finds, the fewest `rounds`, and two or three hints.
   The concepts jump, remove, dragon and fall are promises: the tests prove that it cannot be solved
   without them. They also prove that each switch in `[rules]` changes the par.
3. Add what its hints say must be done to `NEEDED`, in `test_bundled_hints.py`.
4. Run `rd_widgets.teaching.generated_notebooks` and `benchmarks.difficulty new`.
"""

import textwrap

import pytest

from rd_widgets import PuzzleError, load_puzzle, puzzle_names
from rd_widgets.puzzles.catalogue import chapters, load_puzzles
from rd_widgets.puzzles.sharing import SHARE_CODE
from tests.samples import sample

CODE = sample("share-code-1.txt").strip()


def test_a_bundled_name_may_be_typed_loosely():
    assert "first-bridge" in puzzle_names()
    assert load_puzzle(" First Bridge").name == "first-bridge"


@pytest.mark.parametrize(
    "pasted",
    [
        CODE.lower(),
        f'  "{CODE}".\n',
        "> " + "\n> ".join(textwrap.wrap(CODE, 60)),
        CODE.replace("-", " – "),
        CODE.replace("O", "0"),
    ],
    ids=["lower case", "quoted", "in a reply", "en dash", "zero for O"],
)
def test_a_share_code_survives_mail_and_retyping(pasted):
    assert load_puzzle(pasted) == load_puzzle(CODE)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("leapfrg", 'Did you mean "leapfrog"?'),
        ("nowhere/mine.toml", "There is no file called nowhere/mine.toml."),
        (".", "is a folder"),
        (3, "Name a puzzle in quotes"),
        (CODE[:-9], "This share code is damaged"),
        (CODE[:50] + CODE[50:][::-1], "This share code is damaged"),
        (CODE.replace("RD1", "RD2"), "Upgrade"),
        (SHARE_CODE.pack("#" * 300_000), "over the limit of 256 KB"),
        (SHARE_CODE.pack("format = 1"), "The share code: rounds: This is missing"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_puzzle_that_cannot_be_found_says_why(source, message):
    with pytest.raises(PuzzleError) as error:
        load_puzzle(source)
    assert message in str(error.value)


def test_a_file_that_is_not_text_is_refused(tmp_path):
    (tmp_path / "word.toml").write_bytes(b"PK\x03\x04\x00\x00\x00\x00\x81\x8d")
    with pytest.raises(PuzzleError, match=r"word\.toml: This is not a text file"):
        load_puzzle(tmp_path / "word.toml")


def test_a_folder_has_a_chapter_for_each_subfolder_in_natural_order(tmp_path):
    for name in ["10-late/a", "2-early/p10", "2-early/p9", ".ipynb_checkpoints/p9"]:
        path = tmp_path / f"{name}.toml"
        path.parent.mkdir(exist_ok=True)
        path.write_text(sample("puzzle-1.toml"), encoding="utf-8")
    (tmp_path / "2-early/README.md").write_text("# Week one\n\nStart here.")
    assert [chapter[:2] for chapter in chapters(tmp_path)] == [
        ("Week one", "Start here."),
        ("Late", ""),
    ]
    assert [puzzle.name for puzzle in load_puzzles(tmp_path)] == ["p9", "p10", "a"]


def test_a_folder_without_puzzles_says_so(tmp_path):
    with pytest.raises(PuzzleError, match="no puzzle files"):
        chapters(tmp_path)
