"""Puzzles: the model, running a program on one, files, share codes and the catalogue."""
