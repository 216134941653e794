"""From the cells that a pupil typed to a script for each answer, which runs by itself."""
