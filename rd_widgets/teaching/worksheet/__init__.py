"""Puzzles and exercises on paper, with a separate answer key."""
