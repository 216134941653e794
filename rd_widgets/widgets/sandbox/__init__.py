"""The sandbox, and the puzzle editor beside it."""
