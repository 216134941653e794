"""Running a pupil's code: one guard, one error report, inline or in a process."""
