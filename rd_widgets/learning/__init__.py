"""What a pupil works on: missions, plans, exercises and courses, and the work that is saved."""
