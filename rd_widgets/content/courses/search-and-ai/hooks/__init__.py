"""What the exercises of this course name."""
