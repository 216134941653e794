"""Running a pupil's code: one guard and one error report, inline or in the sandbox."""
