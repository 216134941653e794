"""What the widgets know and do, as plain objects that import nothing of Jupyter."""
