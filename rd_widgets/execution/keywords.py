"""The keywords that beginners use, and which of them a misspelt word may be."""

from difflib import get_close_matches

KEYWORDS = (
    *("if", "elif", "else", "while", "for", "in", "def", "return", "and", "or", "not"),
    *("break", "continue", "pass", "import", "from", "class", "assert", "global"),
)


def keywords_like(word: str) -> list[str]:
    """The likeliest first. The start must be right, or `turn` would be taken for `return`."""
    word = word.lower()
    shuffled = [each for each in KEYWORDS if sorted(each) == sorted(word) or each[1:] == word]
    same_start = [each for each in KEYWORDS if each[0] == word[0]]
    return list(dict.fromkeys([*shuffled, *get_close_matches(word, same_start, cutoff=0.65)]))
