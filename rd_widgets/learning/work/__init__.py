"""A pupil's work: the record, its stored formats, and the store that owns it."""
