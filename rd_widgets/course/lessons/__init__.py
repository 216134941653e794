"""One module for each lesson, with its `TITLE` and its `EXERCISES` in the notebook's order."""
