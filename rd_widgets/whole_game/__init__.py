"""The whole game: a match, the actions that advance it, and saved games."""
