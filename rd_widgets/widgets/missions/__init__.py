"""The mission widget: a whole course of short programs, with the code beside the board."""
