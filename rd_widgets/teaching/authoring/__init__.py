"""Starting a course folder, reviewing it, and writing the pupils' copy."""
