"""Starting and editing a course folder, proving it, and making pupils' copies and papers."""
