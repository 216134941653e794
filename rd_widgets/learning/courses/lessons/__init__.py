"""The content of the ten lessons: a module for each, with its `TITLE` and its `EXERCISES`."""
