"""The rules engine. Every rule of the game is in this package, and nowhere else."""
