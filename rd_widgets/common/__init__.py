"""Small tools that know nothing of the game: messages, errors, files and stored formats."""
