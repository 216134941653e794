"""What a teacher does: writing a course, marking, and printing."""
