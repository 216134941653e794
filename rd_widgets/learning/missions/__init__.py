"""Missions: a pupil's top-level program drives the pawn, one card for each command."""
