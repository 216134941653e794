"""Who can play the whole game besides people: the bot protocol, and the built-in bots."""
