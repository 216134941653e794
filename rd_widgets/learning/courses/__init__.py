"""Courses: finding one, reading its folder, and the cells of its notebooks."""
