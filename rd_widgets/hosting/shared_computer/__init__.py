"""A computer that pupils share: a folder for each, with their own notebooks and their work."""
