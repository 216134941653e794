"""The course: its exercises and how each is marked, and the tool that makes its notebooks."""
