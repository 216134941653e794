"""The widgets of the lessons: checks, predictions and searches."""
