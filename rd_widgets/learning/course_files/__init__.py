"""The files of a course folder: its tables, rivers and Markdown. No kind of exercise is known."""
