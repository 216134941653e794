"""Marking: files are read, sorted by pupil, played or run again, and shown as a markbook.

`handed_files.py` lists the files, and `reading.py` reads each. `submissions.py` sorts them, and
`matching.py` gives each to a pupil. `grading.py` marks, and `markbook.py` takes in the teacher's
edits and writes the results.
"""
