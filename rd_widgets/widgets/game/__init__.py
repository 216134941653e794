"""The whole game, for people at one screen and bots."""
