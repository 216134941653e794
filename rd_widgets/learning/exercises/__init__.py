"""Exercises: what they all have, and in `kinds/` a module for each kind."""
