"""Courses: the kinds of exercise, how each is marked, and the lessons that come bundled."""
