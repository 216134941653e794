"""What this course cannot say as data. Each module has what one lesson's exercises name."""
