"""Running a pupil's function safely: what it sees, the rivers it meets, and what went wrong."""
