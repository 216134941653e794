"""From one of Python's errors to what a beginner has most likely done wrong."""
