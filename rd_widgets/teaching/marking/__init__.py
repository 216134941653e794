"""Marking: files are read, sorted by pupil, played or run again, and shown as a markbook."""
