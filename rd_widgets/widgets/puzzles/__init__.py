"""The puzzle widget, and the picker that leads to it."""
