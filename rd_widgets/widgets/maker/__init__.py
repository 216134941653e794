"""The widget in which a teacher makes a mission."""
